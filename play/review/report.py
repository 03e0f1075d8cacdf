"""A review as its page needs it: HTML to read, and the scenes for the boards within it."""

from collections import Counter
from dataclasses import dataclass

from django.template.loader import render_to_string
from django.utils.translation import gettext as _

from play.learn.catalogue import LESSONS, tip
from play.learn.lessons import Lesson
from play.review import summary
from play.review.findings import Basis, Findings, Turn
from play.review.moments import Narrator
from puzzles.engine import Screen, Step, Technique
from puzzles.engine.scenes import Scene, SceneBuilder

_SLOW_PACES = (1.5, 3, 6)  # how many usual turns make each deeper shade


@dataclass(frozen=True, slots=True)
class OrderCell:
    """A cell in a map of the order of solving."""

    number: int | None = None
    shade: int = 0
    basis: str = ""
    note: str = ""


@dataclass(frozen=True, slots=True)
class Usage:
    lesson: Lesson
    steps: int  # on the engine's path
    placements: int  # of the player's, whose hardest step it was
    lost: int
    stalls: int


def report(narrator: Narrator, findings: Findings, level: str) -> dict[str, object]:
    moments, usage = narrator.moments(findings), _usage(findings)
    placements = [turn for turn in findings.turns if turn.cell is not None]
    bases, rules = Counter(turn.basis for turn in placements), narrator.puzzle.rules
    lost = sum(turn.lost for turn in findings.turns)
    context = {
        "findings": findings,
        "moments": [(each, each.lesson and tip(each.lesson, rules)) for each in moments],
        "pace": findings.pace / 1000,
        "usage": usage,
        "costliest": _costliest(usage, lost, findings.mistake_time),
        "circumstances": list(summary.circumstances(findings, narrator.puzzle)),
        "try_harder": summary.is_brisk_below_top_level(findings, narrator.puzzle, level),
        "stalls": sum(turn.lost > 0 for turn in findings.turns),
        "lost": lost,
        "guesses": bases[Basis.GUESS],
        "long_ways": bases[Basis.LONG_WAY],
        "placements": [(t, narrator.placed(t), narrator.verdict(t)) for t in placements],
        "own_map": _rows(narrator, _own_order(narrator, placements, findings.pace)),
        "engine_map": _rows(narrator, _engine_order(findings.path)),
    }
    return {
        "brief": render_to_string("review/brief.html", context).strip(),
        "html": render_to_string("review/report.html", context).strip(),
        "solution": narrator.solution,
        "moments": [{"scenes": moment.scenes, "opening": moment.opening} for moment in moments],
        "path": _path(narrator, findings),
        "turns": [
            {
                "start": turn.start,
                "end": turn.end,
                "cell": turn.cell,
                "stalled": turn.lost > 0,
                "guess": turn.basis is Basis.GUESS,
                "verdict": narrator.verdict(turn),
                "scenes": narrator.way_on(turn),
            }
            for turn in findings.turns
        ],
    }


def _path(narrator: Narrator, findings: Findings) -> list[Scene]:
    sheet = SceneBuilder(narrator.puzzle, narrator.puzzle.givens)
    opening = Screen(_("Step through the solve that hints would have given."))
    scenes = [sheet.scene(_("The start"), opening), *sheet.take(findings.path)]
    if findings.complete and not all(sheet.heights):
        text = _("The techniques in the lessons do not finish this puzzle.")
        scenes.append(sheet.scene(_("No way on"), Screen(text)))
    return scenes


def _usage(findings: Findings) -> list[Usage]:
    steps = Counter(step.technique for step in findings.path)
    needed = Counter(turn.needed for turn in findings.turns if turn.basis is not Basis.HINT)
    costs = findings.costs()
    return [
        Usage(LESSONS[name], steps[name], needed[name], *costs.get(name, (0, 0)))
        for name in Technique
        if name in steps or name in needed or name in costs
    ]


def _costliest(usage: list[Usage], lost: int, mistake_time: int) -> Usage | None:
    """The technique, if any, that cost more than the mistakes and the unexplained stalls did."""
    unexplained = lost - sum(use.lost for use in usage)
    costly = [use for use in usage if use.lost >= max(1, mistake_time, unexplained)]
    return max(costly, key=lambda use: use.lost, default=None)


def _own_order(
    narrator: Narrator, placements: list[Turn], pace: int
) -> dict[int | None, OrderCell]:
    usual = max(pace, 2_000)
    return {
        turn.cell: OrderCell(
            number,
            sum(turn.thinking >= usual * paces for paces in _SLOW_PACES),
            turn.basis,
            narrator.verdict(turn),
        )
        for number, turn in enumerate(placements, 1)
    }


def _engine_order(path: tuple[Step, ...]) -> dict[int | None, OrderCell]:
    """Each cell is shaded by the hardest step since the cell before."""
    order: dict[int | None, OrderCell] = {}
    since: set[Technique] = set()
    for step in path:
        since.add(step.technique)
        hardest = max(since, key=list(Technique).index)
        for cell, _height in step.placements:
            order[cell] = OrderCell(len(order) + 1, hardest.level.rank, note=hardest.title)
            since.clear()
    return order


def _rows(narrator: Narrator, order: dict[int | None, OrderCell]) -> list[list[OrderCell]]:
    size = narrator.puzzle.size
    blanks = [OrderCell(note=_("Given") if h else _("Not reached")) for h in narrator.puzzle.givens]
    cells = [order.get(cell, blank) for cell, blank in enumerate(blanks)]
    return [cells[start : start + size] for start in range(0, size * size, size)]
