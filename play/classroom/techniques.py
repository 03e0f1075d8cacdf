"""Each pupil's techniques over a term: how often they met one, and got past it by themselves.

A profile's `TechniqueCost` has only the stalls of finished solves. A teacher also needs what went
well, and above all the boards that were never finished.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import Sum
from django.utils import timezone

from play.models import Group, Seat, TechniqueTally
from play.models.groups import Viewer
from play.review.findings import Findings
from puzzles.engine import Technique

TERM = timedelta(weeks=16)
FEW = 3  # meetings, below which nothing is concluded
SECURE = 0.8  # the share that a pupil gets past unaided
SHAKY = 0.5


@dataclass(frozen=True, slots=True)
class Tally:
    met: int = 0
    unaided: int = 0

    @property
    def verdict(self) -> str:
        if self.met < FEW:
            return ""
        share = self.unaided / self.met
        return "secure" if share >= SECURE else "shaky" if share < SHAKY else ""


@dataclass(frozen=True, slots=True)
class Table:
    techniques: list[Technique]  # those that anyone has met, easiest first
    rows: list[tuple[str, list[Tally]]]  # by name


@transaction.atomic
def record(group: Group, seat: Seat, findings: Findings) -> None:
    met, unaided = Counter[Technique](), Counter[Technique]()
    for turn in findings.turns:
        helped = turn.lost or turn.hints
        # The last turn of an unfinished board may only have been cut short.
        if turn.way and (helped or turn.cell is not None):
            technique = turn.way.hardest_step.technique
            met[technique] += 1
            unaided[technique] += not helped
    seat.technique_tallies.all().delete()
    TechniqueTally.objects.bulk_create(
        TechniqueTally(group=group, seat=seat, technique=each, met=count, unaided=unaided[each])
        for each, count in met.items()
    )


def of_group(group: Group, viewer: Viewer) -> Table | None:
    """None for anyone but an owner."""
    if not group.has_owner(viewer):
        return None
    tallies = defaultdict[int, dict[str, Tally]](dict)
    for user, technique, met, unaided in (
        group.technique_tallies.filter(seat__game__starts_at__gt=timezone.now() - TERM)
        .values_list("seat__member__user", "technique")
        .annotate(Sum("met"), Sum("unaided"))
    ):
        tallies[user][technique] = Tally(met, unaided)
    pupils = [each.user for each in group.memberships.filter(is_owner=False).select_related("user")]
    shown = [each for each in Technique if any(each in tallies[pupil.pk] for pupil in pupils)]
    names = group.real_names(viewer)
    rows = [
        (
            names.get(pupil.pk, pupil.display_name),
            [tallies[pupil.pk].get(each, Tally()) for each in shown],
        )
        for pupil in pupils
    ]
    return Table(shown, sorted(rows, key=lambda row: row[0].casefold()))
