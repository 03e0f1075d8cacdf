"""Right and wrong set-ups, with the real nginx, and what `doctor` makes of each."""

import os
import re
import shutil
import subprocess
import sys
from collections import defaultdict
from contextlib import ExitStack, suppress
from io import StringIO
from ipaddress import ip_network
from types import SimpleNamespace

import pytest
from aiosmtpd.controller import Controller
from django.core import checks
from django.core.management import CommandError, call_command
from django.test import Client

from play.live import origins
from play.models.users import User
from skyscrapers_site.maintenance import heartbeat
from skyscrapers_site.serving import wrong_setups
from skyscrapers_site.settings import environment
from tests import samples
from tests.nginx import Nginx
from tests.players import PASSWORD
from tests.site.accounts.test_mail import Inbox
from tests.sites import ROOT, free_port, wait_for

DOCS = ROOT / "docs/proxies.md"
TRUSTING = {"SKYSCRAPERS_TRUSTED_PROXIES": "127.0.0.1"}
UPGRADE = "proxy_set_header Upgrade $http_upgrade;"
PROTO = "proxy_set_header X-Forwarded-Proto $scheme;"
FORWARDED_FOR = "proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;"
HOST = "proxy_set_header Host $http_host;"


@pytest.fixture
def doctor(monkeypatch):
    """Its lines by name, from this process, whose ORM is on the site's database."""

    def examine(url, certificate=None):
        monkeypatch.setenv("no_proxy", "*")
        if certificate:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        with suppress(CommandError):
            call_command("doctor", url, stdout=(said := StringIO()))
        found = re.findall(r"(\w+) +([\w ]+): (.*)", said.getvalue())
        return {name: f"{verdict} {text}" for verdict, name, text in found}

    return examine


def failures(report):
    return {name for name, line in report.items() if line.startswith("FAIL") and name != "Worker"}


def play(player):
    player.open(samples.fresh(), "coop")
    assert player.state["game"]


def test_the_recipe_serves_play_and_each_mistake_in_it_is_named(new_site, tmp_path, bot, doctor):
    nginx = Nginx(tmp_path)
    env = {"SKYSCRAPERS_URL": nginx.url, "SKYSCRAPERS_HOSTS": "127.0.0.1", **TRUSTING}
    site = new_site(**env, SKYSCRAPERS_SESSION_COOKIE="puzzles")
    with nginx.serving(site):
        heartbeat.beat()
        whole = subprocess.run(
            [*site.command, "doctor"],
            env=site.env | {"SSL_CERT_FILE": str(nginx.certificate), "no_proxy": "*"},
            capture_output=True,
            text=True,
        )
        assert whole.returncode == 0, whole.stdout + whole.stderr
        assert re.findall(r"^ok +([\w ]+):", whole.stdout, re.MULTILINE)[:7] == [
            *("Settings", "Database", "Worker", "Pages", "Forms", "Sockets", "Forwarded headers")
        ]
        assert not User.objects.exists()
        assert "certificate" in doctor(nginx.url)["Pages"]
        play(ann := bot(nginx))
        assert set(ann.cookies) == {"puzzles", "csrftoken"}
        assert ann.get("/metrics").headers["Content-Type"] == "text/html"  # nginx's own 404
    assert "WARNING" not in site.log

    for changes, failing, remedy in [
        ({UPGRADE: ""}, "Sockets", "proxy_set_header Upgrade"),
        ({PROTO: ""}, "Pages", "X-Forwarded-Proto $scheme"),
        ({HOST: "proxy_set_header Host other.example;"}, "Pages", "SKYSCRAPERS_HOSTS"),
        ({FORWARDED_FOR: ""}, "Forwarded headers", "X-Forwarded-For"),
    ]:
        with nginx.serving(site, changes=changes):
            for _ in range(2):
                report = doctor(nginx.url, nginx.certificate)
                assert failures(report) == {failing}
                assert remedy in report[failing]
        assert site.log.count(remedy) == (failing != "Forwarded headers")

    # By a further name, and through a proxy that drops the port from Host.
    nginx.url = f"https://127.0.0.1:{nginx.port}"
    for changes in [{}, {HOST: "proxy_set_header Host $host;"}]:
        with nginx.serving(site, changes=changes):
            play(bot(nginx))


