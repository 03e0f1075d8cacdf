"""Deleting a player or a group. Solo games are deleted, and shared ones stay without the name."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from play import rooms
from play.game.modes import PRIVATE_MODES
from play.groups import pupils
from play.models import Group, Member, Membership, Room, Solve
from play.ranking import standing_store
from skyscrapers_site.accounts.models import User


def lock_users(*users: User) -> list[int]:
    """Lock the users and their rooms until the transaction ends. Return the ids that still exist.

    Every writer locks the leaderboards first and then rooms in id order, which prevents deadlock.
    """
    standing_store.lock()
    theirs = Member.objects.filter(user__in=users).values("room")
    list(Room.objects.filter(pk__in=theirs).order_by("pk").select_for_update().values_list("pk"))
    rows = User.objects.filter(pk__in=[user.pk for user in users]).order_by("pk")
    return list(rows.select_for_update().values_list("pk", flat=True))


def groups_lost_with(user: User) -> QuerySet[Group]:
    """Those with no other owner. Promoting a member would show real names to somebody unchosen."""
    others = Membership.objects.filter(group=OuterRef("pk"), is_owner=True).exclude(user=user)
    return Group.objects.owned_by(user).filter(~Exists(others))


def delete_group(group: Group, *, release: bool = False) -> None:
    """Its pupils are deleted, or else released. Its rooms stay, as ordinary rooms."""

    def let_pupils_go() -> None:
        for membership in pupils.of(group):
            if release:
                pupils.release(membership)
            else:
                delete_user(membership.user)

    let_pupils_go()  # each in a transaction of their own, since on SQLite moves wait for one
    with transaction.atomic():
        standing_store.lock()
        if Group.objects.select_for_update().filter(pk=group.pk):
            let_pupils_go()  # any that another owner has just added
            group.delete()


def delete_user(user: User) -> None:
    for group in groups_lost_with(user):
        delete_group(group)
    _delete_user(user)


@transaction.atomic
def _delete_user(user: User) -> None:
    if not lock_users(user):
        return
    list(Group.objects.owned_by(user).order_by("pk").select_for_update(no_key=True, of=["self"]))
    for group in groups_lost_with(user):  # its other owner has just gone too
        delete_group(group)
    alone = Room.objects.filter(mode__in=PRIVATE_MODES, members__user=user)
    Solve.objects.filter(game__room__in=alone).delete()
    alone.delete()
    Member.objects.filter(user=user).update(nickname="")
    about_them = {"content_type": ContentType.objects.get_for_model(User), "object_id": user.pk}
    LogEntry.objects.filter(**about_them).update(object_repr=f"#{user.pk}", change_message="")
    rooms.evict(user.pk)
    User.objects.filter(pk=user.pk).delete()
