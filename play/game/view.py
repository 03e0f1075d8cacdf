"""The one way out: what a viewer may see of a room. docs/protocol.md describes each shape.

Everything here is built field by field, so that a new secret in the state stays a secret.
"""

from collections.abc import Mapping
from typing import Any

from msgspec import structs

from play.game import events as e
from play.game import standings
from play.game.board import History
from play.game.modes import Mode
from play.game.state import Game, Result, Room
from play.game.values import Seat

View = dict[str, Any]
Names = Mapping[Seat, str]


def stream_for(room: Room, seat: Seat) -> int | None:
    """The one board whose moves a viewer may follow."""
    game = room.game
    if game is None or not game.begun:
        return None
    return next(iter(game.boards)) if room.mode.rules.shared_board else game.seats.get(seat)


def state(room: Room, code: str, names: Names, seat: Seat) -> View:
    results = _results(room)
    return {
        "you": seat,
        "seq": room.seq,
        "room": _room(room, code),
        "members": [_member(room, names, results, member) for member in room.members],
        "chat": room.chat,
        "game": _game(room, room.game) if room.game else None,
        "board": _board(room, seat),
        "progress": progress(room),
        "standings": {
            "series": standings.totals(room, series=room.series),
            "room": standings.totals(room),
        },
    }


def progress(room: Room) -> dict[Seat, int]:
    """Cells filled, never cells correct."""
    game = room.game
    if game is None or room.mode is not Mode.RACE:
        return {}
    return {seat: game.boards[stream].filled() for seat, stream in game.seats.items()}


def event(room: Room, code: str, names: Names, record: e.Record) -> View:
    """An event, for those who follow its stream. Scene changes are never sent: `state` is."""
    happened = record.event
    seen: View = {"type": happened.kind, "seq": record.seq, "at": record.at, "seat": record.seat}
    if record.command:
        seen["id"] = record.command
    if isinstance(happened, e.BoardEvent | e.Said):
        return seen | structs.asdict(happened)
    if isinstance(happened, e.MemberEvent):
        return seen | {"member": _member(room, names, _results(room), happened.who)}
    if isinstance(happened, e.OptionEvent):
        return seen | {"room": _room(room, code)}
    if isinstance(happened, e.Paused | e.Resumed) and room.game:
        return seen | {"clock": _pause(room.game)}
    raise TypeError(happened)


def _room(room: Room, code: str) -> View:
    return structs.asdict(room.options) | {
        "code": code,
        "mode": room.mode,
        "host": room.host,
        "maker": room.maker,
        "owner": room.owner,
        "round": room.round,
        "solved": room.solved,
        "chosen": room.next_deal is not None and not room.next_deal.dealt,
        "quick": room.quick,
        "gather_until": room.gather_until,
        "unmatched": room.unmatched,
    }


def _results(room: Room) -> dict[Seat, Result]:
    return standings.of_game(room, room.game.results) if room.game else {}


def _member(room: Room, names: Names, results: dict[Seat, Result], seat: Seat) -> View:
    member, game, result = room.members[seat], room.game, results.get(seat)
    return {
        "seat": seat,
        "name": names[seat],
        "playing": member.playing,
        "ready": member.ready,
        "kicked": member.kicked,
        "score": member.score,
        "series_score": member.series_score,
        "seated": game is not None and seat in game.seats,
        "result": _result(result) if result else None,
    }


def _result(result: Result) -> View:
    return {name: getattr(result, name) for name in ("time", "place", "gave_up", "cells")}


def _game(room: Room, game: Game) -> View:
    deal = game.deal
    puzzle = {
        "size": deal.puzzle.size,
        "box": deal.puzzle.box,
        "clues": deal.puzzle.clues,
        "givens": deal.puzzle.givens,
        "level": deal.level,
        "title": deal.title,
        "author": deal.author,
    }
    return _pause(game) | {
        "number": game.number,
        "phase": game.phase,
        "starts_at": game.starts_at,
        "deadline": game.deadline,
        "ended_at": game.ended_at,
        "ending": room.history[-1].ending if game.phase == "over" else None,
        "interrupted": game.outage is not None,
        "return_by": game.outage.return_by if game.outage else None,
        "daily": deal.daily,
        "dealt": deal.dealt,
        "puzzle": puzzle if game.begun else None,
        "recording": game.recording,
    }


def _pause(game: Game) -> View:
    return {"paused_at": game.paused_at, "paused_for": game.paused_for}


def _board(room: Room, seat: Seat) -> View | None:
    stream = stream_for(room, seat)
    if room.game is None or stream is None:
        return None
    board = room.game.boards[stream]
    history = board.histories.get(seat) or History()
    return {
        "stream": stream,
        "seq": board.seq,
        "cells": board.cells,
        "ticks": sorted(board.ticks),
        "hints": board.hints,
        "hint": board.hint,
        "undo": [entry.changes for entry in history.undo],
        "redo": [entry.changes for entry in history.redo],
        "last": history.last_command,
    }
