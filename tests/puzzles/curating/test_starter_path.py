"""The starter path: how it is made, and the pages that show it."""

import re

import pytest

from play.models import Room
from puzzles.curating import starter_path
from puzzles.engine.ladder import grade, solving_path
from puzzles.engine.search import count_solutions
from puzzles.models import Collection, Puzzle, StarterPathRun
from skyscrapers_site.maintenance.schedule import SCHEDULE
from tests import samples
from tests.players import player, time  # noqa: F401

# ruff: noqa: F811

STEPS = list(starter_path.STEPS)
pytestmark = pytest.mark.django_db


@pytest.fixture(autouse=True)
def two_steps(settings, monkeypatch):
    settings.STARTER_PATH = True
    monkeypatch.setattr(starter_path, "STEPS", STEPS[:2])


def test_each_step_needs_its_own_technique_and_otherwise_only_earlier_ones(monkeypatch):
    monkeypatch.setattr(starter_path, "STEPS", STEPS)
    assert starter_path.make_once in [work.run for work in SCHEDULE]
    starter_path.make_once()
    known = []
    for step, collection in zip(STEPS, Collection.objects.order_by("pk"), strict=True):
        known.append(step.technique)
        assert (collection.technique, collection.placements.count()) == (step.technique, 3)
        for placement in collection.placements.all():
            puzzle = placement.puzzle.value
            used = grade(puzzle).techniques
            assert used[-1] == step.technique
            assert set(used) <= set(known)
            assert count_solutions(puzzle).count == 1
            placed = sum(len(each.placements) for each in solving_path(puzzle))
            assert placed == puzzle.givens.count(0)


def test_it_is_not_made_again_after_it_is_deleted():
    starter_path.make_once()
    assert Collection.objects.all().delete()[0]
    starter_path.make_once()
    assert not Collection.objects.exists()


def test_a_site_with_collections_of_its_own_never_gets_it():
    own = Collection.objects.create(title="Ours")
    starter_path.make_once()
    own.delete()
    starter_path.make_once()
    assert not (Collection.objects.exists())
    assert not (Puzzle.objects.exists())


def test_it_can_be_switched_off(settings):
    settings.STARTER_PATH = False
    starter_path.make_once()
    assert not (Collection.objects.exists())
    assert not (StarterPathRun.objects.exists())


def test_a_process_that_is_overtaken_stores_nothing(monkeypatch):
    make = starter_path._new_puzzles

    def overtaken(step):
        monkeypatch.setattr(starter_path, "_new_puzzles", make)
        starter_path.make_once()
        return make(step)

    monkeypatch.setattr(starter_path, "_new_puzzles", overtaken)
    starter_path.make_once()
    assert (Collection.objects.count(), Puzzle.objects.count()) == (2, 6)


def test_a_puzzle_in_stock_is_not_published():
    stocked = samples.stored(starter_path._new_puzzles(STEPS[0])[0])
    starter_path.make_once()
    assert Puzzle.objects.filter(status="published").exclude(pk=stocked.pk).count() == 6
    assert not stocked.placements.exists()


def test_the_pages_lead_along_the_path_and_show_progress(player):
    learner, path = player(), "/collections/starter-path/"
    leading = ["/", "/learn/", "/collections/"]
    assert not any(path in learner.get(page).text for page in leading)
    assert "no starter path" in learner.get(path).text
    starter_path.make_once()
    first, second = Collection.objects.order_by("pk")
    assert all(path in learner.get(page).text for page in leading)
    assert first.get_absolute_url() in learner.get("/learn/clue-of-1/").text
    for solved in range(3):
        page = learner.get(path).text
        assert f"{solved} of 6 solved" in page
        started = learner.post(re.search(r'action="(/p/.*?)"', page)[1], {"mode": "solo"})
        learner.solve(Room.objects.get(code=started.url.split("/")[2]))
    assert all("3 of 6 solved" in learner.get(page).text for page in leading)
    page = learner.get(first.get_absolute_url()).text
    assert "/learn/clue-of-1/" in page
    assert f'{second.get_absolute_url()}">Next step: Highest clue' in page
    assert "0 of 6 solved" in player().get(path).text
