"""Deciding commands on a board."""

from collections.abc import Iterable, Sequence

from msgspec import structs

from play.game import commands as c
from play.game import hints, trials
from play.game.board import Board, Extras, History
from play.game.events import BoardEvent, Edited, Event, Hinted, Resumed, Ticked
from play.game.refusal import Reason, Refusal, TooLate, require
from play.game.state import Game, Room
from play.game.values import COLOURS, CellState, Content, Deal, Ending, Markup, SeatNumber
from puzzles.engine.geometry import Cell
from puzzles.engine.puzzle import Puzzle

MAX_BOARD_EVENTS = 50_000

Wanted = dict[Cell, CellState]  # what a move wants in each cell


def board_for(room: Room, seat: SeatNumber, move: c.Move) -> tuple[Game, Board]:
    """The board that a move is for, if this seat may move on it now."""
    game = room.game
    if game is None or game.seats.get(seat) != move.board:
        for past in room.history:
            if past.seats.get(seat) == move.board:
                raise TooLate(Reason.NOT_YOUR_BOARD, past.ending)
        raise Refusal(Reason.NOT_YOUR_BOARD)
    require(room.may_move(seat), Reason.NOT_YOUR_BOARD)
    if game.phase == "over":
        raise TooLate(Reason.NOT_NOW, room.history[-1].ending)
    if game.is_done(seat):
        solved = Ending.FINISHED if room.mode.rules.race else Ending.SOLVED
        raise TooLate(Reason.NOT_NOW, solved if game.boards[move.board].solved else Ending.LEFT)
    require(game.begun, Reason.NOT_NOW)
    if isinstance(move, c.AskHint | c.ShowHint | c.ApplyHint | c.Rewind):
        require(room.rules.hints, Reason.NOT_ALLOWED)
    return game, game.boards[move.board]


def decide_move(room: Room, seat: SeatNumber, move: c.Move) -> list[Event]:
    game, board = board_for(room, seat, move)
    require(board.seq < MAX_BOARD_EVENTS, Reason.TOO_MANY_EVENTS)
    if isinstance(move, c.Reset) and room.mode.rules.team:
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
        case c.Try() | c.Keep() | c.Discard():
            return _decide_trial(board, seat, move)
    return _edit(puzzle, board, seat, move)


def _revert(board: Board, seat: SeatNumber, cause: str) -> Edited:
    entry = board.histories.get(seat, History()).reverted_by(cause)
    extras = entry.extras or Extras()
    # A cell's content and its markup go back together, or not at all.
    kept = dict.fromkeys(
        [cell for cell, _, new in entry.changes if board.cells[cell] != new]
        + [cell for cell, _, new in extras.markup if board.markup[cell] != new]
    )
    ticks = (board.ticks | entry.unticked) - entry.ticked
    return Edited(
        cause,
        tuple((cell, old) for cell, old, _ in entry.changes if cell not in kept),
        tuple(kept),
        None if ticks == board.ticks else tuple(sorted(ticks)),
        markup=tuple((cell, old) for cell, old, _ in extras.markup if cell not in kept),
        trials=len(board.trials.get(seat, ())) - extras.opened,
        tried=extras.tried,
    )


def _decide_trial(board: Board, seat: SeatNumber, move: c.Try | c.Keep | c.Discard) -> Edited:
    old = board.trials.get(seat, ())
    if isinstance(move, c.Try):
        require(len(old) < trials.MAX_TRIALS, Reason.TOO_MANY_TRIALS)
        return Edited("try", (), trials=len(old) + 1)
    # With no trial open this is an empty step. Were it refused, a resend could end a later trial.
    outer, ended = old[:-1], old[-1] if old else {}
    if isinstance(move, c.Keep):
        tried = trials.difference(old, trials.extended(outer, ended))
        return Edited("keep", (), trials=len(outer), tried=tried)
    wanted = {cell: trials.taken_back(board.at(cell), *ended[cell]) for cell in sorted(ended)}
    kept = tuple(
        cell
        for cell, (before, after) in sorted(ended.items())
        if before.height not in (after.height, wanted[cell].height)
    )
    return structs.replace(_writing(board, move, wanted), kept=kept, trials=len(outer))


def _edit(puzzle: Puzzle, board: Board, seat: SeatNumber, move: c.Move) -> Edited:
    wanted = _wanted(puzzle, board, seat, move)
    kept = tuple(
        cell
        for cell, state in wanted.items()
        if state.height != board.cells[cell].height
        and _partner_filled_since(board, cell, seat, move.seen)
    )
    for cell in kept:
        del wanted[cell]
    if isinstance(move, c.Set | c.ApplyHint) and move.clear_notes:
        _clear_peers_marks(puzzle, board, seat, wanted)
    event = structs.replace(_writing(board, move, wanted), kept=kept)
    old = board.trials.get(seat)
    # A reset or a rewind leaves nothing in doubt, so it ends the seat's trials.
    if not old or isinstance(move, c.Reset | c.Rewind):
        return event
    contents = dict(event.changes)
    changes = {
        cell: (board.at(cell), state._replace(by=contents.get(cell, board.cells[cell]).by))
        for cell, state in wanted.items()
    }
    tried = trials.difference(old, trials.extended(old, changes))
    return structs.replace(event, trials=len(old), tried=tried)


