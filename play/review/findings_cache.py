"""Getting a board's findings from the database, or making and storing them."""

from contextlib import suppress
from functools import partial

import msgspec
from django.http import HttpRequest

from play.models import Review, Seat, Solve
from play.review import analysis, costs
from play.review.findings import VERSION, Findings
from play.review.replay import Replay
from play.studies import study


def findings_for(request: HttpRequest, replay: Replay, seat: Seat) -> Findings:
    if kept := Review.objects.filter(board=seat.board, version=VERSION).first():
        with suppress(msgspec.DecodeError):  # the engine's steps have changed shape
            return msgspec.json.decode(kept.findings, type=Findings)
    findings = study(
        request, f"review:{seat.board_id}", partial(analysis.review, replay.played_board(seat))
    )
    review = Review(
        board=seat.board, version=VERSION, findings=msgspec.json.encode(findings).decode()
    )
    Review.objects.bulk_create(
        [review],
        update_conflicts=True,
        unique_fields=["board"],
        update_fields=["version", "findings", "created_at"],
    )
    for solve in costs.counted(Solve.objects.filter(seat=seat)):
        costs.record(solve, findings)
    return findings
