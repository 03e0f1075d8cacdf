"""A finished game's page and review: what they hold, and who may see them."""

from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from msgspec.structs import replace

from play import limits, rooms
from play.game import commands as c
from play.game.hints import to_store
from play.models import Review
from play.models.users import User
from play.review.replay import Replay
from play.review.timeline import Move
from puzzles.engine import hint_text, next_hint, orientations
from puzzles.models import AccessRule, Audience, Embargo, Puzzle, Sighting
from puzzles.workers import pool
from tests import samples
from tests.solvers import Table, steady

pytestmark = pytest.mark.django_db
MADE = samples.sample()
SOLVE = steady(MADE)


def browser_of(user):
    client = Client()
    client.force_login(user)
    return client


def statuses(client, table):
    """Of the page and of its review. A refusal must hold nothing of the puzzle."""
    responses = [client.get(table.url), client.get(f"{table.url}review.json")]
    for response in responses:
        assert response.status_code == 200 or b"clues" not in response.content
    return [response.status_code for response in responses]


def data_of(client, table, query=""):
    return client.get(table.url + query).context["data"]


def embargo(table):
    until = timezone.now() + timedelta(hours=1)
    return Embargo.objects.create(holder="x", fingerprint=table.puzzle.fingerprint, until=until)


def test_a_replay_follows_the_players_clock_through_a_pause_and_a_dropped_connection():
    table = Table(MADE).enter(SOLVE[:2]).do(9_000, c.Pause, on=True).do(69_000, c.Pause, on=False)
    for entry in SOLVE[2:]:
        table.do(200_000, c.Set, cell=entry.cell, height=entry.height, elapsed=entry.time)
    data = data_of(browser_of(table.users[0]), table)
    assert [move["time"] for move in data["moves"][1]] == [entry.time for entry in SOLVE]
    assert data["duration"] == 140_000


def test_a_hint_is_worded_for_the_reader_unless_only_its_text_was_stored():
    found = next_hint(MADE.puzzle, MADE.solution, MADE.puzzle.givens, [0] * 16)
    stored = replace(to_store(MADE.puzzle, found), text="In the asker's language.")
    moves = [Move(1, 1, "hint", hint=stored), Move(2, 1, "hint", hint=replace(stored, steps=()))]
    table = Table(MADE, "coop").enter(SOLVE)
    with mock.patch.object(Replay, "moves", return_value={1: moves}):
        new, old = (move["hint"] for move in data_of(Client(), table)["moves"][1])
    assert new["text"] == hint_text(MADE.puzzle, found)
    assert " ".join(screen["text"] for screen in new["stages"]["argument"]) == new["text"]
    assert (old["text"], old["stages"]) == (stored.text, None)


def test_each_game_of_a_room_has_its_own_replay():
    table, other = Table(MADE).enter(SOLVE), samples.fresh()
    samples.stored(other)
    table.do(100_000, c.Again)
    for time, cell, height in steady(other, 2_000):
        table.do(100_000 + time, c.Set, board=2, cell=cell, height=height)
    client = browser_of(table.users[0])
    second = client.get(f"/g/{table.room.code}/2/").context["data"]
    assert (second["puzzle"]["clues"], second["moves"][2][0]["time"]) == (other.puzzle.clues, 2_000)
    assert list(data_of(client, table)["moves"]) == [1]


def test_nothing_is_shown_before_the_game_is_over_even_to_a_finisher():
    table = Table(MADE, "race", players=2).enter(SOLVE, SOLVE[:3])
    for client in (*map(browser_of, table.users), Client()):
        assert statuses(client, table) == [403, 403]
    table.do(100_000, c.GiveUp, by=1)
    assert statuses(Client(), table) == [200, 200]


def test_an_unfinished_solo_game_is_not_shown_to_its_player():
    table = Table(MADE).enter(SOLVE[:-1])
    assert statuses(browser_of(table.users[0]), table) == [403, 403]


def test_the_rooms_own_rules_hold():
    solo = Table(MADE).enter(SOLVE)
    assert statuses(browser_of(solo.users[0]), solo) == [200, 200]
    assert statuses(Client(), solo) == [403, 403]

    coop = Table(MADE, "coop", players=2).enter(SOLVE).do(90_000, c.Kick, seat=2)
    assert statuses(browser_of(coop.users[1]), coop) == [403, 403]
    assert statuses(browser_of(coop.users[0]), coop) == [200, 200]
    rooms.close(coop.room)
    assert statuses(browser_of(coop.users[0]), coop) == [403, 403]


def test_a_puzzle_that_is_kept_for_members_stays_so():
    table = Table(MADE, "coop").enter(SOLVE)
    AccessRule.objects.create(variant="skyscrapers", size=4, audience=Audience.ACCOUNTS)
    assert statuses(Client(), table) == [403, 403]
    assert statuses(browser_of(User.objects.create_user("member")), table) == [200, 200]


def test_under_embargo_only_those_who_finished_the_puzzle_may_look():
    table = Table(MADE, "race", players=2).enter(SOLVE, SOLVE[:3]).do(100_000, c.Stop)
    held = embargo(table)
    finisher, loser = map(browser_of, table.users)
    assert statuses(finisher, table) == [200, 200]
    assert statuses(loser, table) == statuses(Client(), table) == [403, 403]
    Embargo.objects.filter(pk=held.pk).update(until=timezone.now())
    assert statuses(loser, table) == [200, 200]


