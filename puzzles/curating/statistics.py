"""How puzzles fare with players, so that a misgraded one stands out."""

from collections import defaultdict
from collections.abc import Collection
from statistics import median

from django.db.models import Count, F, FloatField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast, NullIf

from puzzles.models import Puzzle, Vote

ENOUGH_VOTES = 3


def with_statistics(puzzles: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
    """Adds `plays`, `completion`, the votes `easier`, `right` and `harder`, and what they
    add up to: `feels_easier` and `feels_harder`.

    A play is a board: a co-op team has one, and each racer has their own.
    """
    finished = Q(games__boards__seats__time__isnull=False)
    felt = {name: Count("votes", filter=Q(votes__felt=name)) for name in Vote.Felt.values}
    return puzzles.annotate(
        plays=_count_subquery(Count("games__boards")),
        finishes=_count_subquery(Count("games__boards", filter=finished, distinct=True)),
        completion=Cast("finishes", FloatField()) / NullIf(F("plays"), 0),
        **{name: _count_subquery(count) for name, count in felt.items()},
        feels_easier=_majority_voted("easier"),
        feels_harder=_majority_voted("harder"),
    )


def _count_subquery(count: Count) -> Subquery:
    """Each count is a subquery, because joining games to votes would multiply both counts."""
    itself = Puzzle.objects.filter(pk=OuterRef("pk")).values("pk")
    return Subquery(itself.annotate(n=count).values("n"))


def _majority_voted(felt: str) -> Q:
    """Enough players voted this way, and more than all the others together."""
    first, second = (F(other) for other in Vote.Felt.values if other != felt)
    return Q(**{f"{felt}__gte": ENOUGH_VOTES, f"{felt}__gt": first + second})


def median_times(ids: Collection[int]) -> dict[int, float]:
    """In milliseconds, of the fair solves by one player who had not seen the puzzle before."""
    fair = Puzzle.objects.filter(
        pk__in=ids,
        solves__first_sight=True,
        solves__mode__in=["solo", "race"],
        solves__status__in=["new", "counted"],
    )
    times = defaultdict(list)
    for pk, time in fair.values_list("pk", "solves__time"):
        times[pk].append(time)
    return {pk: median(each) for pk, each in times.items()}
