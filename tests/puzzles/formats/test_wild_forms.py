"""Forms met in the wild: each is read rightly or refused by name, and no data is dropped."""

import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from puzzles.engine import count_solutions
from puzzles.engine.puzzle import Puzzle, rows_of
from puzzles.engine.rules import clues_of
from puzzles.engine.ruleset import ruleset
from puzzles.formats import (
    Entry,
    FormatError,
    Unreadable,
    read_all,
    read_one,
    to_dict,
    to_rows,
    write,
    write_all,
)
from tests.corpus import FOLDER
from tests.puzzles.formats.samples import BARE, SMALL, puzzles_for, told
from tests.puzzles.formats.test_saved_files import HABITS

INPUTS = Path(FOLDER or "nowhere").parent / "inputs"
GRID = write(SMALL, "text")
TASK = write(SMALL, "towers").removeprefix("4:")
LINK = write(SMALL, "puzzlink")
SIX = Puzzle(6, (2,) + (0,) * 23, (0,) * 35 + (5,))
SOLUTION = (2, 1, 4, 3, 3, 4, 1, 2, 4, 3, 2, 1, 1, 2, 3, 4)
SOLVABLE = Puzzle(4, clues_of(SOLUTION, ruleset(4)), (0,) * 16)
ANSWER = "2 1 4 3\n3 4 1 2\n4 3 2 1\n1 2 3 4"


def copied(puzzle):
    """As Towers' Copy lays a puzzle out."""
    top, *inner, bottom = (row.split() for row in write(puzzle, "text").split("\n"))
    ends = ["   " + " ".join(row[1:-1]) for row in (top, bottom)]
    rows = [f"{row[0]}  {' '.join(row[1:-1])}  {row[-1]}" for row in inner]
    return "\n".join([ends[0], "", *rows, "", ends[1]]).replace(".", " ")


TABLE = ["| " + row.replace(" ", " | ").replace(".", " ") + " |" for row in GRID.split("\n")]
SIDES = "Left: 2 0 3 0\ntop 1 2 - 3\nRIGHT = [0, 1, 0, 2]\nBottom,,,4,1"
EXTRAS = (
    '\n\ninfo:{\n "metadata": {\n  "author": "Zoë {"\n }\n}'
    '\n\nhistory:{\n "datas": [\n  [\n   "CM,1,1,-1,2"\n  ]\n ]\n}'
)
FORMS = {
    "task": TASK,
    "saved game": "SAVEFILE:41:Simon Tatham's Portable Puzzle Collection\nGAME    :6:Towers\n"
    f"PARAMS  :3:4de\nDESC    :{len(TASK)}:{TASK}\nMOVE    :6:R0,0,1",
    "copy": copied(SMALL),
    "janko": "begin\npuzzle skyscrapers\nsize 4\nrlabels\n2 - 3 -\n- 1 - 2\nclabels\n1 2 - 3\n"
    f"- - 4 1\nproblem\n- - - -\n- - 3 4\n- - - -\n- - - -\nsolution\n{ANSWER}\nmoves\naa,1;\nend",
    "unspaced": "*12*3*\n2????*\n*??341\n3....*\n*????2\n***41*",
    "labelled": f"{SIDES}\nGivens:\n. . . .\n. . 3 4\n. . . .\n. . . .",
    "markdown": "\n".join([TABLE[0], "|:-:" * 6 + "|", *TABLE[1:]]),
    "markdown with a header": "\n".join(["|   " * 6 + "|", "|---" * 6 + "|", *TABLE]),
    "pzprv3": write(SMALL, "pzprv3") + EXTRAS,
}


def outcomes(text, name=None):
    return [getattr(result, "puzzle", Unreadable) for result in read_all(text, name)]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("habit", HABITS)
def test_each_form_however_it_is_saved(form, habit):
    found = outcomes(HABITS[habit](FORMS[form] + "\n"))
    if (form, habit) == ("copy", "double spacing"):  # its blank lines are rows
        assert set(found) == {Unreadable}
    else:
        assert found == [SMALL]


def test_one_file_may_hold_them_all():
    entries = read_all("\n\n".join(f"As {name}\n{text}" for name, text in FORMS.items()))
    assert [(e.title, e.puzzle) for e in entries] == [(f"As {name}", SMALL) for name in FORMS]
    assert entries[-1].author == "Zoë {"
    assert read_one(FORMS["pzprv3"].replace("\n", "/")) == Entry(SMALL, author="Zoë {")
    assert read_one(SIDES, "sides").puzzle == BARE


