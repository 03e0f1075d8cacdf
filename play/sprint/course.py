"""Which puzzles a sprint has, and starting one."""

from itertools import takewhile

from django.db import transaction

from play import rooms
from play.game.modes import SPRINT_MODES
from play.game.refusal import Reason, require
from play.game.values import Deal
from play.models import Room
from play.models.users import User
from play.rooms.deals import deal_of
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.library import access, stock

Course = dict[stock.Kind, int]  # how many puzzles of each kind, in order

# Nobody finishes this: it would take two cells a second, with no time to think. No stage asks for
# more than a shelf keeps in stock. A change here makes the leaderboards' old scores incomparable.
COURSE: Course = {
    stock.Kind(Variant.SKYSCRAPERS, size, level): count
    for size, level, count in [
        (4, Level.EASY, 3),
        (4, Level.MEDIUM, 2),
        (5, Level.EASY, 3),
        (5, Level.MEDIUM, 3),
        (6, Level.EASY, 3),
        (6, Level.MEDIUM, 3),
        (7, Level.MEDIUM, 3),
    ]
}


def open_to(viewer: access.Viewer) -> Course:
    """The course, up to the first size that an access rule keeps from this viewer."""
    closed = set(access.closed_shapes(viewer).values_list("variant", "size"))
    return dict(takewhile(lambda stage: stage[0][:2] not in closed, COURSE.items()))


def running(user_id: int | None) -> Room | None:
    mine = Room.objects.filter(members__user=user_id or 0, mode__in=SPRINT_MODES, closed=False)
    return mine.exclude(due_at=None).last()


def lacking(user: User, course: Course) -> list[stock.Kind]:
    """The shelves that are short of puzzles. The generator is told to hurry with each."""
    return [kind for kind, count in course.items() if not stock.is_ready(kind, [user.pk], count)]


def deal(user: User, course: Course) -> list[Deal]:
    """Every puzzle of a sprint, or none if a shelf has run short since `lacking` was asked.

    A spent shelf repeats earlier puzzles. If it has too few even of those, its stage is shorter.
    """
    deals: dict[int, Deal] = {}
    for kind, count in course.items():
        for _ in range(count):
            if puzzle := stock.deal(kind, [user.pk], besides=list(deals)):
                deals[puzzle.pk] = deal_of(puzzle, dealt=True)
            elif kind.shelf.repeats < stock.EXHAUSTED_AFTER:
                return []
    return list(deals.values())


@transaction.atomic
def start(user: User, deals: list[Deal]) -> Room:
    """The player's running sprint, or else a new one."""
    # One at a time for each player, so that two tabs share one sprint.
    require(User.objects.select_for_update(no_key=True).filter(pk=user.pk), Reason.NO_SESSION)
    return running(user.pk) or rooms.create_sprint(user, deals)
