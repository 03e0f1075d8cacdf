"""Parks, diagonals, regions, other clues and 3×3, in each format that can say them."""

import io
import json
from dataclasses import replace
from random import Random

import pytest
from django.core.management import call_command

from puzzles.engine.puzzle import Puzzle
from puzzles.engine.rules import clues_of
from puzzles.engine.ruleset import ruleset
from puzzles.formats import (
    FORMATS,
    Entry,
    FormatError,
    Unreadable,
    read_all,
    read_one,
    to_dict,
    write,
    write_all,
)
from tests.puzzles.formats.samples import crooked_regions, puzzles_for, random_variant, told
from tests.puzzles.formats.test_saved_files import HABITS
from tests.puzzles.formats.test_wild_forms import outcomes

PLAIN = Puzzle(4, (1, 2) + (0,) * 13 + (2,), (0,) * 15 + (1,))
GRID = write(PLAIN, "text")
REGIONS = (0, 0, 0, 1, 0, 2, 1, 1, 2, 2, 3, 1, 2, 3, 3, 3)
MAP = "A A A B\nA C B B\nC C D B\nC D D D"
IRREGULAR = replace(PLAIN, regions=REGIONS)
PARKS = replace(PLAIN, parks=1)
EVERYTHING = Puzzle.of(
    ruleset(5, None, 1, True, crooked_regions(5), "sum"), (10, 4) + (0,) * 18, (5, 2) + (0,) * 23
)
SOLUTION = (2, 1, 4, 3, 3, 4, 1, 2, 4, 3, 2, 1, 1, 2, 3, 4)  # 4 is the park
SOLVABLE = Puzzle.of(PARKS.rules, clues_of(SOLUTION, PARKS.rules), (0, 0, 4) + (0,) * 13)
THREE = Puzzle(3, (1, 2, 3, 2, 2, 1, 1, 2, 2, 3, 2, 1), (0,) * 9)


def ours(**changes):
    return json.dumps(to_dict(PLAIN) | changes)


def theirs(size, regions, **keys):
    cells = [{"region": regions[at]} if at in regions else {} for at in range(size**2)]
    return json.dumps(
        {"size": size, "grid": [cells[at::][:size] for at in range(0, size**2, size)]} | keys
    )


def test_the_written_forms():
    assert write(EVERYTHING, "text").split("\n") == [
        "Rules for this grid: one park, diagonals, regions, sum clues",
        " . 10  4  .  .  .  .",
        " .  P  2  .  .  .  .",
        *[" .  .  .  .  .  .  ."] * 5,
        *["Regions:", "A A A A B", "A B B B B", "C C C C C", "D D D D D", "E E E E E"],
    ]
    written = json.loads(write(EVERYTHING, "json"))
    assert written["givens"][0] == [-1, 2, 0, 0, 0]
    assert written["rules"].pop("regions")[:2] == [[0, 0, 0, 0, 1], [0, 1, 1, 1, 1]]
    assert written["rules"] == {"parks": 1, "diagonals": True, "clue": "sum"}
    assert write(replace(PARKS, diagonals=True), "puzzlekit").startswith("4 4 3 D\n")
    assert "\nsize 4\ndepth 3\n" in write(PARKS, "janko")
    assert write(replace(IRREGULAR, diagonals=True), "iss").startswith(
        ".Shape~4x4.NoBoxes.Jigsaw~0001021122312333.Diagonal~1.Diagonal~-1."
    )


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize(
    ("puzzle", "lacking", "holders"),
    [
        (PARKS, "no parks", "puzzlekit janko"),
        (SOLVABLE, "park", ""),
        (replace(PLAIN, diagonals=True), "no diagonals", "puzzlekit iss fpuzzles"),
        (IRREGULAR, "no regions", "iss fpuzzles"),
        (replace(PLAIN, clue="mixed"), "no “mixed” clues", ""),
        (Puzzle(9, (0,) * 36, (0,) * 81, (3, 3), diagonals=True), "boxes", "iss fpuzzles"),
    ],
)
def test_a_format_keeps_the_rules_or_refuses_them(name, puzzle, lacking, holders):
    if name in ("json", "text", *holders.split()):
        assert read_one(write(puzzle, name)).puzzle == puzzle
    else:
        with pytest.raises(FormatError, match=f"{name} format .*{lacking}.* json and text"):
            write(puzzle, name)


@pytest.mark.parametrize("name", ["json", "text", "iss", "fpuzzles", "puzzlekit", "janko"])
@pytest.mark.parametrize("habit", HABITS)
def test_a_saved_file_of_mixed_rulesets_reads_as_a_clean_one(name, habit):
    puzzles = puzzles_for(name, Random(habit), 20 if name == "text" else 5, random_variant)
    assert outcomes(HABITS[habit](write_all(puzzles, name))) == puzzles


