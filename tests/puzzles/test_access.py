"""Whoever is shut out is told why, and how to get in."""

import pytest
from django.contrib.auth.models import AnonymousUser

from puzzles import access, pasting
from puzzles.models import AccessRule, Puzzle
from tests import bench, samples

pytestmark = pytest.mark.django_db


def test_the_reason_names_every_barrier_and_the_way_past_the_strictest(settings):
    puzzle, stranger, account = bench.kept(), AnonymousUser(), bench.member()
    assert access.why_closed(stranger, puzzle) == ""
    AccessRule.objects.create(variant="skyscrapers", size=4, audience="accounts")
    assert access.why_shape_closed(stranger, "skyscrapers", 4) == (
        "Skyscrapers 4×4 is for players with an account. Sign in or sign up to play."
    )
    assert access.why_closed(account, puzzle) == ""
    bench.collected("Winter", puzzle, group="Premium")
    bench.collected("Homework", puzzle, group="7B")
    assert access.why_closed(stranger, puzzle) == (
        "Skyscrapers 4×4 is for players with an account. "
        "This puzzle is for members of “7B” or “Premium”. "
        "Sign in if you are a member. To join, ask whoever runs this site."
    )
    settings.CONTACT = "ada@example.org"
    assert access.why_closed(account, puzzle) == (
        "This puzzle is for members of “7B” or “Premium”. To join, ask ada@example.org."
    )
    bench.collected("Members", puzzle, audience="accounts")
    assert access.why_closed(stranger, puzzle).endswith("Sign in or sign up to play.")


def test_a_refused_paste_marks_and_stores_nothing():
    draft, in_stock = bench.kept(status="draft"), samples.stored(samples.fresh(5))
    bench.collected("Winter", draft, group="Premium")
    AccessRule.objects.create(variant="skyscrapers", size=5, audience="accounts")
    before = list(Puzzle.objects.order_by("pk").values())
    for value in (draft.value, bench.turned(draft.value), in_stock.value):
        with pytest.raises(pasting.UnplayableError, match="Sign in"):
            pasting.prove(value, AnonymousUser())
    assert list(Puzzle.objects.order_by("pk").values()) == before
    pasting.prove(draft.value, bench.member("Premium"))
    assert Puzzle.objects.get(pk=draft.pk).is_frozen
