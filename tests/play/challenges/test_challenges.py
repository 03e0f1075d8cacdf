"""A challenge's link, from the solve that makes it to the comparison of two solves."""

import io
import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from PIL import Image

from play import rooms
from play.game import commands as c
from play.models import Attempt, Challenge, Room, Solve
from play.models.users import User
from play.rooms import log
from puzzles.models import Sighting
from skyscrapers_site.accounts.deletion import delete_user
from tests import curators, samples
from tests.play.setting.kit import listed, start
from tests.players import HOSTILE
from tests.solvers import Table, logical_order, steady


@pytest.fixture
def ada(player):
    return player().named("Ada")


def challenge(solver, room):
    response = solver.post(f"/g/{room.code}/1/challenge/")
    assert response.status_code == 302, response.text
    return response.url


def comparison(link, taker):
    return f"{link}{Attempt.objects.get(user=taker.user, context__startswith='chall').pk}/"


def recording_in(room):
    return log.load(room.pk)[0].game.recording


def tags(page):
    return dict(re.findall(r'property="og:(\w+)" content="([^"]*)"', page.text))


def test_a_friend_with_no_account_sees_the_time_and_races_the_recording(ada, player):
    room = ada.solve(ada.deal())
    link, friend = challenge(ada, room), player()
    assert challenge(ada, room) == link
    assert f'value="http://testserver{link}"' in ada.get(link).text
    page = friend.get(link)
    assert "0:32" in page.text
    assert not any(text in page.text for text in ("clues&", '"clues"', "<text", room.code))

    taken = start(friend, link)
    assert start(friend, link) == taken
    assert taken.games.get().puzzle == room.games.get().puzzle
    recording = recording_in(taken)
    assert (recording.progress[1], recording.progress[-1]) == ((1000, 1), (32_000, 16))
    assert friend.get(link).context["page"] is None
    friend.solve(taken, seconds=1)
    assert "You were 0:16 faster." in friend.get(link).text
    assert listed(ada, link) == listed(friend, link) == [friend.user.nickname]
    assert not Solve.objects.get(user=friend.user).dealt


def test_a_preview_has_a_picture_that_spoils_nothing_and_starts_nothing(ada, player):
    links = [challenge(ada, ada.solve(ada.deal())) for _ in range(2)]
    robot = player()
    with CaptureQueriesContext(connection) as queries:
        found = [tags(robot.get(link)) for link in links]
        pictures = [robot.get(each["image"]) for each in found]
        assert robot.get(f"{links[0]}start/").status_code == 405
    assert all(query["sql"].startswith("SELECT") for query in queries)
    assert found[0]["title"] == "Can you beat Ada’s 0:32?"
    assert found[0]["image"].startswith("http://testserver/")
    image = Image.open(io.BytesIO(pictures[0].content))
    assert (image.format, image.size) == ("PNG", (1200, 630))
    assert pictures[0].content == pictures[1].content, "two puzzles, one size and time"


def test_a_private_player_is_unnamed_in_the_preview_and_a_name_stays_text(ada, player):
    link = challenge(ada, ada.solve(ada.deal()))
    User.objects.update(is_private=True)
    assert "Ada" not in str(tags(player().get(link)))
    guest = player()
    guest.solve(start(guest, link))
    User.objects.filter(is_guest=True).update(nickname=HOSTILE)
    own = challenge(guest, Room.objects.last())
    address = comparison(link, guest)
    for each in (link, own, address, f"{address}gains.json"):
        assert "onerror" in ada.get(each).text
        assert HOSTILE not in ada.get(each).text


@pytest.mark.parametrize("mode", ["solo", "coop", "race"])
def test_any_solve_makes_a_challenge_that_can_be_compared(player, time, mode):
    made, solver, friend = samples.fresh(), player(), player()
    table = Table(made, mode, players=1 if mode == "solo" else 2).enter(steady(made))
    solver.force_login(table.users[0])
    link = challenge(solver, table.room)
    if mode == "race":
        assert friend.post(f"{link}start/").status_code == 403
        table.do(90_000, c.Stop)
    time.skip(minutes=5)
    room = friend.solve(start(friend, link))
    assert recording_in(room).progress[-2] == (60_000, 15)
    assert ("As a team" in friend.get(link).text) == (mode == "coop")
    assert friend.get(comparison(link, friend)).status_code == 200


