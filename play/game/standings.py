"""Who stands where. The pages, the projector, replays and the results file all show these places.

A removed member holds no place, and those behind them move up. Points and ratings stay as they
were earned, so a host gains neither by removing a rival.
"""

from collections.abc import Iterable, Mapping

from msgspec import Struct, structs

from play.game.state import Result, Room
from play.game.values import SeatNumber


class Standing(Struct, frozen=True):
    seat: SeatNumber
    place: int | None
    points: int


def race_points(place: int, field: int) -> int:
    """One for finishing, and one for each rival beaten."""
    return field - place + 1


def of_game(room: Room, results: Mapping[SeatNumber, Result]) -> dict[SeatNumber, Result]:
    """A game's results, best first, with the places that are shown."""
    return best_first(shown(room, results, results))


def best_first(results: Mapping[SeatNumber, Result]) -> dict[SeatNumber, Result]:
    order = sorted(results, key=lambda s: (results[s].place or float("inf"), -results[s].cells, s))
    return {seat: results[seat] for seat in order}


def shown(
    room: Room, results: Mapping[SeatNumber, Result], seats: Iterable[SeatNumber]
) -> dict[SeatNumber, Result]:
    """The results of those of these seats that have one, with the places that are shown."""
    return closed_up(results, {seat for seat in results if room.members[seat].kicked}, seats)


def closed_up(
    results: Mapping[SeatNumber, Result], kicked: set[SeatNumber], seats: Iterable[SeatNumber]
) -> dict[SeatNumber, Result]:
    placed = {seat: results[seat] for seat in seats if seat in results}
    if not kicked:
        return placed
    # A team keeps its place while any of it is left.
    held = {result.place for seat, result in results.items() if seat not in kicked}
    vacated = {place for seat in kicked if (place := results[seat].place) and place not in held}
    for seat, result in placed.items():
        place = None
        if result.place and seat not in kicked:
            place = result.place - sum(other < result.place for other in vacated)
        placed[seat] = structs.replace(result, place=place)
    return placed


def totals(room: Room, *, series: int | None = None, until: int | None = None) -> list[Standing]:
    """The points of the finished games, or of one series, up to a game's number. Best first.

    Equal points share a place, and no points earn none.
    """
    points: dict[SeatNumber, int] = {}
    for game in room.history[:until]:
        if series in (None, game.series):
            for seat, result in game.results.items():
                points[seat] = points.get(seat, 0) + result.points
    ranked = sorted(
        (p for s, p in points.items() if p and not room.members[s].kicked), reverse=True
    )
    places = {p: place for place, p in reversed(list(enumerate(ranked, 1)))}
    standings = [
        Standing(seat, places[p] if p and not room.members[seat].kicked else None, p)
        for seat, p in points.items()
    ]
    return sorted(standings, key=lambda each: (each.place or float("inf"), each.seat))