def test_a_copy_from_towers_is_read_rightly_or_refused():
    read = 0
    for puzzle in puzzles_for("towers", Random(5), 300):
        trimmed = "\n".join(line.rstrip() for line in copied(puzzle).split("\n"))
        for text in (copied(puzzle), trimmed) if sum(map(bool, puzzle.clues)) > 3 else ():
            found = outcomes(text)
            assert found == [puzzle] or Unreadable in found, text
            read += found == [puzzle]
    assert read > 250


@pytest.mark.parametrize("name", ["text", "towers", "puzzlink", "json"])
@pytest.mark.parametrize(
    ("heading", "rule"),
    [
        ("Puzzle 3: Skyscrapers with mirrors", "mirrors"),
        ("Monday (toroidal)", "toroidal"),
        ("# Product Skyscrapers no. 4", "product"),
        ("Skyscrapers without parks", "parks"),
        ("Parks 2", "parks"),
        ("Park", "park"),
        ("Mixed puzzles", "mixed"),
        ("Irregular Skyscrapers", "irregular"),
        ("Title: Skyscrapers with gaps", "gaps"),
        ("Skyscrapers\nWeek 2\n" + "Fill the grid. " * 20 + "Each row has one park.", "park"),
    ],
)
def test_words_that_name_other_rules_or_leave_doubt_refuse_the_puzzle(name, heading, rule):
    with pytest.raises(FormatError, match=f"“{rule}”.*Rules: standard"):
        read_one(f"{heading}\n{write(SMALL, name)}")
    assert read_one(f"{heading}\nRules: standard\n{write(SMALL, name)}").puzzle == SMALL


@pytest.mark.parametrize(
    "title",
    [
        "Central Park",
        "Mind the gap",
        "A hidden gem",
        "25/12/2026",
        "2026-12-25",
        "1.2",
        "R2D2",
        "Set 1 - 4",
    ],
)
def test_an_ordinary_title_stays_one(title):
    assert read_all(f"{title}\n{LINK}") == [Entry(SMALL, title, line=2)]


@pytest.mark.parametrize("title", ["Skyscrapers with parks", "Skyscraper Sudoku"])
def test_our_own_files_keep_a_title_that_sounds_like_rules(title):
    entries = [Entry(SIX, title), Entry(replace(SIX, box=(2, 3)), title), Entry(SIX)]
    for name in ("text", "json"):
        assert outcomes(write_all(entries, name)) == [entry.puzzle for entry in entries]


def test_a_heading_stands_over_the_untitled_puzzles_below_it():
    below = f"{GRID}\n\n{GRID}\n\nMonday\n{GRID}"
    assert outcomes(f"With mirrors\n{below}") == [Unreadable, Unreadable, SMALL]
    diagonal = replace(SMALL, diagonals=True)
    for heading in ("With diagonals", "Rules: diagonals", "diagonal"):
        assert outcomes(f"{heading}\n{below}") == [diagonal, diagonal, SMALL]
    assert outcomes(f"Rules for this grid: diagonals\n{below}") == [diagonal, SMALL, SMALL]
    six = write(SIX, "text")
    assert [p.box for p in outcomes(f"Skyscraper Sudoku\n{six}\n\n{six}")] == [(2, 3)] * 2


def loose(puzzle, **keys):
    data = {key: value for key, value in to_dict(puzzle).items() if key not in ("box", "givens")}
    return json.dumps(data | keys)


