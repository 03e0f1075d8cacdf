import json
import re
from dataclasses import replace
from datetime import timedelta

import pytest

from play import limits, rooms
from play.game import commands
from play.game.refusal import Refusal
from play.models import Game, Room, Solve, Standing
from play.offline import release
from play.ranking import updates
from play.review.replay import Replay
from puzzles.library import embargo, stock
from puzzles.models import AccessRule, Audience
from skyscrapers_site.maintenance import pruning
from tests import samples

KIND = {"variant": "skyscrapers", "size": 4, "level": "easy", "mode": "solo"}


def stock_up(count):
    for _ in range(count):
        samples.stored(samples.fresh())


def keep(who, **kind):
    return who.post("/offline/keep/", KIND | kind)


def codes(response):
    return [copy["state"]["room"]["code"] for copy in response.json()["games"]]


def kept_room(who):
    stock_up(1)
    return Room.objects.get(code=codes(keep(who))[-1])


def refresh(who, room, version=""):
    return who.get("/offline/games.json", {room.code: version}).json()


def solve_in_a_burst(who, room, elapsed):
    puzzle = room.games.get().puzzle
    blanks = [pair for pair in enumerate(puzzle.solution_grid) if puzzle.givens[pair[0]] == "0"]
    for left, pair in zip(range(len(blanks) - 1, -1, -1), blanks, strict=True):
        who.act(room, commands.Set, *pair, elapsed=elapsed - left)
    return Solve.objects.get(game__room=room)


def test_keeping_tops_up_to_ten_however_often_it_is_asked(player):
    ann = player()
    stock_up(3)
    first = keep(ann)
    assert (len(codes(first)), first.json()["making"]) == (3, True)
    assert stock.neediest() == ("skyscrapers", 4, "easy")
    stock_up(9)
    ten = keep(ann)
    assert (len(codes(ten)), ten.json()["making"]) == (10, False)
    assert codes(keep(ann)) == codes(ten)
    assert len({game.puzzle_id for game in Game.objects.all()}) == 10
    assert "solution" not in ten.text
    assert codes(ten)[0] not in ann.get("/").text

    ann.solve(Room.objects.get(code=codes(ten)[0]))
    assert codes(keep(ann))[:9] == codes(ten)[1:]
    assert Room.objects.count() == 11


@pytest.mark.parametrize("variant", ["sudoku", "parks", "diagonal", "irregular", "sum", "mixed"])
def test_a_variant_is_kept_with_its_rules(player, variant):
    kind = next(kind for kind in stock.KINDS if kind.variant == variant and kind.size >= 4)
    samples.stored(samples.sample(kind.size, kind.level.value, variant))
    [copy] = keep(player(), variant=variant, size=kind.size, level=kind.level.value).json()["games"]
    assert copy["state"]["game"]["puzzle"]["rules"]["variant"] == variant


def test_keeping_obeys_the_form_the_access_rules_and_the_limit_on_games(player, monkeypatch):
    ann = player()
    stock_up(4)
    wrong = keep(ann, size=99)
    assert (wrong.status_code, wrong.json()["message"][:5]) == (400, "Size:")

    rule = AccessRule.objects.create(variant="skyscrapers", size=4, audience=Audience.ACCOUNTS)
    assert keep(ann).status_code == 403
    rule.delete()

    monkeypatch.setattr(limits, "ROOMS", replace(limits.ROOMS, per_player=2))
    limited = keep(ann)
    assert (limited.status_code, len(codes(limited))) == (429, 2)
    assert "great many games" in limited.json()["message"]
    assert stock.counts().total() == 2  # the refused one went back on its shelf


def test_a_kept_puzzle_takes_the_devices_time_and_never_ranks(player, time):
    ann = player().named("Ann")
    room = kept_room(ann)
    with pytest.raises(Refusal):
        ann.act(room, commands.Pause, True)
    time.skip(days=30)
    pruning.prune_rooms()

    solve = solve_in_a_burst(ann, room, elapsed=200_000)
    updates.catch_up_fully()
    solve.refresh_from_db()
    assert (solve.time, solve.status, solve.is_fair) == (200_000, "counted", False)
    assert Replay(solve.game).duration == 200_000
    assert not Standing.objects.exists()

    stock_up(1)
    ann.act(ann.join(room), commands.Again)
    assert (room.games.last().dealt, room.games.last().offline) == (True, False)


def test_a_device_cannot_claim_more_time_than_has_passed(player, time):
    ann = player()
    room = kept_room(ann)
    time.skip(seconds=5)
    assert solve_in_a_burst(ann, room, elapsed=200_000).time == 5_000


def test_a_copy_is_sent_again_only_when_the_game_or_the_release_has_changed(player, monkeypatch):
    ann = player()
    room = ann.deal()
    version = refresh(ann, room)[room.code]["version"]
    assert refresh(ann, room, version) == {room.code: None}
    ann.solve(room, cells=1)
    copy = refresh(ann, room, version)[room.code]
    assert copy["state"]["board"]["seq"] == 1
    monkeypatch.setattr(release, "current", lambda: "next")
    assert refresh(ann, room, copy["version"])[room.code]


def test_no_copy_is_given_of_a_game_that_one_cannot_go_on_with(player):
    ann, bob = player(), player()
    solved, closed, shut = ann.solve(ann.deal()), ann.deal(), ann.deal("coop")
    race = ann.act(ann.deal("race"), commands.Start)
    bob.deal()
    rooms.close(closed)
    assert refresh(ann, shut)
    assert refresh(bob, shut) == refresh(player(), shut) == {}
    assert [refresh(ann, room) for room in (solved, closed, race)] == [{}, {}, {}]
    AccessRule.objects.create(variant="skyscrapers", size=4, audience=Audience.ACCOUNTS)
    assert refresh(ann, shut) == {}

    assert ann.get("/offline/games.json?%00=1").json() == {}
    assert ann.get("/offline/games.json", dict.fromkeys(map(str, range(51)), "")).status_code == 400


def test_a_puzzle_under_embargo_is_not_stored(player, time):
    ann = player()
    daily, kept = ann.start_daily(), kept_room(ann)
    assert 'data-storing="allowed"' in ann.get(kept.get_absolute_url()).text
    embargo.hold("race:1", kept.games.get().puzzle.fingerprint, time.now + timedelta(minutes=9))
    for room in (daily, kept):
        assert 'data-storing=""' in ann.get(room.get_absolute_url()).text
        assert refresh(ann, room, "none") == {}
    assert codes(keep(ann)) == []


def test_a_release_names_all_that_its_pages_load_and_they_are_nobodys(player, monkeypatch):
    ann = player().named("Ann")
    script = ann.get("/service-worker.js").text
    listed = json.loads(re.match(r"self.release = (.*);\n", script)[1])
    for address in listed["shells"].values():
        page = ann.get(address).text
        assert page == player().get(address).text
        loads = re.findall(r'(?:src|"stylesheet" href)="([^"]+\b(?:js|css|jsi18n)\b[^"]*)"', page)
        assert loads
        assert set(loads) <= set(listed["files"])
    monkeypatch.setattr(release, "current", lambda: "next")
    assert ann.get(listed["shells"]["solo"]).status_code == 404


def test_only_signing_out_or_deleting_oneself_clears_the_device(player):
    ann, guest = player(), player()
    ann.deal()
    assert "Clear-Site-Data" not in ann.sign_up("Ann")
    assert ann.post("/accounts/logout/")["Clear-Site-Data"] == '"storage"'
    guest.deal()
    assert "Clear-Site-Data" in guest.post("/accounts/delete/", {"sure": "on"})
