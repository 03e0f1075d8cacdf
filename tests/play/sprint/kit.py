from play.sprint.course import COURSE
from tests import samples


def stock_up(course=COURSE):
    for (variant, size, level), count in course.items():
        for _ in range(count):
            samples.stored(samples.fresh(size, level, variant))
