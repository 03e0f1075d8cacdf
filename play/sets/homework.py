"""Setting a technique's practice as homework, in one tap."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from play.models import Group, PuzzleSet, SetPuzzle
from play.models.users import User
from play.sets import filling, making, windows
from play.sets.bounds import SetError
from puzzles.engine.steps import Technique

PRACTICE_PUZZLES = 3


@transaction.atomic
def practice_homework(group: Group, owner: User, technique: Technique) -> PuzzleSet:
    """Homework of puzzles that need a technique, open from now for a week.

    While one is open, asking again gives that one. It may raise a `SetError`.
    """
    if not group.has_owner(owner):
        raise SetError(_("Only the group’s owners can set homework."))
    making.lock_group(group)
    now = timezone.now()
    if already := group.sets.filter(technique=technique, closes_at__gt=now).first():
        return already
    # The owner's zone is not known here, so take the one that they last used.
    zone = group.sets.order_by("pk").values_list("zone", flat=True).last()
    homework = PuzzleSet(
        group=group,
        title=_("Practice: {technique}").format(technique=technique.title),
        technique=technique,
        zone=zone or timezone.get_default_timezone_name(),
        published=True,
    )
    opens = windows.wall_clock(now, homework.zone)
    windows.set_window(homework, opens, opens + windows.WEEK)
    making.create(homework)
    SetPuzzle.objects.bulk_create(SetPuzzle(set=homework) for _place in range(PRACTICE_PUZZLES))
    filling.fill(homework.puzzles.all())
    return homework
