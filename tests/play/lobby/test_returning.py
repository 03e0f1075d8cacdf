"""What the front page remembers."""

from puzzles.models import AccessRule
from tests import samples
from tests.players import player, time  # noqa: F401

# ruff: noqa: F811


def first_screen(visitor):
    return visitor.get("/").text.partition('id="new-game"')[0]


def test_a_newcomer_is_not_welcomed_back(player):
    for newcomer in (player(), player().named("ada")):
        assert "Build the skyline." in first_screen(newcomer)
        assert "Welcome back" not in first_screen(newcomer)


def test_the_streak_and_the_dailies_left_follow_the_days(player, settings):
    settings.DAILY_LINEUP = "mini:skyscrapers:4:easy, big:skyscrapers:6:easy"
    ada = player()
    room = ada.start_daily()
    assert "2 dailies left today" in first_screen(ada)
    assert room.get_absolute_url() in first_screen(ada)
    ada.solve(room)
    assert "1 daily left today" in first_screen(ada)
    assert "Streak: 1 day" in first_screen(ada)
    assert room.get_absolute_url() not in first_screen(ada)
    AccessRule.objects.create(variant="skyscrapers", size=6, audience="accounts")
    assert "dailies are done" in first_screen(ada)
    ada.time.skip(days=1)
    assert "1 daily left today" in first_screen(ada)
    assert "Streak: 1 day" in first_screen(ada)
    ada.time.skip(days=1)
    assert "Start a streak" in first_screen(ada)


def test_the_last_kind_follows_an_account_to_another_device(player):
    ada, phone = player().named("ada"), player()
    ada.solve(ada.deal())
    ada.open(samples.fresh(5, "medium"))  # a pasted puzzle is no choice of kind
    phone.sign_in("ada")
    assert phone.get("/").context["form"]["size"].value() == 4
    assert "4×4, Easy</b> <small>Play another" in first_screen(phone)
