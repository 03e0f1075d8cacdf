import random
import re
from io import BytesIO
from pathlib import Path

import pytest
from coloraide import Color
from django.contrib.staticfiles import finders
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import OperationalError
from django.utils import timezone
from PIL import Image

from play.web import branding
from skyscrapers_site.accounts.models import User
from skyscrapers_site.branding import colours, loading
from skyscrapers_site.branding.models import Page, SiteSettings
from tests import curators
from tests.players import HOSTILE
from tests.puzzles.printing.test_book import run

SETTINGS = "/admin/branding/sitesettings/1/change/"
USUAL = {"name": "Skyscrapers", "accent": branding.ACCENT, "sign_up": "open", "searchable": "on"}


@pytest.fixture
def root(player):
    client = player()
    client.force_login(User.objects.create_superuser("root"))
    return client


@pytest.fixture
def send(root, time, django_capture_on_commit_callbacks):
    def post(path, fields):
        time.skip(seconds=1)
        with django_capture_on_commit_callbacks(execute=True):
            return root.post(path, fields)

    return post


@pytest.fixture
def save(send):
    return lambda **fields: send(SETTINGS, USUAL | fields)


def picture(size=(300, 200), colour="red", kind="PNG", mode="RGBA"):
    written = BytesIO()
    Image.new(mode, size, colour).save(written, kind)
    return SimpleUploadedFile("logo", written.getvalue())


def test_the_name_and_notice_reach_pages_and_the_manifest_as_text(player, root, save):
    save(name=HOSTILE, notice=f"{HOSTILE} See https://example.org/news")
    ann = player()
    for path in ["/", "/nothing/", "/accounts/login/", ann.deal().get_absolute_url()]:
        page = ann.get(path).text
        assert "onerror=a()&gt;</title>" in page
        assert 'href="https://example.org/news"' in page
        assert HOSTILE not in page
    assert ann.get("/manifest.webmanifest").json()["name"] == HOSTILE
    assert "onerror=a()&gt;</title>" in root.get("/admin/").text


def test_another_process_sees_a_change_for_one_query_in_five_seconds(
    player, settings, monkeypatch, django_assert_num_queries
):
    settings.MIDDLEWARE = [*settings.MIDDLEWARE, "skyscrapers_site.branding.loading.keep_fresh"]
    now = [0.0]
    monkeypatch.setattr(loading.time, "monotonic", lambda: now[0])
    loading.refresh()
    SiteSettings.objects.bulk_create([SiteSettings(name="Hill", changed_at=timezone.now())])

    def name_at(seconds, queries):
        now[0] = seconds
        with django_assert_num_queries(queries):
            return player().get("/manifest.webmanifest").json()["name"]

    assert name_at(4, 0) == "Skyscrapers"
    assert [name_at(5, 3), name_at(9, 0), name_at(10, 1)] == ["Hill"] * 3


def test_the_last_look_stays_while_the_database_is_down(save, monkeypatch):
    save(name="Hill")

    def down(*args, **kwargs):
        raise OperationalError

    monkeypatch.setattr(SiteSettings.objects, "values_list", down)
    loading.refresh()
    assert branding.current().name == "Hill"


def test_a_logo_becomes_every_icon_and_can_be_taken_back(player, save):
    ann = player()
    worker = ann.get("/service-worker.js").text
    save(new_logo=picture(kind="JPEG", mode="RGB"))
    save(name="Hill")
    for icon in ann.get("/manifest.webmanifest").json()["icons"]:
        answer = ann.get(icon["src"])
        image = Image.open(BytesIO(answer.content))
        assert "{}x{}".format(*image.size) == icon["sizes"]
        assert image.getpixel((96, 96))[0] > 250
        assert "immutable" in answer["Cache-Control"]
    small = branding.current().small_logo
    assert ann.get("/").text.count(small) == 2
    assert small in ann.get("/service-worker.js").text != worker
    save(new_logo=picture(colour="blue"))
    assert ann.get(small)["Cache-Control"] == "no-store"  # an old page gets the new logo
    save(usual_logo="on")
    assert "site/logo.svg" in ann.get("/").text


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        (lambda: {"new_logo": SimpleUploadedFile("a.png", b"<svg/>")}, "Save an SVG as a PNG"),
        (lambda: {"new_logo": SimpleUploadedFile("a", picture().read()[:99])}, "not a whole PNG"),
        (lambda: {"new_logo": SimpleUploadedFile("a", bytes(2**21 + 1))}, "larger than 2 MB"),
        (lambda: {"new_logo": picture((6000, 6000), 0, mode="1")}, "25 million"),
        (lambda: {"new_logo": picture(colour=(0, 0, 0, 0))}, "wholly transparent"),
        (lambda: {"accent": "red;}"}, "such as #"),
        (lambda: {"name": "\u200b"}, "visible characters"),
        (lambda: {"sign_up": "provider"}, "has no provider"),
    ],
)
def test_a_bad_setting_is_refused_with_its_cause(save, fields, cause):
    assert cause in save(**fields()).text
    assert branding.current().name == "Skyscrapers"


