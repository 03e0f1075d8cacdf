"""Leaderboards and profiles in Chromium."""

from datetime import timedelta
from random import Random

from django.test import Client
from django.utils import timezone
from playwright.sync_api import expect

from play import rooms
from play.game.modes import Mode
from play.models import RatingChange
from play.models.users import User
from play.ranking import leaderboards, updates
from play.rooms.deals import deal_of
from puzzles.library import dailies
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.pages import enter
from tests.pacing import paced
from tests.play.ranking.kit import KIND, account, puzzle, solved


def sign_in(page, site, user):
    client = Client()
    client.force_login(user)
    session = client.cookies["sessionid"].value
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])


def a_busy_site():
    """Gives a player with a long history, low on the boards."""
    random, today, now = Random(1), dailies.today(), timezone.now()
    me = account("marguerite")
    rivals = [account("W" * 24), *(account() for _ in range(29))]
    for rival in rivals:
        solved(rival, time=random.randrange(20_000, 60_000), day=today)
    for days in reversed(range(12)):
        began, time = now - timedelta(days), random.randrange(70_000, 90_000) + days * 4_000
        solved(me, time=time, began=began, day=today - timedelta(days), hints=days % 3 // 2)
    solved(me, *rivals[:3])
    for number, mu in enumerate([27.6, 26.1, 28.3, 29.4, 28.8], 1):
        figures = {"number": number, "mu_before": 25, "sigma_before": 8, "mu": mu, "sigma": 7}
        RatingChange.objects.create(user=me, place=1, left=False, at=now, **figures)
    solved(me, time=1_200, status="held")
    rooms.create(me, Mode.SOLO, deal_of(puzzle()))
    updates.catch_up_fully()
    updates.rebuild_player(me)
    return me


def test_the_pages_are_accessible_and_fit_a_phone(new_site, visitor):
    site = new_site()
    page = visitor(site, phone=True)
    sign_in(page, site, a_busy_site())

    def check():
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360

    page.goto("/leaderboards/")
    check()
    page.get_by_role("link", name="Whole board (31)").click()
    expect(page.get_by_text("You are 31st of 31.")).to_be_visible()
    check()
    page.get_by_role("link", name="Further down").click()
    expect(page.get_by_role("row")).to_have_count(1 + 6)
    page.goto(leaderboards.teams(KIND, leaderboards.week_of(dailies.today())).url)
    check()
    page.get_by_role("rowheader").get_by_role("link", name="marguerite").click()
    expect(page.get_by_role("img", name="A chart from 1604 to 1652.")).to_be_visible()
    page.get_by_text("The figures").first.click()
    check()
    page.goto("/u/nobody/")
    check()


def test_a_finished_game_tells_its_rank_or_that_it_is_held(site, visitor):
    page, guest = visitor(site), User.objects.create_guest()
    sign_in(page, site, guest)

    def start():
        made = samples.fresh()
        deal = deal_of(samples.stored(made, "unlisted"), dealt=True)
        page.goto(rooms.create(guest, Mode.SOLO, deal).get_absolute_url())
        return samples.blanks(made)

    enter(page, paced(start()), 4)
    expect(page.get_by_role("link", name="A personal best")).to_be_visible()
    page.get_by_role("link", name="this week, if you sign up").click()
    expect(page.get_by_text("You would be")).to_be_visible()

    # What is held depends on the clock, so test_holding.py shows that. This shows the telling.
    guest.solves.update(status="held")
    page.go_back()
    expect(page.get_by_role("link", name="Held off the leaderboards")).to_be_visible()
    assert_accessible(page)
