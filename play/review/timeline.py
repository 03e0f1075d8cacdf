"""A board's events on the game's own clock."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

from msgspec import Struct

from play.game.events import Edited, Hinted, Record
from play.game.values import Content, Hint, Markup, SeatNumber, Tried
from puzzles.engine.geometry import Cell

BREAK = 10 * 60_000
"""After this long with no move, the player is taken to have been away rather than thinking."""


class Move(Struct, frozen=True, omit_defaults=True):
    time: int
    seat: SeatNumber
    cause: str  # the command's type
    changes: tuple[tuple[Cell, Content], ...] = ()
    hint: Hint | None = None
    markup: tuple[tuple[Cell, Markup], ...] = ()
    trials: int = 0  # how many the seat has open afterwards
    tried: tuple[Tried, ...] = ()


@dataclass(frozen=True, slots=True)
class Clock:
    """Turns the server's moments into what the game's clock read."""

    starts_at: int
    pauses: Sequence[tuple[int, int]] = ()

    @property
    def paused(self) -> int:
        return sum(end - start for start, end in self.pauses)

    def at(self, moment: int) -> int:
        paused = sum(min(moment, end) - start for start, end in self.pauses if start < moment)
        return max(0, moment - self.starts_at - paused)


def moves_of(records: Iterable[Record], clock: Clock) -> list[Move]:
    """One board's moves in the order in which they were made.

    Moves made offline are stored in a burst, so the player's own clock may date a move earlier
    than the server did, though never later. It cannot pass that player's previous move, or an
    earlier change to one of its cells, so the board always ends as the log leaves it.
    """
    moves = []
    seats: dict[SeatNumber, int] = {}
    cells: dict[Cell, int] = {}
    trials: dict[SeatNumber, int] = {}
    for record in records:
        event, time = record.event, clock.at(record.at)
        if record.elapsed is not None:
            time = min(time, record.elapsed)
        time = max(time, seats.get(record.seat, 0))
        if isinstance(event, Hinted):
            moves.append(Move(time, record.seat, "hint", hint=event.hint))
        elif isinstance(event, Edited):
            touched = [cell for cell, _ in event.changes + event.markup]
            if touched or event.tried or event.trials != trials.get(record.seat, 0):
                time = max([time, *(cells.get(cell, 0) for cell in touched)])
                cells.update((cell, time) for cell in touched)
                trials[record.seat] = event.trials
                written = (event.changes, None, event.markup, event.trials, event.tried)
                moves.append(Move(time, record.seat, event.cause, *written))
        seats[record.seat] = time
    return sorted(moves, key=attrgetter("time"))
