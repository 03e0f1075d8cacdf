"""Every lesson, and how those of the ladder and those of the variants refer to each other."""

from django_stubs_ext import StrOrPromise

from play.learn.lessons import LADDER, Lesson
from play.learn.variant_lessons import VARIANT_LESSONS, VariantLesson
from puzzles.engine import Technique
from puzzles.engine.ruleset import Ruleset

_OF_VARIANTS = [lesson for variant in VARIANT_LESSONS.values() for lesson in variant.lessons]
LESSONS = {lesson.technique: lesson for lesson in (*LADDER, *_OF_VARIANTS)}


def variant_teaching(lesson: Lesson) -> VariantLesson | None:
    return next((each for each in VARIANT_LESSONS.values() if lesson in each.lessons), None)


def changes_to(technique: Technique) -> list[tuple[VariantLesson, StrOrPromise]]:
    variants = VARIANT_LESSONS.values()
    return [(each, each.changes[technique]) for each in variants if technique in each.changes]


def tip(lesson: Lesson, rules: Ruleset) -> StrOrPromise:
    """How to spot a technique under these rules. The last variant that changes it has the say."""
    changes = [text for variant, text in changes_to(lesson.technique) if variant.applies_to(rules)]
    return changes[-1] if changes else lesson.look_for
