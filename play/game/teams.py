"""Who is in which team. Folding places newcomers, so that choice is part of the log's format."""

from collections import Counter

from play.game import events as e
from play.game.refusal import Reason, require
from play.game.state import Game, Room
from play.game.values import SeatNumber

MAX_TEAMS = 10


def smallest(room: Room) -> int:
    sizes = Counter(room.members[seat].team for seat in room.players)
    return min(range(1, room.options.teams + 1), key=sizes.__getitem__)


def for_latecomer(game: Game, own: int) -> int:
    """Their own team if it is still solving, or else the smallest that is."""
    streams = game.open_teams()
    sizes = Counter(stream for seat, stream in game.seats.items() if not game.is_done(seat))
    return own if own in streams else min(streams, key=lambda team: sizes[streams[team]])


def split(room: Room, count: int) -> list[e.Event]:
    """Deal the players out afresh. A watcher gets a team on taking a place."""
    dealt = {seat: index % count + 1 for index, seat in enumerate(room.players)}
    return [
        e.TeamChanged(seat, dealt.get(seat, 0))
        for seat, member in room.members.items()
        if member.team != dealt.get(seat, 0)
    ]


def shown(room: Room, seat: SeatNumber) -> int | None:
    """Their team in the game that the room shows, or else in the next."""
    game, member = room.game, room.members[seat]
    if game and seat in game.seats:
        return game.teams.get(game.seats[seat])
    return member.team if member.playing and room.mode.rules.teams else None


def move(room: Room, seat: SeatNumber, target: SeatNumber, team: int) -> list[e.Event]:
    require(seat == room.host, Reason.NOT_HOST)
    require(room.mode.rules.teams, Reason.NOT_ALLOWED)
    require(target in room.members and 1 <= team <= room.options.teams, Reason.OUT_OF_RANGE)
    if (game := room.running) and target in game.seats:
        # Whoever is moved sees a second board, so nobody who races may choose who that is.
        require(seat == room.owner, Reason.NOT_OWNER)
        require(seat not in game.seats, Reason.HOST_PLAYS)
        require(not game.is_done(target) and team in game.open_teams(), Reason.NOT_NOW)
    else:
        require(room.members[target].playing, Reason.OUT_OF_RANGE)
    return [] if room.members[target].team == team else [e.TeamChanged(target, team)]
