"""A player's time is theirs: neither a slow page nor a queue on the server enters it."""

import pytest

from play.game import commands as c
from play.game.rounds import COUNTDOWN
from play.live.backlog import SocketRequest, fair_batch
from play.models import Event, Game, Solve, clock
from play.rooms import log
from play.rooms.store import Request, Store
from tests import samples


def connect(player, room):
    request = Request(room.pk, player.user.pk, c.Join(id=None), live=True)
    Store().commit([request])
    return request


def game_of(room):
    return log.load(room.pk)[0].game


def last_move(player, room):
    """Fills all but one cell, and gives a request for the last that arrives now."""
    puzzle = room.games.get().puzzle
    blanks = [pair for pair in enumerate(puzzle.solution_grid) if puzzle.givens[pair[0]] == "0"]
    player.solve(room, cells=len(blanks) - 1)
    move = c.Set(*blanks[-1], id="last", **player._on_board(room))
    return lambda: Request(room.pk, player.user.pk, move, live=True)


@pytest.mark.parametrize("way", ["start_daily", "deal"])
def test_the_clock_starts_when_the_clues_are_first_sent_and_only_then(player, time, way):
    ann = player()
    room = getattr(ann, way)()
    time.skip(seconds=56)
    connect(ann, room)
    seen_at = time.now
    time.skip(seconds=20)
    connect(ann, room)
    ann.solve(room)
    solve = Solve.objects.get()
    assert solve.game.starts_at == seen_at
    assert solve.time == (time.now - seen_at).total_seconds() * 1000


def test_a_stranger_who_is_turned_away_starts_no_clock(player, time):
    ann, bob = player(), player().named("bob")
    room = ann.deal()
    assert connect(bob, room).refusal
    time.skip(seconds=30)
    connect(ann, room)
    assert Game.objects.get().starts_at == time.now


@pytest.mark.parametrize(
    "path", ["/offline/games.json?{code}=none", "/g/{code}/1/print/", "/accounts/data/"]
)
def test_clues_that_leave_by_a_page_start_the_clock(player, time, path):
    ann = player()
    room = ann.deal()
    time.skip(seconds=5)
    assert ann.get(path.format(code=room.code)).status_code == 200
    seen_at = time.now
    time.skip(minutes=10)
    connect(ann, room)
    assert Game.objects.get().starts_at == seen_at


def test_a_game_from_an_earlier_release_keeps_its_clock(player, time):
    ann = player()
    room, started = ann.deal(), clock.now()
    opened = Event.objects.get(room=room, position=1)
    assert ',"unseen":true' in opened.data
    opened.data = opened.data.replace(',"unseen":true', "")
    opened.save()
    time.skip(minutes=10)
    connect(ann, room)
    assert game_of(room).starts_at == started


@pytest.fixture
def race(player, time):
    samples.stored()
    ann, bob = player(), player()
    room = bob.join(ann.deal("race"))
    ann.act(room, c.Start)
    return ann, bob, room


def test_a_race_whose_clues_leave_late_starts_and_ends_as_much_later(race, time):
    *_, room = race
    planned = game_of(room)
    time.skip(milliseconds=COUNTDOWN)
    timer = Request(room.pk, live=True)
    time.skip(seconds=2)
    Store().commit([timer])
    game = game_of(room)
    assert (game.starts_at, game.deadline) == (planned.starts_at + 2000, planned.deadline + 2000)


def test_a_finish_counts_from_its_arrival_though_it_is_stored_after_the_deadline(race, time):
    ann, bob, room = race
    time.skip(milliseconds=COUNTDOWN)
    finish = last_move(ann, room)()
    time.skip(seconds=4)
    bob.solve(room, cells=1)  # through another process, which has no queue
    time.skip(hours=1)
    Store().commit([finish, Request(room.pk, live=True)])
    game = game_of(room)
    assert (game.results[1].time, game.results[1].place) == (finish.arrived - game.starts_at, 1)
    assert game.ended_at == game.deadline


def test_a_move_that_arrives_after_the_deadline_is_late_in_any_batch(race, time):
    ann, bob, room = race
    time.skip(milliseconds=COUNTDOWN)
    anns, bobs = last_move(ann, room), last_move(bob, room)
    in_time = anns()
    time.skip(hours=1)
    Store().commit([in_time, late := bobs()])
    assert (in_time.refusal, late.refusal.reason) == (None, "not_now")


def test_a_rivals_move_does_not_overtake_a_burst():
    burst, rival = [SocketRequest(1, 7) for _ in range(9)], SocketRequest(1, 8)
    assert fair_batch([*burst, rival, *burst]) == ([*burst, rival], burst)
