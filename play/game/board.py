"""One grid being solved, and how its events change it."""

from msgspec import Struct

from play.game.events import BoardEvent, Edited, Hinted, Ticked
from play.game.trials import Trials, difference, patched
from play.game.values import NOBODY, CellState, Content, Deal, Hint, Markup, SeatNumber, Tried
from puzzles.engine.geometry import Cell, Slot
from puzzles.engine.puzzle import Grid, Puzzle
from puzzles.engine.rules import is_solved

UNDO_DEPTH = 200
UNDO_CELLS = 2000  # in all of a seat's undo entries together, to bound a state's size

Changes = tuple[tuple[Cell, Content, Content], ...]  # cell, before, after


class Extras(Struct, frozen=True):
    """What a move changed besides the cells' content."""

    markup: tuple[tuple[Cell, Markup, Markup], ...] = ()  # cell, before, after
    opened: int = 0  # how many trials it opened; negative if it ended some
    tried: tuple[Tried, ...] = ()  # what turns the seat's trials back


class UndoEntry(Struct, frozen=True, omit_defaults=True):
    """What one move changed, and so what undoing it must bring back."""

    changes: Changes = ()
    ticked: frozenset[Slot] = frozenset()
    unticked: frozenset[Slot] = frozenset()
    # Set if the move corrected the last mistake: what Rewind would have put in the cells that the
    # move changed. Undoing the move brings the mistake back, and Rewind needs these again.
    last_correct: dict[Cell, CellState] = {}
    extras: Extras | None = None

    @property
    def size(self) -> int:
        extras = self.extras
        return len(self.changes) + (len(extras.markup) + len(extras.tried) if extras else 0)


class History(Struct):
    """One seat's own moves."""

    undo: list[UndoEntry] = []
    redo: list[UndoEntry] = []
    last_command: str | None = None
    undo_size: int = 0  # of all its entries. Adding them up for each move took most of the move

    def reverted_by(self, cause: str) -> UndoEntry:
        """The entry that an undo or a redo takes back. For any other move, an empty one."""
        entries = self.undo if cause == "undo" else self.redo if cause == "redo" else []
        return entries[-1] if entries else _NOTHING

    def record(self, cause: str, entry: UndoEntry) -> None:
        if cause in ("undo", "redo"):
            source, target = (self.undo, self.redo) if cause == "undo" else (self.redo, self.undo)
            if source:
                taken = source.pop()
                target.append(entry)
                self.undo_size += -taken.size if cause == "undo" else entry.size
        else:
            self.undo.append(entry)
            self.redo.clear()
            self.undo_size += entry.size
            while len(self.undo) > UNDO_DEPTH or self.undo_size > UNDO_CELLS:
                self.undo_size -= self.undo.pop(0).size


_NOTHING = UndoEntry()


class Board(Struct):
    cells: list[Content]
    markup: list[Markup]
    seq: int = 0
    # For each cell: the `seq` of the event that last changed its height, and who changed it.
    last_changed: dict[Cell, tuple[int, SeatNumber]] = {}
    histories: dict[SeatNumber, History] = {}
    trials: dict[SeatNumber, Trials] = {}  # of the seats that have any open
    ticks: set[Slot] = set()
    hint: Hint | None = None
    hints: int = 0
    last_correct: list[CellState] | None = None  # kept only while a height is wrong
    solved: bool = False
    # Moments, for the host's live view:
    moved_at: dict[SeatNumber, int] = {}  # each seat's latest event, or when it sat down
    advanced_at: int = 0  # when a right height last went in
    wrong_since: int | None = None

    @classmethod
    def blank(cls, puzzle: Puzzle) -> "Board":
        cells = [Content(given, 0, NOBODY) for given in puzzle.givens]
        return cls(cells, [Markup()] * len(cells))

    def at(self, cell: Cell) -> CellState:
        return CellState(*self.cells[cell], *self.markup[cell])

    @property
    def heights(self) -> Grid:
        return tuple([content.height for content in self.cells])

    def filled(self, seat: SeatNumber | None = None) -> int:
        """How many heights players have entered, or one player has."""
        return sum(1 for height, _, by in self.cells if height and by and seat in (None, by))

    def apply(
        self, deal: Deal, seat: SeatNumber, event: BoardEvent, command: str | None = None
    ) -> None:
        self.seq += 1
        history = self.histories.get(seat) or self.histories.setdefault(seat, History())
        match event:
            case Edited():
                reverted = history.reverted_by(event.cause)
                history.record(event.cause, self._edit(deal, seat, event, reverted))
            case Ticked(slot, on):
                (self.ticks.add if on else self.ticks.discard)(slot)
            case Hinted(hint):
                self.hint = hint
                self.hints += 1
                # A hint is answered out of order, so it must not become the seat's last command.
                return
        history.last_command = command or history.last_command

    def note_time(self, deal: Deal, seat: SeatNumber, event: BoardEvent, at: int) -> None:
        """Call this once the event is applied."""
        self.moved_at[seat] = at
        self.wrong_since = (self.wrong_since or at) if self.last_correct else None
        for cell, after in event.changes if isinstance(event, Edited) else ():
            if after.height == deal.solution[cell]:
                self.advanced_at = at

    def _edit(self, deal: Deal, seat: SeatNumber, event: Edited, reverted: UndoEntry) -> UndoEntry:
        changes = tuple([(cell, self.cells[cell], after) for cell, after in event.changes])
        touched = [cell for cell, _ in event.changes + event.markup]
        if self.last_correct is None and any(
            after.height not in (0, deal.solution[cell]) for cell, after in event.changes
        ):
            self.last_correct = [self.at(cell) for cell in range(len(self.cells))]
            for cell in reverted.last_correct.keys() & touched:
                self.last_correct[cell] = reverted.last_correct[cell]
        extras = self._edit_extras(seat, event)
        for cell, before, after in changes:
            self.cells[cell] = after
            if before.height != after.height:
                self.last_changed[cell] = (self.seq, seat)
        heights, last_correct = self.heights, {}
        if self.last_correct and all(
            height in (0, right) for height, right in zip(heights, deal.solution, strict=True)
        ):
            last_correct = {cell: self.last_correct[cell] for cell in touched}
            self.last_correct = None
        self.solved = is_solved(deal.puzzle, heights)

        # Events from release 0.1.0 have no `ends_hint`, so the other two conditions remain for
        # them.
        if self.hint and (
            event.ends_hint
            or event.cause == "apply_hint"
            or {cell for cell, _ in event.changes} & {cell for cell, _, _ in self.hint.edits}
        ):
            self.hint = None
        self.hints += event.cause == "rewind"
        if event.cause != "reset" and event.ticks is None:
            return UndoEntry(changes, last_correct=last_correct, extras=extras)
        old, self.ticks = frozenset(self.ticks), set(event.ticks or ())
        ticked, unticked = frozenset(self.ticks) - old, old - self.ticks
        return UndoEntry(changes, ticked, unticked, last_correct, extras)

    def _edit_extras(self, seat: SeatNumber, event: Edited) -> Extras | None:
        old = self.trials.get(seat, ())
        if not (event.markup or event.tried) and event.trials == len(old):
            return None
        markup = tuple([(cell, self.markup[cell], after) for cell, after in event.markup])
        for cell, after in event.markup:
            self.markup[cell] = after
        self.trials[seat] = new = patched(old, event.trials, event.tried)
        if not new:
            del self.trials[seat]
        return Extras(markup, len(new) - len(old), difference(new, old))
