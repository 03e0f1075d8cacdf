"""Leaderboards with only a group's members on them, pupils included.

A group is small, so its members' standings are read whole and ranked here.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping

from django.db.models import Q

from play.models import Group, Standing, Teammate
from play.models.groups import Viewer
from play.models.users import User
from play.ranking import leaderboards, ratings, tables
from play.ranking.leaderboards import Leaderboard
from play.ranking.people import Person


def read(
    group: Group, wanted: Collection[Leaderboard], viewer: Viewer, limit: int | None = None
) -> list[tables.Table]:
    """Those that have a row. The viewer's own follows the first `limit`. Owners get real names."""
    users = User.objects.filter(group_memberships__group=group, is_active=True).in_bulk()
    people = {pk: Person.of(user) for pk, user in users.items()}
    people |= {pk: Person(name) for pk, name in group.real_names(viewer).items() if pk in people}
    found = _standings(wanted, users.keys())
    read = []
    for leaderboard in wanted:
        if rows := list(_ranked(leaderboard, found[leaderboard.key], people, viewer.pk)):
            mine, page = next((row for row in rows if row.mine), None), rows[:limit]
            below = [mine] if mine and mine not in page else []
            read.append(tables.Table(leaderboard, len(rows), page, None, mine, [], below))
    return read


def _standings(
    wanted: Collection[Leaderboard], users: Collection[int]
) -> dict[str, list[Standing]]:
    teams = Teammate.objects.filter(user__in=users).values("team")
    held = Q(holder__in=map(str, users)) | Q(holder__in=teams)
    standings = Standing.objects.filter(held, board__in=[each.key for each in wanted])
    latest = ratings.latest(users) if leaderboards.RATING in wanted else {}
    rated = {user for user, race in latest.items() if not ratings.Rating.after(race).provisional}
    found = defaultdict(list)
    for standing in standings.order_by("order", "pk"):
        admitted = rated if standing.board == leaderboards.RATING.key else users
        if all(player in admitted for player in standing.players):
            found[standing.board].append(standing)
    return found


def _ranked(
    leaderboard: Leaderboard,
    standings: list[Standing],
    people: Mapping[int, Person],
    viewer_id: int | None,
) -> Iterator[tables.Row]:
    ranks: dict[int, int] = {}  # by score
    for place, standing in enumerate(standings, 1):
        players = [people[player] for player in standing.players]
        rank = ranks.setdefault(standing.score, place)
        yield tables.row(leaderboard, standing, rank, players, viewer_id, listed=True)
