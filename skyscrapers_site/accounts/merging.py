"""Moving a guest's history to the account that they sign up for or sign in to."""

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet

from play import rooms
from play.models import Attempt, Game, Seat, Solve
from play.ranking import updates
from puzzles.models import Sighting
from skyscrapers_site.accounts.deletion import lock_users
from skyscrapers_site.accounts.models import User
from skyscrapers_site.accounts.user_relations import USER_RELATIONS, UserRelation


def ranks_at_stake(guest: User, account: User) -> QuerySet[Seat]:
    """The account's seats at games that rank now, or still could, and would not after a merge."""
    updates.catch_up_fully()  # so that the guest's latest solves have been judged
    seats = Seat.objects.filter(member__user=account, first_sight=True, game__dealt=True)
    return (
        seats.filter(game__puzzle__fingerprint__in=_first_attempts_of_guest(guest, account))
        .exclude(time=None, game__ended_at__isnull=False)
        .select_related("game__puzzle", "game__room")
        .order_by("pk")
    )


@transaction.atomic
def merge(guest: User, account: User) -> None:
    """Move all that the guest has to the account, and delete the guest."""
    if guest.pk not in lock_users(guest, account):
        return  # another request has merged this guest already
    seen_by_both = _seen_earlier(guest, account) | _seen_earlier(account, guest)
    guest_was_first = _first_attempts_of_guest(guest, account)
    _unrank(account, guest, guest_was_first)
    _unrank(guest, account, seen_by_both - guest_was_first)
    for relation in USER_RELATIONS:
        _move(relation, guest, account)
    rooms.evict(guest.pk)
    rooms.refresh_name(account.pk)
    User.objects.filter(pk=guest.pk).delete()
    updates.rebuild_player(account)
    for game in Game.objects.filter(attempt__user=account, puzzle__fingerprint__in=guest_was_first):
        updates.solve_rejudged.send(Solve, game=game)


def _first_attempts_of_guest(guest: User, account: User) -> set[str]:
    """The fingerprints of the puzzles that both saw, where the guest's attempt is to count.

    That is the earlier attempt, unless the account would lose a day of its streak by it. Keeping
    that day gives a cheat nothing, since leaving the guest behind would keep it too.
    """
    counted = [Solve.Status.COUNTED]
    streak_needs = _dailies_solved(account, [*counted, Solve.Status.NEW, Solve.Status.HELD])
    return _seen_earlier(guest, account) - (streak_needs - _dailies_solved(guest, counted))


def _seen_earlier(user: User, other: User) -> set[str]:
    """The fingerprints of the puzzles that both saw, and that `user` saw before `other`."""
    later = Sighting.objects.filter(
        user=other, fingerprint=OuterRef("fingerprint"), pk__gt=OuterRef("pk")
    )
    earlier = Sighting.objects.filter(Exists(later), user=user)
    return set(earlier.values_list("fingerprint", flat=True))


def _dailies_solved(user: User, statuses: list[Solve.Status]) -> set[str]:
    attempts = Attempt.objects.filter(user=user, game__solves__status__in=statuses)
    return set(attempts.exclude(daily=None).values_list("daily__puzzle__fingerprint", flat=True))


def _unrank(user: User, other: User, fingerprints: set[str]) -> None:
    """Keep the user's games of these puzzles in their history, but not as first attempts."""
    attempts = Attempt.objects.filter(user=user, game__puzzle__fingerprint__in=fingerprints)
    # Outside the dailies an only attempt stays, or a merge would buy its player another go.
    theirs = Attempt.objects.filter(user=other).values("context")
    attempts.filter(Q(daily__isnull=False) | Q(context__in=theirs)).delete()
    seats = Seat.objects.filter(member__user=user, game__puzzle__fingerprint__in=fingerprints)
    seats.update(first_sight=False)
    Solve.objects.filter(user=user, puzzle__fingerprint__in=fingerprints).update(first_sight=False)
    Sighting.objects.filter(user=user, fingerprint__in=fingerprints).delete()


def _move(relation: UserRelation, guest: User, account: User) -> None:
    if relation.unique_by is None:
        return
    rows = relation.rows_of(guest)
    if same := {column: OuterRef(column) for column in relation.unique_by}:
        rows = rows.exclude(Exists(relation.rows_of(account).filter(**same)))
    rows.update(**{relation.field: account})
