"""The list, collections and the calendar."""

from datetime import timedelta

import pytest
from django.utils.html import strip_tags

from play.models import Solve
from puzzles.library import dailies
from puzzles.models import Collection, Daily, Embargo, Vote
from tests import curators, samples
from tests.curators import DAILIES, PUZZLES
from tests.players import Player, Time
from tests.puzzles.admin.pages import OpenPage


def listed(curator, query=""):
    return set(curator.get(f"{PUZZLES}?{query}").context["cl"].result_list)


def test_the_filters(curator):
    easy = curators.kept(samples.sample().puzzle, source="Club night")
    mini = curators.kept(samples.sample(6, "medium", "sudoku").puzzle, "retired", author="Zoë")
    past, broken = (
        curators.kept(curators.PAST_THE_LADDER),
        curators.kept(curators.ambiguous(), "draft"),
    )
    dealt = samples.stored(status="unlisted")
    medium = mini.techniques[-1]
    for query, expected in {
        "": {easy, mini, past, broken},
        "variant=sudoku": {mini},
        "size=4": {easy, broken},
        "level=medium": {mini},
        "level=past": {past},
        "level=unproved": {broken},
        f"technique={medium}": {p for p in (mini, past) if medium in p.techniques},
        "source==Club+night": {easy},
        "source=generated&status=any": {dealt},
        "status=retired": {mini},
        "status=unlisted": {dealt},
        f"collection={curators.collected('Winter', past).pk}": {past},
        "job=999": set(),
        "q=zoë": {mini},
        f"q=%23{past.pk}": {past},
        f"q=No.+{past.pk}": {past},
        f"q={past.pk}": {past},
        f"q=%23{dealt.pk}": {dealt},
        f"q=%23{past.pk}&status=retired": set(),
    }.items():
        assert listed(curator, query) == expected, query
    assert curator.get(PUZZLES).text.count('<svg class="thumbnail"') == 4


@pytest.mark.parametrize("query", ["size=x", "collection=x", "job=" + "9" * 30, "source==%00"])
def test_a_mangled_filter_is_no_crash(curator, query):
    for page in ("", "export/", "print/"):
        assert curator.get(f"{PUZZLES}{page}?{query}").status_code in (200, 302, 404)


def test_stock_and_secret_puzzles_are_never_listed_opened_printed_or_exported(curator):
    samples.stored(samples.fresh(5, symmetric=True))
    drawn = dailies.daily_for(dailies.today(), dailies.slot_named("easy")).puzzle
    for secret in (samples.stored(), drawn):
        query = f"?status=any&id__in={secret.pk}"
        assert not listed(curator, query[1:]) | listed(curator, f"status={secret.status}")
        assert curator.get(f"{PUZZLES}{secret.pk}/change/").status_code == 404
        curator.post(f"{PUZZLES}{secret.pk}/status/", {"status": "published"})
        for page in ("export", "print"):
            fields = {"format": "json", "paper": "a4", "per_page": 1}
            assert "No puzzle is chosen" in curator.post(f"{PUZZLES}{page}/{query}", fields).text
    Embargo.objects.all().delete()
    assert listed(curator, "status=any") == {drawn}


def test_plays_completion_median_and_votes_stand_beside_the_effort(
    curator, monkeypatch, django_assert_max_num_queries
):
    made, time = samples.fresh(), Time(monkeypatch)
    puzzle = curators.kept(made.puzzle)
    for seconds in (1, 5, 30):
        player = Player(time)
        room = player.solve(player.open(made), seconds)
        player.post(f"/g/{room.code}/1/vote/", {"felt": "harder"})
    Player(time).open(made)
    Vote.objects.create(puzzle=puzzle, user=curator.user, felt="right", level=puzzle.level)
    minutes, seconds = divmod(sorted(s.time for s in Solve.objects.all())[1] // 1000, 60)
    for _ in range(8):
        curators.kept()
    with django_assert_max_num_queries(12):
        curator.get(f"{PUZZLES}?o=-5.6")
    cells = curator.get(f"{PUZZLES}?felt=harder").text.replace("</td>", "|")
    expected = f"|{puzzle.effort}|4|75%|{minutes}:{seconds:02}|0 · 1 · 3 Feels harder|"
    assert expected in strip_tags(cells)
    assert (listed(curator, "felt=harder"), listed(curator, "felt=easier")) == ({puzzle}, set())


def test_filling_and_ordering_a_collection(curator):
    ids = ",".join(str(curators.kept(title=title).pk) for title in "ABCD")
    for _twice in range(2):
        page = curator.post(f"{PUZZLES}collect/?id__in={ids}", {"title": "Winter"}, follow=True)
    assert "Puzzles added: 0" in page.text
    placements = Collection.objects.get().placements

    def arrange(**ranks):
        typed = {f"place-{placements.get(puzzle__title=t).pk}": n for t, n in ranks.items()}
        OpenPage(curator, Collection.objects.get()).submit(**typed)
        return "".join(placement.puzzle.title for placement in placements.all())

    placements.update(position=1)  # a file may give several puzzles one position
    assert arrange(D=2) == "ADBC"
    assert arrange(A=3) == "DBAC"
    assert arrange(B=99) == "DACB"
    assert arrange(C=1) == "CDAB"
    assert arrange(C=0) == "CDAB"
    assert arrange(C=3, D=4) == "ABCD"
    assert arrange(A=4, B=3, C=2, D=1) == "DCBA"
    assert arrange(B=1, A=1) == "BADC"


@pytest.mark.parametrize(
    ("model", "fields", "cause"),
    [
        ("collection", {"title": "A", "audience": "group"}, "Choose a group"),
        ("accessrule", {"variant": "sudoku", "size": 5, "audience": "accounts"}, "comes in 6×6"),
    ],
)
def test_an_audience_must_make_sense(curator, model, fields, cause):
    assert cause in curator.post(f"/admin/puzzles/{model}/add/", fields).text


def test_scheduling_and_unscheduling(curator):
    puzzle = curators.kept(samples.fresh(5).puzzle, "draft", title="Monday")
    day = dailies.today() + timedelta(days=40)
    address, fields = f"{DAILIES}add/?slot=easy", {"slot": "easy", "puzzle": puzzle.pk}
    assert "That day is over" in curator.post(address, fields | {"day": "2001-01-01"}).text
    page = curator.post(address, fields | {"day": day}, follow=True).text
    assert "Warm-up: <bdi>Monday" in page
    assert f"day={day}&amp;slot=easy" not in page
    assert f'day={day}&amp;slot=hard">Challenge: automatic' in page
    assert "no unused puzzle" in curator.get(address).text
    curator.post(f"{DAILIES}{Daily.objects.get().pk}/remove/")
    assert not Daily.objects.exists()
    assert [change.user for change in puzzle.changes.all()[:2]] == [curator.user] * 2
    assert "No daily is of" in curator.get(f"{DAILIES}add/?puzzle={curators.kept().pk}").text


def test_the_calendar_warns_until_stock_covers_the_automatic_days(curator, settings):
    settings.DAILY_LINEUP = "mini:skyscrapers:4:easy"
    samples.stored()
    for page in (DAILIES, "/admin/"):
        assert "Mini: 1 in stock, and the next days need 3." in curator.get(page).text
    samples.stored()
    dailies.schedule(dailies.today(), dailies.slot_named("mini"), curators.kept())
    assert "Stock is low" not in curator.get(DAILIES).text


@pytest.mark.parametrize("month", ["x", "2026-13", "9999-12", "0001-01"])
def test_a_month_that_does_not_exist(curator, month):
    assert curator.get(DAILIES, {"month": month}).status_code == 404
