"""A challenge by an adult of the class, and one by its pupil."""

from urllib.parse import urlsplit

import pytest

from play.models import Attempt, Challenge, Room
from tests import samples
from tests.play.roles.cast import EVERYONE, MEMBERS, NOBODY
from tests.play.roles.table import Row, check, check_frames, enter
from tests.play.setting.kit import start


def key(cast):
    return [cast.challenge.key]


def game(cast):
    return [cast.room.code, 1]


def taken_by(role):
    return lambda cast: [*key(cast), Attempt.objects.get(user=cast.users[role]).pk]


def press(cast):
    return {}


MAKER = frozenset({"member"})
FINISHERS = MAKER | {"pupil", "stranger"}
ROWS = [
    Row("challenge-make", MAKER, game),
    Row("challenge-make", MAKER, game, press),
    Row("challenge", EVERYONE, key),
    Row("challenge-card", EVERYONE, key),
    Row("challenge-start", EVERYONE, key, press),
    Row("challenge-withdraw", MAKER, key, press),
    Row("challenge-comparison", FINISHERS - {"pupil"}, taken_by("stranger"), shows=("clues",)),
    Row("challenge-comparison", FINISHERS - {"stranger"}, taken_by("pupil"), when="of the pupil"),
    Row("challenge-gains", FINISHERS - {"pupil"}, taken_by("stranger")),
    Row("challenge-gains", FINISHERS - {"stranger"}, taken_by("pupil"), when="of the pupil"),
    Row("challenge", MEMBERS, key, shows=("pupil's name",), when="by pupil"),
    Row("challenge-card", MEMBERS, key, when="by pupil"),
    Row("challenge-start", MEMBERS, key, press, when="by pupil"),
    Row("challenge", EVERYONE - {"pupil"}, key, when="by stranger"),
    Row("challenge-start", EVERYONE - {"pupil"}, key, press, when="by stranger"),
    Row("challenge", EVERYONE, key, when="of a daily"),
    Row("challenge-start", NOBODY, key, press, when="of a daily"),
]


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_routes(cast, row, settings):
    settings.DAILY_LINEUP = "mini:skyscrapers:4:easy"
    maker = cast[row.when.removeprefix("by ") if row.when.startswith("by ") else "member"]
    cast.room = maker.solve(maker.start_daily() if row.when == "of a daily" else maker.deal())
    solve = cast.room.games.get().solves.get()
    cast.challenge = Challenge.objects.create(solve=solve)
    if row.when in ("", "of the pupil"):
        for role in ("pupil", "stranger"):
            cast[role].solve(start(cast[role], cast.challenge.get_absolute_url()))
        start(cast["guest"], cast.challenge.get_absolute_url())
    clues = ", ".join(map(str, solve.puzzle.value.clues))
    cast.keep("clues", clues, FINISHERS if row.route == "challenge-comparison" else NOBODY)
    check(cast, row)


def test_a_takers_game_is_theirs_alone_and_its_frames_name_no_challenger(live_cast):
    made, maker, taker = samples.fresh(), live_cast["member"], live_cast["stranger"]
    maker.open(made, "solo").fill(samples.blanks(made))
    maker.until_phase("over")
    link = urlsplit(maker.post(f"/g/{maker.code}/1/challenge/").url).path
    room = Room.objects.get(code=taker.post(f"{link}start/").url.split("/")[-2])
    game = enter(live_cast, room, {"stranger"})["stranger"].state["game"]
    assert game["recording"].keys() == {"time", "progress"}
    live_cast.keep("challenger", live_cast.users["member"].username, MAKER)
    live_cast.keep("answer", ",".join(map(str, made.solution)), NOBODY)
    check_frames(live_cast)
