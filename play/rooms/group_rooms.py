"""Only a group's members enter its rooms, and a pupil enters no other room that is shared."""

from django.db import transaction
from django.utils.translation import gettext as _

from play.game.refusal import Reason, Refusal
from play.models import Group, Membership, Room
from puzzles.library.access import Viewer


class MembersOnly(Refusal):
    def __init__(self) -> None:
        super().__init__(Reason.PRIVATE, _("It is for the members of a group."))


def is_pupil(user: Viewer) -> bool:
    return getattr(user, "is_pupil", False)


def require_entry(room: Room, user: Viewer) -> None:
    if room.rules.private:
        return
    if room.group_id:
        if not Membership.objects.filter(group=room.group_id, user=user.pk or 0).exists():
            raise MembersOnly
    elif is_pupil(user):
        raise no_strangers()


def no_strangers() -> Refusal:
    return Refusal(Reason.PRIVATE, _("A pupil plays only with people from their own class."))


@transaction.atomic
def adopt(room: Room, group: Group) -> bool:
    """Make it the group's room, if an owner made it and no outsider has been in it."""
    free = Room.objects.filter(pk=room.pk, group=None, quick=False, listed=False)
    if not free.select_for_update(no_key=True):  # nobody joins while this is held
        return False
    inside = group.memberships.values("user")
    by_owner = room.members.filter(seat=1, user__in=inside.filter(is_owner=True)).exists()
    if not by_owner or room.members.filter(kicked=False).exclude(user__in=inside).exists():
        return False
    return bool(free.update(group=group))
