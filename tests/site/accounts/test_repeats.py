"""One POST that reaches the server twice."""

import copy
import http.client
import re
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import urlencode

import pytest
from django.core.cache import cache

from play.models import Room
from skyscrapers_site.accounts import moderation
from skyscrapers_site.accounts.models import User
from tests import curators, samples
from tests.players import PASSWORD
from tests.sites import wait_for

NEW = {"password1": "another horse 10", "password2": "another horse 10"}
KIND = {"variant": "skyscrapers", "size": 4, "level": "easy"}


def token_on(visitor, path):
    page = visitor.get(path).text
    return {"csrfmiddlewaretoken": re.search(r'csrfmiddlewaretoken" value="(\w+)', page)[1]}


@pytest.fixture(params=["the first answer is lost", "the first answer's cookies are taken"])
def twice(request):
    """Sends a page's form twice, and gives the page that the second answer leads to."""

    def send(visitor, path, fields):
        visitor.handler.enforce_csrf_checks = True
        fields = fields | token_on(visitor, path)
        before = copy.deepcopy(visitor.cookies)
        first = visitor.post(path, fields)
        if "lost" in request.param:
            visitor.cookies = before
        second = visitor.post(path, fields)
        assert (first.status_code, second.status_code) == (302, 302)
        assert second.url == first.url
        visitor.handler.enforce_csrf_checks = False
        return visitor.get(second.url).text

    return send


@pytest.mark.parametrize("as_guest", [False, True])
def test_signing_up(player, twice, as_guest):
    ada = player()
    if as_guest:
        ada.deal()
    page = twice(ada, "/accounts/signup/", {"username": "Ada", **NEW})
    assert page.count("You are signed in as Ada") == 1
    assert ada.user == User.objects.get()
    assert ada.user.memberships.count() == as_guest


def test_signing_in_and_out(player, twice):
    user, ada = player().named("Ada").user, player()
    twice(ada, "/accounts/login/", {"login": "Ada", "password": PASSWORD})
    assert ada.user == user
    assert not ada.cookies["sessionid"]["max-age"], "it still ends with the browser"
    twice(ada, "/accounts/logout/", {})
    assert ada.user.is_anonymous


def test_changing_a_password(player, twice):
    ada = player().named("Ada")
    page = twice(ada, "/accounts/password/change/", {"oldpassword": PASSWORD, **NEW})
    assert page.count("Password successfully changed") == 1
    assert ada.user.check_password(NEW["password1"])


def test_resetting_a_password(player, twice):
    link, ada = moderation.reset_path(player().named("Ada").user), player()
    assert "Your password is changed" in twice(ada, ada.get(link).url, NEW)
    assert "already been used" in player().get(link).text


def test_deleting_an_account(player, twice):
    page = twice(player().named("Ada"), "/accounts/delete/", {"password": PASSWORD})
    assert "Your data has been deleted" in page


@pytest.mark.parametrize("mode", ["solo", "coop", "race", "quick"])
def test_the_lobby_starts_one_game_for_one_guest(player, twice, mode):
    samples.stored(), samples.stored()
    visitor = player()
    twice(visitor, "/", {"mode": mode, **KIND})
    assert Room.objects.get().members.get().user == visitor.user == User.objects.get()


def test_open_starts_one_game_and_a_later_press_another(player, twice):
    visitor, fields = player(), {"puzzle": samples.text_of(samples.sample()), "mode": "solo"}
    twice(visitor, "/open/", fields)
    assert Room.objects.count() == 1
    fields |= token_on(visitor, "/open/")
    visitor.post("/open/", fields)
    visitor.post("/open/", fields | {"shown_at": 1})
    cache.clear()  # as when the press is no longer remembered
    visitor.post("/open/", fields)
    assert Room.objects.count() == 4


def test_a_refusal_is_not_remembered(player):
    visitor = player()
    fields = {"mode": "solo", **KIND, **token_on(visitor, "/")}
    assert visitor.post("/", fields).status_code == 202
    samples.stored()
    assert visitor.post("/", fields).status_code == 302


def test_another_browser_gets_nothing_by_sending_the_same_form(player):
    ada, other = player(enforce_csrf_checks=True), player(enforce_csrf_checks=True)
    fields = {"username": "Ada", **NEW, **token_on(ada, "/accounts/signup/")}
    assert ada.post("/accounts/signup/", fields).status_code == 302
    for _ in ("with no cookies", "with its own"):
        assert other.post("/accounts/signup/", fields).status_code == 403
        assert other.user.is_anonymous
        other.get("/")
    for path in ("/", "/open/", "/accounts/", "/accounts/delete/", "/accounts/logout/"):
        assert ada.post(path, {"mode": "solo"}).status_code == 403


def test_copies_that_arrive_together_at_a_real_server(site, bot):
    visitor = bot(site)
    fields = {"puzzle": samples.text_of(samples.fresh()), "mode": "coop"}
    body, before = urlencode(fields | token_on(visitor, "/open/")).encode(), Room.objects.count()
    with ThreadPoolExecutor(3) as pool:
        urls = set(pool.map(lambda _: visitor.get("/open/", body).url, range(3)))
    assert (len(urls), Room.objects.count()) == (1, before + 1)


def test_a_first_copy_that_the_browser_drops_while_it_runs(site, bot):
    visitor, path = bot(site), "/accounts/signup/"
    body = urlencode({"username": "Hasty", **NEW, **token_on(visitor, path)}).encode()
    dropped = http.client.HTTPConnection("127.0.0.1", site.port)
    headers = {
        "Cookie": f"csrftoken={visitor.cookies['csrftoken']}",
        "Content-Type": "application/x-www-form-urlencoded",
    }
    dropped.request("POST", path, body, headers)
    wait_for(User.objects.filter(username="Hasty").exists)
    dropped.close()
    assert "You are signed in as Hasty" in visitor.get(path, body).text
    assert "Sign out" in visitor.get("/accounts/").text


def test_starting_a_race_on_a_published_puzzle(player, twice):
    puzzle = curators.kept(samples.fresh().puzzle, "published")
    twice(player(), puzzle.get_absolute_url(), {"mode": "race"})
    assert Room.objects.count() == 1
