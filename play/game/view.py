"""What a viewer may see of a room. All of a room's state that is sent passes through here.

Frames are built field by field, so that a secret added to the state is not sent by accident.
"""

from collections.abc import Collection, Mapping
from typing import Any, get_args

from msgspec import UNSET, structs

from play.game import events as e
from play.game import frames, hints, standings, teams, watching
from play.game.board import History
from play.game.field import MOST_MEMBERS_LISTED, MOST_PLAYERS_LISTED, Field
from play.game.state import Game, Result, Room
from play.game.values import NOBODY, SeatNumber
from puzzles.engine.description import describe
from puzzles.engine.puzzle import Level, Puzzle

Names = Mapping[SeatNumber, str]

_EVENT_FRAMES = {kind.__name__: kind for kind in get_args(frames.BoardEvent | frames.RoomEvent)}


def stream_for(room: Room, seat: SeatNumber) -> int | None:
    """The one board whose moves a viewer may follow."""
    game = room.game
    if game is None or not game.begun:
        return None
    return game.seats.get(seat) if room.mode.rules.many_boards else next(iter(game.boards))


def state(room: Room, code: str, names: Names, seat: SeatNumber, now: int) -> frames.State:
    return Scene(room, code, names, now).state(seat)


class Scene:
    """The part of a state that is the same for every viewer, built once in the active language.

    A large room may pass an earlier look at its field, which spares reading every member.
    """

    def __init__(
        self, room: Room, code: str, names: Names, now: int, earlier: Field | None = None
    ) -> None:
        self._room, self._names, self._field = room, names, earlier
        if earlier is None and is_large(room):
            self._field = field(room, names, frames.Presence([], [], {}))
        self._shared = frames.State(
            protocol=frames.PROTOCOL_VERSION,
            now=now,
            you=NOBODY,
            seq=room.seq,
            room=_room(room, code),
            members=[] if self._field else _members(room, names, room.members),
            chat=room.chat,
            game=_game(room, room.game) if room.game else None,
            board=None,
            progress={} if self._field else progress(room),
            standings={} if self._field else _standings(room),
        )

    def state(self, seat: SeatNumber, sought: str = "") -> frames.State:
        room = self._room
        frame = structs.replace(
            self._shared, you=seat, board=_board(room, seat), projected=_projected(room, seat)
        )
        if self._field:
            part = self._field.frame(seat, sought)
            listed = {member.seat: member for member in part.members}
            # The viewer's own row must be as it is now, and each line of chat needs its author.
            fresh = {seat} | ({line.seat for line in room.chat} - listed.keys())
            listed |= {member.seat: member for member in _members(room, self._names, fresh)}
            frame.members = [listed[each] for each in sorted(listed)]
            frame.field, frame.progress, frame.standings = part.field, part.progress, part.standings
        return frame


def is_large(room: Room) -> bool:
    """Whether each viewer gets only a part of the room's members."""
    if len(room.members) <= MOST_PLAYERS_LISTED:
        return False
    racers = len(room.game.seats) if room.game else 0
    many_players = racers > MOST_PLAYERS_LISTED or len(room.players) > MOST_PLAYERS_LISTED
    return many_players or len(room.members) > MOST_MEMBERS_LISTED


def field(room: Room, names: Names, presence: frames.Presence) -> Field:
    blanks = room.game.deal.puzzle.givens.count(0) if room.game else 0
    members, hosts = _members(room, names, room.members), (room.host, room.owner, room.maker)
    return Field(members, progress(room), blanks or 1, _standings(room), room.chat, hosts, presence)


def progress(room: Room) -> dict[SeatNumber, int]:
    """How many cells each racer has filled. How many are correct is never sent."""
    game = room.game
    if game is None or not room.mode.rules.race:
        return {}
    return {seat: game.boards[stream].filled() for seat, stream in game.seats.items()}


def boards(
    room: Room, seat: SeatNumber, streams: Collection[int] | None = None
) -> list[watching.Sight]:
    """These boards, or all, for a host who has told the room that they watch. For others, none."""
    game = room.game
    if game is None or not game.begun or not watching.sees_boards(room, seat) or is_large(room):
        return []
    return watching.sights(room, game, streams)


def pointers(room: Room) -> dict[SeatNumber, int]:
    """The shared board that each player may point at. Only its followers see where."""
    if room.game is None or not room.mode.rules.team:
        return {}
    return {seat: s for seat, s in room.game.seats.items() if room.may_move(seat)}


