import pytest
from django.test import Client

from play import limits, rooms
from play.game.modes import Mode
from play.models import RateCount, clock
from play.models.users import User
from play.rooms.deals import deal_of
from tests import samples

pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def one_window(monkeypatch):
    now = clock.now()
    monkeypatch.setattr(clock, "now", lambda: now)


@pytest.fixture
def room():
    return rooms.create(User.objects.create_guest(), Mode.COOP, deal_of(samples.stored()))


def guess(client, times):
    return [client.get(f"/g/WRONG{number}/").status_code for number in range(times)]


def test_a_guesser_is_stopped_and_then_learns_nothing(room):
    guesser = Client()
    guesser.force_login(User.objects.create_guest())
    assert guess(guesser, 21) == [404] * 20 + [429]
    assert guesser.get(room.get_absolute_url()).status_code == 429
    assert Client().get(room.get_absolute_url()).status_code == 200


def test_an_address_that_drops_its_cookies_is_stopped_but_members_still_get_in(room):
    for _ in range(limits.WRONG_CODES.per_address):
        rooms.find("WRONG", None, "127.0.0.1")
    member = Client()
    member.force_login(room.members.get().user)

    refused = Client().get(room.get_absolute_url())

    assert (refused.status_code, int(refused["Retry-After"]) > 0) == (429, True)
    assert member.get(room.get_absolute_url()).status_code == 200
    assert Client(REMOTE_ADDR="127.0.0.2").get(room.get_absolute_url()).status_code == 200


def test_a_hundred_behind_one_address_all_get_in_though_each_mistypes(room):
    for _ in range(100):
        pupil = Client()
        assert guess(pupil, 2) == [404, 404]
        assert pupil.get(room.get_absolute_url()).status_code == 200


@pytest.mark.parametrize(
    ("limit", "path", "fields"),
    [
        (limits.GUESTS, "/", {"variant": "skyscrapers", "size": 4, "level": "easy"}),
        (limits.ROOMS, "/", {"variant": "skyscrapers", "size": 4, "level": "easy"}),
        (limits.SEARCHES, "/open/", {"puzzle": "anything"}),
    ],
    ids=lambda value: getattr(value, "name", ""),
)
def test_an_address_past_a_bound_is_told_so(client, limit, path, fields):
    samples.stored()
    limit.spend(None, "127.0.0.1")
    RateCount.objects.update(count=limit.per_address)
    assert str(limit.message) in client.post(path, {**fields, "mode": "solo"}).text


def test_one_ipv6_household_is_one_address():
    assert limits.network_of("2001:db8::1") == limits.network_of("2001:db8::ffff:2")
    assert limits.network_of("2001:db8:0:1::1") != limits.network_of("2001:db8::1")
    assert limits.network_of("::ffff:192.0.2.1") == "192.0.2.1"
