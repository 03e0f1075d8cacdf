"""The front page and the code page, without a browser."""

import re

import pytest
from django.test import Client

from play import limits, rooms
from play.game import commands
from play.models import Room
from puzzles.models import AccessRule, Audience, Puzzle
from tests import samples

pytestmark = pytest.mark.django_db

KIND = {"variant": "skyscrapers", "size": 4, "level": "easy"}


def paste(client, mode, **fields):
    text = samples.text_of(samples.fresh())
    response = client.post("/open/", {"puzzle": text, "mode": mode, **fields})
    return Room.objects.get(code=response.url.split("/")[-2])


def linked_rooms(client):
    return set(re.findall(r'href="/g/(\w+)/"', client.get("/").text))


def test_a_form_from_before_the_first_game_still_works():
    """As after the Back button, or in a second tab."""
    client = Client(enforce_csrf_checks=True)
    token = str(client.get("/open/").context["csrf_token"])
    for mode in ("solo", "coop"):
        assert paste(client, mode, csrfmiddlewaretoken=token).mode == mode


def test_only_my_own_rooms_that_can_go_on_are_offered(client):
    solo, race, closed = (paste(client, mode) for mode in ("solo", "race", "coop"))
    rooms.close(closed)
    me = solo.members.get().user
    for mode in ("coop", "race"):
        theirs = paste(Client(), mode)
        host = theirs.members.get().user
        rooms.act(theirs, me, commands.Join(id=None))
        assert theirs.code in linked_rooms(client)
        rooms.act(theirs, host, commands.Kick(id=None, seat=2))
    assert linked_rooms(client) == {solo.code, race.code}
    assert linked_rooms(Client()) == set()


def test_a_size_that_the_variant_lacks_or_the_site_keeps_is_refused_in_the_form(client):
    response = client.post("/", {**KIND, "variant": "sudoku", "mode": "solo"})
    assert "comes in 6×6 and 9×9" in response.text
    AccessRule.objects.create(variant="skyscrapers", size=4, audience=Audience.ACCOUNTS)
    response = client.post("/", {**KIND, "mode": "solo"})
    assert response.status_code == 403
    assert "is for players with an account. Sign in or sign up to play." in response.text
    assert not Room.objects.exists()


@pytest.mark.parametrize("limit", [None, limits.ROOMS, limits.GUESTS])
def test_a_refused_paste_says_why_and_leaves_its_puzzle_unplayed(client, monkeypatch, limit):
    made = samples.fresh()
    samples.stored(made)
    before = list(Puzzle.objects.values())
    if limit:
        monkeypatch.setitem(vars(limit), "per_address", 1)
        limit.spend(None, "127.0.0.1")
    else:
        AccessRule.objects.create(variant="skyscrapers", size=4, audience=Audience.ACCOUNTS)
    page = client.post("/open/", {"puzzle": samples.text_of(made), "mode": "solo"}).text
    assert (str(limit.message) if limit else "Sign in or sign up to play.") in page
    assert list(Puzzle.objects.values()) == before


def test_the_waiting_page_says_how_many_shelves_come_first(client):
    pages = [client.post("/", {**KIND, "size": size, "mode": "solo"}) for size in (7, 8)]
    assert [page.status_code for page in pages] == [202, 202]
    assert ["1 other puzzle is being made first" in page.text for page in pages] == [False, True]


def test_a_whole_link_serves_as_a_code_and_a_retyped_address_keeps_its_page(client):
    room = paste(client, "race")
    path = room.get_absolute_url()
    assert client.get("/join/", {"code": f" https://example.org{path} "}).url == path
    assert client.get(f"{path.lower()}projector/").url == f"{path}projector/"
    assert client.get(f"{path.lower()}?watch=1").url == f"{path}?watch=1"


def test_an_order_left_over_from_an_earlier_paste_does_no_harm(client):
    assert paste(client, "solo", format="sides")
