"""No route shows today's daily, or tomorrow's, to someone who has not pressed Start."""

import json
import re
from datetime import timedelta

import pytest
from django.contrib.auth.models import Group

from play.game import commands
from play.game.refusal import Refusal
from play.models import Game
from play.rooms import recordings
from puzzles import formats
from puzzles.engine import orientations
from puzzles.library import dailies
from puzzles.models import Collection, Daily, Placement, Puzzle
from puzzles.templatetags.thumbnails import thumbnail
from tests import samples


def shows(response, puzzle):
    """Whether an answer is a PDF, draws the puzzle, or holds its clues as a script reads them."""
    if response["Content-Type"] == "application/pdf" or thumbnail(puzzle.value) in response.text:
        return True
    text = re.sub(r"\s", "", response.text)
    clues = json.dumps(puzzle.value.clues, separators=",:")
    top = json.dumps(puzzle.value.side("top"), separators=",:")
    return clues in text or f'"top":{top}' in text or puzzle.clues in text


@pytest.mark.parametrize("ahead", [0, 1])
def test_a_published_puzzle_is_hidden_until_its_day_is_over(player, time, ahead):
    """The same routes must show it afterwards, which proves that they were the right ones."""
    made = samples.fresh()
    puzzle = samples.stored(made, Puzzle.Status.PUBLISHED, Puzzle.Origin.IMPORTED)
    club = Collection.objects.create(title="Club")
    Placement.objects.create(collection=club, puzzle=puzzle, position=1)
    day = dailies.today() + timedelta(days=ahead)
    dailies.schedule(day, dailies.lineup()[0], puzzle)
    paths = [
        f"/p/{puzzle.pk}/print/",
        f"/collections/{club.pk}/",
        f"/collections/{club.pk}/print/",
        "/api/v1/puzzles",
        f"/api/v1/puzzles/{puzzle.pk}",
        "/api/v1/dailies",
        f"/api/v1/dailies/{day}",
    ]
    pages = [f"/p/{puzzle.pk}/", puzzle.keyed_url]
    visitor = player().named("Ada")

    assert not [path for path in paths if shows(visitor.get(path), puzzle)]
    for page in pages:
        assert visitor.get(page).status_code in (403, 404)
        for mode in ("solo", "coop", "race"):
            assert visitor.post(page, {"mode": mode}).status_code in (403, 404)
    for turned in orientations(made.puzzle):
        for mode in ("solo", "coop", "race"):
            fields = {"puzzle": formats.write(turned, "json"), "mode": mode}
            assert "is a daily" in visitor.post("/open/", fields).text
    assert not visitor.user.memberships.exists()

    time.skip(days=ahead + 1)
    assert [path for path in paths if shows(visitor.get(path), puzzle)] == paths
    assert all(visitor.post(page, {"mode": "coop"}).status_code == 302 for page in pages)
    visitor.open(made)


def test_one_players_game_shows_the_daily_to_nobody_else(player):
    ada, bo = player().named("Ada"), player().named("Bo")
    room = ada.solve(ada.start_daily())
    puzzle, base = Daily.objects.get().puzzle, room.get_absolute_url()
    assert shows(ada.get(f"{base}1/"), puzzle)
    for tail in ("", "projector/", "results.csv", "1/", "1/review.json", "1/print/"):
        assert bo.get(base + tail).status_code == 403
    with pytest.raises(Refusal):
        bo.act(room, commands.Join, watch=True)
    for path in (f"/p/{puzzle.pk}/", f"/p/{puzzle.pk}/print/", puzzle.keyed_url):
        assert bo.get(path).status_code in (403, 404)
    board = f"/leaderboards/daily/{dailies.today()}/mini/"
    for path in ("/daily/", "/daily/archive/", "/u/Ada/", board, "/api/v1/players/Ada/solves"):
        page = bo.get(path)
        assert page.status_code == 200
        assert not shows(page, puzzle)
        assert room.code not in page.text


def test_not_even_a_curator_exports_a_drawn_daily_or_stock(player, time):
    curator = player().named("Curator")
    curator.user.groups.add(Group.objects.get(name="Curators"))
    daily, stocked = player().start_daily().games.get().puzzle, samples.stored()

    def exports(puzzle):
        address = f"/admin/puzzles/puzzle/export/?id__exact={puzzle.pk}&status={puzzle.status}"
        return shows(curator.post(address, {"format": "json"}), puzzle)

    assert (exports(daily), exports(stocked)) == (False, False)
    assert not shows(curator.get("/admin/puzzles/daily/"), daily)
    time.skip(days=1)
    assert (exports(daily), exports(stocked)) == (True, False)


def test_no_deal_rematch_or_recording_gives_a_daily(player, time):
    ada, bo, slot = player(), player(), dailies.lineup()[0]
    coop = bo.solve(bo.deal("coop"))
    daily = ada.solve(ada.start_daily())
    dailies.schedule(dailies.today() + timedelta(days=1), slot, samples.stored())

    # The dailies are all that Bo has not seen, so each of these must go without.
    kind = {"variant": "skyscrapers", "size": 4, "level": "easy"}
    for mode in ("solo", "coop", "race", "quick"):
        assert bo.post("/", kind | {"mode": mode}).status_code == 202
    with pytest.raises(Refusal, match="no_puzzle"):
        bo.act(coop, commands.Again)
    assert recordings.find(slot.kinds[0], [bo.user.pk]) is None
    ada.act(daily, commands.Again)
    assert Game.objects.filter(puzzle__dailies__isnull=False).count() == 1
    assert not daily.games.last().daily

    time.skip(days=1)
    assert recordings.find(slot.kinds[0], [bo.user.pk]) is None  # Bo may have studied it by now
    # Nothing else stood in the way: as an ordinary puzzle, it is offered.
    puzzle = daily.games.first().puzzle
    Daily.objects.filter(puzzle=puzzle).update(puzzle=coop.games.first().puzzle)
    assert recordings.find(slot.kinds[0], [bo.user.pk])[0].puzzle_id == puzzle.pk
