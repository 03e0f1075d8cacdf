import email
import email.policy
import re
import runpy
import ssl
from contextlib import ExitStack
from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from aiosmtpd.controller import Controller
from aiosmtpd.smtp import AuthResult
from allauth.account.models import EmailAddress
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.urls import NoReverseMatch, get_resolver, reverse

from play.web import branding
from skyscrapers_site.accounts import settings as account_settings
from skyscrapers_site.settings import environment
from tests.players import PASSWORD
from tests.sites import free_port

NEW = "another horse 10"
URL = {"URL": "https://puzzles.example.org"}
MAIL = {"MAIL_URL": "smtp://127.0.0.1", "MAIL_FROM": "Puzzles <puzzles@example.org>", **URL}
OIDC = {"OIDC_ISSUER": "https://a.example", "OIDC_CLIENT_ID": "a", "OIDC_CLIENT_SECRET": "b", **URL}


@pytest.fixture
def read(monkeypatch):
    """The settings that an environment gives, and its problems."""

    def run(env):
        monkeypatch.setattr(environment, "problems", [])
        for name, value in env.items():
            monkeypatch.setenv(f"SKYSCRAPERS_{name}", value)
        return runpy.run_path(account_settings.__file__), environment.problems

    return run


@pytest.fixture
def send_through(read, settings):
    def configure(port, start="smtp://"):
        found, _ = read(MAIL | {"MAIL_URL": f"{start}127.0.0.1:{port}"})
        for name in found:
            if re.match("EMAIL_|SENDS_MAIL|DEFAULT_FROM", name):
                setattr(settings, name, found[name])
        settings.SITE_URL = URL["URL"]

    return configure


class Inbox(list):
    is_full = False

    async def handle_DATA(self, server, session, envelope):  # noqa: N802
        if self.is_full:
            return "552 Mailbox full"
        self.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        self.was_encrypted = server.transport.get_extra_info("ssl_object") is not None
        self.was_signed_in = session.authenticated
        return "250 OK"


@pytest.fixture
def mail_server(send_through):
    """`mail_server(start_of_url, **options)`: the inbox of a server that the site sends through."""
    with ExitStack() as stack:

        def start(start_of_url="smtp://", **options):
            server = Controller(Inbox(), "127.0.0.1", free_port(), ready_timeout=30, **options)
            server.start()
            stack.callback(server.stop)
            send_through(server.port, start_of_url)
            return server.handler

        yield start


@pytest.fixture
def inbox(mail_server):
    return mail_server()


@pytest.fixture
def certificate(tmp_path):
    """A file with a key and a self-signed certificate for 127.0.0.1."""
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name, day = x509.Name.from_rfc4514_string("CN=Test mail server"), timedelta(days=1)
    signed = (
        x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
        .add_extension(
            x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))]), False
        )
        .sign(key, hashes.SHA256())
    )
    pem, path = serialization.Encoding.PEM, tmp_path / "server.pem"
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path.write_bytes(secret + signed.public_bytes(pem))
    return path


def with_address(ada, address="ada@example.org"):
    EmailAddress.objects.create(user=ada.user, email=address, verified=True, primary=True)
    return ada


def ask_for_reset(visitor, address):
    """The page's text, without what differs for every visitor."""
    page = visitor.post("/accounts/password/reset/", {"email": address}, follow=True).text
    return re.sub(r'value="[^"]*"', "", page)


def path_in(message):
    return re.search(rf"{URL['URL']}(\S+)", message.get_content())[1]


def test_a_mail_address_gives_the_server_and_its_security(read):
    found, problems = read(MAIL | {"MAIL_URL": "smtp+tls://me%40x:p%2Fw@mail.example.org"})
    names = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    expected = ["mail.example.org", 587, "me@x", "p/w", True, False]
    assert ([found[f"EMAIL_{name}"] for name in names], problems) == (expected, [])
    found, _ = read({"MAIL_URL": "smtps://mail.example.org"})
    assert [found[f"EMAIL_{name}"] for name in ("PORT", "USE_TLS", "USE_SSL")] == [465, False, True]


@pytest.mark.parametrize(
    ("env", "remedy"),
    [
        (MAIL | {"MAIL_URL": "imap://u:hunter2@host"}, "smtp+tls://user"),
        (MAIL | {"MAIL_URL": "smtp://u:hunter2/x@host"}, "percent-encode"),
        (MAIL | {"MAIL_FROM": "puzzles"}, "Give an address"),
        (MAIL | {"MAIL_FROM": ""}, "Set SKYSCRAPERS_MAIL_FROM too"),
        (MAIL | {"URL": ""}, "Set SKYSCRAPERS_URL too"),
        (OIDC | {"OIDC_ISSUER": "http://a.example"}, "https address"),
        (OIDC | {"OIDC_CLIENT_SECRET": ""}, "Set SKYSCRAPERS_OIDC_CLIENT_SECRET too"),
    ],
)
def test_a_bad_environment_names_its_remedy(read, env, remedy):
    [problem] = read(env)[1]
    assert remedy in problem
    assert "hunter2" not in problem


