"""Sprints, played through the pages and the store on a clock that the test turns."""

import json

import pytest

from play.game import commands as c
from play.game import view
from play.game.fold import fold
from play.game.refusal import Reason, Refusal
from play.models import Room, Solve, Standing, clock
from play.ranking import leaderboards, updates
from play.rooms import log
from play.rooms.store import Request, Store
from play.sprint import course
from puzzles.library import dailies, stock
from puzzles.models import AccessRule, Embargo, Puzzle, Shelf
from skyscrapers_site.accounts import export
from skyscrapers_site.accounts.deletion import delete_user
from skyscrapers_site.accounts.merging import merge
from tests import samples
from tests.play.ranking.kit import KIND, assert_counts_match_the_standings, listing
from tests.play.sprint.kit import stock_up

FULL_COURSE = dict(course.COURSE)
SHORT_COURSE = {KIND: 3, KIND._replace(size=5): 1}


@pytest.fixture(autouse=True)
def short_course(monkeypatch):
    monkeypatch.setattr(course, "COURSE", SHORT_COURSE)


def state(room):
    return fold(log.read(room.pk))


def wait(runner, room, **span):
    runner.time.skip(**span)
    Store().commit([Request(room.pk)])


def begin(runner, stocked=True):
    if stocked:
        stock_up(course.COURSE)
    room = Room.objects.get(code=runner.post("/sprint/").url.split("/")[2])
    wait(runner, room, seconds=3)
    return room


def run(runner, solves):
    room = begin(runner)
    for _ in range(solves):
        runner.solve(room)
    wait(runner, room, minutes=5)
    return room


def test_the_puzzles_rise_and_each_comes_at_once_under_one_deadline(player, monkeypatch):
    monkeypatch.setattr(course, "COURSE", FULL_COURSE)
    runner = player()
    room = begin(runner)
    deadline = clock.now() + 300_000
    Puzzle.objects.update(withdrawn=True)  # nothing is left on any shelf
    for solved in range(1, 7):
        runner.solve(room, seconds=1)
        now = state(room)
        assert (now.solved, now.game.phase) == (solved, "playing")
        assert (now.game.starts_at, now.game.deadline) == (clock.now(), deadline)
    games = list(room.games.order_by("number"))
    kinds = [(game.puzzle.size, game.level) for game in games]
    assert kinds == [(4, "easy")] * 3 + [(4, "medium")] * 2 + [(5, "easy")] * 2
    assert len({game.puzzle_id for game in games}) == 7
    assert [game.solves.count() for game in games] == [1] * 6 + [0]
    assert runner.get(f"/g/{room.code}/2/").status_code == 200
    assert runner.get("/me/").status_code == 200


def test_no_frame_holds_a_puzzle_before_its_turn(player):
    stock_up(SHORT_COURSE)
    runner = player()
    room = Room.objects.get(code=runner.post("/sprint/").url.split("/")[2])
    assert "clues" not in repr(view.state(state(room), room.code, {1: "Ada"}, 1, 0))
    wait(runner, room, seconds=3)
    assert repr(view.state(state(room), room.code, {1: "Ada"}, 1, 0)).count("clues=") == 1


def test_a_grid_finished_after_the_deadline_does_not_count(player):
    runner = player().named("ada")
    room = runner.solve(begin(runner))
    *_, (cell, height) = enumerate(state(room).game.deal.solution)
    runner.solve(room, cells=15)
    runner.time.skip(minutes=5)
    with pytest.raises(Refusal) as late:
        runner.act(room, c.Set, cell, height)
    assert late.value.ending == "time_up"
    assert state(room).game.ended_at == state(room).game.deadline
    assert listing(leaderboards.sprint()) == [(1, "ada", 1)]
    assert not Embargo.objects.exists()


def test_there_is_no_help_and_no_other_puzzle(player):
    runner = player()
    room = begin(runner)
    for command, fields in [
        (c.AskHint, {}),
        (c.Rewind, {}),
        (c.Pause, {"on": True}),
        (c.Again, {}),
        (c.Configure, {"minutes": 60}),
    ]:
        with pytest.raises(Refusal) as refused:
            runner.act(room, command, **fields)
        assert refused.value.reason == Reason.NOT_ALLOWED
    pasted = {"puzzle": samples.text_of(state(room).game.deal), "mode": "solo"}
    assert runner.post("/open/", pasted).status_code == 200
    assert player().get(room.get_absolute_url()).status_code == 403


def test_a_sprint_cannot_be_of_a_chosen_puzzle(player):
    runner, published = player(), samples.stored(status=Puzzle.Status.PUBLISHED)
    samples.stored()
    runner.post("/", {"mode": "sprint", **KIND._asdict()})
    runner.post("/open/", {"mode": "sprint", "puzzle": samples.text_of(samples.fresh())})
    runner.post(published.get_absolute_url(), {"mode": "sprint"})
    assert not Room.objects.exists()


def test_a_second_start_returns_to_the_sprint_until_it_is_ended(player):
    runner = player().named("ada")
    room = runner.solve(begin(runner))
    assert begin(runner) == room
    assert "Back to your sprint" in runner.get("/sprint/").text
    runner.act(room, c.Stop)
    assert not state(room).running
    assert begin(runner, stocked=False) != room
    assert listing(leaderboards.sprint()) == [(1, "ada", 1)]


