"""The time that each technique has cost a player, over their recent solves."""

from dataclasses import dataclass

from django.db import transaction
from django.db.models import Count, QuerySet, Sum

from play.game.modes import Mode
from play.models import Solve, TechniqueCost
from play.review.findings import Findings
from puzzles.engine import Technique
from puzzles.models import Embargo

SHOWN = 5
RECENT = 200  # Only this many solves count, so that old weaknesses fade and a profile stays quick.
_LONGEST = 2**31 - 1


@dataclass(frozen=True, slots=True)
class Total:
    technique: Technique
    time: int
    stalls: int
    solves: int


def counted(solves: QuerySet[Solve]) -> QuerySet[Solve]:
    """The solves whose stalls are totalled. A team's stall is no one player's, so not co-op."""
    return solves.exclude(mode=Mode.COOP)


@transaction.atomic
def record(solve: Solve, findings: Findings) -> None:
    solve.technique_costs.all().delete()
    TechniqueCost.objects.bulk_create(
        (
            TechniqueCost(solve=solve, technique=technique, time=min(time, _LONGEST), stalls=stalls)
            for technique, (time, stalls) in findings.costs().items()
        ),
        ignore_conflicts=True,  # the worker and a page may both have got there
    )


def costliest(user_id: int, *, with_embargoed: bool) -> list[Total]:
    """The techniques that cost a player most, in one query.

    Others are not shown puzzles under embargo, as even the techniques of today's daily would spoil
    it.
    """
    recent = Solve.objects.filter(user=user_id).order_by("-pk").values("pk")[:RECENT]
    rows = TechniqueCost.objects.filter(solve__in=recent, technique__in=list(Technique))
    if not with_embargoed:
        secret = Embargo.objects.in_force().values("fingerprint")
        rows = rows.exclude(solve__puzzle__fingerprint__in=secret)
    totals = (
        rows.values_list("technique")
        .annotate(lost=Sum("time"), times=Sum("stalls"), solves=Count("solve"))
        .order_by("-lost", "technique")
    )
    return [Total(Technique(name), *figures) for name, *figures in totals[:SHOWN]]
