"""A player's puzzle: saving it, its link, its solvers and its rating."""

from datetime import timedelta

import pytest
from django.utils import timezone

from play.models import Attempt, OwnPuzzle, Solve
from play.models.users import User
from play.setting import own_puzzles
from puzzles.library import embargo
from puzzles.models import AccessRule, Audience, Puzzle
from skyscrapers_site.accounts.deletion import delete_user
from tests import curators, samples
from tests.play.setting.kit import listed, save, saved, start
from tests.players import HOSTILE


@pytest.fixture
def ada(player):
    return player().named("Ada")


def test_a_link_is_permanent_unlisted_and_shows_no_clue_before_the_start(ada, player):
    own = saved(ada, title=HOSTILE)
    link = own.get_absolute_url()
    page = player().get(link)
    assert "<text" not in page.text
    assert HOSTILE not in page.text
    assert User.objects.count() == 1
    assert "<text" in ada.get(link).text
    assert own.key not in ada.get("/collections/").text
    assert player().get(f"/p/{own.puzzle_id}/").status_code == 404

    assert save(ada, own.puzzle.value, "Renamed", f"{link}edit/").url == link
    other = save(ada, samples.fresh().puzzle, "Renamed", f"{link}edit/").url
    assert other != link
    assert player().get(link).context["own"].title == "Renamed"
    assert OwnPuzzle.objects.get(pk=own.pk).puzzle == own.puzzle
    assert own.puzzle.is_frozen


@pytest.mark.parametrize(
    ("value", "cause"),
    [(curators.ambiguous, "several solutions"), (lambda: curators.NO_SOLUTION, "no solution")],
)
def test_only_a_puzzle_with_one_solution_is_saved_and_the_grid_comes_back(ada, value, cause):
    page = save(ada, value())
    assert cause in page.text
    assert page.context["form"]["clues"].value() == curators.as_form(value())["clues"]
    assert not OwnPuzzle.objects.exists()


def test_a_published_puzzle_cannot_be_claimed_and_a_drafts_title_stays_hidden(ada, player):
    assert "published this puzzle" in save(ada, curators.turned(curators.kept().value)).text
    own = saved(ada, curators.kept(status="draft", title="Secret plan").value)
    solver = player()
    room = start(solver, own.get_absolute_url())
    assert not any("Secret plan" in str(event.data) for event in room.events.all())


def test_an_account_keeps_only_so_many(ada, monkeypatch):
    monkeypatch.setattr(own_puzzles, "MAX_PUZZLES", 1)
    own = saved(ada)
    assert "Delete one to make room" in save(ada).text
    assert save(ada, own.puzzle.value, "Again").status_code == 302


def test_first_times_are_listed_with_the_help_they_had_and_never_the_setters(ada, player):
    link = saved(ada).get_absolute_url()
    slow, hinted, idle = (player().named(name) for name in ("Slow", "Hinted", "Idle"))
    start(idle, link)
    hinted.solve(hinted.hint(start(hinted, link)), seconds=1)
    slow.solve(start(slow, link), seconds=3)
    slow.solve(start(slow, link), seconds=0.5)
    ada.solve(start(ada, link), seconds=0.5)
    assert listed(player(), link) == ["Slow", "Hinted", "Idle"]
    page = player().get(link).text
    assert all(text in page for text in ("0:48", "1 hint", "Not finished"))
    assert "0:08" not in page
    assert not Solve.objects.get(user=ada.user).first_sight
    assert not Solve.objects.filter(dealt=True).exists()


def test_beauty_is_rated_once_by_each_solver(ada, player):
    link = saved(ada).get_absolute_url()
    first, second = player(), player()
    room = start(first, link)
    assert first.post(f"{link}rate/", {"stars": 5}).status_code == 403
    first.solve(room)
    second.solve(start(second, link))
    ada.solve(start(ada, link))
    assert ada.post(f"{link}rate/", {"stars": 5}).status_code == 403
    for solver, stars in [(first, 1), (first, 5), (second, 4), (second, 6), (second, "x")]:
        solver.post(f"{link}rate/", {"stars": stars})
    assert "Beauty 4.5 of 5, from 2 ratings." in ada.get(link).text
    assert "Beauty 4.5" in ada.get("/editor/saved/").text


def test_embargoes_access_rules_and_retirement_hold(ada, player):
    own, guest = saved(ada), player()
    link = own.get_absolute_url()
    embargo.hold("set:1", own.puzzle.fingerprint, timezone.now() + timedelta(hours=1))
    assert "set aside" in guest.get(link).text
    assert guest.post(f"{link}start/").status_code == 403
    embargo.lift("set:1")
    rule = AccessRule.objects.create(variant="skyscrapers", size=4, audience=Audience.ACCOUNTS)
    assert guest.get(link).status_code == guest.post(f"{link}start/").status_code == 403
    rule.delete()
    Puzzle.objects.update(status="retired")
    assert guest.post(f"{link}start/").status_code == 403
    assert not Attempt.objects.exists()


@pytest.mark.parametrize("ending", ["deleted", "account deleted", "banned"])
def test_a_link_ends_with_its_puzzle_or_its_setter_and_a_game_goes_on(ada, player, ending):
    link, solver = saved(ada).get_absolute_url(), player()
    room = start(solver, link)
    if ending == "deleted":
        ada.post(f"{link}delete/")
    elif ending == "banned":
        User.objects.filter(username="Ada").update(is_active=False)
    else:
        delete_user(ada.user)
    assert solver.get(link).status_code == 404
    assert Attempt.objects.exists() == (ending == "banned")
    assert solver.get(room.get_absolute_url()).status_code == 200
    solver.solve(room)
    assert solver.get(f"/g/{room.code}/1/").status_code == 200
