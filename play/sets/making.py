"""Making a set, and changing it."""

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from play.models import Group, PuzzleSet
from play.models.sets import Stage
from play.sets import bounds, picking
from play.sets.bounds import SetError


@transaction.atomic
def create(new: PuzzleSet) -> PuzzleSet:
    lock_group(new.group)
    if PuzzleSet.objects.filter(group=new.group, closed_at=None).count() >= bounds.MAX_UNCLOSED:
        message = _("There can be at most {most} sets that have not closed. Delete one first.")
        raise SetError(message.format(most=bounds.MAX_UNCLOSED))
    new.save()
    return new


def lock_group(group: Group | None) -> None:
    if group:
        list(Group.objects.select_for_update(no_key=True).filter(pk=group.pk))


@transaction.atomic
def end_window(of: PuzzleSet) -> None:
    """Let nobody else start. The worker closes the set once the running clocks have run out."""
    if (locked := picking.lock(of)).stage is Stage.OPEN:
        locked.closes_at = timezone.now()
        locked.save(update_fields=["closes_at"])
