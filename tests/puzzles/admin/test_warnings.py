"""A curator is warned before giving away a closed puzzle, or changing a published one."""

from dataclasses import replace

import pytest
from django.core.management import call_command

from puzzles import formats
from puzzles.curating import collections, exposure, jobs
from puzzles.models import Puzzle
from tests import curators, samples
from tests.puzzles.admin.pages import OpenPage

WARNING = "It is a near-copy of Secret (no. {}), which is kept for members of “Premium”."


@pytest.fixture
def secret(db):
    puzzle = curators.kept(samples.sample(5, "medium").puzzle, title="Secret")
    curators.collected("Winter", puzzle, group="Premium")
    return puzzle


def near_copy(puzzle):
    """It is turned, and has one more given."""
    givens = list(puzzle.value.givens)
    cell = givens.index(0)
    givens[cell] = puzzle.solution_grid[cell]
    return curators.turned(replace(puzzle.value, givens=tuple(givens)))


def test_taking_a_puzzle_out_of_its_last_closed_collection_asks_first(curator, secret):
    other = curators.collected("Spring", secret, audience="accounts")
    OpenPage(curator, other).submit(remove=other.placements.get().pk)
    placement = secret.placements.get()
    page = OpenPage(curator, placement.collection)
    assert "everyone can play it" in page.submit(remove=placement.pk, description="Typed")
    assert secret.placements.exists()
    page.submit(remove_anyway=placement.pk)
    placement.collection.refresh_from_db()
    assert (secret.placements.count(), placement.collection.description) == (0, "Typed")


def test_an_open_collection_says_that_it_opens_a_closed_puzzle(curator, secret):
    address = OpenPage(curator, curators.collected("Free", secret)).address
    assert "1 puzzle here is also in a closed collection" in curator.get(address).text


def test_a_near_copy_is_published_only_after_a_warning(curator, secret):
    copy, unrelated = curators.kept(near_copy(secret), "draft"), curators.kept(status="draft")
    fields = {"action": "publish", "_selected_action": [copy.pk, unrelated.pk]}
    assert WARNING.format(secret.pk) in curator.post(curators.PUZZLES, fields, follow=True).text
    page = OpenPage(curator, copy)
    assert "Save and publish anyway" in page.submit(publish="")
    assert Puzzle.objects.get(status="draft") == copy
    page.submit(publish="anyway")
    assert not Puzzle.objects.filter(status="draft")


def test_a_near_copy_gives_nothing_away_to_those_who_have_the_original(secret):
    copy, winter = curators.kept(near_copy(secret), "draft"), secret.placements.get().collection
    collections.place(winter, copy, None)
    assert exposure.NearCopies().given_away_by(copy) is None
    curators.collected("Class", copy, group="7B")
    assert exposure.NearCopies().given_away_by(copy).puzzle == secret
    curators.collected("Members", secret, audience="accounts")
    assert exposure.NearCopies().given_away_by(copy) is None


def test_sharing_only_a_solution_is_not_being_a_near_copy(secret):
    givens = tuple(
        0 if old else new
        for old, new in zip(secret.value.givens, secret.solution_grid, strict=True)
    )
    other = replace(secret.value, clues=(0,) * 20, givens=givens)
    assert not list(exposure.NearCopies().originals(other, secret.solution))


def test_an_imports_preview_warns_of_near_copies(curator, secret):
    job = jobs.start_import("one", formats.write(near_copy(secret), "json").encode(), "", None)
    curators.work()
    assert WARNING.format(secret.pk) in curator.get(f"{curators.JOBS}{job.pk}/change/").text


def test_the_import_command_warns_of_near_copies(secret, tmp_path, capsys):
    file = tmp_path / "two.txt"
    file.write_text(formats.write_all([near_copy(secret), samples.fresh().puzzle], "text"), "utf-8")
    call_command("import_puzzles", file, "--publish", "--dry-run")
    assert capsys.readouterr().err.count(WARNING.format(secret.pk)) == 1


def test_the_editor_says_when_a_puzzle_is_published(curator):
    for status in ("draft", "published"):
        text = curator.get(f"{curators.PUZZLES}{curators.kept(status=status).pk}/change/").text
        assert ("This puzzle is published." in text) == (status == "published")