def test_an_http_address_on_another_port_works_whatever_host_is_passed(
    new_site, tmp_path, bot, doctor
):
    nginx = Nginx(tmp_path, "http")
    site = new_site(SKYSCRAPERS_URL=nginx.url)
    for host in ["$host", "127.0.0.1"]:
        with nginx.serving(site, changes={HOST: f"proxy_set_header Host {host};"}):
            play(bot(nginx))
            report = doctor(nginx.url)
    assert failures(report) == {"Forwarded headers"}
    assert "Add 127.0.0.1 to SKYSCRAPERS_TRUSTED_PROXIES" in report["Forwarded headers"]
    assert site.log.count("SKYSCRAPERS_TRUSTED_PROXIES") == 1


def test_a_room_stays_on_one_process_and_moves_when_that_stops(new_cluster, tmp_path, bot):
    nginx = Nginx(tmp_path, "http")
    token = "t" * 32
    sites = new_cluster(SKYSCRAPERS_URL=nginx.url, SKYSCRAPERS_METRICS_TOKEN=token, **TRUSTING)

    def sockets(site):
        figures = bot(site).get("/metrics", headers={"Authorization": f"Bearer {token}"}).text
        return float(re.search(r"^skyscrapers_sockets (.*)", figures, re.MULTILINE)[1])

    with nginx.serving(*sites):
        play(host := bot(nginx))
        for _ in range(7):
            bot(nginx).join(host.code)
        assert sorted(map(sockets, sites)) == [0, 8]
        max(sites, key=sockets).kill()
        assert host.connect().state["game"]


def test_the_docs_caddy_recipe_serves_a_sub_path_whose_mail_links_there(new_site, tmp_path, bot):
    if not shutil.which("caddy"):
        pytest.skip("Caddy is not installed")
    proxy = SimpleNamespace(url=f"http://127.0.0.1:{free_port()}", tls=None)
    mail = Controller(Inbox(), "127.0.0.1", free_port(), ready_timeout=30)
    site = new_site(
        SKYSCRAPERS_URL=f"{proxy.url}/puzzles",
        SKYSCRAPERS_MAIL_URL=f"smtp://127.0.0.1:{mail.port}",
        SKYSCRAPERS_MAIL_FROM="puzzles@example.org",
        **TRUSTING,
    )
    recipe = re.search(r"(?s)```\n(puzzles.example.org .*?)```", DOCS.read_text())[1]
    recipe = recipe.replace("puzzles.example.org {", f"{proxy.url} {{\nbind 127.0.0.1")
    recipe = recipe.replace("127.0.0.1:8000", f"/puzzles/* 127.0.0.1:{site.port}")
    (tmp_path / "Caddyfile").write_text("{\nadmin off\n}\n" + recipe)
    home = dict.fromkeys(["XDG_DATA_HOME", "XDG_CONFIG_HOME"], str(tmp_path))
    with ExitStack() as stack:
        mail.start()
        stack.callback(mail.stop)
        log = stack.enter_context((tmp_path / "caddy.log").open("w"))
        caddy = subprocess.Popen(["caddy", "run"], cwd=tmp_path, env=os.environ | home, stderr=log)
        stack.enter_context(caddy)
        stack.callback(caddy.kill)
        wait_for(lambda: "serving initial" in (tmp_path / "caddy.log").read_text(), what="Caddy")
        heartbeat.beat()
        site.env["no_proxy"] = "*"
        examined = site.run("doctor")
        assert (examined.returncode, "ok    Mail" in examined.stdout) == (0, True), examined.stdout

        ada = bot(proxy)
        ada.get("/puzzles/open/")
        fields = {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}
        ada.post("/puzzles/accounts/signup/", email="ada@example.org", **fields)
        (message,) = mail.handler
        path = re.search(rf"{proxy.url}(/puzzles/\S+)", message.get_content())[1]
        assert "ada@example.org" in ada.get(path).text


def test_the_doctor_names_what_is_missing_without_a_proxy(site, doctor, settings):
    report = doctor(site.url)
    assert not failures(report)
    assert "no proxy" in report["Forwarded headers"]
    assert "connections" in report["Open files"]
    assert report["Worker"].startswith("FAIL No background work")
    assert "answers 404" in doctor(f"{site.url}/puzzles")["Pages"]

    settings.SECRET_KEY = "another site's key"
    settings.SENDS_MAIL, settings.EMAIL_HOST, settings.EMAIL_PORT = True, "127.0.0.1", free_port()
    settings.EMAIL_BACKEND = "django.core.mail.backends.smtp.EmailBackend"
    settings.REDIS_URL = f"redis://127.0.0.1:{free_port()}/0"
    report = doctor(site.url)
    assert failures(report) == {"Pages", "Mail", "Redis"}
    assert "secret key" in report["Pages"]
    with pytest.raises(CommandError, match=r"Not working: .*Pages"):
        call_command("doctor", f"http://127.0.0.1:{free_port()}", stdout=StringIO())


