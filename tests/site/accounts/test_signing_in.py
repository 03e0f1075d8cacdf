import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from websockets.exceptions import ConnectionClosed

from play.models import RateCount
from skyscrapers_site.accounts import limits, moderation
from skyscrapers_site.accounts.adapters import AccountAdapter
from skyscrapers_site.accounts.models import User
from tests import samples
from tests.players import HOSTILE, PASSWORD

NEW = "another horse 10"


def test_signing_up_out_and_in(player):
    ada = player().named("Ada")
    assert ada.user.password.startswith("argon2$argon2id$")
    assert not ada.user.is_guest
    assert ada.get("/accounts/logout/").status_code == 200
    assert ada.user.is_authenticated
    ada.post("/accounts/logout/")
    assert ada.user.is_anonymous
    assert "do not match" in ada.sign_in("Ada", "wrong").text
    assert ada.sign_in("aDA").url == "/"
    assert ada.user.username == "Ada"


def test_signing_in_returns_to_the_page_but_never_to_another_site(player):
    assert "/accounts/login/?next=%2Fdaily%2F" in player().get("/daily/").text
    assert "signup/?next=%2Fdaily%2F" in player().get("/accounts/login/?next=/daily/").text
    assert player().sign_up("Ada", next="/daily/").url == "/daily/"
    assert player().sign_up("Bo", next="https://elsewhere.invalid/").url == "/"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("ADA", "taken"),
        ("Аda", "looks too much like"),  # with a Cyrillic letter
        (HOSTILE, "letters of any script"),
        ("a\0b", "Null"),
        ("a" * 25, "2 to 24"),
        ("..", "begins with"),
        ("anonymous", "without an account"),
        ("Guest-1", "without an account"),
    ],
)
def test_a_name_is_refused_with_its_cause(player, name, cause):
    User.objects.create_user("Ada")
    page = player().sign_up(name).text
    assert cause in page
    assert HOSTILE not in page
    assert User.objects.count() == 1


def test_names_are_unique_in_any_case_by_every_route(db):
    User.objects.create_user("Ada")
    with pytest.raises(CommandError, match="taken"):
        call_command("createsuperuser", "--no-input", username="ADA", email="a@example.org")
    with pytest.raises(IntegrityError):
        User.objects.create_user("adA")


@pytest.mark.django_db(transaction=True)
def test_of_two_who_ask_for_a_name_at_once_the_second_is_told(player, monkeypatch):
    User.objects.create_user("Ada")
    monkeypatch.setattr(AccountAdapter, "clean_username", lambda self, name, **_: name)
    assert "taken" in player().sign_up("ada").text


@pytest.mark.parametrize("weak", ["short", "password1", "83920174655", "lovelace1"])
def test_a_weak_password_is_refused(player, weak):
    assert "errorlist" in player().sign_up("lovelace", weak).text
    assert not User.objects.exists()


def test_changing_a_password_signs_out_other_devices(player):
    ada, phone = player().named("Ada"), player()
    phone.sign_in("Ada")
    fields = {"oldpassword": "wrong", "password1": NEW, "password2": NEW}
    assert ada.post("/accounts/password/change/", fields).status_code == 200
    assert phone.user.is_authenticated
    ada.post("/accounts/password/change/", fields | {"oldpassword": PASSWORD})
    assert ada.user.check_password(NEW)
    assert phone.user.is_anonymous


def test_a_guest_cannot_get_a_password_or_lose_their_session_by_accident(player):
    guest = player()
    guest.deal()
    before = guest.user
    answer = guest.post("/accounts/password/set/", {"password1": NEW, "password2": NEW})
    assert answer.url.startswith("/accounts/login/")
    guest.post("/accounts/logout/")
    guest.sign_in("nobody")
    guest.sign_up("!")
    assert guest.user == before
    assert not guest.user.has_usable_password()


def test_a_guest_changes_their_nickname(player):
    guest = player()
    guest.deal()
    for bad in ("", "\u3164", "x" * 25):
        assert "errorlist" in guest.post("/accounts/", {"nickname": bad}).text
    guest.post("/accounts/", {"nickname": " Zoë \u202e K ", "is_private": "on"})
    assert guest.user.display_name.split() == ["Zoë", "K"]
    assert not guest.user.is_private
    assert 'value="Zoë' in guest.get("/accounts/").text


