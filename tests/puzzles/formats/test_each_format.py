"""What each format looks like, written out by hand, and what each refuses."""

import json

import pytest

from puzzles.engine.puzzle import Puzzle
from puzzles.formats import (
    FORMATS,
    Entry,
    FormatError,
    Membership,
    lzstring,
    read_all,
    read_one,
    to_dict,
    write,
    write_all,
)
from tests.puzzles.formats.samples import BARE, SMALL, sample, told

TOWERS = "4:1/2//3///4/1/2//3///1//2"
BODY = "12g3h412g3h1g2"
GRID = ". 1 2 . 3 .\n2 . . . . .\n. . . 3 4 1\n3 . . . . .\n. . . . . 2\n. . . 4 1 ."
WRITTEN = {
    "json": '{"size":4,"box":null,"top":[1,2,0,3],"bottom":[0,0,4,1],"left":[2,0,3,0],'
    '"right":[0,1,0,2],"givens":[[0,0,0,0],[0,0,3,4],[0,0,0,0],[0,0,0,0]]}',
    "text": GRID,
    "towers": f"{TOWERS},f3_4h",
    "puzzlink": f"https://puzz.link/p?skyscrapers/4/4/{BODY}l34n",
    "pzprv3": "pzprv3\nskyscrapers\n4\n4\n. 1 2 . 3 . \n2 . . . . . \n. . . q3 q4 1 \n"
    "3 . . . . . \n. . . . . 2 \n. . . 4 1 . ",
    "iss": ".Shape~4x4.NoBoxes.~R2C3_3~R2C4_4.Skyscraper~C1~1~.Skyscraper~C2~2~.Skyscraper~C3~~4"
    ".Skyscraper~C4~3~1.Skyscraper~R1~2~.Skyscraper~R2~~1.Skyscraper~R3~3~.Skyscraper~R4~~2",
    "puzzlekit": "4 4 4\n1 2 - 3\n- - 4 1\n2 - 3 -\n- 1 - 2\n- - - -\n- - 3 4\n- - - -\n- - - -",
    "clockwise": "[1, 2, 0, 3, 0, 1, 0, 2, 1, 4, 0, 0, 0, 3, 0, 2]",
    "sides": '"1 2 0 3 0 0 4 1 2 0 3 0 0 1 0 2" "0 0 0 0 0 0 3 4 0 0 0 0 0 0 0 0"',
}
SUDOKU = Puzzle(6, (2,) + (0,) * 23, (0,) * 35 + (5,), (2, 3))
PLAIN_SIX = write(Puzzle(6, SUDOKU.clues, SUDOKU.givens), "text")
PACKED = write(SMALL, "fpuzzles").partition("load=")[2]


def ours(**changes):
    return json.dumps(to_dict(SMALL) | changes)


def theirs(cell=None, **changes):
    grid = [[dict(cell or {}) for _ in range(6)] for _ in range(6)]
    grid[5][5] |= {"value": 5, "given": True}
    grid[0][0] |= {"value": 1}  # a player's entry
    clues = [{"cell": "R0C1", "value": "2"}, {"cell": "R7C1"}]
    return json.dumps({"size": 6, "grid": grid, "skyscraper": clues} | changes)


@pytest.mark.parametrize("name", WRITTEN)
def test_the_written_form(name):
    assert write(sample(name), name) == WRITTEN[name]
    assert read_one(WRITTEN[name], told(name)) == Entry(sample(name))


def test_fpuzzles_places_clues_around_the_grid():
    data = json.loads(lzstring.decompress(PACKED, 10_000))
    clues = {clue["cell"]: clue["value"] for clue in data["skyscraper"]}
    assert clues == {"R0C1": "1", "R0C2": "2", "R0C4": "3", "R5C3": "4", "R5C4": "1"} | {
        "R1C0": "2",
        "R3C0": "3",
        "R2C5": "1",
        "R4C5": "2",
    }
    assert data["grid"][1][2] == {"value": 3, "given": True, "region": None}


def test_lzstring_agrees_with_the_javascript_library():
    # From LZString.compressToBase64 of lz-string 1.5.0.
    assert lzstring.compress('{"a":"abababababa"}') == "N4IghiBc4EZnD4QL5A=="
    assert lzstring.decompress("JeSxNJSag+luGDwbiR+0A===", 99) == "é摩天楼摩天楼🎉"


