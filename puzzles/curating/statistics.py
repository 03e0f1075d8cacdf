"""How puzzles fare with players, so that a misgraded one stands out."""

from django.db.models import Count, F, FloatField, OuterRef, Q, QuerySet, Subquery
from django.db.models.functions import Cast, NullIf

from puzzles.models import Puzzle, Vote, playing

ENOUGH_VOTES = 3


def with_statistics(puzzles: QuerySet[Puzzle]) -> QuerySet[Puzzle]:
    """Adds `plays`, `completion`, the votes `easier`, `right` and `harder`, and what they
    add up to: `feels_easier` and `feels_harder`.
    """
    current = Q(votes__level=F("level"))  # a vote on a level that regrading has changed is left out
    felt = {name: Count("votes", filter=current & Q(votes__felt=name)) for name in Vote.Felt.values}
    return playing.usage.with_plays(puzzles).annotate(
        completion=Cast("finishes", FloatField()) / NullIf(F("plays"), 0),
        **{name: count_subquery(count) for name, count in felt.items()},
        feels_easier=_majority_voted("easier"),
        feels_harder=_majority_voted("harder"),
    )


def count_subquery(count: Count) -> Subquery:
    """Each count is a subquery, because joining games to votes would multiply both counts."""
    itself = Puzzle.objects.filter(pk=OuterRef("pk")).values("pk")
    return Subquery(itself.annotate(n=count).values("n"))


def _majority_voted(felt: str) -> Q:
    """Enough players voted this way, and more than all the others together."""
    first, second = (F(other) for other in Vote.Felt.values if other != felt)
    return Q(**{f"{felt}__gte": ENOUGH_VOTES, f"{felt}__gt": first + second})