def test_text_is_readable_with_any_accent_in_both_themes():
    tokens_css = Path(finders.find("site/tokens.css")).read_text()
    blocks = re.findall(r":root[^{]*\{([^}]*)", tokens_css)
    seeded = random.Random(1)
    accents = ["#ffffff", "#000000", "#ffff00", "#ff0000", "#00ff00", "#0000ff", "#808080"]
    accents += [f"#{seeded.getrandbits(24):06x}" for _ in range(12)]
    for block, theme in zip(blocks, [colours.LIGHT, colours.DARK], strict=True):
        usual = dict(re.findall(r"--([\w-]+): (#\w+);", block))
        assert theme.items() <= usual.items()
        pairs = [("on-accent", "accent"), ("on-accent", "accent-ink")]
        pairs += [
            (text, ground)
            for text in ["accent", "accent-ink", "ink", "muted", "error", "player-1"]
            for ground in ["page", "surface", "sunken", "accent-soft"]
        ]
        for accent in accents:
            tokens = usual | colours.shades(accent, theme)
            for text, ground in pairs:
                assert Color(tokens[text]).contrast(tokens[ground]) >= 4.5, (accent, text, ground)


def test_a_pdf_carries_the_name_and_logo(player, save):
    save(name="Hill School", new_logo=picture(), accent="#0a7d55")
    puzzle = curators.kept()
    collection = curators.collected("Week 1", puzzle)
    for path in [f"/p/{puzzle.pk}/print/", f"/collections/{collection.pk}/print/"]:
        pdf = player().get(path).content
        assert "Hill School" in curators.text_of(pdf)
        assert "512" in run("pdfimages", "-list", "-", data=pdf).decode()


def test_with_sign_up_closed_guests_play_and_accounts_sign_in(player, save):
    player().named("Ada")
    save(sign_up="closed")
    ann = player()
    ann.solve(ann.deal())
    for path in ["/accounts/", "/accounts/login/", "/me/"]:
        assert "/accounts/signup/" not in ann.get(path).text
    assert "Sign-up is closed" in ann.sign_up("Ann").text
    assert ann.user.is_guest
    ann.sign_in("Ada")
    assert ann.user.username == "Ada"


def test_a_page_is_in_the_footer_only_while_it_is_published(player, root, send):
    text = f"# Who\n{HOSTILE}\n[a](javascript:a()) ![b](https://example.org/b.png)\n\n|a|\n|-:|\n"
    fields = {"title": "Imprint", "slug": "imprint", "text": text, "position": 0}
    send("/admin/branding/page/add/", fields)
    assert "not published" in root.get("/about/imprint/").text
    assert player().get("/about/imprint/").status_code == 404
    assert "Imprint" not in player().get("/").text

    change = f"/admin/branding/page/{Page.objects.get().pk}"
    send(f"{change}/change/", fields | {"published": "on"})
    assert 'href="/about/imprint/"' in player().get("/").text
    page = player().get("/about/imprint/").text.partition("<article")[2]
    assert "<h2>Who</h2>" in page
    assert not re.search('<img|href="javascript|style=', page)

    send(f"{change}/delete/", {"post": "yes"})
    assert "Imprint" not in player().get("/").text


def test_a_privacy_statement_starts_from_what_the_site_stores(root, settings):
    settings.CONTACT = "head@example.org"
    assert "?draft=privacy" in root.get("/admin/branding/page/").text
    draft = root.get("/admin/branding/page/add/?draft=privacy").text
    assert "head@example.org" in draft
    assert "`sessionid`" in draft
    assert "email address, if" not in draft
    settings.SENDS_MAIL = True
    assert "email address, if" in root.get("/admin/branding/page/add/?draft=privacy").text


def test_a_curator_cannot_change_the_site(db):
    curator = curators.signed_in("Curators", "Moderators")
    assert curator.post(SETTINGS, USUAL).status_code == 403
    assert curator.get("/admin/branding/page/add/").status_code == 403
