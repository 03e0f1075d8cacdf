"""Deleting a player. Their solo games are deleted, and shared games stay without their name."""

from django.contrib.admin.models import LogEntry
from django.contrib.contenttypes.models import ContentType
from django.db import transaction

from play import rooms
from play.game.modes import PRIVATE_MODES
from play.models import Member, Room, Solve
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


@transaction.atomic
def delete_user(user: User) -> None:
    if not lock_users(user):
        return
    alone = Room.objects.filter(mode__in=PRIVATE_MODES, members__user=user)
    Solve.objects.filter(game__room__in=alone).delete()
    alone.delete()
    Member.objects.filter(user=user).update(nickname="")
    about_them = {"content_type": ContentType.objects.get_for_model(User), "object_id": user.pk}
    LogEntry.objects.filter(**about_them).update(object_repr=f"#{user.pk}", change_message="")
    rooms.evict(user.pk)
    User.objects.filter(pk=user.pk).delete()