def test_a_paused_solve_is_raced_without_its_pause(player, time):
    made, solver = samples.fresh(), player()
    entries = steady(made)
    table = Table(made).enter(entries[:2]).do(9_000, c.Pause, on=True)
    table.do(609_000, c.Pause, on=False)
    for entry in entries[2:]:
        table.do(
            600_000 + entry.time, c.Set, cell=entry.cell, height=entry.height, elapsed=entry.time
        )
    solver.force_login(table.users[0])
    link = challenge(solver, table.room)
    assert "Paused" in player().get(link).text
    progress = recording_in(start(player(), link)).progress
    assert [at for at, _filled in progress[1:]] == [entry.time for entry in entries]


def test_only_a_solver_can_make_a_link(ada, player):
    room = ada.deal()
    address = f"/g/{room.code}/1/challenge/"
    assert ada.post(address).status_code == 404
    ada.solve(room)
    assert player().post(address).status_code == 404
    assert address in ada.get("/me/", follow=True).text
    assert address not in player().get(ada.get("/me/", follow=True).request["PATH_INFO"]).text
    answer = ada.post(address, headers={"Accept": "application/json"})
    assert answer.json() == {
        "link": f"http://testserver{Challenge.objects.get().get_absolute_url()}"
    }


def test_hints_and_an_earlier_sight_are_shown_and_listed_after_unaided_times(ada, player):
    made = samples.fresh()
    link = challenge(ada, ada.solve(ada.hint(ada.open(made))))
    assert "1 hint" in player().get(link).text
    assert "with hints" in tags(player().get(link))["description"]
    early, sly, plain = (player().named(name) for name in ("Early", "Sly", "Plain"))
    early.open(made)
    assert "You have seen this puzzle" in early.get(link).text
    early.solve(start(early, link), seconds=1)
    room = start(sly, link)
    sly.hint(sly.open(made))
    sly.solve(room, seconds=1.5)
    plain.solve(start(plain, link), seconds=3)
    plain.solve(start(plain, link), seconds=0.5)
    ada.solve(start(ada, link))
    assert listed(ada, link) == ["Plain", "Early", "Sly"]
    assert ada.get(link).text.count("Had seen the puzzle") == 2


def test_todays_daily_waits_for_midnight(ada, player, time):
    link, friend = challenge(ada, ada.solve(ada.start_daily())), player()
    page = friend.get(link).text
    assert "one of today’s dailies" in page
    assert f"{link}start/" not in page
    assert friend.post(f"{link}start/").status_code == 403
    assert Sighting.objects.count() == 1
    friend.solve(friend.start_daily(), seconds=3)
    assert "You were 0:16 slower." in friend.get(link).text
    time.skip(days=1)
    start(player(), link)


def test_a_closed_collection_stays_closed(ada, player):
    puzzle = curators.kept()
    room = Room.objects.get(code=ada.post(f"/p/{puzzle.pk}/", {"mode": "solo"}).url.split("/")[2])
    link, friend = challenge(ada, ada.solve(room)), player()
    friend.solve(start(friend, link))
    curators.collected("Members", puzzle, group="Members")
    for address in (link, f"{link}card.png", comparison(link, friend)):
        assert friend.get(address).status_code == 403
    assert player().post(f"{link}start/").status_code == 403
    assert ada.get(comparison(link, friend)).status_code == 403