def event(
    room: Room, code: str, names: Names, record: e.Record
) -> frames.BoardEvent | frames.RoomEvent:
    """An event as its stream's followers get it. For a scene change, send `state` instead."""
    happened = record.event
    if isinstance(happened, e.Edited):  # nearly every event, so it is spared the rest
        stamp = record.command or UNSET
        written = structs.astuple(happened)
        return frames.Edited(*written, seq=record.seq, at=record.at, seat=record.seat, id=stamp)
    fields: dict[str, Any]
    if isinstance(happened, e.Hinted):
        # If the same batch dealt the next game, the room no longer holds this hint's puzzle.
        game = room.game if room.game and record.stream in room.game.boards else None
        fields = {"hint": hints.worded(game.deal.puzzle if game else None, happened.hint)}
    elif isinstance(happened, e.BoardEvent | e.Said):
        fields = structs.asdict(happened)
    elif isinstance(happened, e.MemberEvent):
        fields = {"member": _members(room, names, [happened.who])[0]}
    elif isinstance(happened, e.OptionEvent):
        fields = {"room": _room(room, code)}
    else:
        assert room.game
        fields = {"clock": frames.Clock(room.game.paused_at, room.game.paused_for)}
    frame: frames.BoardEvent | frames.RoomEvent = _EVENT_FRAMES[type(happened).__name__](
        seq=record.seq, at=record.at, seat=record.seat, id=record.command or UNSET, **fields
    )
    return frame


def puzzle(
    value: Puzzle, level: Level | None = None, title: str = "", author: str = ""
) -> frames.Puzzle:
    """A puzzle as any page's board takes it."""
    rules = describe(value.rules)
    return frames.Puzzle(
        value.size, value.box, value.clues, value.givens, rules, level, title, author
    )


def _room(room: Room, code: str) -> frames.Room:
    return frames.Room(
        **structs.asdict(room.options),
        code=code,
        mode=room.mode,
        rules=room.rules,
        host=room.host,
        maker=room.maker,
        owner=room.owner,
        round=room.round,
        solved=room.solved,
        chosen=room.next_deal is not None and not room.next_deal.dealt,
        quick=room.quick,
        gather_until=room.gather_until,
        unmatched=room.unmatched,
        watched=room.watched,
    )


def _standings(room: Room) -> dict[frames.StandingsOf, list[standings.Standing]]:
    return {"series": standings.totals(room, series=room.series), "room": standings.totals(room)}


def _members(room: Room, names: Names, seats: Collection[SeatNumber]) -> list[frames.Member]:
    results = standings.shown(room, room.game.results, seats) if room.game else {}
    return [_member(room, names, results, seat) for seat in seats]


def _member(
    room: Room, names: Names, results: dict[SeatNumber, Result], seat: SeatNumber
) -> frames.Member:
    member, game, result = room.members[seat], room.game, results.get(seat)
    return frames.Member(
        seat=seat,
        name=names[seat],
        playing=member.playing,
        ready=member.ready,
        kicked=member.kicked,
        score=member.score,
        series_score=member.series_score,
        seated=game is not None and seat in game.seats,
        result=_result(result) if result else None,
        team=teams.shown(room, seat),
    )


def _result(result: Result) -> frames.Result:
    return frames.Result(result.time, result.place, result.gave_up, result.cells)


def _game(room: Room, game: Game) -> frames.Game:
    deal = game.deal
    return frames.Game(
        paused_at=game.paused_at,
        paused_for=game.paused_for,
        number=game.number,
        phase=game.phase,
        starts_at=game.starts_at,
        deadline=game.deadline,
        ended_at=game.ended_at,
        ending=room.history[-1].ending if game.phase == "over" else None,
        interrupted=game.outage is not None,
        return_by=game.outage.return_by if game.outage else None,
        daily=deal.daily,
        dealt=deal.dealt,
        puzzle=puzzle(deal.puzzle, deal.level, deal.title, deal.author) if game.begun else None,
        recording=game.recording,
        watched=bool(game.watchers),
        device_clock=game.device_clock if deal.offline else None,
    )


def _projected(room: Room, seat: SeatNumber) -> frames.Position | None:
    """A projector is a watcher. Those who have a board have only the wall to look at."""
    game = room.game
    if game is None or game.projected is None:
        return None
    if seat in game.seats and not watching.sees_boards(room, seat):
        return None
    position = game.projected
    hint = hints.worded(game.deal.puzzle, position.hint) if position.hint else None
    return frames.Position(position.heights, position.notes, hint)


def _board(room: Room, seat: SeatNumber) -> frames.BoardState | None:
    stream = stream_for(room, seat)
    if room.game is None or stream is None:
        return None
    board = room.game.boards[stream]
    history = board.histories.get(seat) or History()
    return frames.BoardState(
        stream=stream,
        seq=board.seq,
        cells=board.cells,
        ticks=sorted(board.ticks),
        hints=board.hints,
        hint=hints.worded(room.game.deal.puzzle, board.hint) if board.hint else None,
        undo=[entry.changes for entry in history.undo],
        redo=[entry.changes for entry in history.redo],
        last=history.last_command,
        markup=board.markup,
        trials=board.trials,
        undo_extras=[entry.extras for entry in history.undo],
        redo_extras=[entry.extras for entry in history.redo],
    )
