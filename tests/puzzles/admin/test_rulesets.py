"""The bench with parks, diagonals, regions, sums and mixed clues, alone and combined."""

import json
from dataclasses import replace
from datetime import timedelta

import pytest

from puzzles import formats
from puzzles.curating import calendar, changes, jobs
from puzzles.editor.grid_form import GridForm
from puzzles.engine.clues import CLUE_KINDS
from puzzles.engine.ruleset import ruleset
from puzzles.library import dailies
from puzzles.models import AccessRule, Daily, Job, Puzzle, labels
from puzzles.workers.analysis import analyse
from tests import curators, samples
from tests.curators import DAILIES, JOBS, PUZZLES, REGIONS, under
from tests.puzzles.admin.pages import OpenPage

SHAPES = {
    "Skyscrapers 3×3": ruleset(3),
    "Skyscraper Sudoku 6×6": ruleset(6, (2, 3)),
    "Skyscrapers with Parks 4×4": ruleset(4, parks=1),
    "Irregular Skyscrapers 4×4": ruleset(4, regions=REGIONS),
    "Skyscrapers with two parks, 5×5": ruleset(5, parks=2),
    "Sum Skyscrapers with parks and diagonals, 6×6": ruleset(6, None, 1, True, clue="sum"),
    "Mixed Skyscrapers with regions, 4×4": ruleset(4, regions=REGIONS, clue="mixed"),
    "Skyscraper Sudoku with sum clues, 9×9": ruleset(9, (3, 3), clue="sum"),
}
PARK_SUMS = ruleset(5, parks=1, clue="sum")


@pytest.mark.parametrize(("shape", "rules"), SHAPES.items(), ids=list(SHAPES))
def test_any_rules_are_reported_on_saved_named_and_opened_unchanged(curator, shape, rules):
    value = under(rules)
    found = curator.get(f"{PUZZLES}inspect/", curators.as_form(value)).json()
    drawn = found["path"]["puzzle"]["rules"]
    assert (found["verdict"], drawn["parks"], drawn["clue"]) == ("unique", rules.parks, rules.clue)
    houses = [tuple(house["cells"]) for house in drawn["houses"]]
    assert houses == [house.cells for house in rules.geometry.houses[2 * rules.size :]]

    curator.post(f"{PUZZLES}add/", curators.as_form(value))
    puzzle = Puzzle.objects.get()
    assert (puzzle.value, list(puzzle.solution_grid)) == (value, found["solutions"][0])
    assert puzzle.description.startswith(f"{shape}, ")
    assert shape in curator.get(PUZZLES).text
    OpenPage(curator, puzzle).submit(title="Mine")
    assert Puzzle.objects.get(title="Mine").value == value


def test_the_editor_offers_every_kind_of_clue():
    offered = [name or "count" for name, _label in GridForm.base_fields["clue"].choices]
    assert offered == list(CLUE_KINDS)


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"regions": "1111222233334400"}, "2 cells are in none yet, from row 4, column 3 on"),
        ({"regions": "1111222233334443"}, "the one at row 3, column 1 has 5"),
        ({"regions": "1112222133334444"}, "at row 1, column 1 is not in one piece"),
        ({"shape": "sudoku-6", "regions": "0" * 36}, "both boxes and regions"),
        ({"shape": "skyscrapers-3", "parks": "2"}, "at least two heights"),
        ({"givens": "P" + "0" * 15}, "a park at row 1, column 1, but"),
        ({"parks": "1", "givens": "4" + "0" * 15}, "from 1 to 3, but row 1, column 1 holds 4"),
        ({"clue": "sum", "clues": "b" + "0" * 15}, "from 4 to 10, but the top clue of column 1"),
    ],
)
def test_a_grid_that_breaks_its_rules_comes_back_as_typed_with_the_cause(curator, fields, cause):
    form = {"shape": "skyscrapers-4", "clues": "0" * 16, "givens": "0" * 16} | fields
    assert cause in curator.get(f"{PUZZLES}inspect/", form).json()["error"]
    page = curator.post(f"{PUZZLES}add/", form)
    assert cause in page.text
    assert {name: page.context["form"][name].value() for name in form} == form


