"""Finding how many standings have a better score, without counting them one by one.

Each leaderboard has a Fenwick tree over every possible score, and only the nodes in use are stored.
A rank reads at most 24 of them and a new score changes at most 25, however long the leaderboard is.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from django.db import connection
from django.db.models import QuerySet

from play.models import ScoreCount
from puzzles.models.prepared import prepared

SCORES = 1 << 24  # Every score is less than this.


def better_than(leaderboard: str, scores: Collection[int]) -> dict[int, int]:
    """How many listed standings beat each score. All of them beat `SCORES`."""
    nodes = {node for score in scores for node in _nodes_below(score)}
    count = dict(_counts(leaderboard, tuple(nodes)))
    return {score: sum(count.get(node, 0) for node in _nodes_below(score)) for score in scores}


@prepared
def _counts(leaderboard: str, nodes: tuple[int, ...]) -> QuerySet[ScoreCount, tuple[int, int]]:
    return ScoreCount.objects.filter(board=leaderboard, node__in=nodes).values_list("node", "count")


def add(changes: Mapping[tuple[str, int], int]) -> None:
    """Add each change, which may be negative, to the count of its leaderboard's key and score."""
    nodes: Counter[tuple[str, int]] = Counter()
    for (leaderboard, score), change in changes.items():
        for node in _nodes_over(score):
            nodes[leaderboard, node] += change
    if rows := [(*node, change) for node, change in nodes.items() if change]:
        table = ScoreCount._meta.db_table
        # This is SQL because the ORM's upsert can set a column, but cannot add to it.
        with connection.cursor() as cursor:
            cursor.executemany(
                f"INSERT INTO {table} (board, node, count) VALUES (%s, %s, %s) "
                f"ON CONFLICT (board, node) DO UPDATE SET count = {table}.count + excluded.count",
                rows,
            )


def _nodes_below(score: int) -> Iterator[int]:
    while score:
        yield score
        score &= score - 1


def _nodes_over(score: int) -> Iterator[int]:
    node = score + 1
    while node <= SCORES:
        yield node
        node += node & -node
