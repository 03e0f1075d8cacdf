"""The PDF, as independent programs read it."""

import re
import shutil
import subprocess
from dataclasses import replace

import pytest

from puzzles.engine.puzzle import Puzzle
from puzzles.engine.rules import clues_of
from puzzles.engine.ruleset import BOXES, ruleset
from puzzles.printing import PAPERS, PER_PAGE, Sheet, render_pdf, unprintable
from puzzles.printing.canvas import PARK, SOLVED_PARK

EVERYTHING = Puzzle.of(ruleset(9, (3, 3), 2, True), (7,) * 36, (8,) * 81)


def sheet_of(size, *, boxed=False, **labels):
    tall, wide = BOXES[size] if boxed else (size, 1)
    solution = tuple(
        (row % tall * wide + row // tall + column) % size + 1
        for row in range(size)
        for column in range(size)
    )
    givens = (0, solution[1]) + (0,) * (size**2 - 2)
    puzzle = Puzzle(size, clues_of(solution, ruleset(size)), givens, BOXES[size] if boxed else None)
    return Sheet(puzzle, solution=solution, **labels)


def run(*command, data):
    if not shutil.which(command[0]):
        pytest.skip(f"{command[0]} is not installed")
    done = subprocess.run(command, input=data, capture_output=True, check=True, timeout=60)
    assert b"Syntax" not in done.stderr
    return done.stdout


def pages(pdf):
    texts = run("pdftotext", "-layout", "-", "-", data=pdf).decode().split("\f")[:-1]
    return [[" ".join(line.split()) for line in text.split("\n") if line.strip()] for text in texts]


def test_clues_givens_and_answers_stand_in_their_places():
    solution = (2, 1, 4, 3, 3, 4, 1, 2, 4, 3, 2, 1, 1, 2, 3, 4)
    puzzle = Puzzle(4, clues_of(solution, ruleset(4)), (0,) * 4 + (3,) + (0,) * 11)
    question, answer = pages(render_pdf([Sheet(puzzle, solution=solution)], answers=True))
    assert "3 2 1 2|2 2|2 3 2|1 4|4 1|2 3 2 1" in "|".join(question)
    assert "3212|221432|234122|143214|412341|2321" in "|".join(answer).replace(" ", "")


def test_without_answers_the_solution_leaves_no_trace():
    sheet = sheet_of(5)
    assert render_pdf([sheet]) == render_pdf([replace(sheet, solution=None)])


@pytest.mark.parametrize(("per_page", "count"), [(1, 7), (2, 4), (4, 2), (6, 2)])
@pytest.mark.parametrize(("paper", "name"), [("a4", "(A4)"), ("letter", "(letter)")])
def test_layouts(paper, name, per_page, count):
    sheets = [sheet_of(4 + n % 6, title=f"Tower{n}", author="A long name " * 30) for n in range(7)]
    pdf = render_pdf(sheets, title="Week (1) \\ 週", paper=paper, per_page=per_page, answers=True)
    info = run("pdfinfo", "-", data=pdf).decode()
    assert name in info
    assert "Week (1) \\ 週" in info
    texts = [" ".join(page) for page in pages(pdf)]
    assert len(texts) == count + 1
    for n in range(7):
        assert f"Tower{n}" in texts[n // per_page]
        assert f"Tower{n}" in texts[-1]
    assert run("pdfimages", "-list", "-", data=pdf).count(b"\n") == 2  # only its heading


@pytest.mark.parametrize("paper", PAPERS)
@pytest.mark.parametrize("per_page", PER_PAGE)
def test_nothing_reaches_into_the_margins(paper, per_page):
    long = "Wide words " * 40
    sheets = [sheet_of(9, title=long, author=long, caption=long, url="https://example.org/")] * 6
    sheets[::3] = [replace(sheets[0], puzzle=EVERYTHING)] * 2
    pdf = render_pdf(sheets, title=long, paper=paper, per_page=per_page)
    image = run("pdftoppm", "-gray", "-r", "25.4", "-singlefile", "-", data=pdf)  # 1 pixel a mm
    _kind, size, _depth, pixels = image.split(b"\n", 3)
    width, height = map(int, size.split())
    inked = [divmod(at, width) for at, shade in enumerate(pixels) if shade < 250]
    assert len(inked) > 1000
    assert all(10 <= y < height - 10 and 10 <= x < width - 10 for y, x in inked)


@pytest.mark.parametrize("per_page", [1, 6])
def test_each_code_scans_and_links_to_its_puzzle(per_page, tmp_path):
    urls = [f"https://puzzles.example.org/p/{n}k3j4h5g/" for n in range(per_page)]
    pdf = render_pdf([sheet_of(9, url=url) for url in urls], per_page=per_page)
    assert re.findall(r"https:\S+", run("pdfinfo", "-url", "-", data=pdf).decode()) == urls
    image = tmp_path / "page.pgm"
    image.write_bytes(run("pdftoppm", "-gray", "-r", "200", "-singlefile", "-", data=pdf))
    scanned = run("zbarimg", "-q", "--raw", "--nodbus", "-Sdisable", "-Sqr.enable", image, data=b"")
    assert sorted(scanned.decode().split()) == urls


def test_rules_that_are_not_plain_stand_with_their_puzzle():
    plain, boxed = sheet_of(6), sheet_of(6, boxed=True)
    first, second = (" ".join(page) for page in pages(render_pdf([plain, boxed])))
    assert "1 to 6 once in every row and column." in first
    assert plain.puzzle.rules.sentence not in first
    assert boxed.puzzle.rules.sentence in second
    assert "once in every row" not in second
    (both,) = pages(render_pdf([plain, boxed], per_page=2))
    assert "Unless a puzzle gives its own rules" in " ".join(both)


@pytest.mark.parametrize("per_page", PER_PAGE)
def test_the_longest_rules_are_printed_whole(per_page):
    pdf = render_pdf([Sheet(EVERYTHING, "Long words " * 20, url="x")], per_page=per_page)
    text = " ".join(run("pdftotext", "-raw", "-", "-", data=pdf).decode().split())
    assert EVERYTHING.rules.sentence in text


def test_a_park_is_a_tree_and_never_a_number():
    solution = (1, 2, 3, 2, 3, 1, 3, 1, 2)
    puzzle = Puzzle.of(ruleset(3, parks=1), (0,) * 12, (0, 0, 3) + (0,) * 6)
    pdf = render_pdf([Sheet(puzzle, "Green", solution=solution)], answers=True)
    assert pages(pdf)[1][-3:] == ["1 2", "2 1", "1 2"]
    image = run("pdftoppm", "-r", "25.4", "-f", "2", "-singlefile", "-", data=pdf)
    assert image.count(bytes(SOLVED_PARK)) > image.count(bytes(PARK)) > 10


@pytest.mark.skipif(bool(unprintable("头")), reason="no font for Chinese is installed")
def test_names_stay_text_past_the_first_embedded_font():
    names = ["".join(chr(0x4E00 + 10 * n + at) for at in range(10)) for n in range(30)]
    sheets = [sheet_of(4, title=name, author="Дмитрий Zoë") for name in names]
    text = " ".join(line for page in pages(render_pdf(sheets, per_page=6)) for line in page)
    assert all(name in text for name in [*names, "by Дмитрий Zoë"])


def test_a_missing_answer_is_said():
    _question, answer = pages(render_pdf([replace(sheet_of(4), solution=None)], answers=True))
    assert "No answer is recorded." in answer


@pytest.mark.parametrize(
    ("sheets", "options", "cause"),
    [
        ([], {}, "no puzzles"),
        ([sheet_of(4)], {"paper": "a3"}, "paper"),
        ([sheet_of(4)], {"per_page": 3}, "1, 2, 4 or 6"),
        ([sheet_of(4, url="x" * 301)], {}, "too long for a QR code"),
        ([replace(sheet_of(4), solution=(1,) * 16)], {"answers": True}, "does not solve"),
    ],
)
def test_refusals(sheets, options, cause):
    with pytest.raises(ValueError, match=cause):
        render_pdf(sheets, **options)
