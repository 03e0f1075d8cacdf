"""Where the live path meets accounts, dailies and access rules."""

import random
from datetime import timedelta
from types import SimpleNamespace

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from play.game import commands as c
from play.game import nicknames
from play.game.refusal import Refusal
from play.live.answers import Answers
from play.live.connection import Connection
from play.live.room_sockets import RoomSockets
from play.models import Solve
from play.ranking import leaderboards
from play.rooms.store import Request, Store
from puzzles.library import dailies, stock
from puzzles.models import AccessRule, Puzzle, Shelf
from tests import counted, curators, samples


def commit(store, room, who, command):
    request = Request(room.pk, who.user.pk, command)
    return request, store.commit([request])[room.pk]


def socket(room, who, frames):
    return Connection(SimpleNamespace(send=frames.append), "en", "", "", who.user.pk, room.pk)


def race(host, *others):
    room = host.deal("race")
    for other in others:
        other.join(room)
    host.act(room, c.Start)
    host.time.skip(seconds=4)
    return room


def test_a_check_under_a_used_id_reads_no_rivals_board(player):
    ada, bo, store = player(), player(), Store()
    room = race(ada, bo)
    givens = room.games.get().puzzle.givens
    for cell in [cell for cell, given in enumerate(givens) if given == "0"][:5]:
        ada.act(room, c.Set, cell, 1)
    commit(store, room, bo, c.Say("Hello", id="used"))

    def answer(who, id_):
        request, news = commit(store, room, who, c.Check(id=id_, board=1, seen=0))
        frames = []
        Answers(None).answer(socket(room, who, frames), request, news.room)
        return frames[0]

    assert '"cells"' in answer(ada, "new")
    assert '"cells"' not in answer(bo, "new") + answer(bo, "used")


def test_a_new_audience_learns_a_room_that_is_still_in_memory(player):
    ada, store, audience, frames = player(), Store(), RoomSockets(), []
    room = race(ada)
    commit(store, room, ada, c.Join(id=None))
    news = commit(store, room, ada, c.Join(id=None))[1]
    audience.deliver(news, {socket(room, ada, frames)})
    assert (audience.host, audience.players) == (1, {1})
    assert '"progress":{"1":0}' in frames[0]


def test_a_room_in_memory_deals_for_the_account_that_a_guest_became(player):
    seen = player().named("Ada").deal().games.get().puzzle
    host, guest, store = player(), player(), Store()
    room = guest.join(host.deal("race"))
    Puzzle.objects.exclude(pk=seen.pk).delete()
    commit(store, room, host, c.Join(id=None))
    guest.sign_in("Ada")
    assert commit(store, room, host, c.Start(id="go"))[0].refusal.reason == "no_puzzle"

    Shelf.objects.update(repeats=stock.EXHAUSTED_AFTER)
    commit(store, room, host, c.Start(id="again"))
    seats = room.games.get().seats.order_by("member__seat")
    assert [seat.first_sight for seat in seats] == [True, False]


@pytest.mark.parametrize("ahead", [0, 1])
def test_a_waiting_race_does_not_start_on_what_has_become_a_daily(player, ahead):
    host, made = player(), samples.fresh()
    puzzle = curators.kept(made.puzzle)
    room, twin = host.open(made, "race"), host.open(made, "race")
    dailies.schedule(dailies.today() + timedelta(days=ahead), dailies.lineup()[0], puzzle)
    with pytest.raises(Refusal, match="set_aside"):
        host.act(room, c.Start)

    host.time.skip(days=ahead + 1)
    for each in (room, twin):  # two classes may race one puzzle at once
        host.join(each), host.act(each, c.Start)


def test_a_solve_does_not_rank_if_its_puzzle_was_opened_in_a_second_game(player):
    ada = player().named("Ada")
    made = samples.fresh()
    puzzle, room = samples.stored(made), ada.deal()
    ada.hint(ada.open(made))
    ada.solve(room)
    board = leaderboards.times(stock.Kind.of(puzzle))
    assert (Solve.objects.count(), counted.leaderboard(board).total) == (1, 0)
    ada.solve(ada.deal())
    assert counted.leaderboard(board).total == 1


@pytest.mark.parametrize("rule", [False, True])
def test_what_a_host_can_repeat_costs_no_more_in_a_full_room(player, rule):
    host, store = curators.signed_in("Premium"), Store()
    if rule:
        group = host.user.groups.get()
        AccessRule.objects.create(variant="skyscrapers", size=4, audience="group", group=group)
    room = host.deal("race")

    def queries():
        commit(store, room, host, c.Join(id=None))
        with CaptureQueriesContext(connection) as run:
            assert not commit(store, room, host, c.Configure(id="same", size=4))[0].refusal
        return len(run)

    alone = queries()
    for _ in range(2):
        curators.signed_in("Premium").join(room)
    assert queries() == alone


def test_few_classes_of_a_hundred_share_a_nickname():
    chance = random.Random(1)
    classes = [{nicknames.nickname(chance) for _ in range(100)} for _ in range(100)]
    assert sum(len(names) < 100 for names in classes) < 15
    assert max(len(name) for names in classes for name in names) <= 24


def test_the_results_tell_apart_two_whom_an_earlier_release_let_share_a_name(player):
    ada, bo = player(), player()
    room = race(ada, bo)
    for each in (ada, bo):
        each.act(room, c.GiveUp)
    room.members.update(nickname="Sam")
    rows = ada.get(f"/g/{room.code}/results.csv").text.splitlines()[1:]
    assert [row.split(",")[2] for row in rows] == ["Sam", "Sam #2"]
