"""A collection leads from each of its puzzles to the next."""

import re

import pytest

from play.models import Room
from puzzles.models import AccessRule
from tests import bench, samples
from tests.players import Player, Time


@pytest.fixture
def ada(db, monkeypatch):
    return Player(Time(monkeypatch))


def start(player, puzzle, query="", mode="solo"):
    address = player.post(f"{puzzle.get_absolute_url()}{query}", {"mode": mode}).url
    return Room.objects.get(code=address.split("/")[2])


def finish_of(player, room):
    """The collection that the finish names, and where its button leads."""
    page = player.get(room.get_absolute_url()).text
    found = re.search(r'<form id="collection".*?action="(.*?)".*?<bdi>(.*?)</bdi>', page, re.S)
    return found and (found[2], found[1])


def solve_and_go_on(player, room):
    return player.post(finish_of(player, player.solve(room))[1], {"mode": "solo"}, follow=True)


def test_next_goes_in_order_past_what_cannot_be_played_and_round_to_the_end(ada):
    first, second, third = (bench.kept() for _ in range(3))
    draft, closed = bench.kept(status="draft"), bench.kept(samples.fresh(5).puzzle)
    rule = AccessRule.objects.create(variant="skyscrapers", size=5, audience="accounts")
    bench.collected("Winter", first, second, draft, closed, third)
    room = start(ada, second)
    for expected in (third, first):
        room = solve_and_go_on(ada, room).context["room"]
        assert room.games.get().puzzle == expected
    assert "every puzzle here that is open to you" in solve_and_go_on(ada, room).text
    rule.delete()
    assert "every puzzle in this collection" in solve_and_go_on(ada, start(ada, closed)).text


def test_next_pressed_twice_starts_one_game(ada):
    first = bench.kept()
    bench.collected("Winter", first, bench.kept())
    room = start(ada, first)
    onward = finish_of(ada, room)[1]
    assert ada.post(onward, {"mode": "solo"}).status_code == 404  # not over yet
    ada.solve(room)
    for _twice in range(2):
        ada.post(onward, {"mode": "solo"}, follow=True)
    assert Room.objects.count() == 2


@pytest.mark.parametrize("mode", ["solo", "coop", "race"])
def test_the_finish_names_the_collection_that_the_player_came_from(ada, mode):
    puzzle = bench.kept()
    closed = bench.collected("A secret", puzzle, group="Premium")
    bench.collected("Autumn", puzzle)
    winter = bench.collected("Winter", puzzle)
    tile = f'href="{puzzle.get_absolute_url()}?collection={winter.pk}"'
    assert tile in ada.get(winter.get_absolute_url()).text
    for asked, named in ((winter, "Winter"), (closed, "Autumn")):
        assert finish_of(ada, start(ada, puzzle, f"?collection={asked.pk}", mode))[0] == named
    assert finish_of(ada, ada.deal(mode)) is None
