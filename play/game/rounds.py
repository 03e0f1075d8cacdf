"""Deciding how games start, pause and end, by command or because their time has come."""

from collections.abc import Sequence
from typing import Protocol

from play.game import events as e
from play.game.refusal import Reason, Refusal, require
from play.game.state import PRACTICE_LASTS, Game, Room
from play.game.values import Deal, Ending, Recording, SeatNumber

COUNTDOWN = 3_000
SPRINT_MINUTES = 5
GATHER_ALONE = 10_000  # how long a quick race waits for a rival
GATHER_MORE = 3_000  # how long it waits for more rivals, once it has one
GATHER_REMATCH = 15_000  # how long two who want a rematch wait for the rest of their field
# How long racers have to reconnect after an outage. A page retries at least every 8 seconds.
TIME_TO_RETURN = 20_000


class World(Protocol):
    """The few things that deciding must ask of the world outside the room."""

    def present(self) -> set[SeatNumber]:
        """The members who have been connected lately."""

    def deal(self, seats: Sequence[SeatNumber]) -> Deal | None:
        """A puzzle from the room's shelf. It is new to these seats, unless the shelf is spent."""

    def recording(self, seat: SeatNumber) -> tuple[Deal, Recording] | None:
        """Someone's earlier solve from the room's shelf, of a puzzle new to this seat."""


def start(room: Room, seat: SeatNumber, now: int, world: World) -> list[e.Event]:
    require(seat == room.host, Reason.NOT_HOST)
    require(room.mode.rules.many_boards, Reason.NOT_ALLOWED)
    require(not room.running, Reason.NOT_NOW)
    racers = _players_present(room, world)
    if room.mode.rules.practice:  # it may start empty, since each latecomer gets a board
        return [e.Dealt(_next_deal(room, racers, world), racers, starts_at=now)]
    require(racers, Reason.NO_RACERS)
    return [_race(room, _next_deal(room, racers, world), racers, now)]


def again(room: Room, seat: SeatNumber, now: int, world: World) -> list[e.Event]:
    require(seat == room.host, Reason.NOT_HOST)
    require(not room.mode.rules.sprint, Reason.NOT_ALLOWED)
    require(room.game and not room.running, Reason.NOT_NOW)
    if room.mode.rules.many_boards:
        return [e.Cleared()]
    players = _players_present(room, world)
    return [e.Dealt(_next_deal(room, players, world), players, starts_at=now)]


def stop(room: Room, seat: SeatNumber, now: int) -> list[e.Event]:
    require(seat == room.host, Reason.NOT_HOST)
    require(room.mode.rules.sprint or not room.mode.rules.private, Reason.NOT_ALLOWED)
    if not room.game or room.game.phase != "playing":
        raise Refusal(Reason.NOT_NOW)
    require(not room.game.awaits_racers(now), Reason.RACERS_RETURNING)
    return [e.Ended(now)]


def interrupt(room: Room, since: int, now: int) -> list[e.Event]:
    """A race or a sprint gets back the time that an outage took from it."""
    game = room.running
    if not game or game.deadline is None or now <= game.starts_at or since >= game.deadline:
        return []
    since, return_by = max(since, game.starts_at), now + TIME_TO_RETURN
    return [e.Interrupted(since, max(game.deadline + now - since, return_by), return_by)]


def give_up(room: Room, seat: SeatNumber) -> list[e.Event]:
    game = room.game
    if not room.mode.rules.race or game is None or seat not in game.seats:
        raise Refusal(Reason.NOT_ALLOWED)
    require(game.phase == "playing" and not game.is_done(seat), Reason.NOT_NOW)
    return [e.GaveUp(seat)]


def pause(room: Room, on: bool) -> list[e.Event]:
    require(room.rules.pause, Reason.NOT_ALLOWED)
    game = room.running
    if game is None:
        raise Refusal(Reason.NOT_NOW)
    require(not (game.deal.daily or game.deal.offline), Reason.NOT_ALLOWED)
    if on == (game.paused_at is not None):
        return []
    return [e.Paused() if on else e.Resumed()]


def due(room: Room, now: int, world: World) -> e.Event | None:
    """The next event that needs no command, because the state and the time alone cause it."""
    if game := room.running:
        return _due_in_game(room, game, now)
    if room.closed:
        return None
    if room.mode.rules.sprint:
        return _due_in_sprint(room, now)
    if room.quick and room.game:
        return _due_in_rematch(room, room.game, now, world)
    if room.quick:
        return _due_in_gathering(room, now, world)
    if not room.mode.rules.many_boards and not room.game and room.next_deal and room.members:
        return _first_game(room.next_deal, tuple(room.players), now)
    return None