def _writing(board: Board, move: c.Move, wanted: Wanted) -> Edited:
    """The event that writes what differs."""
    states = wanted.items()
    return Edited(
        str(move.__struct_config__.tag),
        tuple([(cell, Content(*s[:3])) for cell, s in states if s[:2] != board.cells[cell][:2]]),
        markup=tuple([(cell, Markup(*s[3:])) for cell, s in states if s[3:] != board.markup[cell]]),
    )


def _wanted(puzzle: Puzzle, board: Board, seat: SeatNumber, move: c.Move) -> Wanted:
    free = (cell for cell, given in enumerate(puzzle.givens) if not given)

    def holding(cell: Cell, height: int, notes: int = 0) -> CellState:
        """A height takes the place of the corner marks, as it does of the notes."""
        corners, colour = board.markup[cell]
        return CellState(height, notes, seat, 0 if height else corners, colour)

    match move:
        case c.Set(cell=cell, height=height):
            _require_entry(puzzle, cell, height, lowest=0)
            return {cell: holding(cell, height)._replace(corners=0)}
        case c.Note(cell=cell, height=height):
            _require_entry(puzzle, cell, height, lowest=1)
            return _marked(board, seat, [cell], move)
        case c.Mark():
            require(move.height in puzzle.rules.symbols, Reason.OUT_OF_RANGE)
            return _marked(board, seat, _cells(puzzle, move.cells), move)
        case c.Colour(colour=colour):
            require(0 <= colour <= COLOURS, Reason.OUT_OF_RANGE)
            cells = _cells(puzzle, move.cells)
            return {cell: board.at(cell)._replace(colour=colour) for cell in cells}
        case c.Erase(only_corners=only_corners):
            return {
                cell: (board.at(cell) if only_corners else holding(cell, 0))._replace(corners=0)
                for cell in _cells(puzzle, move.cells)
                if not puzzle.givens[cell]
            }
        case c.FillNotes():
            heights, left = board.heights, [_marks(puzzle.rules.symbols)] * len(board.cells)
            for cell, height in enumerate(heights):
                for peer in _ruled_out_by(puzzle, heights, cell) if height else ():
                    left[peer] &= ~_marks([height])
            bare = (cell for cell in free if board.cells[cell][:2] == (0, 0))
            return {cell: holding(cell, 0, left[cell]) for cell in bare}
        case c.Reset():
            return {
                cell: CellState(given, 0, seat, 0, 0) for cell, given in enumerate(puzzle.givens)
            }
        case c.Rewind():
            # A restored height goes back to whoever entered it.
            safe = enumerate(board.last_correct or ())
            return {
                cell: state if state.height else state._replace(by=seat) for cell, state in safe
            }
        case c.ApplyHint():
            if board.hint is None:
                raise Refusal(Reason.NO_HINT)
            return {cell: holding(cell, height, notes) for cell, height, notes in board.hint.edits}
    raise TypeError(move)


def _cells(puzzle: Puzzle, listed: str) -> list[Cell]:
    cells = sorted({int(cell) for cell in listed.split(",")})
    require(cells[-1] < len(puzzle.givens), Reason.OUT_OF_RANGE)
    return cells


def _marked(board: Board, seat: SeatNumber, cells: list[Cell], move: c.Note | c.Mark) -> Wanted:
    """With a note or a corner mark set, in those of the cells that hold no height."""
    mark, corner = _marks([move.height]), isinstance(move, c.Mark) and move.corner

    def switched(marks: int) -> int:
        return marks | mark if move.on else marks & ~mark

    blanks = {cell: board.at(cell) for cell in cells if not board.cells[cell].height}
    if corner:
        return {cell: s._replace(corners=switched(s.corners)) for cell, s in blanks.items()}
    return {cell: s._replace(notes=switched(s.notes), by=seat) for cell, s in blanks.items()}


def _partner_filled_since(board: Board, cell: Cell, seat: SeatNumber, seen: int) -> bool:
    seq, by = board.last_changed.get(cell, (0, seat))
    return bool(board.cells[cell].height) and by != seat and seq > seen


def _clear_peers_marks(puzzle: Puzzle, board: Board, seat: SeatNumber, wanted: Wanted) -> None:
    heights = list(board.heights)
    for cell, state in list(wanted.items()):
        heights[cell], mark = state.height, _marks([state.height])
        for peer in _ruled_out_by(puzzle, heights, cell):
            if peer in wanted or (board.cells[peer].notes | board.markup[peer].corners) & mark:
                held, notes, _, corners, colour = wanted.get(peer) or board.at(peer)
                wanted[peer] = CellState(held, notes & ~mark, seat, corners & ~mark, colour)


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