def test_a_private_profile_is_its_owners_alone(player):
    ada = player().named("Ada")
    for fields, status in [({"is_private": "on"}, 404), ({}, 200)]:
        assert (" checked" in ada.post("/accounts/", fields, follow=True).text) == bool(fields)
        assert player().get("/u/Ada/").status_code == status
        assert player().get("/api/v1/players/Ada").status_code == status
        assert ada.get("/u/Ada/").status_code == 200


def test_wrong_passwords_lock_a_name_from_every_address_and_host(player):
    player().named("Ada")
    player().named("Bo")
    for n in range(8):
        guesser = player(REMOTE_ADDR=f"192.0.2.{n}", HTTP_HOST=f"localhost:{8000 + n}")
        assert "do not match" in guesser.sign_in("ada", "wrong").text
    assert "Too many wrong passwords" in player().sign_in("Ada").text
    assert player().sign_in("Bo").status_code == 302


@pytest.mark.parametrize(
    ("limit", "path"),
    [
        (limits.SIGN_UPS, "signup"),
        (limits.SIGN_INS, "login"),
        (limits.WRONG_PASSWORDS, "login"),
        (limits.RESETS, "password/reset"),
    ],
)
def test_an_address_is_bounded(player, monkeypatch, limit, path):
    monkeypatch.setitem(vars(limit), "per_address", 2)

    def status(address):
        fields = {"login": "Ada", "password": "wrong"}
        return player(REMOTE_ADDR=address).post(f"/accounts/{path}/", fields).status_code

    assert [status(f"192.0.2.{n}") for n in (1, 1, 1, 2)] == [200, 200, 429, 200]


def sign_up(bot, name):
    return bot.post("/accounts/signup/", username=name, password1=PASSWORD, password2=PASSWORD)


def sign_in(bot, name, password=PASSWORD):
    return bot.post("/accounts/login/", login=name, password=password)


def close_code(bot):
    with pytest.raises(ConnectionClosed) as closed:
        bot.until(lambda: False)
    return closed.value.rcvd.code


def test_a_class_behind_one_address_signs_up_at_once(site, bot):
    names = [f"pupil{n}" for n in range(35)]
    with ThreadPoolExecutor(len(names)) as pool:
        pages = pool.map(lambda name: sign_up(bot(site), name).text, names)
        assert all("You are signed in" in page for page in pages)
        pages = pool.map(lambda name: sign_in(bot(site), name).text, names)
        assert all("You are signed in" in page for page in pages)


def test_two_processes_behind_a_proxy_share_limits_merges_and_sign_outs(new_cluster, bot):
    first, second = new_cluster(SKYSCRAPERS_TRUSTED_PROXIES="127.0.0.1")
    laptop, phone = bot(first), bot(second)

    # A guest's socket closes when they become an account, and the account has their seat.
    laptop.open(samples.sample(), "coop")
    sign_up(laptop, "Ada")
    assert close_code(laptop) == 4401
    assert (laptop.connect().seat, laptop.me["name"]) == (1, "Ada")

    # Signing out through one process closes that browser's socket in the other, and no more.
    sign_in(phone, "Ada")
    phone.join(laptop.code)
    laptop.site = second
    laptop.post("/accounts/logout/")
    assert close_code(laptop) == 4401
    assert phone.ask("say", text="still here")["type"] == "said"

    moderation.set_banned(User.objects.get(username="Ada"), True)
    assert close_code(phone) == 4401
    assert "is banned" in sign_in(laptop, "Ada").text

    for n in range(8):
        assert "do not match" in sign_in(bot((first, second)[n % 2]), "Bo").text
    assert "Too many wrong passwords" in sign_in(bot(first), "Bo").text

    # Deleting takes a solo room from under an open socket.
    phone.open(samples.sample(), "solo").fill(samples.blanks(samples.sample())[:2])
    assert len(json.loads(phone.get("/accounts/data/").text)["games"][0]["moves"]) == 2
    phone.post("/accounts/delete/", sure="on")
    assert close_code(phone) in (4401, 4404)
    assert "Traceback" not in first.log + second.log

    # The proxy's word counts, and what the client put before it does not.
    body = f"csrfmiddlewaretoken={laptop.cookies['csrftoken']}".encode()
    laptop.get("/accounts/signup/", body, {"X-Forwarded-For": "192.0.2.1, 198.51.100.7"})
    keys = RateCount.objects.filter(key__startswith="sign-ups").values_list("key", flat=True)
    assert {key.split(":")[-1] for key in keys} == {"127.0.0.1", "198.51.100.7"}