@pytest.mark.parametrize("separator", [",", ";", "\t"])
def test_a_spreadsheet_keeps_the_rules_and_the_map(separator):
    heading, *rows = write(EVERYTHING, "text").split("\n")
    table = [[f'"{heading}"'], *(row.split() for row in rows)]
    text = "\n".join(separator.join(row + [""] * (7 - len(row))) for row in table)
    assert outcomes(f"{text}\n{separator * 6}\n{text}") == [EVERYTHING] * 2


@pytest.mark.parametrize(
    ("heading", "parts"),
    [
        ("Puzzle 3: Skyscrapers with parks", {"parks": 1}),
        ("Puzzle 2: Parks", {"parks": 1}),
        ("# Gappy Skyscrapers no. 2", {"parks": 1}),
        ("Skyscrapers 4x4 with 2 parks", {"parks": 2}),
        ("Parks\nRules: two parks", {"parks": 2}),
        ("Rules: parks\nEach row has one park.", {"parks": 1}),
        ("Monday (diagonal)", {"diagonals": True}),
        ("Mixed Information Skyscrapers, with diagonals", {"clue": "mixed", "diagonals": True}),
        ("Title: Killer skyscrapers\nRules: mixed", {"clue": "mixed"}),
        ("Title: Parks", {}),
        ("Mixed bag", {}),
        ("Rules: put each height once in each row and column.", {}),
    ],
)
@pytest.mark.parametrize("name", ["text", "towers", "puzzlink", "sides"])
def test_a_heading_gives_the_rules_that_it_names(name, heading, parts):
    assert outcomes(f"{heading}\n{write(PLAIN, name)}", told(name)) == [replace(PLAIN, **parts)]


@pytest.mark.parametrize("name", ["json", "text", "janko"])
def test_a_title_never_changes_written_rules(name):
    titles = ["Skyscrapers with two parks", "Sum Skyscrapers", "Regions:", "Rules: mixed"]
    entries = [Entry(puzzle, title) for title in titles for puzzle in (PARKS, PLAIN)]
    assert [replace(entry, line=1) for entry in read_all(write_all(entries, name))] == entries


@pytest.mark.parametrize(
    "form",
    [
        "{grid}\nRegions:\n{map}",
        "{grid}\n\nRegions\n{map}",
        "{grid}\n{map}",
        "Regions:\n{map}\n{grid}",
        "Jigsaw sudoku\n{map}\n\n{grid}",
        "Irregular\n{grid}\n\nregions:\n{digits}",
        "Regions:\n{digits}\n{grid}",
    ],
)
def test_a_map_of_regions_finds_its_grid(form):
    text = form.format(grid=GRID, map=MAP, digits="1112\n1322\n3342\n3444")
    assert outcomes(f"{text}\n\n{text}") == [IRREGULAR] * 2
    assert outcomes(f"{GRID}\n\n{text}\n\nNext\n{GRID}") == [PLAIN, IRREGULAR, PLAIN]


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        (ours(rules={"parks": 0, "diagonals": False, "regions": None, "clue": "Count"}), PLAIN),
        (ours(variant="parks"), PARKS),
        (ours(variant="other", rules={"parks": "2"}), replace(PLAIN, parks=2)),
        (f"With parks\n{ours(rules={'parks': 2})}", replace(PLAIN, parks=2)),
        (write(SOLVABLE, "text").replace("P", "-1"), SOLVABLE),
        (write(PARKS, "puzzlekit")[:-1] + "0", replace(PARKS, givens=(0,) * 15 + (4,))),
        (write(PARKS, "puzzlekit").replace("-", "0"), PARKS),
        (write(PLAIN, "iss") + ".Jigsaw~4x4~AAABACBBCCDBCDDD", IRREGULAR),
        (
            theirs(4, {2: 0, 5: 2, 10: 3, 11: 1, 13: 3}),
            Puzzle(4, (0,) * 16, (0,) * 16, regions=REGIONS),
        ),
        (theirs(5, {}), Puzzle(5, (0,) * 20, (0,) * 25)),
        ("  1 2 3\n1 . . . 3\n2 . . . 2\n2 . . . 1\n  2 2 1", THREE),
        ("*123*\n1???3\n2???2\n2???1\n*221*", THREE),
        (",1,2,3,\n1,,,,3\n2,,,,2\n2,,,,1\n,2,2,1,", THREE),
        ("Top 1 2 3\nBottom 2 2 1\nLeft 1 2 2\nRight 3 2 1", THREE),
    ],
)
def test_other_spellings(text, puzzle):
    assert outcomes(text) == [puzzle]


def test_four_short_rows_are_the_sides_of_the_smallest_grid():
    assert outcomes("1 2 3\n2 2 1\n1 2 2\n3 2 1", "sides") == [THREE]


