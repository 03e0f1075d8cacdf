"""OpenID Connect, against a provider of our own on loopback."""

import base64
import hashlib
import json
import runpy
import threading
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qsl, urlsplit

import jwt
import pytest
from allauth.socialaccount.models import SocialAccount

from play.web import branding
from skyscrapers_site.accounts import moderation
from skyscrapers_site.accounts import settings as account_settings
from skyscrapers_site.accounts.models import User
from tests.players import PASSWORD

LOGIN = "/accounts/oidc/sso/login/"
SECRET = "a secret that the site and its provider share"
PERSON = {
    "sub": "7",
    "preferred_username": "ada@school",
    "name": "Ada King",
    "email": "a@b.example",
}


class Provider(BaseHTTPRequestHandler):
    def do_GET(self):
        url = self.server.url
        if self.path == "/userinfo":
            return self.answer(PERSON)
        ends = {f"{end}_endpoint": f"{url}/{end}" for end in ("authorization", "token", "userinfo")}
        return self.answer({"issuer": url, "jwks_uri": f"{url}/keys", **ends})

    def do_POST(self):
        form = dict(parse_qsl(self.rfile.read(int(self.headers["Content-Length"])).decode()))
        digest = hashlib.sha256(form["code_verifier"].encode()).digest()
        # The code that we hand out is the challenge, so that this checks PKCE.
        expected = base64.urlsafe_b64encode(digest).decode().rstrip("=")
        if (form["code"], form["client_secret"]) != (expected, SECRET):
            return self.answer({"error": "invalid_grant"}, 400)
        claims = {"iss": self.server.url, "aud": "site", "exp": datetime.now(UTC) + timedelta(1)}
        token = jwt.encode(PERSON | claims | self.server.claims, SECRET)
        return self.answer({"access_token": "t", "id_token": token})

    def answer(self, body, status=200):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def log_message(self, *_):
        pass


@pytest.fixture
def provider(settings, monkeypatch):
    server = HTTPServer(("127.0.0.1", 0), Provider)
    server.url, server.claims = f"http://127.0.0.1:{server.server_port}", {}
    threading.Thread(target=server.serve_forever, args=[0.01]).start()
    env = {
        "ISSUER": server.url,
        "CLIENT_ID": "site",
        "CLIENT_SECRET": SECRET,
        "NAME": "Hill School",
    }
    for name, value in env.items():
        monkeypatch.setenv(f"SKYSCRAPERS_OIDC_{name}", value)
    monkeypatch.setenv("SKYSCRAPERS_URL", "http://testserver")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    found = runpy.run_path(account_settings.__file__)
    settings.SOCIALACCOUNT_PROVIDERS = found["SOCIALACCOUNT_PROVIDERS"]
    yield server
    server.shutdown()
    server.server_close()


def through_provider(visitor, process="login", fields=(), **changes):
    url = visitor.post(LOGIN, {"process": process, **dict(fields)}).url
    asked = dict(parse_qsl(urlsplit(url).query))
    answer = {"code": asked["code_challenge"], "state": asked["state"]} | changes
    return visitor.get(asked["redirect_uri"], answer, follow=True)


def test_without_a_provider_there_is_no_such_way_in(player):
    assert "Continue with" not in player().get("/accounts/login/").text
    assert player().post(LOGIN).status_code == 404
    assert player().get(f"{LOGIN}callback/").status_code == 404


def test_a_guest_signs_up_through_the_provider_and_another_signs_in(player, provider):
    laptop, phone = player(), player()
    assert "Continue with Hill School" in laptop.get("/accounts/login/").text
    laptop.solve(laptop.deal())
    assert 'value="ada"' in through_provider(laptop).text
    assert "begins with" in laptop.post("/accounts/oidc/signup/", {"username": "-a"}).text
    laptop.post("/accounts/oidc/signup/", {"username": "Countess"})

    phone.solve(phone.deal())
    through_provider(phone)
    user = User.objects.get()
    assert laptop.user == phone.user == user
    assert (user.username, user.solves.count()) == ("Countess", 2)
    assert (user.email, user.get_full_name(), SocialAccount.objects.get().extra_data) == (
        "",
        "",
        {},
    )

    only_way_in = {"account": SocialAccount.objects.get().pk}
    assert "no password" in laptop.post("/accounts/oidc/", only_way_in).text
    moderation.set_banned(user, True)
    assert "is banned" in through_provider(player()).text
    moderation.set_banned(user, False)
    assert phone.post("/accounts/logout/").url == "/"
    assert phone.user.is_anonymous
    laptop.post("/accounts/delete/", {"sure": "on"})
    assert not SocialAccount.objects.exists()


def test_a_guest_can_be_left_behind_on_the_way_to_the_provider(player, provider):
    SocialAccount.objects.create(user=User.objects.create_user("Ada"), provider="sso", uid="7")
    guest = player()
    guest.deal()
    through_provider(guest, fields={"guest_history": "leave"})
    assert (guest.user.username, guest.user.memberships.count()) == ("Ada", 0)


def test_an_account_connects_the_provider_after_giving_its_password(player, provider):
    ada = player().named("Ada")
    assert "Connect Hill School" in ada.get("/accounts/oidc/").text
    through_provider(ada, "connect")
    assert not SocialAccount.objects.exists()
    ada.post("/accounts/reauthenticate/", {"password": PASSWORD})
    assert "You are signed in as Ada" in through_provider(player()).text


@pytest.mark.parametrize(
    ("changes", "claims"),
    [
        ({"state": "forged"}, {}),
        ({"code": "stolen"}, {}),
        ({}, {"aud": "another site"}),
        ({}, {"iss": "https://another.example"}),
        ({}, {"exp": 1}),
    ],
)
def test_a_bad_answer_signs_nobody_in_and_keeps_the_guest(player, provider, changes, claims):
    SocialAccount.objects.create(user=User.objects.create_user("Ada"), provider="sso", uid="7")
    guest, provider.claims = player(), claims
    guest.deal()
    assert "did not work" in through_provider(guest, **changes).text
    assert guest.user.is_guest


def test_a_provider_that_is_down_is_named_in_the_log(player, provider, caplog):
    provider.shutdown()
    provider.server_close()
    assert "did not work" in player().post(LOGIN).text
    assert "SKYSCRAPERS_OIDC_ISSUER" in caplog.text


def test_sign_up_can_be_left_to_the_provider_or_closed_to_it_too(player, provider, monkeypatch):
    ada = player()
    monkeypatch.setattr(
        branding, "_current", branding.Branding(sign_up_open=False, provider_sign_up_open=False)
    )
    assert "Sign-up is closed" in through_provider(ada).text
    monkeypatch.setattr(branding, "_current", branding.Branding(sign_up_open=False))
    assert "Continue with Hill School" in ada.sign_up("Ada").text
    assert not User.objects.exists()
    through_provider(ada)
    ada.post("/accounts/oidc/signup/", {"username": "Countess"})
    assert ada.user.username == "Countess"
