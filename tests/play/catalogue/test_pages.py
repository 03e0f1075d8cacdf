"""Collections, a puzzle's page, printing and votes, as a player meets them."""

import pytest

from play.catalogue import finding
from play.game import commands
from play.models import Room, Solve
from puzzles.library import dailies
from puzzles.models import Vote
from puzzles.printing import Sheet, render_pdf
from tests import curators, samples
from tests.players import HOSTILE, Player, Time

pytestmark = pytest.mark.django_db


@pytest.fixture
def player(monkeypatch):
    return Player(Time(monkeypatch))


def play(player, address, mode="solo"):
    return Room.objects.get(code=player.post(address, {"mode": mode}).url.split("/")[-2])


def test_a_collection_shows_its_published_puzzles_in_order_with_progress(player):
    first, second = curators.kept(title="Alpha"), curators.kept(title="Beta")
    hidden = [curators.kept(status=status, title="Hidden") for status in ("draft", "retired")]
    collection = curators.collected(HOSTILE, second, *hidden, first)
    curators.collected("Unready", *hidden)
    curators.kept(title="Single")
    listing = player.get("/collections/").text
    assert "0 of 2 solved" in listing
    assert "Single" in listing
    assert not any(word in listing for word in (HOSTILE, "Unready", "Alpha"))

    room = play(player, second.get_absolute_url())
    assert play(player, second.get_absolute_url()) == room
    player.solve(room)
    assert not Solve.objects.get().dealt
    page = player.get(collection.get_absolute_url())
    assert page.text.index("Beta") < page.text.index(">Solved<") < page.text.index("Alpha")
    assert "Hidden" not in page.text
    assert page.context["next"] == first
    assert "1 of 2 solved" in page.text
    assert "1 of 2 solved" in player.get("/collections/").text
    assert "0 of 2 solved" in Player().get("/collections/").text


def test_a_long_collection_comes_in_pages(player, monkeypatch, django_assert_max_num_queries):
    monkeypatch.setattr(finding, "PER_PAGE", 5)
    puzzles = [curators.kept() for _ in range(7)]
    address = curators.collected("Winter", *puzzles).get_absolute_url()
    with django_assert_max_num_queries(7):
        assert list(player.get(address).context["page"]) == puzzles[:5]
    assert len(curators.links_in(player.get(f"{address}print/?page=2").content)) == 2


def test_a_puzzle_past_the_ladder_is_labelled(player):
    puzzle = curators.kept(curators.PAST_THE_LADDER, title="Tough")
    assert "past the ladder" in player.get(puzzle.get_absolute_url()).text
    assert "Past the ladder" in player.get("/collections/").text
    assert "Past the ladder" in curators.text_of(player.get(f"/p/{puzzle.pk}/print/").content)


@pytest.mark.parametrize("status", ["stock", "unlisted", "draft"])
def test_what_is_not_published_has_no_page(player, status):
    puzzle = samples.stored(status=status)
    for address in ("", "print/", "0123456789abcdef/"):
        assert player.get(f"/p/{puzzle.pk}/{address}").status_code == 404
    assert player.post(f"/p/{puzzle.pk}/", {"mode": "solo"}).status_code == 404
    assert player.get(puzzle.keyed_url).status_code == (404 if status == "stock" else 200)


def test_a_printed_game_has_no_answer_and_its_code_opens_the_puzzle(player):
    made = samples.fresh()
    curators.kept(made.puzzle, "draft", title="Secret")
    room = player.open(made)
    pdf = player.get(f"/g/{room.code}/1/print/").content
    (link,), friend = curators.links_in(pdf), Player()
    assert pdf == render_pdf([Sheet(made.puzzle, caption="Easy", url=link)])
    assert "Secret" not in friend.get(link).text
    assert play(friend, link).games.get().puzzle.value == made.puzzle
    assert friend.get(f"/g/{room.code}/1/print/").status_code == 403
    assert player.get(f"/g/{room.code}/2/print/").status_code == 404


def assert_secret(visitor, puzzle, collection):
    for address in (f"/p/{puzzle.pk}/", f"/p/{puzzle.pk}/print/", puzzle.keyed_url):
        assert visitor.get(address).status_code == 403
    assert visitor.post(f"/p/{puzzle.pk}/", {"mode": "solo"}).status_code == 403
    assert visitor.get(f"{collection.get_absolute_url()}print/").status_code == 403
    page = visitor.get(collection.get_absolute_url()).text
    assert 'class="thumbnail"' not in page
    assert puzzle.title not in page


def test_a_daily_cannot_be_previewed_until_its_day_is_over(player, settings):
    settings.DAILY_LINEUP = "mini:skyscrapers:4:easy"
    puzzle = curators.kept(title="Monday")
    collection = curators.collected("Winter", puzzle)
    dailies.schedule(dailies.today(), dailies.slot_named("mini"), puzzle)
    assert_secret(player, puzzle, collection)
    room = player.start_daily()
    (link,) = curators.links_in(player.get(f"/g/{room.code}/1/print/").content)
    assert Player().get(link).status_code == 403
    player.time.skip(days=1)
    assert Player().get(link).status_code == 200


def test_a_races_puzzle_cannot_be_previewed_while_it_runs(player):
    puzzle, rival, stranger = curators.kept(title="Final"), Player(), Player()
    collection = curators.collected("Winter", puzzle)
    room = rival.join(play(player, puzzle.get_absolute_url(), "race"))
    printed = f"/g/{room.code}/1/print/"
    player.act(room, commands.Start)
    assert rival.get(printed).status_code == 404  # in the countdown
    player.time.skip(seconds=30)
    assert rival.get(printed).status_code == 200
    assert stranger.get(printed).status_code == 403
    assert_secret(stranger, puzzle, collection)
    player.act(room, commands.Stop)
    assert stranger.get(puzzle.get_absolute_url()).status_code == 200


def test_only_a_solver_votes_and_only_once(player):
    room = player.open(samples.fresh())
    address = f"/g/{room.code}/1/vote/"
    assert player.post(address, {"felt": "easier"}).status_code == 404
    player.solve(room)
    assert Player().post(address, {"felt": "easier"}).status_code == 404
    assert player.get(address).json()["felt"] is None
    assert player.post(address, {"felt": "awful"}).status_code == 400
    for felt in ("easier", "harder"):
        assert player.post(address, {"felt": felt}).json()["felt"] == felt
    assert Vote.objects.get().felt == "harder"