@pytest.mark.parametrize(
    "text",
    [
        f"Puzzle 3: Skyscraper Sudoku\n{write(SIX, 'text')}",
        f"Sudoku\n{write(SIX, 'towers')}",
        f"{write(SIX, 'puzzlink')} (sudoku)",
        loose(SIX, variant="sudoku"),
        loose(SIX, type="Skyscraper Sudoku"),
    ],
)
def test_sudoku_keeps_its_boxes(text):
    assert read_one(text).puzzle.box == (2, 3)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (f"{LINK} with mirrors", "“mirrors”"),
        (f"{GRID}\nEach row has one park.", "“park”"),
        (f"Puzzle\nSunday sudoku\n{write(SIX, 'text')}", "has boxes"),
        (f"Title: Skyscraper Sudoku\n{write(SIX, 'text')}", "has boxes"),
        (f"sudoku\n{write(SIX, 'iss')}", "has boxes"),
        (loose(SIX, variant="sudoku", box=None), "no “box”"),
        (loose(SIX, boxes=[2, 3]), "“box”"),
        (loose(BARE, variant="mirrors"), "“mirrors”"),
        (loose(BARE, diagonals=True), "“diagonals”"),
        (loose(BARE, grid=rows_of(SMALL.givens, 4)), "“grid”.*“givens”"),
        (loose(BARE, start=list(SMALL.givens)), "“start”.*“givens”"),
        (loose(BARE, task="......34........"), "“task”.*“givens”"),
        (loose(BARE, cells=[{"row": 2, "column": 3, "value": 3}]), "“cells”.*“givens”"),
        (GRID.replace(" ", ",").replace(".", "").replace("3,,,,,", ",,n/a,,,"), "“n/a”"),
        (FORMS["janko"].replace("size 4", "size 4\ndepth 3"), "parks"),
        (FORMS["janko"].replace("size 4", "size 4\noptions knights"), "knights"),
        (FORMS["janko"].replace("skyscrapers", "kakuro"), "“kakuro”"),
        (FORMS["saved game"].replace("6:Towers", "4:Keen"), "“Keen”"),
        (FORMS["saved game"].partition(",f")[0], "cut off"),
        (FORMS["pzprv3"][:-2], "cut off"),
        (TASK.replace("1/2/", "", 1), "not 14"),
        ("Top,1,2,,3,\nBottom,,,4,1,\nLeft,2,,3,,\nRight,,1,,2,", "size unclear"),
        (SIDES.partition("\n")[2], "“left”"),
        (SIDES.replace("3 0", "3 0 0"), "differ in length"),
        (f"{GRID}\n\n{ANSWER}", "does not solve"),
    ],
    ids=lambda value: value[-24:],
)
def test_doubt_is_refused_by_name(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_one(text)


def test_a_copy_that_lost_its_first_spaces_gives_no_other_puzzle():
    assert set(outcomes(FORMS["copy"].lstrip())) == {Unreadable}


def test_a_solution_under_any_key_is_harmless():
    assert read_one(loose(SOLVABLE, grid=rows_of(SOLUTION, 4), id=12)).puzzle == SOLVABLE


@pytest.mark.parametrize("name", ["text", "towers", "pzprv3", "sides", "clockwise", "json"])
@pytest.mark.parametrize("answer", [ANSWER, f"Solution:\n{ANSWER}", ANSWER.replace(" ", "")])
def test_an_answer_is_no_second_puzzle(name, answer):
    assert outcomes(f"{write(SOLVABLE, name)}\n\n{answer}", told(name)) == [SOLVABLE]


def test_answers_with_clues_or_at_the_end_or_in_place_of_givens():
    grid, full = write(SOLVABLE, "text"), write(replace(SOLVABLE, givens=SOLUTION), "text")
    assert outcomes(f"{grid}\n\nAnswer\n{full}") == [SOLVABLE]
    assert outcomes(f"{grid}\n\n{GRID}\n\nAnswers\n{ANSWER}") == [SOLVABLE, SMALL]
    short = "\n".join(write(SOLVABLE, "puzzlekit").split("\n")[:5])
    assert outcomes(f"{short}\n\n{ANSWER}") == [SOLVABLE]


@pytest.mark.parametrize(
    "remains",
    [
        LINK.partition("skyscrapers/")[2],
        LINK.rpartition("/")[2],
        "3/4/2//3//1",
        "2 . 3",
        "2??3?*",
        "Clues 1 2 0 3 0 0 4",
    ],
)
def test_the_remains_of_a_puzzle_are_reported_and_take_their_title_along(remains):
    first, broken, last = read_all(f"One\n{LINK}\nTwo\n{remains}\nThree\n{LINK}")
    assert (first.title, type(broken), broken.line, last.title) == ("One", Unreadable, 4, "Three")


@pytest.mark.skipif(not INPUTS.is_dir(), reason="there is no folder of inputs beside the corpus")
def test_the_collected_inputs():
    cases = [json.loads(line) for line in (INPUTS / "expected.jsonl").read_text().splitlines()]
    assert cases
    for case in cases:
        (result,) = read_all((INPUTS / case["file"]).read_bytes(), *case["args"][1:])
        if isinstance(result, Unreadable):
            assert case["or_error_naming"] in result.cause, case["file"]
        else:
            solutions = count_solutions(result.puzzle).solutions
            assert [to_rows(result.puzzle.rules, each) for each in solutions] == [case["solution"]]