@pytest.fixture
def https(settings, monkeypatch):
    monkeypatch.setattr(wrong_setups, "_logged", defaultdict(set))
    settings.SITE_URL, settings.SECURE_SSL_REDIRECT = "https://testserver:8443", True
    settings.CSRF_TRUSTED_ORIGINS = [settings.SITE_URL]


def test_https_without_a_trusted_proxy_fails_the_check_and_says_so_once(https, client, caplog):
    found = checks.run_checks(tags=["skyscrapers"], include_deployment_checks=True)
    assert [each.id for each in found] == ["skyscrapers.E002"]
    for _ in range(2):
        page = client.get("/", headers={"X-Forwarded-Proto": "https", "Accept": "text/html"})
        assert "Add 127.0.0.1 to SKYSCRAPERS_TRUSTED_PROXIES" in page.text
    assert "no sign of https" in client.get("/", headers={"Sec-Fetch-Mode": "navigate"}).text
    assert caplog.text.count("is not trusted") == 1


def test_a_whole_class_that_comes_by_http_is_redirected(https, client, settings):
    settings.TRUSTED_PROXIES = [ip_network("127.0.0.1")]
    for _ in range(30):
        answer = client.get("/daily/?a=b", headers={"X-Forwarded-Proto": "http"})
        assert (answer.status_code, answer.url) == (301, "https://testserver:8443/daily/?a=b")
    assert client.get("/learn/").status_code == 301


def test_unlisted_names_cannot_fill_the_log_or_write_on_the_page(https, client, caplog):
    for number in range(30):
        answer = client.get("/", headers={"Host": f"h{number}.example:80"})
        assert (answer.status_code, f"name h{number}.example." in answer.text) == (400, True)
    assert caplog.text.count("SKYSCRAPERS_HOSTS") == 10
    assert "<b>" not in client.get("/", headers={"Host": "<b>", "Accept": "text/html"}).text


def test_a_form_names_a_wrong_address_but_not_for_another_sites_page(db):
    client = Client(enforce_csrf_checks=True, headers={"Origin": "http://puzzles.example:8080"})
    assert "has expired" in client.post("/open/").text
    client.get("/open/")
    for path in ["/open/", "/ws/fault/"]:
        assert "at http://puzzles.example:8080, but" in client.post(path).text
        assert "SKYSCRAPERS" not in client.post(path, headers={"Sec-Fetch-Site": "same-site"}).text
    assert client.post("/ws/fault/", headers={"Origin": "http://testserver"}).status_code == 204


def test_only_the_sites_own_addresses_may_open_a_socket(settings):
    settings.SITE_URL, settings.ALLOWED_HOSTS = "https://a.example", ["a.example", ".b.example"]
    typed = environment.hosts("https://C.example:8443/, .b.example bücher.example [::1]:443")
    settings.CSRF_TRUSTED_ORIGINS = environment.origins(settings.SITE_URL, typed)
    assert settings.CSRF_TRUSTED_ORIGINS[1:] == [
        *("https://c.example:8443", "https://xn--bcher-kva.example", "https://[::1]")
    ]
    assert origins.is_own("https://www.b.example", "www.b.example")
    for origin in [
        "http://a.example",
        "https://a.example:444",
        "https://www.b.example",
        "null",
        "",
    ]:
        assert not origins.is_own(origin, "a.example")


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("HTTPS://Example.org:443/", ("https://example.org", "")),
        ("http://example.org:8080/Club/puzzles/", ("http://example.org:8080", "/Club/puzzles")),
        ("https://example.org/a b", None),
        ("https://example.org/../a", None),
        ("https://user@example.org", None),
        ("https://example.org:port", None),
    ],
)
def test_an_address_is_read_as_people_type_it(typed, read):
    if read:
        assert environment.site_address(typed) == read
    else:
        with pytest.raises(ValueError, match=r"^$|Port"):
            environment.site_address(typed)


def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    if not shutil.which("systemd-analyze"):
        pytest.skip("systemd is not installed")
    unit = (ROOT / "deploy/skyscrapers.service").read_text()
    copy = tmp_path / "skyscrapers.service"
    copy.write_text(
        unit.replace("/opt/skyscrapers/bin/skyscrapers", os.path.realpath(sys.executable))
    )
    done = subprocess.run(["systemd-analyze", "verify", copy], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
