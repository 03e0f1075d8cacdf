"""Making a group, and changing who is in it. A group always keeps an owner."""

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from play import rooms
from play.game.text import name_key
from play.groups import limits
from play.models import Group, Member, Membership
from play.models.groups import Viewer, new_invitation
from play.models.users import User
from play.rooms.world import PRESENT_FOR


class GroupError(Exception):
    """The message says why nothing was changed."""


def is_account(user: Viewer) -> bool:
    return isinstance(user, User) and not user.is_guest


def may_create(user: Viewer) -> bool:
    if not isinstance(user, User) or user.is_guest or user.is_pupil:
        return False
    makers = settings.GROUP_MAKERS
    return not makers or user.is_superuser or user.groups.filter(name__iexact=makers).exists()


def lock(group: Group) -> None:
    """Become the only one who changes the group's members until the transaction ends."""
    if not Group.objects.select_for_update(no_key=True).filter(pk=group.pk):
        raise GroupError(_("This group has been deleted."))


@transaction.atomic
def create(owner: User, name: str) -> Group:
    list(User.objects.select_for_update(no_key=True).filter(pk=owner.pk))  # one at a time
    owned = Group.objects.owned_by(owner)
    if any(name_key(group.name) == name_key(name) for group in owned):
        raise GroupError(_("You already own a group of that name. Choose another."))
    if len(owned) >= limits.MAX_GROUPS_OWNED:
        message = _("An account can own {limit} groups. Delete or leave one first.")
        raise GroupError(message.format(limit=limits.MAX_GROUPS_OWNED))
    group = Group.objects.create(name=name)
    group.memberships.create(user=owner, is_owner=True)
    return group


@transaction.atomic
def join(group: Group, user: User) -> None:
    lock(group)
    if group.has_member(user):
        return
    if Group.objects.of(user).count() >= limits.MAX_GROUPS_JOINED:
        message = _("An account can be in {limit} groups. Leave one first.")
        raise GroupError(message.format(limit=limits.MAX_GROUPS_JOINED))
    require_places(group, 1)
    group.memberships.create(user=user)


def require_places(group: Group, wanted: int) -> None:
    if group.memberships.count() + wanted > limits.MAX_MEMBERS:
        raise GroupError(
            _("A group has room for {limit} members.").format(limit=limits.MAX_MEMBERS)
        )


def replace_invitation(group: Group) -> None:
    Group.objects.filter(pk=group.pk).update(invitation=new_invitation())


@transaction.atomic
def set_owner(membership: Membership, is_owner: bool) -> None:
    lock(membership.group)
    if membership.user.is_pupil:
        raise GroupError(_("A pupil cannot be an owner."))
    if not is_owner:
        _require_another_owner(membership)
    Membership.objects.filter(pk=membership.pk).update(is_owner=is_owner)


@transaction.atomic
def remove(membership: Membership) -> None:
    lock(membership.group)
    if membership.user.is_pupil:
        raise GroupError(_("A pupil stays in the class until an owner releases or deletes them."))
    _require_another_owner(membership)
    membership.delete()
    seats = Member.objects.filter(user=membership.user, room__group=membership.group)
    for seat in seats.filter(seen_at__gt=timezone.now() - PRESENT_FOR):
        rooms.evict(membership.user_id, room_id=seat.room_id)  # or an open socket would follow it


def _require_another_owner(membership: Membership) -> None:
    if not membership.group.memberships.filter(is_owner=True).exclude(pk=membership.pk).exists():
        raise GroupError(
            _("A group needs an owner. Make somebody else an owner first, or delete the group.")
        )
