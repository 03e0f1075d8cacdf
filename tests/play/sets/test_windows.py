"""Windows, closing, and weekly repeats."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from play.models import PuzzleSet
from play.sets import bounds
from puzzles.models import Embargo, Shelf
from tests import samples
from tests.play.sets.club import CONTEST, HOMEWORK


@pytest.fixture(autouse=True)
def march(time):
    time.now = datetime(2027, 3, 15, 12, tzinfo=UTC)


def local(moment, zone="Europe/Vienna"):
    return f"{moment.astimezone(ZoneInfo(zone)):%d %b %H:%M}"


def test_a_window_is_entered_in_the_owners_zone_and_nobody_starts_before_it(club):
    contest = club.set(zone="Asia/Tokyo", opens="2027-03-16T09:00", closes="2027-03-16T10:30")
    assert contest.opens_at == datetime(2027, 3, 16, 0, tzinfo=UTC)
    ada = club.member("Ada")
    assert 'datetime="2027-03-16T01:30:00+00:00"' in ada.get(contest.get_absolute_url()).text
    club.skip(hours=12, seconds=-1)
    assert "has not opened" in club.press_start(ada, contest, 1).text
    club.skip(seconds=1)
    club.start(ada, contest, 1)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"opens": "2027-03-17T10:00", "closes": "2027-03-17T10:00"}, "close after it opens"),
        ({"opens": "2027-03-01T10:00", "closes": "2027-03-02T10:00"}, "has passed"),
        ({"closes": "2027-04-16T10:00"}, "at most 31 days"),
        ({"closes": "2027-03-23T10:00", "weekly": "on"}, "at most a week"),
        ({"opens": "2027-07-01T10:00"}, "within 90 days"),
        ({"opens": "9999-12-31T10:00"}, "valid date"),
        ({"closes": "Friday"}, "valid date"),
        ({"zone": "../etc"}, "valid choice"),
        ({"clock": "none"}, "needs a clock"),
        ({"minutes": ""}, "how many minutes"),
        ({"minutes": 241}, "240"),
        ({"title": "\u3164"}, "required"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_typed(club, fields, message):
    page = club.ask(CONTEST | {"bonus": 77} | fields).text
    assert message in page
    assert 'value="77"' in page
    assert not PuzzleSet.objects.exists()


def test_a_set_closes_once_and_lifts_its_embargoes(club):
    contest = club.set()
    club.skip(days=7, seconds=-1)
    assert Embargo.objects.in_force().count() == 2
    club.skip(days=2)  # the site was down
    closed_at = PuzzleSet.objects.get().closed_at
    assert (closed_at, Embargo.objects.count()) == (club.time.now, 0)
    club.skip(days=1)
    club.owner.post(f"/sets/{contest.code}/edit/", CONTEST | {"closes": "2027-04-01T10:00"})
    assert PuzzleSet.objects.values_list("closes_at", "closed_at").get() == (
        contest.closes_at,
        closed_at,
    )


def test_an_open_set_keeps_its_rules_and_puzzles_but_can_be_extended(club):
    contest = club.set()
    changed = HOMEWORK | {"closes": "2027-04-10T10:00", "zone": "Asia/Tokyo"}
    assert club.owner.post(f"/sets/{contest.code}/edit/", changed).status_code == 302
    club.owner.post(f"/sets/{contest.code}/puzzles/{contest.puzzles.first().pk}/", {"remove": ""})
    club.owner.post(f"/sets/{contest.code}/puzzles/{contest.puzzles.first().pk}/", {"points": 99})
    club.skip(days=25)
    now = PuzzleSet.objects.get()
    assert (now.title, now.kind, now.minutes, now.zone) == ("Week 1", "contest", 10, "UTC")
    assert [place.points for place in now.puzzles.all()] == [10, 20]
    assert (now.stage, Embargo.objects.in_force().count()) == ("open", 2)


def test_closing_early_lets_running_clocks_run_out(club):
    contest, ada = club.set(), club.member("Ada")
    room = club.start(ada, contest, 1)
    club.owner.post(f"/sets/{contest.code}/close/")
    club.skip(minutes=1)
    club.owner.post(f"/sets/{contest.code}/edit/", CONTEST | {"closes": "2027-03-20T10:00"})
    assert club.press_start(ada, contest, 2).status_code == 403
    assert ada.get(f"/sets/{contest.code}/results/").status_code == 403
    ada.solve(room)
    club.skip(seconds=1)
    assert club.table(contest, ada) == [(1, "Ada", 10)]


def test_a_weekly_set_keeps_its_wall_clock_time_through_daylight_saving(club):
    """On 28 March, Vienna's clocks skip from 02:00 to 03:00."""
    times = {"opens": "2027-03-21T02:30", "closes": "2027-03-21T03:15"}
    club.set(zone="Europe/Vienna", weekly="on", points=[10], **times)
    for _ in range(15):
        club.skip(days=1)
    assert [(local(s.opens_at), local(s.closes_at)) for s in PuzzleSet.objects.order_by("pk")] == [
        ("21 Mar 02:30", "21 Mar 03:15"),
        ("28 Mar 03:30", "28 Mar 04:15"),
        ("04 Apr 02:30", "04 Apr 03:15"),
    ]


def test_next_weeks_set_is_made_once_with_fresh_puzzles_of_the_same_kinds(club):
    draft = club.draft(weekly="on", bonus=4)
    pasted = {"text": samples.text_of(samples.fresh()), "points": 30}
    club.owner.post(f"/sets/{draft.code}/puzzles/", pasted)
    first = club.publish(draft)
    club.skip(seconds=1)
    club.skip(seconds=1)
    following = PuzzleSet.objects.exclude(pk=first.pk).get()
    assert (following.stage, following.bonus, following.opens_at) == ("coming", 4, first.closes_at)
    assert Shelf.objects.get(size=4).wanted_since

    fresh = samples.stored(samples.fresh())
    club.skip(seconds=1)
    assert following.puzzles.values_list("puzzle", "points", "setter").get() == (fresh.pk, 30, None)
    assert Embargo.objects.holds(fresh.fingerprint)

    club.owner.post(f"/sets/{following.code}/delete/")
    club.skip(days=8)
    assert list(PuzzleSet.objects.all()) == [first]
    assert not Embargo.objects.exists()


def test_weeks_that_the_site_missed_are_skipped(club):
    club.set(weekly="on", closes="2027-03-16T12:00", points=[10])
    club.skip(days=30)
    assert [local(s.opens_at, "UTC") for s in PuzzleSet.objects.order_by("pk")] == [
        "15 Mar 12:00",
        "19 Apr 12:00",
    ]


def test_a_weekly_set_that_nobody_plays_stops(club):
    club.set(weekly="on", points=[10])
    club.skip(seconds=1)
    for _ in range(bounds.IDLE_WEEKS + 3):
        club.skip(days=7)
    assert PuzzleSet.objects.count() == bounds.IDLE_WEEKS + 1
    assert not PuzzleSet.objects.filter(weekly=True).exists()
