"""A part of a page that was cached for one visitor never misleads the next."""

import re

import pytest
from django.core.cache import caches

from play.game.modes import CHOOSING_MODES
from play.models.users import User
from play.web import branding
from tests import samples
from tests.play.groups.kit import make_class

pytestmark = pytest.mark.django_db


def text_of(response):
    return re.sub(r'csrfmiddlewaretoken" value="\w+', "", response.text)


def assert_the_same_when_cached(asks):
    """Each is asked with the cache that those before it left, and then with none."""
    warm = [text_of(ask()) for ask in asks]
    for ask, page in zip(asks, warm, strict=True):
        caches["template_fragments"].clear()
        assert text_of(ask()) == page


def test_each_visitor_gets_their_own_page_in_their_own_language(player):
    teacher, _, pupil = make_class(player, "Ada Lovelace")
    pupil.get("/")  # It has a message to show once.
    guest = player()
    rooms = [guest.open(samples.fresh(), mode).get_absolute_url() for mode in CHOOSING_MODES]
    paths = ["/", "/daily/", "/daily/archive/", "/learn/", "/nowhere/", *rooms]
    assert_the_same_when_cached(
        [
            lambda who=who, path=path, code=code: who.get(path, headers={"Accept-Language": code})
            for code in ("en", "de")
            for who in (teacher, pupil, guest)
            for path in paths
        ]
        + [lambda: player().get("/")]
    )


def test_the_front_page_keeps_each_choice_and_marks_each_fault(player):
    visitor = player()
    kinds = [("parks", 9, "easy"), ("sum", 4, "expert"), ("x", 4, "easy")]
    assert_the_same_when_cached(
        [
            lambda kind=kind, mode=mode: visitor.post(
                "/", dict(zip(("variant", "size", "level"), kind, strict=True), mode=mode)
            )
            for kind in kinds
            for mode in ("", "solo")
        ]
    )


def test_a_new_page_of_the_site_reaches_a_games_menu(player, monkeypatch):
    visitor = player()
    room = visitor.open(samples.fresh()).get_absolute_url()
    assert "Imprint" not in visitor.get(room).text
    pages = (branding.PageLink("imprint", "Imprint"),)
    monkeypatch.setattr(branding, "_current", branding.Branding(pages=pages))
    assert visitor.get(room).text.count("Imprint") == 2  # in the footer too


@pytest.mark.parametrize(
    ("path", "marked"),
    [
        ("/", [("/", "page")]),
        ("/daily/", [("/daily/", "page")]),
        ("/daily/archive/", [("/daily/", "true")]),
        ("/u/daily/", []),
    ],
)
def test_the_menu_marks_the_section_that_a_page_is_in(client, path, marked):
    User.objects.create(username="daily")
    menu = re.search(r'<nav class="site-nav".*?</nav>', client.get(path).text, re.S)[0]
    assert re.findall(r'href="([^"]+)" aria-current="(\w+)"', menu) == marked
