"""Writing standings, and keeping the score counts in step. The caller must hold `lock`."""

from collections import Counter
from collections.abc import Collection, Iterable

from django.db import connection
from django.db.models import QuerySet

from play.models import Standing, Teammate
from play.models.users import User
from play.ranking import score_counts
from play.ranking.eligibility import EligibleResult

_LOCK = int.from_bytes(b"boards")
_CHUNK = 500

_StandingsByKey = dict[tuple[str, str], Standing]  # by holder and leaderboard


def lock() -> None:
    """Become the only writer of the leaderboards until the transaction ends.

    On SQLite there is nothing to do, since a transaction has already locked the whole database.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(%s)", [_LOCK])


def improve(results: Iterable[EligibleResult]) -> None:
    """Store each result that beats its holder's present standing."""
    new = _best(results)
    holders, keys = {holder for holder, _ in new}, {leaderboard for _, leaderboard in new}
    old = _by_key(Standing.objects.filter(holder__in=holders, board__in=keys))
    better = [key for key in new if key not in old or new[key].order < old[key].order]
    _swap([old[key] for key in better if key in old], [new[key] for key in better])


def replace(standings: QuerySet[Standing], results: Iterable[EligibleResult]) -> None:
    """Delete these standings, and store each holder's best result in their place."""
    old, new = _by_key(standings), _best(results)
    for key in old.keys() & new.keys():
        if all(
            getattr(old[key], f) == getattr(new[key], f) for f in ("order", "listed", "solve_id")
        ):
            del old[key], new[key]
    _swap(old.values(), new.values())


def teams_of(player: int) -> QuerySet[Teammate, str]:
    return Teammate.objects.filter(user=player).values_list("team", flat=True)


def _by_key(standings: Iterable[Standing]) -> _StandingsByKey:
    return {(standing.holder, standing.board): standing for standing in standings}


def _best(results: Iterable[EligibleResult]) -> _StandingsByKey:
    results = list(results)
    players = User.objects.filter(
        pk__in={player for result in results for player in result.players}
    )
    public = players.filter(is_active=True, is_guest=False, is_pupil=False)
    accounts = set(public.values_list("pk", flat=True))
    accounts.add(Standing.DELETED_PLAYER)
    standings = (_standing(result, accounts) for result in results)
    return _by_key(sorted(standings, key=lambda each: (each.order, each.solve_id), reverse=True))


def _standing(result: EligibleResult, accounts: set[int]) -> Standing:
    score = result.leaderboard.measure.score_of(result.value)
    hundredths = round(result.since.timestamp() * 100)
    public = result.leaderboard.route is not None and not result.provisional
    return Standing(
        board=result.leaderboard.key,
        holder=",".join(map(str, result.players)),
        order=score << Standing.TIE_BITS | hundredths,
        listed=public and accounts.issuperset(result.players),
        solve_id=result.solve_id,
    )


def _swap(old: Collection[Standing], new: Collection[Standing]) -> None:
    ids = [standing.pk for standing in old]
    for start in range(0, len(ids), _CHUNK):
        Standing.objects.filter(pk__in=ids[start : start + _CHUNK]).delete()
    Standing.objects.bulk_create(new)
    teams = {standing.holder: standing.players for standing in new if len(standing.players) > 1}
    Teammate.objects.bulk_create(
        (
            Teammate(user_id=player, team=team)
            for team, players in teams.items()
            for player in set(players) - {Standing.DELETED_PLAYER}
        ),
        ignore_conflicts=True,
    )
    changes = Counter((standing.board, standing.score) for standing in new if standing.listed)
    changes.subtract((standing.board, standing.score) for standing in old if standing.listed)
    score_counts.add(changes)
