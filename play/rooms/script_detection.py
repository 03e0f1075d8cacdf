"""Detecting solves whose timing no person could produce.

The limits lie well past what a quick player does, because holding an honest solve insults its
player. Moves made offline arrive late and all together, so their arrival alone is never evidence.
"""

from collections.abc import Iterable
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from play.game.events import Edited, Record
from play.models import Solve

# Milliseconds a cell, reading and thinking included, by the size of the grid.
LEAST_PER_CELL = {3: 150, 4: 150, 5: 150, 6: 250, 7: 350, 8: 400, 9: 400}
BURST_CELLS, BURST_TIME = 10, 400
FEWEST_GAPS = 12  # between cells, before an even pace counts as evidence
BEAT_SLACK = 12  # milliseconds by which a gap may differ from the median, and still be on the beat
SLOWEST_BURST = 150  # cells that come at shorter gaps than this are a burst, and not a beat
ON_TIME = 2_000  # a move that arrives later than this may have waited for the connection


class CellTiming(NamedTuple):
    """When a cell was first filled, on the game's clock."""

    arrived: int
    made: int | None  # by the clock of the player's device, if it sent one

    @property
    def on_time(self) -> bool:
        return self.made is not None and abs(self.arrived - self.made) <= ON_TIME


def is_checked(solve: Solve) -> bool:
    """Only a dealt, unpaused solve can be ranked, rated or raced against."""
    return solve.dealt and not solve.paused and not solve.interrupted


def suspicion(solve: Solve, records: Iterable[Record]) -> str:
    """Why a solve should be held, or "". The records are those of its board."""
    entries = cell_timings(solve, records)
    if solve.time < len(entries) * LEAST_PER_CELL[solve.size]:
        return Solve.Suspicion.TOO_QUICK
    if _has_burst(entries):
        return Solve.Suspicion.BURST
    if _keeps_a_beat(entries):
        return Solve.Suspicion.METRONOME
    return ""


def cell_timings(solve: Solve, records: Iterable[Record]) -> list[CellTiming]:
    """When this player first typed a height into each cell.

    Undo and hints are left out, because a key that is held down repeats them at any speed.
    """
    start = round(solve.game.starts_at.timestamp() * 1000)
    first: dict[int, CellTiming] = {}
    for record in records:
        event = record.event
        mine = record.seat == solve.seat.member.seat
        if mine and isinstance(event, Edited) and event.cause == "set":
            for cell, content in event.changes:
                if content.height:
                    first.setdefault(cell, CellTiming(record.at - start, record.elapsed))
    return list(first.values())


def _has_burst(entries: list[CellTiming]) -> bool:
    """Both clocks must show the burst, so a stalled link or a faulty clock alone cannot."""
    for start in range(len(entries) - BURST_CELLS + 1):
        run = entries[start : start + BURST_CELLS]
        made = [entry.made for entry in run if entry.made is not None and entry.on_time]
        together = run[-1].arrived - run[0].arrived < BURST_TIME
        if together and len(made) == BURST_CELLS and max(made) - min(made) < BURST_TIME:
            return True
    return False


def _keeps_a_beat(entries: list[CellTiming]) -> bool:
    """Whether nine gaps in ten, over the whole solve, are the same to a few milliseconds."""
    if len(entries) <= FEWEST_GAPS:
        return False
    live = all(entry.on_time for entry in entries)
    if not live and any(entry.made is not None for entry in entries):
        return False
    moments = [entry.arrived if entry.made is None else entry.made for entry in entries]
    gaps = [later - earlier for earlier, later in pairwise(moments)]
    beat = median(gaps)
    if not live and (moments[0] > ON_TIME or max(gaps) > 2 * beat):
        return False  # after a silence, this could be a queue that is sent at an even pace
    steady = sum(abs(gap - beat) <= BEAT_SLACK for gap in gaps)
    return beat > SLOWEST_BURST and steady >= 0.9 * len(gaps)
