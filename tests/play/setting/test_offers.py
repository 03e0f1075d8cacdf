"""The curators' queue."""

from datetime import timedelta

import pytest
from django.utils import timezone

from play.models import OwnPuzzle, Solve
from play.setting.own_puzzles import MAX_WAITING
from puzzles.library import dailies, embargo
from puzzles.models import Puzzle
from tests import curators
from tests.play.setting.kit import saved
from tests.players import HOSTILE

QUEUE = "/admin/play/offer/"


@pytest.fixture
def ada(player):
    return player().named("Ada")


@pytest.fixture
def curator(db):
    return curators.signed_in("Curators")


def offered(setter, credit="A. L."):
    own = saved(setter)
    setter.post(f"{own.get_absolute_url()}offer/", {"credit": credit})
    return own


def answer(curator, own, choice, reply=""):
    fields = {"offer": own.pk, "answer": choice, "reply": reply}
    return curator.post(QUEUE, fields, follow=True).text


def test_an_accepted_puzzle_is_published_with_its_credit_and_the_setter_is_told(ada, curator):
    own = offered(ada)
    assert "1 player’s puzzle awaits" in curator.get("/admin/").text
    assert list(curator.get(QUEUE).context["page"]) == [own]
    assert "No offer is waiting" in answer(curator, own, "publish", "Lovely.")
    puzzle = Puzzle.objects.get()
    assert (puzzle.status, puzzle.title, puzzle.author) == ("published", "Mine", "A. L.")
    assert (puzzle.level, puzzle.is_frozen) == ("easy", True)
    page = ada.get(own.get_absolute_url()).text
    assert all(text in page for text in ("accepted it", "Lovely.", puzzle.get_absolute_url()))


def test_a_setter_does_not_rank_when_their_puzzle_becomes_the_daily(ada, curator):
    own = offered(ada)
    answer(curator, own, "draft")
    dailies.schedule(dailies.today(), dailies.slot_named("mini"), Puzzle.objects.get())
    ada.solve(ada.start_daily())
    assert not Solve.objects.get().is_fair


def test_a_declined_puzzle_keeps_its_link_and_is_answered_once(ada, curator, player):
    own = offered(ada)
    link = own.get_absolute_url()
    answer(curator, own, "decline", HOSTILE)
    assert "no longer in the queue" in answer(curator, own, "publish")
    ada.post(f"{link}offer/")
    ada.post(f"{link}offer/", {"withdraw": ""})
    assert OwnPuzzle.objects.get().offer == "declined"
    assert Puzzle.objects.get().status == "unlisted"
    page = ada.get(link).text
    assert "declined it" in page
    assert "onerror" in page
    assert HOSTILE not in page
    assert "onerror" not in player().get(link).text


def test_a_withdrawn_or_embargoed_offer_is_out_of_the_queue(ada, curator):
    withdrawn, held = offered(ada), offered(ada)
    ada.post(f"{withdrawn.get_absolute_url()}offer/", {"withdraw": ""})
    embargo.hold("set:1", held.puzzle.fingerprint, timezone.now() + timedelta(hours=1))
    for own in (withdrawn, held):
        assert "no longer in the queue" in answer(curator, own, "publish")
    assert not Puzzle.objects.in_library()


def test_a_copy_of_a_library_puzzle_stays_in_the_queue(ada, curator):
    own = offered(ada)
    curators.kept(curators.turned(own.puzzle.value), "draft")
    assert "has this puzzle already" in answer(curator, own, "publish")
    assert OwnPuzzle.objects.get().offer == "waiting"


def test_a_setter_has_only_so_many_in_the_queue(ada):
    for _ in range(MAX_WAITING + 1):
        offered(ada)
    assert OwnPuzzle.objects.filter(offer="waiting").count() == MAX_WAITING