def test_a_racer_cannot_look_up_a_mirror_image_even_in_their_own_earlier_solve():
    earlier = Table(MADE, "coop").enter(SOLVE)
    mirrored = mock.Mock(
        puzzle=orientations(MADE.puzzle)[1],
        solution=tuple(MADE.solution[cell // 4 * 4 + 3 - cell % 4] for cell in range(16)),
        rating=MADE.rating,
    )
    race = Table(mirrored, "race", users=earlier.users)
    client = browser_of(earlier.users[0])
    assert statuses(client, earlier) == statuses(Client(), earlier) == [403, 403]
    race.enter(steady(mirrored))
    assert statuses(client, earlier) == [200, 200]


@pytest.mark.parametrize("tail", ["", "review.json"])
def test_whoever_looks_has_seen_the_puzzle(tail):
    table, stranger = Table(MADE, "coop").enter(SOLVE), Client()
    response = stranger.get(table.url + tail)
    sighting = Sighting.objects.get(user=stranger.session["_auth_user_id"])
    assert sighting.fingerprint == table.puzzle.fingerprint
    assert "no-store" in response["Cache-Control"]
    assert table.room.members.count() == 1


def test_no_chat_and_no_draft_title_is_shown_and_names_stay_text():
    table = Table(MADE, "coop", players=2).do(1, c.Say, text="a private word")
    table.do(2, c.Rename, name="<img src=x></script>").do(
        3, c.Set, cell=SOLVE[-1].cell, height=SOLVE[-1].height % 4 + 1
    )
    table.enter(SOLVE[::2], SOLVE[1::2])
    Puzzle.objects.update(title="a draft title")
    client = Client()
    page, html = client.get(table.url).text, client.get(f"{table.url}review.json").json()["html"]
    for text in (page, html):
        assert "&lt;img src=x&gt;" in text
        assert not any(secret in text for secret in ("<img src=x", "private word", "draft title"))


@pytest.mark.parametrize("tail", ["2/", "0/", f"{10**30}/", "1/?seat=9", "1/review.json?seat=x"])
def test_what_does_not_exist_is_not_found(tail):
    table = Table(MADE, "coop").enter(SOLVE)
    assert Client().get(f"/g/{table.room.code}/{tail}").status_code == 404


def test_a_large_race_comes_a_page_at_a_time_opening_at_ones_own(django_assert_num_queries):
    duel = Table(samples.fresh(), "race", players=2).do(1, c.Stop)
    duellist = browser_of(duel.users[0])
    with CaptureQueriesContext(connection) as queries:
        data_of(duellist, duel)
    for_two = len(queries)

    table = Table(MADE, "race", players=30)
    table.enter([], SOLVE, *[SOLVE[:1]] * 28).do(100_000, c.Stop)
    last = browser_of(table.users[0])
    with django_assert_num_queries(for_two):
        own = data_of(last, table)
    assert (own["focus"], len(own["moves"])) == (1, 6)
    assert len(data_of(last, table, "?page=1")["moves"]) == 13
    assert data_of(last, table, "?seat=7")["focus"] == 7
    assert data_of(Client(), table, "?page=x")["focus"] == 2  # the winner


def test_a_racer_who_gave_up_is_reviewed_up_to_that_moment():
    table = Table(MADE, "race", players=2).enter([], SOLVE[:3]).do(50_000, c.GiveUp, by=1)
    table.do(300_000, c.Stop)
    turn = browser_of(table.users[1]).get(f"{table.url}review.json").json()["turns"][-1]
    assert (turn["start"], turn["end"], turn["stalled"]) == (12_000, 50_000, True)
    assert "No cell was filled" in Client().get(f"{table.url}review.json?seat=1").json()["brief"]


def test_a_review_is_made_once_in_a_worker_and_again_when_it_is_stale():
    table, client = Table(MADE, "coop").enter(SOLVE), Client()
    with mock.patch.object(pool.PAGES, "submit", wraps=pool.PAGES.submit) as submit:
        client.get(table.url)
        assert submit.call_count == 0
        first = client.get(f"{table.url}review.json").json()
        assert (client.get(f"{table.url}review.json").json(), submit.call_count) == (first, 1)
        for calls, stale in enumerate([{"version": "2.1"}, {"findings": "{}"}], 2):
            Review.objects.update(**stale)
            assert client.get(f"{table.url}review.json").json() == first
            assert submit.call_count == calls


def test_a_busy_engine_and_a_spent_limit_say_so_and_the_replay_still_works():
    table, client = Table(MADE, "coop").enter(SOLVE), Client()
    with mock.patch.object(pool.PAGES, "submit", side_effect=pool.BusyError):
        assert statuses(client, table) == [200, 503]
    with mock.patch.object(limits, "ENGINE_JOBS", limits.Limit("none", "Enough.", per_address=0)):
        assert statuses(client, table) == [200, 429]
        assert client.get(f"{table.url}review.json").json()["message"].startswith("Enough.")