@pytest.mark.parametrize(
    ("text", "puzzle"),
    [
        (f"https://example.org/js/towers.html#4dh{TOWERS[1:]}", BARE),
        ("https://example.org/towers.html#" + TOWERS.replace("/", "%2F") + "%2Cf3_4h", SMALL),
        (f"{TOWERS},ae3_4dd", SMALL),
        (f"building/4/4/{BODY}/", BARE),
        (f"http://pzv.jp/p.html?lang=ja&skyscraper_edit/c/4/4/{BODY}", BARE),
        (WRITTEN["pzprv3"].replace("\n", "/").replace("2 . . .", "2 4 .[1,2,,] 1"), SMALL),
        (WRITTEN["pzprv3"] + '\ninfo:{\n "metadata": {\n  "hard": "1"\n }\n}\n', SMALL),
        ("https://example.org/?q=" + WRITTEN["iss"].replace("~", "%7E"), SMALL),
        (".Shape~6x6 .~R6C6_5 ..\n\n.Skyscraper~C1~2.Skyscraper~C1~2~", SUDOKU),
        (theirs(ruleset="Words", solution=[1], killercage=[]), SUDOKU),
        (PACKED, SMALL),
        (f"https://sudokupad.app/fpuzzles{PACKED}?setting-nogrid=1", SMALL),
        (f"https://sudokupad.app/?puzzleid=fpuz{PACKED.replace('+', '%2B')}", SMALL),
        ("4 4 4\n1 2 - 3\n- - 4 1\n2 - 3 -\n- 1 - 2", BARE),
        (ours(size=4.0, top=["1", 2.0, None, 3], unknown={"a": [1]}), SMALL),
        (f"Skyscraper Sudoku\n{PLAIN_SIX}", SUDOKU),
    ],
)
def test_other_spellings(text, puzzle):
    assert read_one(text).puzzle == puzzle


@pytest.mark.parametrize(
    "text",
    [
        "int clues[16] = {1,2,0,3,0,1,0,2,1,4,0,0,0,3,0,2};",
        "(1, 2, 0, 3,\n 0, 1, 0, 2,\n 1, 4, 0, 0,\n 0, 3, 0, 2)",
        "[[1,2,0,3],[0,1,0,2],[1,4,0,0],[0,3,0,2]]",
        "1 2 0 3\n0 1 0 2\n1 4 0 0\n0 3 0 2",
        './rush-01 "1 2 0 3 0 1 0 2 1 4 0 0 0 3 0 2"',
    ],
)
def test_a_bare_list_needs_its_order(text):
    assert read_one(text, "clockwise").puzzle == BARE
    assert read_one(text, "sides").puzzle.side("bottom") == (0, 1, 0, 2)
    with pytest.raises(FormatError, match=r"“clockwise”.*“sides”"):
        read_one(text)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("4de#123456789", "random seed"),
        ("https://example.org/towers.html#4%23123456", "random seed"),
        ("https://example.org/towers.html", "no Towers game ID"),
        (TOWERS.replace("//", "/0/", 1), "no 0"),
        (TOWERS + "/", "16 clue slots, not 17"),
        (TOWERS + ",f3_4g", "16 cells, not 15"),
        (TOWERS + ",\nf3_4h", "“f3_4h” is not a puzzle"),
        (TOWERS.replace("/3/", "/٣/"), "A number is wanted"),
        (TOWERS.replace("/3/", "/5/"), "Clues run from 1 to 4"),
        ("9" * 5000 + TOWERS, "is not a puzzle"),
        (f"skyscrapers/4/4/{BODY[:-1]}", "cut off"),
        (f"skyscrapers/4/4/{BODY}l34", "cut off"),
        (f"skyscrapers/4/4/{BODY}l34ng", "goes on"),
        (f"skyscrapers/4/4/{BODY[:-1]}w", "run of blanks"),
        (f"skyscrapers/4/4/.{BODY[1:]}", "Question marks"),
        (f"skyscrapers/4/4/a{BODY[1:]}", "“a”"),
        (f"skyscrapers/v:/4/4/{BODY}", "not played here: “v:”"),
        (f"https://puzz.link/p?easyasabc/4/4/{BODY}", "not played here: “easyasabc”"),
        (WRITTEN["pzprv3"].replace("skyscrapers", "kakuro"), "“kakuro”"),
        (WRITTEN["pzprv3"][:-14], "6 rows of 6"),
        (".Shape~4x4.Skyscraper~C1~2", "Boxes at 4×4"),
        (".Shape~8x8.Skyscraper~C1~2", "Boxes at 8×8"),
        (".~R1C1_1_2", "Several candidates"),
        (".Skyscraper~C1~2\n.Skyscraper~C1~3", "two values for the top clue of column 1"),
        (".Shape~6x6.Skyscraper~C7~2", "not a row or column"),
        (".Skyscraper~C1~2\n\n.AntiKnight", "“AntiKnight”"),
        ("https://example.org/?q=.Skyscraper~C1~2 .Thermo~R1C1~R1C2", "“Thermo”"),
        (theirs(antiknight=True), "“antiknight”"),
        (theirs(text=[{"value": "12"}]), "“text”"),
        (theirs({"region": 1}), "region"),
        (theirs({"givenPencilMarks": [1, 2]}), "“givenPencilMarks”"),
        (theirs(skyscraper=[{"cell": "R0C0", "value": "2"}]), "not beside a row"),
        (f"https://f-puzzles.com/?load={PACKED[:100]}", "cut off or damaged"),
        ("https://sudokupad.app/abc123", "short link.*Paste"),
        ("https://sudokupad.app/sclN4IgzglgXgpiBcBOANCALhNAbO8", "drawing.*Paste"),
        ("https://example.org/penpa-edit/#m=solve&p=tVRtT", "drawing.*Paste"),
        ("https://example.org/", "never fetched"),
        (WRITTEN["puzzlekit"].replace("4 4 4", "4 4"), "Boxes at 4×4"),
        (WRITTEN["puzzlekit"].replace("4 4 4", "4 4 5"), "heights up to 5"),
        (WRITTEN["puzzlekit"][:-8], "4 or 8 lines, not 7"),
        (ours(size=True), "“size” needs a whole number in place of “true”"),
        (ours(top=[1.5, 0, 0, 0]), "“1.5”"),
        (ours(top=[float("nan"), 0, 0, 0]), "“NaN”"),
        (ours(top=["²", 0, 0, 0]), "whole number"),
        (ours().replace("4", "9" * 5000, 1), "whole number"),
        (ours(left=[1, 2, 3]), "“left” needs 4 items, not 3"),
        (ours(right=None), "no “right”"),
        (ours(box=[2, 2]), "Boxes of 2×2"),
        (ours(variant="with mirrors"), "“with mirrors”"),
        (ours(title="x" * 201), "longer than 200"),
        (ours(title=["x"]), "must be text"),
        (ours(collections=[{"position": 1}]), "no “title”"),
        (ours()[:-1] + ',"size":5}', "“size” stands twice"),
        (ours()[:-9], "cut off"),
        ("{size: 4}", "malformed"),
        (f"sudoku\n{GRID}", "Boxes at 4×4"),
        (f"Skyscrapers with parks\n{GRID}", "With parks, heights run from 1 to 3"),
        (f"toroidal\n{GRID}", "“toroidal”"),
        (f"Sunday sudoku\n{PLAIN_SIX}", "unclear whether this grid has boxes"),
        ("1" + GRID[1:], "corner"),
        (GRID.replace("3 4", "3 x"), "in place of “x”"),
        (GRID.replace("3 4", "3"), "Row 3 of the grid has 5 fields"),
        (GRID + "\n. . . . . .", "7 rows of 6"),
        ("1 2 3 4 " * 4 + "1", "not 17"),
        ("Good morning", "“Good morning” is not a puzzle"),
        (f"{TOWERS}\n{TOWERS}", "2 puzzles here"),
    ],
    ids=lambda value: value[:30],
)
def test_refusals_name_their_cause(text, cause):
    with pytest.raises(FormatError, match=cause):
        read_one(text)


