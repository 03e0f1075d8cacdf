"""A finished game's seats in the order of their results, read from rows and not from the log."""

from play.game import standings
from play.game.state import Result
from play.models import Game, Seat


def best_first(game: Game) -> list[Seat]:
    """With the places that the room shows, which a later kick may have moved."""
    seats = {seat.member.seat: seat for seat in game.seats.select_related("member__user", "board")}
    results = {number: Result(s.time, s.place, s.gave_up, s.cells) for number, s in seats.items()}
    kicked = {number for number, seat in seats.items() if seat.member.kicked}
    results = standings.best_first(standings.closed_up(results, kicked, results))
    for number, seat in seats.items():
        seat.place = results[number].place
    return [seats[number] for number in results]
