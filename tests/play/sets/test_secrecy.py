"""No route shows a set's puzzle to someone who has not pressed Start."""

import json
from datetime import timedelta

import pytest

from play.game import commands
from play.game.refusal import Refusal
from play.models import OwnPuzzle
from play.rooms import recordings
from puzzles import formats
from puzzles.engine import orientations
from puzzles.library import dailies, stock
from puzzles.models import Daily, Puzzle
from tests import samples
from tests.play.dailies.test_secrecy import shows
from tests.play.sets.club import HOMEWORK
from tests.play.sets.test_picking import choose, collection_of


def test_a_collections_puzzle_is_hidden_until_the_set_closes(club):
    """The same routes must show it afterwards, which proves that they were the right ones."""
    collection, draft, ada = collection_of(1), club.draft(), club.member("Ada")
    puzzle, yesterday = collection.placements.get().puzzle, dailies.today() - timedelta(days=1)
    Daily.objects.create(day=yesterday, slot="mini", puzzle=puzzle)
    choose(club, draft, collection)
    contest = club.publish(draft)
    paths = [
        f"/p/{puzzle.pk}/print/",
        f"/collections/{collection.pk}/",
        f"/collections/{collection.pk}/print/",
        "/api/v1/puzzles",
        f"/api/v1/puzzles/{puzzle.pk}",
        f"/api/v1/dailies/{yesterday}",
    ]
    starts = [f"/p/{puzzle.pk}/", puzzle.keyed_url, f"/daily/{yesterday}/mini/start/"]

    assert not [path for path in paths if shows(ada.get(path), puzzle)]
    assert {ada.post(path, {"mode": "solo"}).status_code for path in starts} == {403}
    for turned in orientations(puzzle.value):
        fields = {"puzzle": formats.write(turned, "json"), "mode": "solo"}
        assert "is in a set" in ada.post("/open/", fields).text
    assert not ada.user.memberships.exists()

    club.close(contest)
    assert [path for path in paths if shows(ada.get(path), puzzle)] == paths
    assert {ada.post(path, {"mode": "solo"}).status_code for path in starts} == {302}


def test_a_generated_puzzle_is_not_dealt_raced_or_scheduled(club):
    contest, ada = club.set(points=[10]), club.member("Ada")
    puzzle = contest.puzzles.get().puzzle
    kind = stock.Kind.of(puzzle)
    club.solve(ada, contest, 1, seconds=60)
    assert stock.deal(kind, []) is None
    assert recordings.find(kind, []) is None
    with pytest.raises(dailies.ScheduleError, match="has not closed"):
        dailies.schedule(dailies.today(), dailies.lineup()[0], puzzle)
    club.close(contest)
    assert stock.deal(kind, []) == puzzle


def test_a_race_that_chose_the_puzzle_earlier_cannot_start(club):
    collection, ada = collection_of(1), club.member("Ada")
    ada.post(f"/p/{collection.placements.get().puzzle_id}/", {"mode": "race"})
    choose(club, club.draft(), collection)
    with pytest.raises(Refusal, match="set_aside"):
        ada.act(ada.user.memberships.get().room, commands.Start)


def test_replays_and_reviews_open_to_the_group_at_the_close(club, player):
    contest, ada, ben, cy = club.set(points=[10]), *map(club.member, ("Ada", "Ben", "Cy"))
    puzzle = contest.puzzles.get().puzzle
    replay = f"/g/{club.solve(ada, contest, 1, seconds=60).code}/1/"
    club.solve(ben, contest, 1, seconds=60)
    timed_out = f"/g/{club.start(cy, contest, 1).code}/1/"
    club.skip(minutes=10)

    def status(who, path=replay):
        return who.get(path).status_code, who.get(f"{path}review.json").status_code

    assert status(ada) == (200, 200)
    assert {status(ben), status(club.owner), status(cy, timed_out)} == {(403, 403)}
    assert not shows(ada.get("/accounts/data/"), puzzle)
    club.close(contest)
    assert {status(ben), status(club.owner), status(ada, timed_out)} == {(200, 200)}
    assert {status(club.account("Sam")), status(player())} == {(403, 403)}
    assert ben.get(f"{replay}print/").status_code == 403


def test_neither_a_challenge_nor_a_setters_link_starts_it_before_the_close(club, player):
    puzzle = samples.stored(samples.fresh(), Puzzle.Status.UNLISTED, Puzzle.Origin.EDITED)
    own = OwnPuzzle.objects.create(setter=club.owner.user, puzzle=puzzle)
    draft, ada, friend = club.draft(), club.member("Ada"), player()
    club.owner.post(f"/sets/{draft.code}/puzzles/own/", {"chosen": own.pk})
    room = club.solve(ada, contest := club.publish(draft), 1, seconds=60)
    links = [ada.post(f"/g/{room.code}/1/challenge/").url, own.get_absolute_url()]
    assert not [link for link in links if shows(friend.get(link), puzzle)]
    assert {friend.post(f"{link}start/").status_code for link in links} == {403}
    club.close(contest)
    assert {friend.post(f"{link}start/").status_code for link in links} == {302}


def test_no_device_stores_a_sets_game(club):
    homework, ada = club.set(HOMEWORK), club.member("Ada")
    room = club.start(ada, homework, 1)
    assert 'data-storing=""' in ada.get(room.get_absolute_url()).text
    for version in "none", "made-up":
        assert json.loads(ada.get("/offline/games.json", {room.code: version}).text) == {}
