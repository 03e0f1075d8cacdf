"""How events change a room. Folding the stored log always gives the state that was played."""

from collections.abc import Iterable

from play.game import events as e
from play.game import teams
from play.game.board import Board
from play.game.standings import race_points
from play.game.state import ChatMessage, Game, Member, Outage, PastGame, Result, Room
from play.game.values import ROOM_STREAM, Ending, SeatNumber

CHAT_KEPT = 50
CHAT_BURST = 5


def fold(records: Iterable[e.Record], room: Room | None = None) -> Room:
    """The room after these records, which start the log unless a room is given."""
    for record in records:
        if isinstance(record.event, e.Opened):
            room = Room.opened(record.event)
        assert room, "a log starts with Opened"
        apply(room, record)
    assert room, "a log is never empty"
    return room


def apply(room: Room, record: e.Record) -> None:
    event = record.event
    room.position, room.last_at = record.position, max(record.at, room.last_at)
    if room.unseen and isinstance(event, e.BoardEvent | e.ClockStarted | e.Paused | e.Ended):
        room.unseen = False
    if record.stream == ROOM_STREAM:
        room.seq = record.seq
        if record.command and (member := room.members.get(record.seat)):
            member.commands += 1
    if isinstance(event, e.BoardEvent):
        assert room.game
        game, board = room.game, room.game.boards[record.stream]
        board.apply(game.deal, record.seat, event, record.command)
        if room.mode.rules.many_boards:
            board.note_time(game.deal, record.seat, event, record.at)
        if game.deal.offline:
            _follow_device_clock(game, record)
        if board.solved:
            game.solved.add(record.stream)
        if board.solved and game.outage and record.at < game.outage.return_by:
            solvers = game.at_board(record.stream) if game.teams else [record.seat]
            for seat in solvers:
                if seat not in game.results:
                    game.unplaced[seat] = _time_after_outage(game, game.outage, record)
    elif isinstance(event, e.GameEvent):
        assert room.game
        _apply_to_game(room, room.game, record)
    else:
        _apply_to_room(room, record)


def _follow_device_clock(game: Game, move: e.Record) -> None:
    """An offline game may wait for days, and then arrive in a second. So all the time that its
    device did not count is taken as paused. The device cannot claim more than has passed."""
    passed = move.at - game.starts_at
    claimed = game.clock(move.at) if move.elapsed is None else move.elapsed
    game.device_clock = max(game.device_clock, min(claimed, passed))
    game.paused_for = passed - game.device_clock


def _time_after_outage(game: Game, outage: Outage, finish: e.Record) -> int:
    """A finisher's time. Their own clock is believed only for a finish during the outage."""
    if finish.elapsed is None or finish.elapsed > game.clock(outage.until):
        return game.clock(finish.at)
    return max(finish.elapsed, game.clock(outage.since))


def _apply_to_room(room: Room, record: e.Record) -> None:
    match record.event:
        case e.Joined(who, playing):
            room.members[who] = Member(playing)
            if len(room.members) == 1 and not room.quick:
                room.host = room.maker = room.owner = who
            _take_place(room, who, record.at)
        case e.RoleChanged(who, playing):
            room.members[who].playing, room.members[who].ready = playing, False
            room.watched &= not (playing and who == room.owner)
            _take_place(room, who, record.at)
        case e.Renamed(who, by_host):
            room.members[who].named_by_host = by_host
        case e.Readied(who, on):
            room.members[who].ready = on
        case e.Kicked(who):
            member = room.members[who]
            member.kicked, member.playing, member.ready = True, False, False
        case e.Readmitted(who):
            room.members[who].kicked = False
        case e.HostPassed(to):
            if record.command and record.seat == room.owner:
                room.watched &= to == room.owner
                room.owner = to
            room.host = to
        case e.Configured(options):
            _configure(room, options)
        case e.Gathering(until, unmatched):
            room.gather_until, room.unmatched = until, unmatched
        case e.Said(text):
            room.chat = [*room.chat, ChatMessage(record.seat, text, record.at)][-CHAT_KEPT:]
            member = room.members[record.seat]
            member.spoke_at = [*member.spoke_at, record.at][-CHAT_BURST:]
        case e.Dealt() as dealt:
            _deal(room, dealt)
        case e.TeamChanged(who, team):
            room.members[who].team = team
            if (game := room.running) and who in game.seats:
                _sit(game, who, game.open_teams()[team], record.at)
        case e.Watched(on):
            room.watched = on
            if on and (game := room.running):
                game.watchers.add(room.owner)
        case e.Projected(position):
            assert room.game
            room.game.projected = position
        case e.Cleared():
            room.game, room.cleared = None, room.game
        case e.SeriesCutShort():
            room.game, room.cleared = room.cleared, None
        case e.Closed():
            room.closed = True


