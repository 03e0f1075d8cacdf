"""Keeping the rows that follow a room's events, in the transaction that stores those events."""

from collections.abc import Collection

from django.db.models import QuerySet

from play.game import commands, state
from play.game import events as e
from play.game.text import MAX_NAME, clean
from play.game.values import SeatNumber
from play.models import Board, Game, Member, Room, Seat, clock
from play.models.users import User
from play.rooms import names, results
from play.rooms.loaded import LoadedRoom
from puzzles.library import embargo
from puzzles.models import Sighting


def project(
    room: LoadedRoom,
    played: state.Game | None,
    record: e.Record,
    user_id: int | None,
    command: commands.Command | None,
) -> None:
    """`played` is the record's own game. In a sprint, the room already holds the next one."""
    row = Room.objects.filter(pk=room.id)
    match record.event:
        case e.Joined(who):
            # Naming the member needs the user, and this query is quicker than the relation's own.
            user = User.objects.get(pk=user_id) if user_id else None
            names.settle(room, Member.objects.create(room_id=room.id, seat=who, user=user))
            _seat_latecomer(room, who)
        case e.RoleChanged(who, playing=True) if room.state.mode.rules.latecomers:
            _seat_latecomer(room, who)
        case e.TeamChanged(who) if played and played.ended_at is None and who in played.seats:
            board = Board.objects.get(game__in=_game(room, played), stream=played.seats[who])
            Seat.objects.filter(game=board.game_id, member__seat=who).update(board=board)
        case e.Watched(on=True) if played and played.watchers:
            _game(room, played).update(watched=True)
        case e.Renamed() as renamed if isinstance(command, commands.Rename):
            _rename(room, renamed, clean(command.name, MAX_NAME))
        case e.Renamed(who=1) if isinstance(command, commands.Configure):
            names.settle_all(room)  # the switch renames every seat, from the first
        case e.Kicked(who) | e.Readmitted(who):
            kicked = room.state.members[who].kicked
            Member.objects.filter(room=room.id, seat=who).update(kicked=kicked)
            if not kicked:  # somebody may have taken their name meanwhile
                names.settle(room, Member.objects.get(room=room.id, seat=who))
        case e.Configured(options):
            columns = ("variant", "size", "level", "listed", "locked")
            row.update(**{column: getattr(options, column) for column in columns})
        case e.Closed():
            row.update(closed=True)
        case e.Dealt() if played:
            _create_game(room, played)
        case e.ClockStarted(starts_at, deadline) if played:
            _game(room, played).update(starts_at=clock.as_datetime(starts_at))
            if deadline is not None:
                _embargo(_game(room, played).get(), deadline)
        case e.Finished() as finished if played:
            results.record_finish(_game(room, played).get(), played, finished, record.at)
        case e.GaveUp(who) if played:
            results.record_giving_up(room.id, played, who)
        case e.Interrupted(deadline=deadline) if played:
            game = _game(room, played).get()
            results.record_interruption(game)
            _embargo(game, deadline)
        case e.Ended(at) if played:
            game = _game(room, played).get()
            results.record_end(game, played, at)
            embargo.lift(f"race:{game.pk}")


def _game(room: LoadedRoom, played: state.Game) -> QuerySet[Game]:
    return Game.objects.select_related("room", "puzzle").filter(room=room.id, number=played.number)


def _seat_latecomer(room: LoadedRoom, seat: SeatNumber) -> None:
    # The state is already past all of this command's events, so it may hold a game whose `Dealt`
    # event has not been projected yet. That game has no row.
    if (played := room.state.game) and (game := _game(room, played).first()):
        _seat_members(room, game, played, [seat])


def _create_game(room: LoadedRoom, played: state.Game) -> None:
    game = Game.objects.create(
        room_id=room.id,
        number=played.number,
        puzzle_id=played.deal.puzzle_id,
        level=played.deal.level or "",
        dealt=played.deal.dealt,
        daily=played.deal.daily,
        context=played.deal.context,
        offline=played.deal.offline,
        against_recording=played.recording is not None,
        watched=bool(played.watchers),
        starts_at=clock.as_datetime(played.starts_at),
    )
    _seat_members(room, game, played, room.state.members)
    if played.deadline is not None:
        _embargo(game, played.deadline)


def _embargo(race: Game, deadline: int) -> None:
    if race.context:
        return  # the context says what is hidden
    embargo.hold(f"race:{race.pk}", race.puzzle.fingerprint, clock.as_datetime(deadline))


def _seat_members(
    room: LoadedRoom, game: Game, played: state.Game, seats: Collection[SeatNumber]
) -> None:
    """Give these members' new boards and seats a row, and note that all have seen the puzzle."""
    fingerprint = game.puzzle.fingerprint
    users = room.users(seats)
    sightings = Sighting.objects.filter(user__in=users, fingerprint=fingerprint)
    seen = set(sightings.values_list("user", flat=True))
    seated = [seat for seat in seats if seat in played.seats]
    boards = dict(game.boards.values_list("stream", "pk"))
    new = [Board(game=game, stream=stream) for stream in played.boards if stream not in boards]
    boards |= {board.stream: board.pk for board in Board.objects.bulk_create(new)}
    unseated = Member.objects.filter(room=room.id, seat__in=seated).exclude(seats__game=game)
    Seat.objects.bulk_create(
        Seat(
            game=game,
            member=member,
            board_id=boards[played.seats[member.seat]],
            first_sight=member.user_id not in seen,
        )
        for member in unseated
    )
    Sighting.objects.bulk_create(
        (Sighting(user_id=pk, fingerprint=fingerprint) for pk in sorted(set(users) - seen)),
        ignore_conflicts=True,
    )


def _rename(room: LoadedRoom, event: e.Renamed, name: str) -> None:
    member = Member.objects.filter(room=room.id, seat=event.who)
    member.update(nickname=name if event.by_host else "")
    if not event.by_host:
        User.objects.filter(pk__in=room.users([event.who])).update(nickname=name)
    names.settle(room, renamed := member.get())
    if not event.by_host and renamed.user_id:
        names.avoid_clashes(renamed.user_id)