@pytest.mark.parametrize(
    "text",
    [
        "1 2 3\n2 3 1\n3 1 2",
        "1 2 3 1 2\n" * 5,
        "10001\n10002\n10003\n20001\n30001",
        "1 2 3 " * 4,
        "3 3 3",
        "*12**",
    ],
)
def test_stray_numbers_make_no_small_puzzle(text):
    assert outcomes(f"{text}\n\nNext\n{GRID}")[0] is Unreadable


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (ours(rules={"knights": False}), "not played here: “knights”"),
        (ours(rules={"clue": "product"}), "“product” are not played"),
        (ours(rules={"parks": 3}), "3 parks"),
        (ours(rules={"parks": True}), "“parks” needs a whole number"),
        (ours(rules={"diagonals": "no"}), "true or false"),
        (ours(rules={"regions": [[0, 1, 2, 3]]}), "“regions” needs 4 items"),
        (ours(rules={"parks": 1}, givens=[[4, 0, 0, 0]] * 4), "With parks, heights run"),
        (ours(givens=[[-1, 0, 0, 0]] * 4), "park at row 1, column 1"),
        (ours(givens=None, start=[[-1, 1, 0, 0]] * 4), "“start” seems to hold"),
        (ours(parks=2), "“parks”.*“rules”"),
        (ours(clue="sum"), "“clue”.*“rules”"),
        (ours(variant="sum", rules={"clue": "mixed"}), "“sum”"),
        (f"With parks\n{ours()}", "“parks”"),
        (f"With parks\n{write(PLAIN, 'puzzlekit')}", "“parks”"),
        (f"Two parks\n{write(PARKS, 'janko')}", "“parks”"),
        (f"Rules: sum, mixed\n{GRID}", "“mixed”"),
        (f"Rules: parks, anti-knight\n{GRID}", "not played here: “anti-knight”"),
        (f"Rules: three parks\n{GRID}", "3 parks"),
        (f"Sums\n{GRID}", "Clues run from 4 to 10.*adds up"),
        (GRID.replace("1 2", "1 9"), "Clues run from 1 to 4.*counts"),
        (GRID.replace("1 2", "1 P"), "top clue of column 2 is -1"),
        (write(SOLVABLE, "text").partition("\n")[2], "name no parks"),
        (f"{GRID}\nRegions:\n{MAP[:-8]}", "4 rows of 4 labels"),
        (f"{GRID}\nRegions:\n{MAP[:-1]}A", "Each region needs 4 cells"),
        (f"Regions:\n{MAP}", "belongs to no puzzle"),
        (f"{ours()}\nRegions:\n{MAP}", "states its own regions"),
        (".Shape~5x5.Diagonal~1", "both diagonals.*“Diagonal~1”"),
        (".Shape~6x6.Jigsaw~" + "".join(label * 6 for label in "012345"), "both boxes and regions"),
        (".Shape~5x5.Jigsaw~00000", "cover 25 cells"),
        (theirs(6, {}, **{"diagonal-": True}), "both diagonals.*“diagonal-”"),
        (theirs(6, {0: None}), "outside every region"),
    ],
    ids=lambda value: value[-24:],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_one(text)


@pytest.mark.parametrize("park", ["P", "0", "-", "X", "-1"])
def test_an_answer_with_parks_is_no_second_puzzle(park):
    answer = "2 1 4 3\n3 4 1 2\n4 3 2 1\n1 2 3 4".replace("4", park)
    assert outcomes(f"{write(SOLVABLE, 'text')}\n\nSolution\n{answer}") == [SOLVABLE]
    assert outcomes(f"{GRID}\n\n{answer}") == [PLAIN, Unreadable]


def test_an_answer_with_its_clues_keeps_the_heading_in_force():
    grid, full = (
        write(puzzle, "text").partition("\n")[2]
        for puzzle in (SOLVABLE, replace(SOLVABLE, givens=SOLUTION))
    )
    assert outcomes(f"Parks\n{grid}\n\nAnswer\n{full}\n\n{grid}") == [SOLVABLE] * 2


def test_solve_writes_a_park_as_a_park(tmp_path):
    (path := tmp_path / "parks.txt").write_text(
        write(replace(SOLVABLE, givens=(0,) * 4 + SOLUTION[4:]), "text")
    )
    call_command("solve", path, stdout=(plain := io.StringIO()))
    assert plain.getvalue().splitlines()[1] == "2 1 P 3"
    call_command("solve", path, "--json", "--steps", stdout=(lines := io.StringIO()))
    report = json.loads(lines.getvalue())
    assert report["solution"][0] == [2, 1, -1, 3]
    assert [1, 3, -1] in [each for step in report["steps"] for each in step["placements"]]
