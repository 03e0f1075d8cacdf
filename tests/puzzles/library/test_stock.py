from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from play.models.users import User
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.engine.symmetry import fingerprint, orientations
from puzzles.library import stock
from puzzles.models import Daily, Embargo, Shelf, Sighting
from tests import samples

pytestmark = pytest.mark.django_db

SMALL = stock.Kind(Variant.SKYSCRAPERS, 4, Level.EASY)
LARGE = stock.Kind(Variant.SUDOKU, 9, Level.EXPERT)


@pytest.fixture
def user():
    return User.objects.create_guest()


def test_unplayed_stock_is_dealt_first_then_what_others_have_played(user):
    played, unplayed = samples.stored(status="unlisted"), samples.stored()
    assert stock.deal(SMALL, [user.pk]) == unplayed
    assert stock.deal(SMALL, [user.pk]) == played


def test_a_rotation_of_a_seen_puzzle_is_not_dealt(user):
    made = samples.fresh()
    samples.stored(made)
    turned = next(p for p in orientations(made.puzzle) if p != made.puzzle)
    Sighting.objects.create(user=user, fingerprint=fingerprint(turned))

    assert stock.deal(SMALL, [user.pk]) is None
    assert stock.neediest() == SMALL
    stock.make(SMALL)
    assert stock.deal(SMALL, [user.pk]).fingerprint != fingerprint(turned)


def test_a_seen_puzzle_is_dealt_only_when_no_other_exists(user, monkeypatch):
    made = samples.fresh()
    only = samples.stored(made)
    Sighting.objects.create(user=user, fingerprint=only.fingerprint)
    monkeypatch.setattr(stock, "generate", lambda *_, **__: made)
    for _ in range(stock.EXHAUSTED_AFTER):
        assert not stock.is_ready(SMALL, [user.pk])
        stock.make(SMALL)
    assert stock.deal(SMALL, [user.pk]) == only
    assert stock.neediest() != SMALL


def test_a_past_daily_is_not_dealt_as_new(user):
    day = timezone.localdate() - timedelta(days=9)
    Daily.objects.create(day=day, slot="easy", puzzle=samples.stored(status="unlisted"))
    assert not stock.is_ready(SMALL, [user.pk])
    assert stock.deal(SMALL, [user.pk]) is None


def test_embargoed_and_pasted_puzzles_are_never_dealt(user):
    until = timezone.now() + timedelta(hours=1)
    Embargo.objects.create(holder="race:1", fingerprint=samples.stored().fingerprint, until=until)
    samples.stored(status="unlisted", origin="pasted")
    assert stock.deal(SMALL, [user.pk]) is None


def test_a_new_site_stocks_only_its_default_shelf_and_those_asked_for(user):
    def fill():
        while kind := stock.neediest():
            stock.make(kind)

    fill()
    assert stock.counts() == {stock.DEFAULT: stock.LEAST}
    assert not stock.is_ready(SMALL, [user.pk])
    fill()
    assert stock.counts() == {stock.DEFAULT: stock.LEAST, SMALL: stock.LEAST}


def test_a_waiting_player_comes_first_then_the_most_played():
    assert stock.neediest() == stock.DEFAULT
    Shelf.objects.filter(pk=LARGE.shelf.pk).update(dealt=9)
    assert stock.neediest() == LARGE
    stock.want(SMALL)
    assert stock.neediest() == SMALL


def test_slow_work_gives_way_to_a_waiting_player_and_reports_its_own_progress(monkeypatch):
    made, seen = samples.fresh(), []

    def slow(*_, progress, **__):
        stock.time.sleep(0.55)
        progress(70, 100)
        seen.append(SMALL.shelf.steps)
        return made

    monkeypatch.setattr(stock, "generate", slow)
    stock.want(SMALL)
    assert stock.make(LARGE, give_way=True) is None
    assert stock.make(SMALL, give_way=True).value == made.puzzle
    assert (seen, SMALL.shelf.steps, SMALL.shelf.wanted_since) == ([70], 0, None)


def test_the_command_fills_each_shelf_at_its_level(monkeypatch):
    kinds = [SMALL, stock.Kind(Variant.SUDOKU, 6, Level.MEDIUM)]
    monkeypatch.setattr(stock, "KINDS", kinds)
    call_command("stock", "--once")
    assert stock.counts() == dict.fromkeys(kinds, stock.LEAST)
