"""Everything that the site holds about a player, as one JSON document."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any

import msgspec
from django.db.models import F, Q
from django.utils import timezone

from play.game.values import ROOM_STREAM
from play.models import Event, Seat
from play.ranking import history
from play.rooms import start_clock
from puzzles.models import Embargo
from skyscrapers_site.accounts.models import User
from skyscrapers_site.accounts.user_relations import USER_RELATIONS, UserRelation

_PROFILE = ("username", "nickname", "email", "is_guest", "is_private", "date_joined", "last_login")


def as_json(user: User) -> bytes:
    data = {
        "exported_at": timezone.now(),
        "profile": {field: getattr(user, field) for field in _PROFILE},
        **{relation.heading: _rows(relation, user) for relation in USER_RELATIONS},
        "streak": history.streak(user),
        **_games_and_chat(user),
    }
    return msgspec.json.encode(data)


def _rows(relation: UserRelation, user: User) -> list[dict[str, Any]]:
    columns = relation.columns.split()
    keys = ["_".join(column.split("__")[-2:]) for column in columns]
    rows = relation.rows_of(user).order_by("pk").values_list(*columns)
    return [dict(zip(keys, row, strict=True)) for row in rows]


def _games_and_chat(user: User) -> dict[str, Any]:
    """Only the user's own events are read, since the others hold solutions and rivals' boards."""
    own = Event.objects.filter(room__members__user=user, room__members__seat=F("seat"))
    own = own.filter(~Q(stream=ROOM_STREAM) | Q(data__startswith='{"type":"said"'))
    rows = own.order_by("room", "position").values_list("room__code", "stream", "at", "data")
    moves: dict[tuple[str, int], list[msgspec.Raw]] = defaultdict(list)
    chat = []
    for code, stream, at, data in rows.iterator():
        if stream == ROOM_STREAM:
            chat.append({"room_code": code, "at": at, "text": msgspec.json.decode(data)["text"]})
        else:
            moves[code, stream].append(msgspec.Raw(f'{{"at":{at},{data[1:]}'))
    return {"games": list(_games(user, moves)), "chat": chat}


def _games(user: User, moves: dict[tuple[str, int], list[msgspec.Raw]]) -> Iterator[dict[str, Any]]:
    secret = set(Embargo.objects.in_force().values_list("fingerprint", flat=True))
    seats = Seat.objects.filter(member__user=user).select_related("game__room", "game__puzzle")
    for seat in seats.filter(game__ended_at=None):
        if seat.game.puzzle.fingerprint not in secret:
            start_clock(seat.game.room)
    for seat in seats.annotate(stream=F("board__stream")).order_by("pk").iterator():
        game, puzzle = seat.game, seat.game.puzzle
        entry = {
            "room_code": game.room.code,
            "mode": game.room.mode,
            **{field: getattr(game, field) for field in ("number", "starts_at", "ended_at")},
            **{field: getattr(seat, field) for field in ("time", "place", "gave_up", "cells")},
            "withheld": puzzle.fingerprint in secret,
        }
        if not entry["withheld"]:
            columns = ("variant", "size", "clues", "givens")
            entry["puzzle"] = {column: getattr(puzzle, column) for column in columns}
            entry["moves"] = moves.get((game.room.code, seat.stream), [])
        yield entry