def _apply_to_game(room: Room, game: Game, record: e.Record) -> None:
    game.changed_at = record.at
    match record.event:
        case e.Began():
            game.begun = True
        case e.ClockStarted(starts_at, deadline):
            game.starts_at, game.deadline = starts_at, deadline
        case e.Interrupted(since, deadline, return_by):
            if game.outage and since < game.outage.return_by:
                # Racers had no time to return from the last outage, so the two count as one.
                since = game.outage.since
            game.outage, game.deadline = Outage(since, record.at, return_by), deadline
        case e.Paused():
            game.paused_at, game.was_paused = record.at, True
        case e.Resumed():
            assert game.paused_at is not None
            game.paused_for += record.at - game.paused_at
            game.paused_at = None
        case e.Finished(who, time, place):
            cells = _cells(game, who)
            if place is None:
                points = 0 if room.mode.rules.practice else cells
            else:
                points = race_points(place, len(game.boards) + bool(game.recording))
            game.results[who] = Result(time, place, cells=cells, points=points)
            game.unplaced.pop(who, None)
            if all(map(game.is_done, game.at_board(game.seats[who]))):
                game.solved.discard(game.seats[who])
            room.members[who].score += points
            room.members[who].series_score += points
        case e.GaveUp(who):
            removed = room.members[who].kicked
            game.results[who] = Result(
                gave_up=not removed, cells=_cells(game, who), removed=removed
            )
        case e.Ended(at):
            game.ended_at, ending = at, _ending(room, game, record)
            room.solved += any(board.solved for board in game.boards.values())
            for seat in game.seats:
                game.results.setdefault(seat, Result(cells=_cells(game, seat)))
            room.history.append(
                PastGame(
                    game.number,
                    room.series,
                    ending,
                    game.seats,
                    game.results,
                    game.teams,
                    game.late,
                )
            )


def _ending(room: Room, game: Game, record: e.Record) -> Ending:
    if room.closed:
        return Ending.CLOSED
    if record.command:
        return Ending.STOPPED
    if room.mode.rules.practice:
        return Ending.TIME_UP
    if not room.mode.rules.race:
        return Ending.TIME_UP if game.deadline and not game.results else Ending.SOLVED
    return Ending.ALL_DONE if len(game.results) == len(game.seats) else Ending.TIME_UP


def _cells(game: Game, seat: SeatNumber) -> int:
    return game.boards[game.seats[seat]].filled(seat)


def _take_place(room: Room, seat: SeatNumber, now: int) -> None:
    """A new player gets a team, and a board in the running game if it takes latecomers."""
    member, game, rules = room.members[seat], room.running, room.mode.rules
    if not member.playing:
        return
    if not game or not room.has_board_for(seat):
        if rules.teams and not member.team:
            member.team = teams.smallest(room)
    elif rules.teams:
        member.team = teams.for_latecomer(game, member.team)
        _sit(game, seat, game.open_teams()[member.team], now)
    elif rules.practice:
        game.late[seat] = game.clock(now)
        _sit(game, seat, _new_board(room, game, now), now)
    else:
        (game.seats[seat],) = game.boards


def _sit(game: Game, seat: SeatNumber, stream: int, now: int) -> None:
    game.seats[seat] = stream
    game.boards[stream].moved_at[seat] = now


def _new_board(room: Room, game: Game, now: int) -> int:
    room.streams += 1
    game.boards[room.streams] = board = Board.blank(game.deal.puzzle)
    board.advanced_at = now
    return room.streams


def _configure(room: Room, new: e.Options) -> None:
    old, room.options = room.options, new
    if (old.variant, old.size, old.level) != (new.variant, new.size, new.level):
        room.next_deal = None
    if old.rounds != new.rounds and room.round >= old.rounds:
        room.round = 0  # a finished series stays finished; a running one can grow or shrink


def _deal(room: Room, event: e.Dealt) -> None:
    room.games, room.cleared = room.games + 1, None
    room.next_deal, room.gather_until, room.unmatched = None, None, False
    if room.later_deals:
        room.next_deal, room.later_deals = room.later_deals[0], room.later_deals[1:]
    room.game = game = Game(
        room.games, event.deal, event.starts_at, event.deadline, event.recording
    )
    if room.mode.rules.race:
        room.round = room.round + 1 if room.round < room.options.rounds else 1
        room.series += room.round == 1
    for member in room.members.values():
        member.ready = False
        if room.round == 1:
            member.series_score = 0
    if room.watched:
        game.watchers.add(room.owner)

    if room.mode.rules.teams:
        present = sorted({room.members[seat].team for seat in event.seats})
        streams = {team: _new_board(room, game, game.starts_at) for team in present}
        game.teams = {stream: team for team, stream in streams.items()}
        game.seats = {seat: streams[room.members[seat].team] for seat in event.seats}
    else:
        shared = None if room.mode.rules.many_boards else _new_board(room, game, game.starts_at)
        game.seats = {
            seat: shared or _new_board(room, game, game.starts_at) for seat in event.seats
        }
