"""Reading a leaderboard. Each query seeks in an index, so none slows down as it grows."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

from django.db.models import QuerySet

from play.models import Standing
from play.models.users import User
from play.ranking import score_counts, standing_store, wording
from play.ranking.leaderboards import Leaderboard
from play.ranking.people import Person
from puzzles.models.prepared import prepared

PAGE = 25
NEIGHBOURS = 2  # on each side


@dataclass(frozen=True, slots=True)
class Row:
    rank: int  # equal scores share one
    players: list[Person]
    value: int  # Milliseconds, days or a rating, as the leaderboard's `measure` says.
    text: str
    since: datetime
    listed: bool  # An unlisted row shows the viewer where they would stand.
    mine: bool
    solve_id: int | None


@dataclass(frozen=True, slots=True)
class Table:
    leaderboard: Leaderboard
    total: int
    rows: list[Row]
    next: str | None  # the `after` that gives the next page
    mine: Row | None
    # The viewer's row and neighbours, where the page does not reach them:
    above: list[Row]
    below: list[Row]

    @property
    def runs(self) -> list[list[Row]]:
        return [rows for rows in (self.above, self.rows, self.below) if rows]


class BadCursorError(ValueError):
    pass


def read(
    leaderboard: Leaderboard, viewer_id: int | None = None, after: str = "", limit: int = PAGE
) -> Table:
    """A page of a leaderboard, with the viewer's own place wherever that is."""
    key = leaderboard.key
    if after:
        found = list(_after(key, *_read_cursor(after))[: limit + 1])
    else:
        found = _first(key, limit=limit + 1)
    page = found[:limit]
    cursor = "{}-{}".format(*_place(page[-1])) if len(found) > limit else None

    own = standing_of(leaderboard, viewer_id) if viewer_id else None
    near: list[Standing] = []
    if own:
        near = [*_just_before(key, *_place(own)), own, *_just_after(key, *_place(own))]
    shown = sorted({*page, *near}, key=_place)
    total, rows = _rows(leaderboard, shown, viewer_id) if shown or after else (0, [])

    above, below = [], []
    # The viewer's neighbours stand apart only if there is a gap between them and the page.
    if near and page and not set(near) & set(found):
        if _place(near[0]) > _place(page[-1]):
            rows, below = rows[: len(page)], rows[len(page) :]
        else:
            above, rows = rows[: len(near)], rows[len(near) :]
    mine = [*above, *rows, *below][shown.index(own)] if own else None
    return Table(leaderboard, total, rows, cursor, mine, above, below)


def those_with(player: int | None, leaderboards: Sequence[Leaderboard]) -> list[Leaderboard]:
    """Those of these leaderboards of single players on which a player has a standing."""
    keys = _held_on(tuple(each.key for each in leaderboards), str(player)) if player else []
    return [each for each in leaderboards if each.key in keys]


def own_rank(leaderboard: Leaderboard, player: int | None) -> int | None:
    own = standing_of(leaderboard, player) if player else None
    return rank_of(leaderboard, own)[0] if own else None


def rank_of(leaderboard: Leaderboard, standing: Standing) -> tuple[int, int]:
    """A standing's rank, and the number of standings, which includes it even if it is unlisted."""
    better = score_counts.better_than(leaderboard.key, [standing.score, score_counts.SCORES])
    return better[standing.score] + 1, better[score_counts.SCORES] + (not standing.listed)


def standing_of(leaderboard: Leaderboard, player: int) -> Standing | None:
    """The player's standing or, on a leaderboard of teams, that of their best team."""
    if not leaderboard.of_teams:
        return next(iter(_held(leaderboard.key, str(player))), None)
    teams = standing_store.teams_of(player)
    standings = Standing.objects.filter(board=leaderboard.key, holder__in=teams)
    return min(standings, key=_place, default=None)


def _rows(
    leaderboard: Leaderboard, standings: Sequence[Standing], viewer_id: int | None
) -> tuple[int, list[Row]]:
    better = score_counts.better_than(
        leaderboard.key, {score_counts.SCORES, *(each.score for each in standings)}
    )
    ids = {player for each in standings for player in each.players if player}
    users: dict[int | None, User] = {user.pk: user for user in _users(tuple(ids))}
    rows = []
    for each in standings:
        players = [Person.of(users.get(player)) for player in each.players]
        rank = better[each.score] + 1
        rows.append(row(leaderboard, each, rank, players, viewer_id, listed=each.listed))
    return better[score_counts.SCORES], rows


def row(
    leaderboard: Leaderboard,
    standing: Standing,
    rank: int,
    players: list[Person],
    viewer_id: int | None,
    *,
    listed: bool,
) -> Row:
    value = leaderboard.measure.value_of(standing.score)
    hundredths = standing.order % (1 << Standing.TIE_BITS)
    return Row(
        rank=rank,
        players=players,
        value=value,
        text=wording.figure(leaderboard.measure, value),
        since=datetime.fromtimestamp(hundredths / 100, UTC),
        listed=listed,
        mine=viewer_id in standing.players,
        solve_id=standing.solve_id,
    )


def _place(standing: Standing) -> tuple[int, int]:
    return standing.order, standing.pk


def _listed(key: str) -> QuerySet[Standing]:
    return Standing.objects.filter(board=key, listed=True).order_by("order", "pk")


def _after(key: str, order: int, pk: int) -> QuerySet[Standing]:
    return _listed(key).filter(order__gte=order).exclude(order=order, pk__lte=pk)


@prepared
def _first(key: str, *, limit: int) -> QuerySet[Standing]:
    return _listed(key)[:limit]


@prepared
def _just_after(key: str, order: int, pk: int) -> QuerySet[Standing]:
    return _after(key, order, pk)[:NEIGHBOURS]


@prepared
def _just_before(key: str, order: int, pk: int) -> QuerySet[Standing]:
    earlier = _listed(key).filter(order__lte=order).exclude(order=order, pk__gte=pk)
    return earlier.reverse()[:NEIGHBOURS]


@prepared
def _held(key: str, holder: str) -> QuerySet[Standing]:
    return Standing.objects.filter(board=key, holder=holder)


@prepared
def _held_on(keys: tuple[str, ...], holder: str) -> QuerySet[Standing, str]:
    return Standing.objects.filter(board__in=keys, holder=holder).values_list("board", flat=True)


@prepared
def _users(ids: tuple[int, ...]) -> QuerySet[User]:
    return User.objects.filter(pk__in=ids)


def _read_cursor(text: str) -> tuple[int, int]:
    found = re.fullmatch(r"([0-9]{1,19})-([0-9]{1,18})", text)
    if not found or int(found[1]) >> 63:
        raise BadCursorError(text)
    return int(found[1]), int(found[2])
