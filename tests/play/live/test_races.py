"""Races over real sockets, and what they keep secret."""

import json
import re
from unittest import mock

import pytest

from play import rooms
from play.game import commands
from play.game.modes import Mode
from play.game.rounds import COUNTDOWN
from play.models import Game, Room, Solve, clock
from play.models.users import User
from puzzles import formats
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.engine.symmetry import orientations
from puzzles.library import stock
from puzzles.models import Puzzle, Sighting
from tests import samples
from tests.sites import wait_for


def everything(client):
    """Every frame so far, and every page that a room has, with only the digits of each kept too."""
    room = f"/g/{client.code}/"
    paths = [room + page for page in ("", "projector/", "results.csv", "1/", "1/print/")]
    paths += ["/", "/rooms/", "/api/v1/puzzles", "/collections/"]
    client.drain()
    return [*map(json.dumps, client.frames), *(client.get(path).text for path in paths)]


def holds(texts, numbers):
    run = "".join(map(str, numbers))
    return any(run in re.sub(r"\D", "", text) for text in texts)


def test_no_route_gives_a_solution_an_early_clue_or_a_rivals_height(site, bot):
    made = samples.fresh(5, "medium")
    Puzzle.objects.filter(size=5, level="medium", status="stock").delete()
    Puzzle.objects.filter(size=5, level="medium").update(origin="pasted")
    samples.stored(made)
    host = bot(site).deal("race", 5, "medium")
    rival, watcher = bot(site).join(host.code), bot(site).join(host.code, watch=True)
    clues = made.puzzle.clues

    assert not holds(everything(host) + everything(watcher), clues)
    host.ask("start")
    watcher.until_phase("countdown")
    watcher.connect()
    host.until_phase("playing")
    for client in (rival, watcher):
        client.until_phase("playing")
    starts_at = host.state["game"]["starts_at"]
    for frame in host.frames + rival.frames + watcher.frames:
        assert not holds([json.dumps(frame)], clues) or frame["now"] >= starts_at
    assert holds(everything(watcher), clues), "the search would find the clues"

    host.fill(samples.blanks(made))
    rival.fill([(0, made.solution[0] % 5 + 1)])
    for client in (rival, watcher):
        client.until(lambda c=client: c.state["progress"] == {"1": 25, "2": 1})
        client.connect()
        seen = everything(client)
        assert not holds(seen, made.solution)
        assert not any(word in text for text in seen[:-9] for word in ("seed", "solution"))
        own = client.board["stream"] if client.board else None
        for frame in client.frames:
            assert frame["type"] != "events" or frame["stream"] in (0, own)
            assert frame["type"] != "state" or (frame["board"] or {}).get("stream") in (None, own)
    assert watcher.board is None

    for turned in orientations(made.puzzle):
        refused = watcher.post("/open/", puzzle=formats.write(turned, "json"), mode="solo")
        assert "being raced" in refused.text

    rival.ask("give_up")
    watcher.until_phase("over")
    assert [m["result"] and m["result"]["place"] for m in watcher.state["members"]] == [
        1,
        None,
        None,
    ]
    assert host.state["game"]["dealt"]
    assert watcher.open(made, "solo").state["game"]["puzzle"]["clues"] == list(clues)


def test_pages_hold_no_clue_during_the_countdown(site, bot):
    made = samples.fresh(5, "hard")
    host = bot(site).open(made, "race")
    racer = bot(site).join(host.code)
    room = Room.objects.get(code=host.code)
    # Started from here with a clock an hour ahead, so the countdown outlasts the test.
    with mock.patch("play.game.rounds.COUNTDOWN", 3_600_000):
        rooms.act(room, room.members.get(seat=1).user, commands.Start(id="go"))
    racer.until_phase("countdown")

    assert not holds(everything(racer.connect()), made.puzzle.clues)
    assert racer.get(f"/g/{host.code}/1/print/").status in (403, 404)
    assert (racer.board, racer.state["game"]["dealt"]) == (None, False)


def test_the_puzzle_is_new_to_every_entrant(site, bot):
    first, second = (samples.stored(samples.fresh(4, "medium")) for _ in range(2))
    host = bot(site).deal("race", 4, "medium")
    bot(site).join(host.code)
    rival = Room.objects.get(code=host.code).members.get(seat=2).user
    for other in Puzzle.objects.filter(size=4, level="medium").exclude(pk=second.pk):
        Sighting.objects.get_or_create(user=rival, fingerprint=other.fingerprint)
    host.ask("start")
    assert Game.objects.get(room__code=host.code).puzzle == second != first


def test_a_race_ends_at_its_limit_with_nobody_connected(site):
    samples.stored()
    with mock.patch.object(clock, "now", return_value=clock.now() - 63_000 + 500) as now:
        host = User.objects.create_guest()
        room = rooms.create(host, Mode.RACE, stock.Kind(Variant.SKYSCRAPERS, 4, Level.EASY))
        rooms.act(room, host, commands.Configure(id="short", minutes=1))
        rooms.act(room, host, commands.Start(id="go"))
        now.return_value += COUNTDOWN  # or the server might begin it late, and end it as much later
        rooms.act(room, host, commands.Join(id=None))

    game = wait_for(lambda: room.games.exclude(ended_at=None).first())

    assert (game.ended_at - game.starts_at).total_seconds() == 60
    assert not Solve.objects.filter(game=game).exists()


def test_progress_is_coalesced(site, bot):
    made = samples.fresh(5, "hard")
    host = bot(site).open(made, "race")
    watcher = bot(site).join(host.code, watch=True)
    host.ask("start")
    host.until_phase("playing")
    for number, (cell, height) in enumerate(samples.blanks(made)[:24]):
        host.send("set", id=f"p{number}", board=1, seen=0, cell=cell, height=height)
    watcher.until(lambda: watcher.state["progress"] == {"1": 24})
    assert sum(frame["type"] == "progress" for frame in watcher.frames) < 12


@pytest.fixture
def shelf(new_site):
    return new_site(), samples.stored(made := samples.fresh()), made


def test_two_who_want_a_quick_race_meet(shelf, bot):
    site, _, made = shelf
    one, other = bot(site).deal("quick"), bot(site).deal("quick")
    assert one.code == other.code
    other.until_phase("playing")
    other.fill(samples.blanks(made))
    one.until(lambda: one.state["members"][1:] and one.state["members"][1]["result"])
    assert one.state["game"]["recording"] is None


def test_alone_one_races_a_recording(shelf, bot):
    site, _, made = shelf
    earlier = bot(site).deal("solo")
    for turn, (cell, height) in enumerate(samples.blanks(made), 1):
        earlier.move("set", cell=cell, height=height, elapsed=turn * 2000)
    Solve.objects.update(time=40_000)

    racer = bot(site).deal("quick")
    racer.until_phase("countdown")

    recording = racer.state["game"]["recording"]
    assert (recording["time"], recording["progress"][-1]) == (40_000, [40_000, 16])
    assert Game.objects.get(room__code=racer.code).against_recording