def _first_game(deal: Deal, players: tuple[SeatNumber, ...], now: int) -> e.Dealt:
    if terms := deal.terms:
        return e.Dealt(deal, players, now, terms.deadline(now), terms.recording)
    return e.Dealt(deal, players, starts_at=now)


def _due_in_game(room: Room, game: Game, now: int) -> e.Event | None:
    if game.unplaced and (room.closed or not game.awaits_racers(now)):
        seat, time = min(game.unplaced.items(), key=lambda finish: finish[1])
        return e.Finished(seat, time, _place(room, game, seat, time))
    if room.closed:
        return e.Ended(now)
    if not game.begun:
        return e.Began() if now >= game.starts_at else None
    if game.solved:
        for seat, stream in game.seats.items():
            if stream in game.solved and not game.is_done(seat) and not room.members[seat].kicked:
                time = game.clock(now) - game.late.get(seat, 0)
                return e.Finished(seat, time, _place(room, game, seat, time))
    if room.mode.rules.practice:  # it stays open for latecomers, though all who are in it finish
        ends_at = game.starts_at + PRACTICE_LASTS
        return e.Ended(ends_at) if now >= ends_at else None
    if room.mode.rules.race:
        is_over = len(game.results) == len(game.seats)
    else:
        is_over = any(board.solved for board in game.boards.values())
    if is_over:
        return e.Ended(now)
    if game.deadline is not None and now >= game.deadline:
        return e.Ended(game.deadline)
    return None


def _place(room: Room, game: Game, seat: SeatNumber, time: int) -> int | None:
    """Finishes rank in the order stored, so no two boards tie."""
    if not room.mode.rules.race:
        return None
    solved = {game.seats[who] for who, result in game.results.items() if result.time is not None}
    ahead = len(solved - {game.seats[seat]})
    return 1 + ahead + (game.recording is not None and game.recording.time < time)


def _due_in_sprint(room: Room, now: int) -> e.Event | None:
    """The first puzzle follows a countdown, and each of the others follows a solve at once."""
    if not room.next_deal or not room.members:
        return None
    if not room.game:
        return _race(room, room.next_deal, tuple(room.players), now)
    if room.history[-1].ending is not Ending.SOLVED:
        return None
    return e.Dealt(room.next_deal, tuple(room.players), now, room.game.deadline)


def _due_in_gathering(room: Room, now: int, world: World) -> e.Event | None:
    waiting, until = len(room.players), room.gather_until
    if not waiting:
        return e.Gathering(None) if until or room.unmatched else None
    if until is None and not room.unmatched:
        return e.Gathering(now + GATHER_ALONE)
    if waiting > 1 and (until is None or until > now + GATHER_MORE):
        return e.Gathering(now + GATHER_MORE)
    if until is None or now < until:
        return None
    racers = _players_present(room, world)
    for seat in room.players:
        if seat not in racers:
            return e.RoleChanged(seat, playing=False)
    if waiting > 1:
        deal = world.deal(racers)
        return _race(room, deal, racers, now) if deal else e.Gathering(now + GATHER_MORE)
    if found := world.recording(racers[0]):
        return _race(room, found[0], racers, now, found[1])
    return e.Gathering(None, unmatched=True)


def _due_in_rematch(room: Room, last: Game, now: int, world: World) -> e.Event | None:
    """A rematch needs two racers. The first to ask waits for a second with no time limit."""
    willing = tuple(seat for seat in room.players if room.members[seat].ready)
    until = room.gather_until
    if len(willing) < 2:
        return e.Gathering(None) if until else None
    if until is None:
        return e.Gathering(now + GATHER_REMATCH)
    if now < until and not last.seats.keys() <= set(willing):
        return None
    if gone := set(willing) - world.present():
        return e.Readied(min(gone), False)
    if deal := world.deal(willing):
        return _race(room, deal, willing, now)
    return e.Gathering(now + GATHER_MORE) if now >= until else None


def _players_present(room: Room, world: World) -> tuple[SeatNumber, ...]:
    """Leave out players who left long ago, or every race would run to its time limit."""
    present = world.present()
    return tuple(seat for seat in room.players if seat in present)


def _next_deal(room: Room, seats: Sequence[SeatNumber], world: World) -> Deal:
    if deal := room.next_deal or world.deal(seats):
        return deal
    raise Refusal(Reason.NO_PUZZLE)


def _race(
    room: Room,
    deal: Deal,
    racers: tuple[SeatNumber, ...],
    now: int,
    recording: Recording | None = None,
) -> e.Dealt:
    starts_at = now + COUNTDOWN
    return e.Dealt(deal, racers, starts_at, starts_at + room.options.minutes * 60_000, recording)
