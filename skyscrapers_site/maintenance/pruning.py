"""Deleting what nobody will come back for. Solves, and games that can be replayed, always stay."""

from datetime import timedelta

from django.db import connection, transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from play.game.values import ROOM_STREAM
from play.models import Attempt, Event, Eviction, Game, Member, RateCount, Review, Room, Solve
from play.models.users import User
from play.ranking import standing_store
from puzzles.models import Embargo

EMPTY_ROOM = timedelta(days=7)
GUEST_WITHOUT_A_SOLVE = timedelta(days=90)
GUEST = timedelta(days=400)  # by then their cookie has expired
REVIEW = timedelta(days=30)

_AT_ONCE = 50  # on SQLite, moves wait for each transaction


def prune_guests() -> None:
    """Their seats and solves stay, without a name."""
    for unseen_for, which in [
        (GUEST_WITHOUT_A_SOLVE, ~Exists(Solve.objects.filter(user=OuterRef("pk")))),
        (GUEST, Q()),
    ]:
        since = timezone.now() - unseen_for
        seen = Member.objects.filter(user=OuterRef("pk"), seen_at__gt=since)
        _delete(User.objects.filter(which, ~Exists(seen), is_guest=True, date_joined__lt=since))


def prune_rooms() -> None:
    """Those with no finished game in which nobody moved, or to which nobody can return."""
    since, room = timezone.now() - EMPTY_ROOM, OuterRef("pk")
    moves = Event.objects.filter(room=room, stream__gt=ROOM_STREAM)
    on_a_device = Game.objects.filter(room=room, offline=True)  # its moves may be yet to come
    people = Member.objects.filter(room=room, user__isnull=False)
    _delete(
        Room.objects.filter(
            (~Exists(moves) & ~Exists(on_a_device)) | ~Exists(people),
            ~Exists(people.filter(seen_at__gt=since)),
            ~Exists(Game.objects.filter(room=room, ended_at__isnull=False)),
            ~Exists(Solve.objects.filter(game__room=room)),
            ~Exists(Attempt.objects.filter(game__room=room)),
            created_at__lt=since,
        )
    )


def prune_expired() -> None:
    now = timezone.now()
    RateCount.objects.filter(expires_at__lt=now).delete()
    Eviction.objects.filter(at__lt=now - timedelta(hours=1)).delete()
    Embargo.objects.filter(until__lt=now - timedelta(days=1)).delete()
    Review.objects.filter(created_at__lt=now - REVIEW).delete()
    # Django leaves these until the cache is full, and a form's last message may name a pupil.
    with connection.cursor() as cursor:
        moment = connection.ops.adapt_datetimefield_value(now)
        cursor.execute("DELETE FROM cache WHERE expires < %s", [moment])


def _delete(rows: QuerySet[User] | QuerySet[Room]) -> None:
    ids = list(rows.values_list("pk", flat=True))
    for start in range(0, len(ids), _AT_ONCE):
        with transaction.atomic():
            standing_store.lock()  # first, as every writer does that also locks users or rooms
            # Locked and asked again, since somebody may have come back meanwhile.
            some = rows.filter(pk__in=ids[start : start + _AT_ONCE])
            list(some.select_for_update().order_by("pk").values_list("pk"))
            some.delete()