def test_a_site_with_no_mail_asks_for_no_address_and_says_how_to_reset(player, settings):
    settings.CONTACT = "Ms Okafor, room 12"
    visitor = player()
    assert 'type="email"' not in visitor.get("/accounts/signup/").text
    page = visitor.get("/accounts/password/reset/").text
    assert "sends no mail" in page
    assert "Ms Okafor, room 12" in page
    assert "skyscrapers changepassword" in page
    assert visitor.named("Ada").get("/accounts/email/").status_code == 404


def test_resetting_a_password_by_mail(player, inbox):
    ada, locked_out = player(), player(HTTP_HOST="localhost:666")
    ada.sign_up("Ada", email="ada@example.org")
    assert "email sent" in ada.get("/").text
    assert "Confirm" in ada.get(path_in(inbox[0])).text
    ada.post(path_in(inbox.pop()))
    assert ada.user.emailaddress_set.get().verified

    for _ in range(8):
        locked_out.sign_in("Ada", "forgotten")
    answers = [
        locked_out.post("/accounts/password/reset/", {"email": address}).url
        for address in ("nobody@example.org", "ADA@example.org")
    ]
    assert answers[0] == answers[1]
    [message] = inbox
    assert (message["From"], message["To"].lower()) == (MAIL["MAIL_FROM"], "ada@example.org")
    assert "localhost" not in message.get_content()
    form = locked_out.get(path_in(message)).url
    locked_out.post(form, {"password1": NEW, "password2": NEW})
    assert locked_out.sign_in("Ada", NEW).status_code == 302
    assert ada.user.is_anonymous
    assert "already been used" in player().get(path_in(message)).text


def test_one_mailbox_cannot_be_flooded(player, inbox):
    player().sign_up("Ada", email="ada@example.org")
    for _ in range(6):
        answer = player().post("/accounts/password/reset/", {"email": "ada@example.org"})
    assert (answer.status_code, len(inbox)) == (429, 1 + 5)


def test_changing_the_address_needs_the_password(player, inbox):
    ada = player().named("Ada")
    asked = ada.post("/accounts/email/", {"email": "ada@example.org", "action_add": ""})
    assert not inbox
    page = ada.post(asked.url, {"password": PASSWORD}, follow=True).text
    assert "Not confirmed" in page
    assert inbox[0]["To"] == "ada@example.org"


def test_a_mail_server_that_is_down_stops_no_sign_up(player, send_through, caplog):
    send_through(free_port())
    ada = player()
    page = ada.get(ada.sign_up("Ada", email="ada@example.org").url).text
    assert "could not be sent" in page
    assert "email sent" not in page
    assert ada.user.username == "Ada"
    assert "SKYSCRAPERS_MAIL_URL" in caplog.text


@pytest.mark.filterwarnings("ignore:Session.login_data is deprecated")
@pytest.mark.parametrize("scheme", ["smtp+tls", "smtps"])
@pytest.mark.parametrize("fault", [None, "an untrusted certificate", "a wrong password"])
def test_mail_over_tls(player, mail_server, certificate, monkeypatch, scheme, fault):
    def check(server, session, envelope, mechanism, given):
        return AuthResult(success=tuple(given) == (b"me@x", b"p/w"), handled=False)

    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate)
    options = {
        "smtp+tls": {"tls_context": tls, "require_starttls": True},
        "smtps": {"ssl_context": tls, "auth_require_tls": False},
    }[scheme]
    password = "wrong" if fault == "a wrong password" else "p%2Fw"
    inbox = mail_server(f"{scheme}://me%40x:{password}@", authenticator=check, **options)
    if fault != "an untrusted certificate":
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    with_address(player().named("Ada"))
    page = ask_for_reset(player(), "ada@example.org")
    if fault:
        assert "could not be sent" in page
        assert not inbox
    else:
        assert "Choose a new password" in player().get(path_in(inbox[0]), follow=True).text
        assert inbox.was_encrypted
        assert inbox.was_signed_in


def test_starttls_never_falls_back_to_plain_text(player, mail_server):
    inbox = mail_server("smtp+tls://")
    with_address(player().named("Ada"))
    assert "could not be sent" in ask_for_reset(player(), "ada@example.org")
    assert not inbox


