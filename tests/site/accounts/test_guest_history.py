"""Signing in where a guest has played the same puzzles as the account."""

import re

import pytest

from play.models import Attempt, Solve
from play.ranking import leaderboards
from puzzles.library import dailies
from skyscrapers_site.accounts.models import User
from tests import counted
from tests.players import PASSWORD

QUESTION = "/accounts/guest/"


def ranked_time(user):
    table = counted.leaderboard(leaderboards.daily(dailies.today(), "mini"))
    return {row.players[0].name: row.value for row in table.rows}.get(user.username)


def form_on(page):
    return {"at_stake": re.search(r'name="at_stake" value="(.*?)"', page)[1]}


@pytest.fixture
def ada(player, time):
    """An account that solved the dailies of the two days before this one."""
    ada = player().named("Ada")
    for _ in range(2):
        ada.solve(ada.start_daily())
        time.skip(days=1)
    return ada


@pytest.mark.parametrize("cells", [0, 3])
def test_a_guests_unfinished_daily_costs_neither_rank_nor_streak(player, ada, cells):
    guest = player()
    begun = guest.solve(guest.start_daily(), cells=cells)
    ada.solve(ada.start_daily())
    before = ranked_time(ada.user)
    assert guest.sign_in("Ada").url == "/"
    guest.solve(begun, seconds=0.7)
    assert (ranked_time(ada.user), counted.streak(ada.user).current) == (before, 3)
    assert not begun.games.get().solves.get().first_sight


def test_a_guests_held_solve_does_not_replace_a_day_of_the_streak(player, ada):
    guest = player()
    held = guest.solve(guest.start_daily(), seconds=0.01).games.get().solves
    ada.solve(ada.start_daily())
    guest.sign_in("Ada")
    assert held.get().status == Solve.Status.HELD
    assert counted.streak(ada.user).current == 3


@pytest.mark.parametrize("choice", ["bring", "leave"])
def test_a_rank_is_taken_only_after_asking(player, ada, choice):
    guest = player()
    slow = guest.solve(guest.start_daily(), seconds=9).games.get().solves.get().time
    ada.solve(ada.start_daily())
    quick = ranked_time(ada.user)
    question = guest.post(
        "/accounts/login/", {"login": "Ada", "password": PASSWORD, "next": "/daily/"}
    ).url
    page = guest.get(question).text
    assert "no longer rank" in page
    assert (guest.user, ranked_time(ada.user)) == (ada.user, quick)
    assert QUESTION in guest.get("/accounts/").text
    assert ada.get(QUESTION).status_code == 302, "only that browser is asked"

    assert guest.post(question, form_on(page) | {"guest_history": choice}).url == "/daily/"
    guest.post(question, form_on(page) | {"guest_history": "bring"})  # from an old page
    expected = {"bring": (slow, 4), "leave": (quick, 3)}[choice]
    assert (ranked_time(ada.user), ada.user.solves.count()) == expected
    assert counted.streak(ada.user).current == 3
    assert QUESTION not in guest.get("/accounts/").text


def test_it_asks_about_any_dealt_puzzle_and_again_if_more_is_at_stake(player):
    ada, guest = player().named("Ada"), player()
    guest.solve(guest.start_daily())
    room = guest.deal("coop")
    ada.solve(ada.join(room))
    page = guest.get(guest.sign_in("Ada").url).text
    assert "Co-op ·" in page
    ada.solve(ada.start_daily())
    again = guest.post(QUESTION, form_on(page) | {"guest_history": "bring"}).text
    assert "This list has changed" in again
    assert "Daily ·" in again
    assert ranked_time(ada.user)


def test_a_second_attempt_as_a_guest_keeps_its_day_but_gains_no_rank(player, ada):
    looked, guest = ada.start_daily(), player()
    guest.solve(guest.start_daily())
    guest.sign_in("Ada")
    assert (ranked_time(ada.user), counted.streak(ada.user).current) == (None, 3)
    assert Attempt.objects.filter(game__room=looked, user=ada.user).exists()


@pytest.mark.parametrize("path", ["/accounts/login/", "/accounts/signup/"])
def test_the_history_can_be_left_behind_on_the_way_in(player, path):
    player().named("Ada")
    guest = player()
    guest.solve(guest.start_daily())
    assert "leave their games behind" in guest.get(path).text
    assert "leave their games behind" not in player().get(path).text
    names = {"login": "Ada", "username": "Bo", "guest_history": ["bring", "leave"]}
    passwords = dict.fromkeys(["password", "password1", "password2"], PASSWORD)
    assert guest.post(path, names | passwords).url == "/"
    assert not guest.user.is_guest
    assert not guest.user.memberships.exists()
    assert Solve.objects.get().user == User.objects.get(is_guest=True)
