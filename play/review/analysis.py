"""Reviewing one board. It imports no Django, as it runs in a worker."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from operator import attrgetter

from play.review import reasoning
from play.review.findings import Basis, Findings, Mistake, Reasoning, Turn
from play.review.progress import CorrectBoard, RawMistake, RawTurn, follow
from play.review.timeline import Move
from puzzles.engine import Grid, Puzzle

BUDGET = 20.0  # seconds of CPU
RUN_GAP = 3_000  # heights entered this close together were most likely worked out together
SLIP_TIME = 3_000  # a wrong height put right this soon was a slip of the finger
MISTAKES_EXPLAINED = 3
# A placement went the long way round if it took this many more steps than the easiest one.
LONG_WAY_STEPS = 12


@dataclass(frozen=True, slots=True)
class PlayedBoard:
    puzzle: Puzzle
    solution: Grid
    moves: Sequence[Move]
    end: int
    paused: int = 0


def review(played: PlayedBoard, budget: float = BUDGET) -> Findings:
    """Works from what matters most to what matters least, until the budget is spent."""
    analysis = _Analysis(played)
    return analysis.run(analysis.everything(), budget)


def review_stalls(played: PlayedBoard, budget: float = BUDGET) -> Findings:
    """Review only the stalls, which is all that `Findings.costs` needs."""
    analysis = _Analysis(played)
    return analysis.run(analysis.find_ways(stalled=True), budget)


def review_ways(played: PlayedBoard, budget: float = BUDGET) -> Findings:
    """Find only the way on at each turn, the stalls first."""
    analysis = _Analysis(played)
    ways = chain(analysis.find_ways(stalled=True), analysis.find_ways(stalled=False))
    return analysis.run(ways, budget)


class _Analysis:
    """Each part of the work yields before it asks the engine, so that it can be stopped there."""

    def __init__(self, played: PlayedBoard) -> None:
        self.puzzle, self.solution = played.puzzle, played.solution
        progress = follow(played.puzzle, played.solution, played.moves, played.end)
        self.turns = [(span, _turn(span)) for span in progress.spans]
        self.mistakes = [
            (lapse, _mistake(lapse, first=lapse is progress.lapses[0]))
            for lapse in _worth_explaining(progress.lapses)
        ]
        self.findings = Findings(
            turns=[turn for _, turn in self.turns],
            mistakes=[mistake for _, mistake in self.mistakes],
            mistake_count=len(progress.lapses),
            mistake_time=sum(lapse.length for lapse in progress.lapses),
            pace=progress.pace,
            missing=progress.missing,
            hints=progress.hints,
            break_time=progress.break_time + played.paused,
            redo_time=progress.redo_time,
        )

    def run(self, work: Iterator[None], budget: float) -> Findings:
        deadline = time.process_time() + budget
        self.findings.complete = all(time.process_time() < deadline for _ in work)
        return self.findings

    def everything(self) -> Iterator[None]:
        yield from self.find_ways(stalled=True)
        yield from self._explain_mistakes()
        yield from self.find_ways(stalled=False)
        yield from self._judge_placements()
        for step in reasoning.path(self.puzzle, self.solution):
            self.findings.path += (step,)
            yield

    def find_ways(self, *, stalled: bool) -> Iterator[None]:
        for span, turn in self.turns:
            if bool(turn.lost) == stalled:
                yield
                turn.way = reasoning.way_on(self.puzzle, self.solution, span.before, span.cell)
                turn.examined = True

    def _explain_mistakes(self) -> Iterator[None]:
        for lapse, mistake in self.mistakes:
            yield
            wrong, grid = (lapse.cell, lapse.height), lapse.before.grid
            mistake.refutation = reasoning.refutation(self.puzzle, self.solution, grid, wrong)
            if mistake.refutation is None:
                mistake.way = reasoning.way_on(self.puzzle, self.solution, lapse.before, lapse.cell)
            mistake.examined = True

    def _judge_placements(self) -> Iterator[None]:
        """Decide what each right height rested on.

        People work out several heights and then type them in any order, so each quick run of
        heights is judged in the order that is kindest to it.
        """
        grid = list(self.puzzle.givens)
        waiting = [(span, turn, turn.cell) for span, turn in self.turns if turn.cell is not None]
        while waiting:
            chosen, way = 0, None
            for index, (span, turn, cell) in enumerate(waiting[: self.puzzle.size]):
                if index and span.end - span.start > RUN_GAP:
                    break
                yield
                board = CorrectBoard(tuple(grid), span.last_notes)
                found = reasoning.way_to(self.puzzle, self.solution, board, cell)
                sound = span.hinted or (found and not _is_long_way(found, turn))
                if sound or not index:
                    chosen, way = index, found
                if sound:
                    break
            span, turn, cell = waiting.pop(chosen)
            grid[cell] = self.solution[cell]
            _judge(turn, way)


def _judge(turn: Turn, way: Reasoning | None) -> None:
    if way:
        turn.needed, turn.length = way.hardest_step.technique, len(way.steps)
    if turn.basis is Basis.HINT:
        return
    if way is None:
        turn.basis = Basis.GUESS
    else:
        turn.basis = Basis.LONG_WAY if _is_long_way(way, turn) else Basis.LOGIC


def _is_long_way(way: Reasoning, turn: Turn) -> bool:
    return turn.way is not None and len(way.steps) >= len(turn.way.steps) + LONG_WAY_STEPS


def _worth_explaining(lapses: list[RawMistake]) -> list[RawMistake]:
    rest = [lapse for lapse in lapses[1:] if lapse.length > SLIP_TIME]
    longest = sorted(rest, key=attrgetter("length"), reverse=True)[: MISTAKES_EXPLAINED - 1]
    return lapses[:1] + sorted(longest, key=attrgetter("start"))


def _turn(span: RawTurn) -> Turn:
    return Turn(
        start=span.start,
        end=span.end,
        grid=span.before.grid,
        cell=span.cell,
        seat=span.seat,
        thinking=span.thinking,
        lost=span.lost,
        hints=span.hints,
        note_changes=span.note_changes,
        basis=Basis.HINT if span.hinted else Basis.UNJUDGED,
    )


def _mistake(lapse: RawMistake, *, first: bool) -> Mistake:
    return Mistake(
        start=lapse.start,
        end=lapse.end,
        length=lapse.length,
        grid=lapse.before.grid,
        cell=lapse.cell,
        height=lapse.height,
        seat=lapse.seat,
        further=lapse.further,
        first=first,
    )
