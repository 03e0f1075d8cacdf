"""Files as people really save them, and files of many puzzles."""

import json
from random import Random
from urllib.parse import quote

import pytest

from puzzles.engine.puzzle import Puzzle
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
from tests.puzzles.formats.samples import BARE, SMALL, puzzles_for, sample, told

GRID = write(SMALL, "text")
SHEET = GRID.replace(" ", ",").replace(".", "")


def each_line(text, form):
    return "\n".join(form.format(line) for line in text.split("\n"))


HABITS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "bom in a paste": lambda text: "\ufeff" + text,
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-le"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: f"Café\n{text}".encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "blank lines around": lambda text: f"\n \n{text}\n\t\n\n",
    "double spacing": lambda text: text.replace("\n", "\n\n"),
    "title": lambda text: f"Puzzles for week 12\n{text}",
    "title and blank": lambda text: f"Set 1 - 4 (hard)\n==========\n\n{text}",
    "number as title": lambda text: f"12\n{text}",
    "comments": lambda text: f"# from https://example.org/\n{text}\n// end",
    "code fence": lambda text: f"```\n{text}\n```",
    "indented": lambda text: each_line(text, "    {}"),
    "indented by a tab": lambda text: each_line(text, "\t{}"),
    "trailing spaces": lambda text: each_line(text, "{}  "),
    "no final line end": lambda text: text.rstrip("\n"),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
}


@pytest.mark.parametrize("name", FORMATS)
@pytest.mark.parametrize("habit", HABITS)
def test_a_saved_file_reads_as_a_clean_one(name, habit):
    for puzzles in ([sample(name)], puzzles_for(name, Random(habit), 5)):
        results = read_all(HABITS[habit](write_all(puzzles, name)), told(name))
        assert [getattr(result, "puzzle", result) for result in results] == puzzles


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
)
@pytest.mark.parametrize(
    "title", ["É", "Zoë", "Mini 5×5", "ÅÄÖ", "Ñandú ¿qué?", "“€5” – Größe", "東京 Łódź"]
)
def test_a_short_file_keeps_its_title(encoding, title):
    title = title.encode(encoding, "replace").decode(encoding)
    for name in ("towers", "text"):
        data = f"{title}\n{write(SMALL, name)}".encode(encoding)
        assert read_one(data) == Entry(SMALL, title, line=2)


@pytest.mark.parametrize("name", ["text", "puzzlekit", "pzprv3", "clockwise", "sides"])
@pytest.mark.parametrize("separator", [",", ";", "\t", ", ", "   "])
def test_other_separators(name, separator):
    puzzles = puzzles_for(name, Random(separator), 10)
    text = write_all(puzzles, name).replace(", ", " ").replace(" ", separator)
    assert [getattr(entry, "puzzle", entry) for entry in read_all(text, told(name))] == puzzles


LINKS = {
    "towers": "https://example.org/towers.html#" + write(SMALL, "towers"),
    "puzzlink": write(SMALL, "puzzlink"),
    "iss": "https://example.org/?q=" + write(SMALL, "iss"),
    "fpuzzles": write(SMALL, "fpuzzles"),
}


@pytest.mark.parametrize("link", LINKS.values(), ids=LINKS)
def test_links_as_they_are_shared(link):
    tracked_first = link.replace("?", "?utm_source=a&").replace(".html#", ".html?utm_source=a#")
    for text in (
        f"{link}&fbclid=IwAR0g3h1",
        f"{link}&amp;utm_source=mail&amp;utm_medium=a",
        tracked_first,
        f"<{link}>",
        f'"{link}",,,',
        f"[{link}]({link})",
        f"Try this: {link}.",
        f"{link}\n\nSent from my phone",
        f"https://l.example.org/l.php?u={quote(link, safe='')}&h=AT0",
    ):
        assert read_one(text).puzzle == SMALL, text
    for text in (f"Monday: {link}", f"- [Monday]({link})", f"Monday,{link}", f"Monday\n{link}"):
        assert read_one(text).title == "Monday", text


@pytest.mark.parametrize("form", ["{0};{1}", "{0}\t{1}", '"{0}","{1}"', "{0}, {1}", "{1},{0}"])
def test_a_spreadsheet_cannot_part_a_towers_id_from_its_givens(form):
    assert read_one(form.format(*write(SMALL, "towers").split(","))) == Entry(SMALL)


def test_a_label_beside_a_towers_id_is_not_its_givens():
    assert read_one(write(BARE, "towers") + " 4x4 day3").puzzle == BARE