@pytest.mark.parametrize("fault", ["the server is down", "the message is refused"])
def test_a_failed_reset_reads_the_same_for_every_address(
    player, inbox, send_through, caplog, fault
):
    with_address(player().named("Ada"))
    inbox.is_full, is_down = True, fault == "the server is down"
    if is_down:
        send_through(free_port())
    page = ask_for_reset(player(), "ada@example.org")
    assert page == ask_for_reset(player(), "nobody@example.org")
    assert ("could not be sent" in page, "Check your mail" in page) == (is_down, not is_down)
    assert "SKYSCRAPERS_MAIL_URL" in caplog.text


def test_signing_up_with_anothers_address_neither_shows_that_nor_takes_it(player, inbox):
    ada, bo = with_address(player().named("Ada")), player()
    assert bo.sign_up("Bo", email="ada@example.org").status_code == 302
    bo.post(path_in(inbox.pop()))
    assert EmailAddress.objects.get(verified=True).user == ada.user
    ask_for_reset(player(), "ada@example.org")
    [message] = inbox
    assert "Ada" in message.get_content()


@pytest.mark.parametrize("action", ["action_add", "action_remove"])
def test_changing_or_removing_a_confirmed_address(player, inbox, action):
    ada = with_address(player().named("Ada"))
    ada.handler.enforce_csrf_checks = True

    def send(path, **fields):
        token = str(ada.get("/accounts/email/").context["csrf_token"])
        return ada.post(path, fields | {"csrfmiddlewaretoken": token})

    address = "new@example.org" if action == "action_add" else "ada@example.org"
    asked = send("/accounts/email/", email=address, **{action: ""})
    assert 'type="password"' in ada.get(asked.url).text
    assert send(asked.url, password=PASSWORD).url == "/accounts/email/"
    if action == "action_add":
        send(path_in(inbox[0]))
    kept = [("new@example.org", True)] if action == "action_add" else []
    assert list(EmailAddress.objects.values_list("email", "verified")) == kept


# The routes of allauth's that the site leaves out, each with the reason that nothing leads there.
UNUSED_ROUTES = {
    "account_request_reauthentication_code": "ACCOUNT_REAUTHENTICATION_METHODS is the password",
    "account_confirm_reauthentication_code": "ACCOUNT_REAUTHENTICATION_METHODS is the password",
    "account_confirm_login_code": "nobody signs in by a code",
    "account_email_verification_sent": "no sign-in waits for a confirmed address",
    "socialaccount_login_error": "the error is shown at the callback's own address",
    "openid_connect_logout": "signing out ends the site's session alone",
    "openid_connect_logout_callback": "signing out ends the site's session alone",
    "openid_connect_backchannel_logout": "signing out ends the site's session alone",
}
ARGUMENTS = {
    "account_confirm_email": ["key"],
    "account_reset_password_from_key": ["1", "key"],
    "openid_connect_login": ["sso"],
    "openid_connect_callback": ["sso"],
}


@pytest.mark.parametrize("who", ["stranger", "guest", "plain", "unconfirmed", "confirmed", "sso"])
def test_every_route_of_allauths_answers_or_is_never_needed(player, inbox, who):
    theirs = get_resolver("allauth.urls").reverse_dict
    paths, missing = [], set()
    for name in sorted(name for name in theirs if isinstance(name, str)):
        try:
            paths.append(reverse(name, args=ARGUMENTS.get(name)))
        except NoReverseMatch:
            missing.add(name)
    assert missing == set(UNUSED_ROUTES)

    visitor = player()
    if who == "guest":
        visitor.deal()
    elif who != "stranger":
        visitor.sign_up("Ada", email="ada@example.org" if who == "unconfirmed" else "")
    if who in ("confirmed", "sso"):
        user = with_address(visitor).user
        if who == "sso":
            user.set_unusable_password()
            user.save()
            visitor.force_login(user)
    actions = ("action_send", "action_primary", "action_add", "action_remove")
    for path in sorted(paths, key=lambda path: "logout" in path):
        answers = [visitor.get(path, follow=True)]
        for action in actions if path == "/accounts/email/" else actions[:1]:
            answers.append(
                visitor.post(path, {"email": "ada@example.org", action: ""}, follow=True)
            )
        assert {answer.status_code for answer in answers} <= {200, 403, 404, 405}, path


def test_mail_carries_the_sites_own_name(player, inbox, monkeypatch):
    monkeypatch.setattr(branding, "_current", branding.Branding(name="Hill & Dale"))
    player().sign_up("Ada", email="ada@example.org")
    (message,) = inbox
    assert message["Subject"].startswith("[Hill & Dale] ")
    assert message.get_content().split()[-3:] == ["Hill", "&", "Dale"]
    assert "Skyscrapers" not in message.get_content()
