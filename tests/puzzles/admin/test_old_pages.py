"""A page that was opened earlier, or submitted twice, loses nobody's work."""

from dataclasses import replace
from datetime import timedelta

import pytest

from puzzles import dailies
from puzzles.analysis import analyse
from puzzles.curating import changes, jobs
from puzzles.engine import count_solutions
from puzzles.models import AccessRule, Daily, Job, Puzzle
from tests import bench, samples
from tests.players import Time
from tests.puzzles.admin.pages import OpenPage


def repaired(puzzle, cells=12):
    solution = count_solutions(puzzle.value).solutions[0]
    return replace(puzzle.value, givens=solution[:cells] + (0,) * (16 - cells))


@pytest.fixture
def old_editor(curator):
    """A page opened before another curator repaired its puzzle and published it."""
    puzzle = bench.kept(bench.ambiguous(), "draft")
    page = OpenPage(curator, puzzle)
    other = OpenPage(bench.signed_in("Curators"), puzzle)
    other.submit(**bench.as_form(repaired(puzzle), author="Bo", publish=""))
    return page, puzzle


def test_an_old_editor_keeps_another_curators_repair(old_editor):
    page, puzzle = old_editor
    page.submit(title="Mine")
    now = Puzzle.objects.get()
    assert (now.value, now.status) == (repaired(puzzle), "published")
    assert (now.title, now.author) == ("Mine", "Bo")


def test_two_changes_to_one_grid_are_a_question_and_both_are_kept_until_it_is_answered(old_editor):
    page, puzzle = old_editor
    text = page.submit(**bench.as_form(repaired(puzzle, 13), title="Mine"))
    assert "Yours would change their grid: row 4, column 1 from blank to" in text
    assert Puzzle.objects.get(title="").value == repaired(puzzle)
    page.submit()
    assert Puzzle.objects.get(title="Mine", author="Bo").value == repaired(puzzle, 13)


def test_a_change_made_while_the_grid_was_being_checked_is_kept(old_editor):
    _page, as_read = old_editor
    value = repaired(as_read, 13)
    with pytest.raises(changes.ChangedMeanwhileError):
        changes.edit(as_read, value, changes.facts_of(analyse(value)), changes.Credits(), None)


def test_work_on_a_deleted_puzzle_can_be_saved_as_a_new_one(old_editor):
    page, puzzle = old_editor
    Puzzle.objects.all().delete()
    assert "has been deleted" in page.submit(title="Mine")
    page.submit()
    assert Puzzle.objects.get(title="Mine").value == puzzle.value


@pytest.mark.parametrize("button", ["_save", "move", "remove"])
def test_every_button_of_a_collection_saves_the_whole_page(curator, button):
    collection = bench.collected("Winter", *(bench.kept(title=title) for title in "ABC"))
    first, _, last = collection.placements.all()
    typed = {"description": "Cold", f"place-{last.pk}": 1, button: first.pk}
    OpenPage(curator, collection).submit(**typed)
    collection.refresh_from_db()
    order = "".join(collection.placements.values_list("puzzle__title", flat=True))
    assert (collection.description, order) == ("Cold", "CB" if button == "remove" else "CAB")


def test_an_old_page_neither_reopens_a_collection_nor_undoes_its_order(curator):
    collection = bench.collected("Winter", bench.kept(), bench.kept(), description="One\nTwo")
    old, last = OpenPage(curator, collection), collection.placements.last()
    changed = {"audience": "accounts", "description": "New", f"place-{last.pk}": 1}
    OpenPage(curator, collection).submit(**changed)
    old.submit(title="Spring")
    collection.refresh_from_db()
    assert (collection.title, collection.description) == ("Spring", "New")
    assert (collection.audience, collection.placements.first()) == ("accounts", last)


def test_two_changes_to_one_rule_are_a_question(curator):
    rule = AccessRule.objects.create(variant="skyscrapers", size=4, audience="accounts")
    old, group = OpenPage(curator, rule), curator.user.groups.get()
    OpenPage(curator, rule).submit(audience="group", group=group.pk)
    assert "is now “Members of a group, Curators”" in old.submit(audience="everyone")
    assert AccessRule.objects.get().group == group
    old.submit()
    assert AccessRule.objects.get().audience == "everyone"


def test_scheduling_or_removing_twice_says_nothing_false(curator):
    puzzle, day = bench.kept(samples.fresh(5).puzzle), dailies.today() + timedelta(days=2)
    fields = {"slot": "easy", "puzzle": puzzle.pk, "day": day}
    for _twice in range(2):
        page = curator.post(f"{bench.DAILIES}add/?slot=easy", fields, follow=True)
        assert "Scheduled: " in page.text
    address = f"{bench.DAILIES}{Daily.objects.get().pk}/remove/"
    curator.post(address)
    assert "removed already" in curator.post(address, follow=True).text


def test_an_import_is_decided_once_and_a_late_choice_is_told_so(curator):
    job = jobs.start_import("one", samples.text_of(samples.fresh()).encode(), "", None)
    bench.work()
    address = f"{bench.JOBS}{job.pk}/change/"
    for fields, is_late in (
        ({}, False),
        ({}, False),
        ({"publish": 1}, True),
        ({"discard": 1}, True),
    ):
        assert ("not applied" in curator.post(address, fields, follow=True).text) == is_late
    bench.work()
    assert (Job.objects.get().stage, Puzzle.objects.get().status) == ("done", "draft")


def test_a_double_click_generates_once(curator, monkeypatch):
    time = Time(monkeypatch)
    fields = {"shape": "skyscrapers-4", "level": "easy", "givens": "auto", "count": 2}
    for seconds, total in ((0, 1), (1, 1), (10, 2)):
        time.skip(seconds=seconds)
        curator.post(f"{bench.JOBS}generate/", fields)
        assert Job.objects.count() == total
