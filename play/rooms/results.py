"""Writing results. This runs in the transaction that stores the event, so exactly once.

Every move in the batch waits for it, so it writes only rows of its own room and takes no lock that
another room could want. The leaderboards read those rows afterwards.
"""

from collections import defaultdict

from django.dispatch import Signal

from play.game import state
from play.game.events import Finished
from play.models import Game, Seat, Solve, clock

# Sent with the `game`, its `seats` and its final state as `played`. This is how features hear of a
# result. A receiver runs in the same transaction, so it too must write only that game's rows.
game_ended = Signal()


def record_finish(game: Game, played: state.Game, event: Finished, at: int) -> Solve:
    seat = game.seats.select_related("member").get(member__seat=event.who)
    _save_results([seat], played)
    puzzle = played.deal.puzzle
    return Solve.objects.create(
        seat=seat,
        game=game,
        user_id=seat.member.user_id,
        puzzle_id=game.puzzle_id,
        mode=game.room.mode,
        variant=puzzle.variant,
        size=puzzle.size,
        level=played.deal.level or "",
        time=event.time,
        hints=played.boards[played.seats[event.who]].hints,
        paused=played.was_paused or game.offline,  # whose clock stops whenever its page is left
        interrupted=game.interrupted,
        watched=game.watched,
        dealt=game.dealt,
        first_sight=seat.first_sight and not _has_seen_it_in_another_game(seat, game),
        place=event.place,
        finished_at=clock.as_datetime(at),
    )


def _has_seen_it_in_another_game(seat: Seat, game: Game) -> bool:
    """A player could paste the puzzle into a second game, and take hints there unrecorded here."""
    others = Seat.objects.filter(member__user=seat.member.user_id or 0, pk__gt=seat.pk)
    is_timed = game.dealt or bool(game.context)
    return is_timed and others.filter(game__puzzle__fingerprint=game.puzzle.fingerprint).exists()


def record_giving_up(room_id: int, played: state.Game, who: int) -> None:
    """Written before the race ends, so that it leaves the player's games to resume at once."""
    seats = Seat.objects.filter(game__room=room_id, game__number=played.number)
    seats.filter(member__room=room_id, member__seat=who).update(gave_up=True)


def record_interruption(game: Game) -> None:
    """Mark the race's solves as new again, so that the leaderboards recheck and drop them."""
    Game.objects.filter(pk=game.pk).update(interrupted=True)
    game.solves.filter(status=Solve.Status.COUNTED).update(status=Solve.Status.NEW)
    game.solves.update(interrupted=True)


def record_end(game: Game, played: state.Game, at: int) -> None:
    game.ended_at = clock.as_datetime(at)
    game.save(update_fields=["ended_at"])
    seats = list(game.seats.select_related("member__user"))
    _save_results([seat for seat in seats if seat.time is None], played)
    game_ended.send(Game, game=game, seats=seats, played=played)


def _save_results(seats: list[Seat], played: state.Game) -> None:
    """Those who did not finish share a few results, so even a large field takes few statements."""
    alike = defaultdict(list)
    for seat in seats:
        result = played.results[seat.member.seat]
        columns = (result.time, result.place, result.gave_up, result.cells)
        seat.time, seat.place, seat.gave_up, seat.cells = columns
        alike[columns].append(seat.pk)
    for (time, place, gave_up, cells), pks in alike.items():
        Seat.objects.filter(pk__in=pks).update(time=time, place=place, gave_up=gave_up, cells=cells)