@pytest.mark.parametrize("ending", ["withdrawn", "deleted", "banned", "void", "closed"])
@pytest.mark.parametrize("mode", ["solo", "coop"])
def test_a_link_ends_but_a_game_begun_from_it_goes_on(ada, player, ending, mode):
    room = ada.solve(ada.deal(mode))
    link, friend = challenge(ada, room), player()
    taken = start(friend, link)
    {
        "withdrawn": lambda: ada.post(f"{link}withdraw/"),
        "deleted": lambda: delete_user(ada.user),
        "banned": lambda: User.objects.filter(username="Ada").update(is_active=False),
        "void": lambda: Solve.objects.update(status="void"),
        "closed": lambda: rooms.close(room),
    }[ending]()
    assert friend.get(link).status_code == friend.get(f"{link}card.png").status_code == 404
    page = friend.get(taken.get_absolute_url())
    assert (page.status_code, "Ada" in page.text) == (200, False)
    friend.solve(taken)


def test_a_taker_who_is_deleted_banned_or_voided_leaves_the_list(ada, player):
    link = challenge(ada, ada.solve(ada.deal()))
    takers = [player().named(name) for name in ("Gone", "Banned", "Void", "Stays")]
    for taker in takers:
        taker.solve(start(taker, link))
    addresses = [comparison(link, taker) for taker in takers]
    Solve.objects.filter(user=takers[2].user).update(status="void")
    User.objects.filter(username="Banned").update(is_active=False)
    delete_user(takers[0].user)
    assert listed(ada, link) == ["Stays"]
    assert [ada.get(address).status_code for address in addresses] == [404, 404, 404, 200]


def test_replays_open_only_to_those_who_have_solved_it(ada, player):
    link = challenge(ada, ada.solve(ada.deal()))
    first, second = player(), player()
    first.solve(start(first, link))
    address = comparison(link, first)
    room = start(second, link)
    for viewer in (second, player()):
        assert viewer.get(address).status_code == 403
        assert viewer.get(f"{address}gains.json").status_code == 403
    assert ada.get(comparison(link, second)).status_code == 404
    second.solve(room)
    assert [len(moves) for moves in second.get(address).context["data"]["moves"]] == [16, 16]


def test_time_is_gained_under_the_technique_that_held_the_other_up(player, time):
    made, solver, friend = samples.sample(5, "medium"), player(), player()
    order = list(logical_order(made))
    ladder = list(type(order[0][2][0].technique))
    hardest = [
        max((ladder.index(step.technique) for step in steps), default=0) for *_, steps in order
    ]
    stuck_at = hardest.index(max(hardest))
    table = Table(made).enter(steady(made, delays={stuck_at: 90_000}))
    solver.force_login(table.users[0])
    link = challenge(solver, table.room)
    room = start(friend, link)
    for index, (cell, height, _steps) in enumerate(order):
        if index == 3:
            friend.act(room, c.Set, cell, height % 5 + 1)
            time.skip(seconds=20)
        time.skip(seconds=0 if index == 3 else 4)
        friend.act(room, c.Set, cell, height)
    splits = friend.get(f"{comparison(link, friend)}gains.json").context["splits"]
    assert (splits[0].technique, splits[0].gain) == (ladder[max(hardest)], -90_000)
    assert (splits[1].title, splits[1].gain) == ("Mending mistakes", 20_000)
    times = Solve.objects.order_by("pk").values_list("time", flat=True)
    assert [sum(s.first for s in splits), sum(s.second for s in splits)] == list(times)


def test_the_list_costs_the_same_however_many_took_it(ada, player):
    link = challenge(ada, ada.solve(ada.deal()))
    counts = []
    for _ in range(2):
        for taker in (player(), player()):
            taker.solve(start(taker, link))
        with CaptureQueriesContext(connection) as queries:
            ada.get(link)
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_solo_games_address_tells_a_friend_what_to_ask_for(ada, player):
    room = ada.solve(ada.deal())
    link = challenge(ada, room)
    for address in (room.get_absolute_url(), f"/g/{room.code}/1/"):
        page = player().get(address)
        assert (page.status_code, "Challenge a friend" in page.text) == (403, True)
        assert link not in page.text
        assert "Ada" not in page.text