def test_the_log_names_rules_regions_sums_and_parks():
    blank = replace(under(ruleset(4, regions=REGIONS)), clues=(0,) * 16, givens=(0,) * 16)
    given = replace(blank, givens=(4,) + (0,) * 15)
    other = replace(given, parks=1, regions=tuple(cell // 4 for cell in range(16)))
    assert changes.describe_differences(given, other) == (
        "from Irregular Skyscrapers 4×4 to Skyscrapers with parks and regions, 4×4; "
        "other regions; row 1, column 1 from 4 to a park"
    )
    sums = replace(blank, clue="sum")
    assert changes.describe_differences(sums, replace(sums, clues=(10,) + (0,) * 15)) == (
        "the top clue of column 1 from blank to 10"
    )


@pytest.fixture
def plain(db):
    """A draft whose solution has diagonals too."""
    return curators.kept(replace(under(ruleset(4, diagonals=True)), diagonals=False), "draft")


def test_an_old_page_keeps_a_rule_that_was_added_since(curator, plain):
    titled, redrawn = OpenPage(curator, plain), OpenPage(curator, plain)
    OpenPage(curator, plain).submit(diagonals="on")
    titled.submit(title="Mine")
    assert Puzzle.objects.get(title="Mine").value.diagonals
    assert "from Diagonal Skyscrapers 4×4 to Skyscrapers 4×4" in redrawn.submit(givens="0" * 16)
    value = replace(plain.value, givens=(0,) * 16)
    plain.title, facts = "Mine", changes.solution_columns(analyse(value))
    with pytest.raises(changes.ChangedMeanwhileError):
        changes.edit(plain, value, facts, changes.Credits(), None)


def test_a_page_from_before_there_were_rules_saves_and_keeps_those_added_since(curator, plain):
    sent = {"shape": "skyscrapers-4", "clues": plain.clues, "givens": plain.givens}
    opened = {name: [text] for name, text in sent.items()} | {"title": []}
    OpenPage(curator, plain).submit(diagonals="on")
    address = f"{PUZZLES}{plain.pk}/change/"
    curator.post(address, sent | {"title": "Mine", "opened": json.dumps(opened)})
    assert Puzzle.objects.get(title="Mine").value.diagonals
    curator.post(f"{PUZZLES}add/", {"shape": "sudoku-6", "clues": "0" * 24, "givens": "0" * 36})
    assert Puzzle.objects.get(size=6).value.rules == ruleset(6, (2, 3))


def test_other_rules_make_another_puzzle_that_can_still_give_a_closed_one_away(curator, plain):
    curators.collected("Winter", plain, group="Premium")
    crossed, irregular = replace(plain.value, diagonals=True), under(ruleset(4, regions=REGIONS))
    values = [crossed, irregular, curators.turned(irregular)]
    job = jobs.start_import("three", formats.write_all(values, "text").encode(), "", None)
    curators.work()
    assert [each.verdict for each in job.findings.all()] == ["unique", "unique", "duplicate"]
    page = curator.get(f"{JOBS}{job.pk}/change/").text
    assert "Diagonal Skyscrapers 4×4" in page
    assert "Puzzle 1: It is a near-copy" in page


@pytest.mark.parametrize("name", formats.FORMATS)
def test_an_export_holds_a_puzzles_rules_or_says_that_it_cannot(curator, name):
    values = [curators.kept(under(rules)).value for rules in (ruleset(4), PARK_SUMS)]
    response = curator.post(f"{PUZZLES}export/", {"format": name})
    if name in ("json", "text"):
        assert [entry.puzzle for entry in formats.read_all(response.content)] == values
    else:
        assert "Sum Skyscrapers with parks, 5×5" in response.text
        assert f"The {name} format has no" in response.text


def test_only_shelves_that_exist_are_generated(curator):
    fields = {"shape": "skyscrapers-3", "level": "expert", "givens": "auto", "count": 1}
    page = curator.post(f"{JOBS}generate/", fields).text
    assert "Skyscrapers 3×3, Expert: no such puzzle exists" in page
    assert "Skyscrapers 3×3 (only Easy)" in page
    assert not Job.objects.exists()

    curator.post(f"{JOBS}generate/", fields | {"shape": "sum-4", "level": "easy"})
    curators.work()
    made, combined = Puzzle.objects.get(variant="sum"), curators.kept(under(PARK_SUMS))
    assert (
        curator.get(f"{JOBS}generate/?like={made.pk}").context["form"]["shape"].value() == "sum-4"
    )
    for puzzle in (made, combined):
        page = curator.get(f"{PUZZLES}{puzzle.pk}/change/").text
        assert ("like this" in page) == (puzzle == made)
    assert list(curator.get(f"{PUZZLES}?variant=other").context["cl"].result_list) == [combined]


def test_an_access_rule_needs_a_size_that_its_variant_can_have(curator):
    def add(variant, size):
        fields = {"variant": variant, "size": size, "audience": "accounts"}
        return curator.post("/admin/puzzles/accessrule/add/", fields).text

    assert "Skyscraper Sudoku comes in 6×6 and 9×9" in add("sudoku", 5)
    add("sum", 9)
    add("other", 5)
    assert [rule.variant for rule in AccessRule.objects.all()] == ["other", "sum"]


def test_the_calendar_names_each_days_variant_and_its_slot_takes_any_of_them(curator):
    slot, day = dailies.slot_named("variant"), dailies.today() + timedelta(days=40)
    page = curator.get(f"{DAILIES}?month={day:%Y-%m}").text
    link = page.partition(f"day={day}&amp;slot=variant")[2].partition("</a>")[0]
    assert f"({labels.VARIANTS[slot.kind_on(day).variant]})" in link

    other = slot.kind_on(day + timedelta(days=1)).variant
    puzzle = curators.kept(samples.sample(5, "easy", other).puzzle, "draft")
    curators.kept(under(PARK_SUMS))
    assert list(calendar.candidates(slot)) == [puzzle]
    curator.post(
        f"{DAILIES}add/?slot=variant", {"slot": "variant", "puzzle": puzzle.pk, "day": day}
    )
    assert Daily.objects.get(day=day).puzzle == puzzle