def test_two_lists_on_a_line_are_not_one_larger_puzzle():
    for name in ("clockwise", "sides"):
        with pytest.raises(FormatError, match="too many lists"):
            read_one(f"[{WRITTEN['clockwise']}, {WRITTEN['clockwise']}]", name)


def test_the_wrong_format_is_named():
    with pytest.raises(FormatError, match="looks like the towers format, not json"):
        read_one(TOWERS, "json")
    with pytest.raises(FormatError, match="The formats are json, text"):
        read_all(TOWERS, "xml")


@pytest.mark.parametrize("name", FORMATS)
def test_a_format_keeps_boxes_or_refuses_them(name):
    if name in ("json", "text", "iss", "fpuzzles"):
        assert read_one(write(SUDOKU, name)).puzzle == SUDOKU
    else:
        with pytest.raises(FormatError, match=r"Puzzle 2: .*boxes"):
            write_all([BARE, SUDOKU], name)


def test_clockwise_refuses_givens():
    with pytest.raises(FormatError, match="givens"):
        write(SMALL, "clockwise")


def test_json_carries_a_library_whole():
    winter = ("Winter", "Two lines,\nin “quotes”.")
    entries = [
        Entry(SMALL, "摩天楼 {1}", 'A "B"', (Membership(*winter, 2), Membership("All")), 2, "Mag"),
        Entry(SUDOKU, collections=(Membership(*winter, 1),), line=3),
    ]
    assert read_all(write_all(entries, "json").encode()) == entries


@pytest.mark.parametrize("name", ["json", "text", "fpuzzles"])
@pytest.mark.parametrize("title", ["sudoku", "1 2 3 4", TOWERS, "🎉 שלום", '{"a": [', "Parks"])
def test_a_title_is_only_a_title(name, title):
    entry = read_one(write(Entry(SMALL, title, "Zoë"), name))
    assert (entry.puzzle, entry.title, entry.author) == (SMALL, title, "Zoë")


def test_titles_are_safe_to_store():
    assert read_one(ours(title=" a\0b\ud800\nc\x1b")).title == "a b\ufffd c"
    assert read_one(f"a\0b\udc80\n{GRID}").title == "a b\ufffd"