@pytest.mark.parametrize(
    "text",
    [
        GRID.replace(".", "-"),
        GRID.replace(".", "_"),
        GRID.replace(".", "0"),
        GRID.replace(".", "–").replace("3", "３"),
        GRID.replace("3", "3.0"),
        "  1 2 . 3\n2 . . . . .\n. . . 3 4 1\n3 . . . . .\n. . . . . 2\n  . . 4 1",
        "    1 2 . 3\n  +---------+\n2 | . . . . | .\n. | . . 3 4 | 1\n3 | . . . . | .\n"
        ". | . . . . | 2\n  +---------+\n    . . 4 1",
        each_line(GRID.replace(" ", " | "), "| {} |").replace("\n", "\n|---|---|\n", 1),
        SHEET,
        SHEET.replace(",", ";"),
        SHEET.replace(",", "\t"),
        each_line(SHEET.replace(",", '","'), '"{}"'),
        each_line(SHEET, "{},,"),
        "\n".join(line.rstrip(",") for line in SHEET.split("\n")),
        f"sep=,\nA title,,,,,\n,,,,,\n{SHEET}\n,,,,,\n,,,,,",
        ",,,,,,\n" + each_line(GRID.replace(" ", ","), ",{}"),
    ],
)
def test_grids_as_people_type_and_save_them(text):
    assert read_one(text).puzzle == SMALL


def test_an_empty_row_of_a_spreadsheet_can_be_a_side_without_clues():
    topless = Puzzle(4, (0,) * 4 + SMALL.clues[4:], SMALL.givens)
    sheet = write(topless, "text").replace(" ", ",").replace(".", "")
    assert read_one(f"A title,,,,,\n{sheet}\n").puzzle == topless


@pytest.mark.parametrize(
    "text",
    [
        ",,,,,,\n" + each_line(SHEET, ",{}"),  # a margin, or a 5×5 with two bare sides?
        each_line(SHEET, ",{}"),
        ",,,,,\n" + SHEET.partition("\n")[2] + "\n,,,,,",  # which empty row is the margin?
        SHEET.replace(",", "\t").strip(),  # its first tab is lost
    ],
)
def test_an_ambiguous_spreadsheet_says_why(text):
    with pytest.raises(FormatError, match=r"unclear.*corners"):
        read_one(text)


@pytest.mark.parametrize("separator", [",", "\t"])
def test_a_spreadsheet_is_read_rightly_or_refused(separator):
    rng, read = Random(4), 0
    for _ in range(150):
        puzzles = [p for p in puzzles_for("towers", rng, rng.randint(1, 3)) if any(p.clues)]
        sheets = [write(p, "text").replace(" ", separator).replace(".", "") for p in puzzles]
        margin = separator * max([5, *(p.size + 1 for p in puzzles)])
        if rng.random() < 0.5:  # all rows are as wide as the widest
            sheets = [
                each_line(sheet, "{}" + margin[p.size + 1 :])
                for sheet, p in zip(sheets, puzzles, strict=True)
            ]
        between = rng.choice(["\n\n", f"\n{margin}\n", f"\nNext{margin}\n"])
        for result in read_all("Title\n" + between.join(sheets)):
            if isinstance(result, Entry):
                assert result.puzzle in puzzles, between.join(sheets)
                read += 1
    assert read > 120


@pytest.mark.parametrize("between", ["\n", "\n\n", "\n,,,,,\n", "\n,,,,,\n,,,,,\n"])
def test_several_grids_in_a_spreadsheet(between):
    assert [entry.puzzle for entry in read_all(between.join([SHEET] * 3))] == [SMALL] * 3


def test_a_grid_that_lacks_a_row_takes_none_from_the_next():
    short = GRID.replace("3 . . . . .\n", "")
    assert [type(result) for result in read_all(f"{short}\n\n{GRID}")] == [Unreadable, Entry]
    assert [type(result) for result in read_all(f"{short}\n{GRID}")] == [Unreadable]


@pytest.mark.parametrize("name", FORMATS)
def test_one_bad_puzzle_costs_no_other(name):
    good = write(sample(name), name)
    between = "\n\n" if "\n" in good else "\n"
    bad = good[: len(good) * 2 // 3] + "~x" * (name == "iss")
    first, broken, last = read_all(between.join([good, bad, good]), told(name))
    assert first == Entry(sample(name))
    assert isinstance(broken, Unreadable)
    assert broken.line == (good + between).count("\n") + 1
    assert last == Entry(sample(name), line=(good + bad + 2 * between).count("\n") + 1)


@pytest.mark.parametrize("indent", [None, 0, 2, "\t"])
def test_an_array_of_json_with_bad_items(indent):
    item = to_dict(SMALL) | {"collections": [{"title": "}"}]}
    text = json.dumps([item, None, item, {"size": 3}, "x", item], indent=indent)
    results = read_all(text)
    kinds = [Entry, Unreadable, Entry, Unreadable, Unreadable, Entry]
    assert [type(result) for result in results] == kinds
    assert all("{" in text.split("\n")[result.line - 1] for result in results[:4:2])


def test_a_file_may_mix_formats_each_under_its_title():
    names = [name for name in FORMATS if not told(name)]
    entries = read_all("".join(f"In {name}\nAuthor: Zoë\n{write(SMALL, name)}\n" for name in names))
    assert [(entry.puzzle, entry.title, entry.author) for entry in entries] == [
        (SMALL, f"In {name}", "Zoë") for name in names
    ]


def test_words_that_head_no_puzzle_are_reported():
    link = write(SMALL, "puzzlink")
    results = read_all(f"{link}\noops\n{link}\n\nThe end")
    assert [(type(result), result.line) for result in results] == [
        (Entry, 1),
        (Unreadable, 2),
        (Entry, 3),
        (Unreadable, 5),
    ]
