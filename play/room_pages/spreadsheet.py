"""A room's results as a spreadsheet."""

import csv
import io

from play.game import standings
from play.game.modes import Rules
from play.game.state import Result
from play.models import Room
from play.rooms import log
from play.web.spreadsheets import BYTE_ORDER_MARK, as_text

COLUMNS = (
    *("game", "seat", "name", "outcome", "place", "seconds", "cells", "points", "total"),
    *("series", "series_total", "series_place", "team"),
)


def as_csv(room: Room) -> str:
    """A row for each seat of each finished game. The totals are as they stood after that game."""
    state, _ = log.load(room.pk)
    text = io.StringIO()
    text.write(BYTE_ORDER_MARK)
    writer = csv.writer(text)
    writer.writerow(COLUMNS)
    names = _distinct_names(room)
    for game in state.history:
        totals = {each.seat: each.points for each in standings.totals(state, until=game.number)}
        series = {
            each.seat: (game.series, each.points, each.place)
            for each in standings.totals(state, series=game.series, until=game.number)
        }
        for seat, result in standings.of_game(state, game.results).items():
            seconds = "" if result.time is None else f"{result.time / 1000:.3f}"
            outcome = _outcome(result, state.members[seat].kicked, room.rules)
            who = (game.number, seat, as_text(names[seat]))
            scores = (result.cells, result.points, totals[seat])
            in_series = series[seat] if game.series else ("", "", "")
            team = game.teams.get(game.seats[seat])
            writer.writerow((*who, outcome, result.place, seconds, *scores, *in_series, team))
    return text.getvalue()


def _outcome(result: Result, kicked: bool, rules: Rules) -> str:
    if kicked or result.removed:
        return "removed"
    if result.time is not None:
        return "finished"
    if rules.practice:
        return "practised"
    return "gave up" if result.gave_up else "unfinished"


def _distinct_names(room: Room) -> dict[int, str]:
    """Names by seat. As on the page, a name that an earlier member has gets the seat number."""
    seats: dict[str, int] = {}
    for member in room.members.select_related("user").order_by("kicked", "seat"):
        name = member.name
        while name in seats:
            name += f" #{member.seat}"
        seats[name] = member.seat
    return {seat: name for name, seat in seats.items()}
