"""Deciding commands on a board."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from play.game import commands as c
from play.game import hints
from play.game.board import Board, History
from play.game.events import BoardEvent, Edited, Event, Hinted, Resumed, Ticked
from play.game.refusal import Reason, Refusal, TooLate, require
from play.game.state import Game, Room
from play.game.values import Content, Deal, Ending, SeatNumber
from puzzles.engine.geometry import Cell
from puzzles.engine.puzzle import Puzzle

MAX_BOARD_EVENTS = 50_000

Wanted = dict[Cell, tuple[int, int]]  # the height and notes that a move wants in each cell


def board_for(room: Room, seat: SeatNumber, move: c.Move) -> tuple[Game, Board]:
    """The board that a move is for, if this seat may move on it now."""
    game = room.game
    if game is None or game.seats.get(seat) != move.board:
        for past in room.history:
            if past.seats.get(seat) == move.board:
                raise TooLate(Reason.NOT_YOUR_BOARD, past.ending)
        raise Refusal(Reason.NOT_YOUR_BOARD)
    require(room.members[seat].playing or room.mode.rules.race, Reason.NOT_YOUR_BOARD)
    if game.phase == "over":
        raise TooLate(Reason.NOT_NOW, room.history[-1].ending)
    if game.is_done(seat):
        raise TooLate(
            Reason.NOT_NOW, Ending.FINISHED if game.boards[move.board].solved else Ending.LEFT
        )
    require(game.begun, Reason.NOT_NOW)
    if isinstance(move, c.AskHint | c.ShowHint | c.ApplyHint | c.Rewind):
        require(room.mode.rules.hints, Reason.NOT_ALLOWED)
    return game, game.boards[move.board]


def decide_move(room: Room, seat: SeatNumber, move: c.Move) -> list[Event]:
    game, board = board_for(room, seat, move)
    require(board.seq < MAX_BOARD_EVENTS, Reason.TOO_MANY_EVENTS)
    if isinstance(move, c.Reset) and not room.mode.rules.race:
        require(seat == room.host, Reason.NOT_HOST)
    event = _decide(game.deal, board, seat, move)
    if event is None:
        return []
    if board.hint and isinstance(event, Edited):
        changes = ((cell, board.cells[cell], after) for cell, after in event.changes)
        ends_hint = not hints.survives(board.hint, game.deal.solution, changes)
        event = structs.replace(event, ends_hint=ends_hint)
    return [event] if game.paused_at is None else [event, Resumed()]


def _decide(deal: Deal, board: Board, seat: SeatNumber, move: c.Move) -> BoardEvent | None:
    puzzle = deal.puzzle
    match move:
        case c.Tick(slot=slot, on=on):
            require(0 <= slot < len(puzzle.clues) and puzzle.clues[slot], Reason.OUT_OF_RANGE)
            return Ticked(slot, on)
        case c.AskHint() | c.Check():
            return None  # answered from the board, with nothing to store
        case c.ShowHint(hint=hint, made_for=made_for):
            if board.hint:
                return None  # a partner asked at the same moment
            since = ((cell, before, board.cells[cell]) for cell, before in enumerate(made_for))
            require(hints.survives(hint, deal.solution, since), Reason.BOARD_CHANGED)
            return Hinted(hint)
        case c.Undo() | c.Redo():
            return _revert(board, seat, "undo" if isinstance(move, c.Undo) else "redo")
    return _edit(puzzle, board, seat, move)


def _revert(board: Board, seat: SeatNumber, cause: str) -> Edited:
    entry = board.histories.get(seat, History()).reverted_by(cause)
    changes = tuple((cell, old) for cell, old, new in entry.changes if board.cells[cell] == new)
    kept = tuple(cell for cell, _, new in entry.changes if board.cells[cell] != new)
    ticks = (board.ticks | entry.unticked) - entry.ticked
    return Edited(cause, changes, kept, None if ticks == board.ticks else tuple(sorted(ticks)))


def _edit(puzzle: Puzzle, board: Board, seat: SeatNumber, move: c.Move) -> Edited:
    wanted = _wanted(puzzle, board, move)
    kept = tuple(
        cell
        for cell, (height, _) in wanted.items()
        if height != board.cells[cell].height
        and _partner_filled_since(board, cell, seat, move.seen)
    )
    for cell in kept:
        del wanted[cell]
    if isinstance(move, c.Set | c.ApplyHint) and move.clear_notes:
        _clear_peers_notes(puzzle, board, wanted)
    changes = tuple(
        (cell, Content(height, notes, _author(board, cell, seat, move)))
        for cell, (height, notes) in wanted.items()
        if (height, notes) != board.cells[cell][:2]
    )
    return Edited(str(move.__struct_config__.tag), changes, kept)


def _wanted(puzzle: Puzzle, board: Board, move: c.Move) -> Wanted:
    free = (cell for cell, given in enumerate(puzzle.givens) if not given)
    match move:
        case c.Set(cell=cell, height=height):
            _require_entry(puzzle, cell, height, lowest=0)
            return {cell: (height, 0)}
        case c.Note(cell=cell, height=height, on=on):
            _require_entry(puzzle, cell, height, lowest=1)
            held, notes, _ = board.cells[cell]
            mark = _marks([height])
            return {} if held else {cell: (0, notes | mark if on else notes & ~mark)}
        case c.FillNotes():
            heights, left = board.heights, [_marks(puzzle.rules.symbols)] * len(board.cells)
            for cell, height in enumerate(heights):
                for peer in _ruled_out_by(puzzle, heights, cell) if height else ():
                    left[peer] &= ~_marks([height])
            return {cell: (0, left[cell]) for cell in free if board.cells[cell][:2] == (0, 0)}
        case c.Reset():
            return dict.fromkeys(free, (0, 0))
        case c.Rewind():
            safe = board.last_correct or board.cells
            return {cell: (safe[cell].height, safe[cell].notes) for cell in free}
        case c.ApplyHint():
            if board.hint is None:
                raise Refusal(Reason.NO_HINT)
            return {cell: (height, notes) for cell, height, notes in board.hint.edits}
    raise TypeError(move)


def _author(board: Board, cell: Cell, seat: SeatNumber, move: c.Move) -> SeatNumber:
    """A rewind gives a restored height back to whoever entered it."""
    if isinstance(move, c.Rewind) and board.last_correct and board.last_correct[cell].height:
        return board.last_correct[cell].by
    return seat


def _partner_filled_since(board: Board, cell: Cell, seat: SeatNumber, seen: int) -> bool:
    seq, by = board.last_changed.get(cell, (0, seat))
    return bool(board.cells[cell].height) and by != seat and seq > seen


def _clear_peers_notes(puzzle: Puzzle, board: Board, wanted: Wanted) -> None:
    heights = list(board.heights)
    for cell, (height, _) in list(wanted.items()):
        heights[cell], mark = height, _marks([height])
        for peer in _ruled_out_by(puzzle, heights, cell):
            held, notes = wanted.get(peer) or board.cells[peer][:2]
            if notes & mark:
                wanted[peer] = (held, notes & ~mark)


def _ruled_out_by(puzzle: Puzzle, heights: Sequence[int], cell: Cell) -> Sequence[Cell]:
    """The cells that cannot hold what this one holds. Of two parks, it takes both."""
    rules, symbol = puzzle.rules, heights[cell]
    if not symbol or (times := rules.times_in_a_house(symbol)) == 1:
        return rules.geometry.peers[cell]
    houses = (house.cells for house in rules.geometry.houses if cell in house.cells)
    full = (cells for cells in houses if [heights[each] for each in cells].count(symbol) >= times)
    return sorted({peer for cells in full for peer in cells} - {cell})


def _require_entry(puzzle: Puzzle, cell: Cell, height: int, lowest: int) -> None:
    require(
        0 <= cell < len(puzzle.givens) and lowest <= height < puzzle.rules.symbols.stop,
        Reason.OUT_OF_RANGE,
    )
    require(not puzzle.givens[cell], Reason.GIVEN)


def _marks(heights: Iterable[int]) -> int:
    mask = 0
    for height in heights:
        mask |= 1 << height
    return mask >> 1