def test_the_wait_for_a_shelf_comes_before_the_clock(player):
    runner = player()
    stock_up({KIND: 2})
    waiting = runner.post("/sprint/")
    assert waiting.status_code == 202
    assert 'action="/sprint/"' in waiting.text
    assert not Room.objects.exists()
    assert Shelf.objects.exclude(wanted_since=None).count() == 2
    stock_up({KIND: 1, KIND._replace(size=5): 1})
    assert runner.post("/sprint/").status_code == 302


def test_a_spent_shelf_repeats_its_puzzles_and_they_count(player):
    runner = player().named("ada")
    run(runner, 2)
    Shelf.objects.update(repeats=stock.EXHAUSTED_AFTER)
    room = begin(runner, stocked=False)
    for _ in range(4):
        runner.solve(room)
    assert Solve.objects.filter(first_sight=False).count() == 3
    assert len(set(room.games.values_list("puzzle"))) == 4
    assert (state(room).running, course.running(runner.user.pk)) == (None, None)
    assert listing(leaderboards.sprint()) == [(1, "ada", 4)]


def test_an_outage_gives_its_time_back(player):
    runner = player().named("ada")
    room = runner.solve(begin(runner))
    deadline, since = state(room).game.deadline, clock.now()
    runner.time.skip(minutes=10)
    Store().commit([Request(room.pk, command=c.Interrupt(since, id=None))])
    runner.solve(room, seconds=0.5)
    assert state(room).running.deadline == deadline + 600_000
    assert list(Solve.objects.values_list("place", flat=True)) == [None, None]
    assert listing(leaderboards.sprint()) == [(1, "ada", 2)]


def test_the_boards_keep_a_best_for_each_day_and_for_all_time(player):
    ada, bob, first_day = player().named("ada"), player().named("bob"), dailies.today()
    run(ada, 2)
    run(ada, 1)
    ada.time.now = ada.time.now.replace(hour=23, minute=59, second=30)
    room = run(bob, 3)  # it ends on the next day
    run(ada, 1)
    assert listing(leaderboards.sprint()) == [(1, "bob", 3), (2, "ada", 2)]
    assert listing(leaderboards.sprint(first_day)) == [(1, "bob", 3), (2, "ada", 2)]
    assert listing(leaderboards.sprint(dailies.today())) == [(1, "ada", 1)]
    notes = bob.get(f"/g/{room.code}/4/standing.json").json()["notes"]
    assert [note["text"] for note in notes] == ["1st of 2 for the day", "1st of 2 of all time"]

    assert "3 puzzles" in ada.get("/leaderboards/sprint/").text
    assert "3 puzzles" in ada.get(f"/leaderboards/sprint/{first_day}/").text
    assert "3 puzzles" not in ada.get("/leaderboards/sprint/today/").text
    assert ada.get("/leaderboards/sprint/2999-01-01/").status_code == 404
    api = "/api/v1/leaderboards/sprint"
    assert [item["value"] for item in ada.get(api).json()["items"]] == [3, 2]
    today = ada.get(api, {"day": dailies.today()}).json()
    assert (today["measure"], today["total"]) == ("puzzles", 1)
    assert ada.get(api, {"day": "2999-01-01"}).status_code == 404
    assert ada.get(api, {"day": "soon"}).status_code == 422


def test_one_held_solve_holds_the_sprint_until_it_is_released(player):
    runner = player().named("ada")
    run(runner, 1)
    room = begin(runner)
    runner.solve(runner.solve(room))
    assert listing(leaderboards.sprint()) == [(1, "ada", 2)]
    runner.solve(room, seconds=0.01)
    assert listing(leaderboards.sprint()) == [(1, "ada", 1)]
    assert runner.get(f"/g/{room.code}/4/standing.json").json()["notes"][0]["warning"]
    held = Solve.objects.get(status="held")
    updates.decide(held, Solve.Status.COUNTED)
    assert listing(leaderboards.sprint()) == [(1, "ada", 3)]
    updates.decide(held, Solve.Status.VOID)
    assert listing(leaderboards.sprint()) == [(1, "ada", 1)]
    assert_counts_match_the_standings()


def test_a_sprint_follows_its_player_through_merging_a_ban_export_and_deletion(player):
    account, guest = player().named("ada").user, player()
    run(guest, 2)
    assert listing(leaderboards.sprint()) == []
    assert "You would be" in guest.get("/sprint/").text
    merge(guest.user, account)
    assert listing(leaderboards.sprint()) == [(1, "ada", 2)]
    data = json.loads(export.as_json(account))
    assert [solve["mode"] for solve in data["solves"]] == ["sprint"] * 2
    assert len(data["games"]) == 3  # and not the puzzle that they never reached
    account.is_active = False
    account.save()
    assert listing(leaderboards.sprint()) == []
    delete_user(account)
    assert not (Room.objects.exists())
    assert not (Solve.objects.exists())
    assert not (Standing.objects.exists())
    assert_counts_match_the_standings()


def test_a_sprint_stops_at_a_size_that_is_closed_to_its_player(player):
    guest = player()
    AccessRule.objects.create(variant="skyscrapers", size=5, audience="accounts")
    assert "is for players with an account" in guest.get("/sprint/").text
    now = state(begin(guest))
    assert [deal.puzzle.size for deal in (now.next_deal, *now.later_deals)] == [4, 4]
    AccessRule.objects.create(variant="skyscrapers", size=4, audience="accounts")
    assert player().post("/sprint/").status_code == 403
