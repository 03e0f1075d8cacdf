import io
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import CommandError, call_command

from puzzles import formats
from puzzles.engine import Count, Puzzle, grade, is_solved
from puzzles.management.commands import generate, solve
from tests.corpus import flat
from tests.puzzles.engine.boards import made

COMMAND = [sys.executable, str(Path(__file__).parents[3] / "manage.py")]
ENDLESS = "generate --size 6 --level hard --count 1000000 --format towers"
OPEN_GRID = Puzzle(4, (0,) * 16, (0,) * 16)
IMPOSSIBLE = Puzzle(4, (1, 1) + (0,) * 14, (0,) * 16)


def call(line, *more):
    output = io.StringIO()
    call_command(*line.split(), *more, stdout=output)
    return output.getvalue()


def run(line, text="", **env):
    return subprocess.run(
        [*COMMAND, *line.split()], input=text, capture_output=True, text=True, env=os.environ | env
    )


def objects(text):
    return [json.loads(line) for line in text.splitlines()]


@pytest.fixture
def saved(tmp_path):
    def save(*parts):
        texts = [part if isinstance(part, str) else formats.write(part, "towers") for part in parts]
        (path := tmp_path / "puzzles.txt").write_text("\n".join(texts), encoding="utf-8")
        return str(path)

    return save


def test_generate_writes_one_object_a_line_with_level_effort_and_solution():
    output = call(
        "generate --variant sudoku --size 6 --level hard --count 3 --seed 1 --format json"
    )
    entries = formats.read_all(output)
    assert len(entries) == 3
    for record, entry in zip(objects(output), entries, strict=True):
        assert (record["box"], record["level"]) == ([2, 3], "hard")
        assert record["effort"] == grade(entry.puzzle).effort
        assert is_solved(entry.puzzle, flat(record["solution"]))


@pytest.mark.parametrize("name", formats.FORMATS)
def test_solve_reads_what_generate_writes_in_every_format(name, saved):
    request = "generate --size 5 --level medium --count 3 --seed a --format"
    path = saved(call(request, name))
    assert objects(call("solve --json", "--format", name, path)) == [
        {"solutions": 1} | {key: record[key] for key in ("solution", "level", "effort")}
        for record in objects(call(request, "json"))
    ]


def test_a_seed_gives_the_same_puzzles_in_any_process():
    for shelf in ("--size 5 --level expert", "--variant sudoku --size 6 --level hard"):
        request = f"generate {shelf} --seed 7 --format json --count"
        here = call(request, "2")
        assert run(f"{request} 2", PYTHONHASHSEED="1").stdout == here
        assert run(f"{request} 1", PYTHONHASHSEED="2").stdout == here.splitlines(True)[0]


def test_symmetric_prints_clues_whose_pattern_is_the_same_upside_down():
    output = call("generate --size 5 --level medium --count 3 --seed 1 --symmetric")
    for text in output.split("\n\n"):
        pattern = [mark != "." for mark in text.split()]
        assert pattern == pattern[::-1]


def test_without_a_seed_each_run_differs():
    assert call("generate --size 6 --level hard") != call("generate --size 6 --level hard")


def test_a_run_never_repeats_a_puzzle_and_says_when_there_are_no_more(monkeypatch):
    few = [made("skyscrapers", 4, "easy", seed) for seed in (0, 0, 1, 0, 2)]
    monkeypatch.setattr(generate, "generate", lambda *_a, **_k: few.pop() if few[1:] else few[0])
    output = io.StringIO()
    with pytest.raises(CommandError, match="Only 3 different puzzles"):
        call_command("generate", size=4, level="easy", count=4, format="json", stdout=output)
    lines = output.getvalue().splitlines()
    assert len(lines) == len(set(lines)) == 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--size 2 --level easy", "size 2×2 is not played"),
        ("--size 3 --level medium", "too small for that level"),
        ("--variant other --size 5 --level easy", "invalid choice"),
        ("--size 4 --level easy --count 0", "--count must be at least 1"),
        ("--size 4 --level tough", "invalid choice"),
        ("--level easy", "--size"),
        ("--size 9 --level easy --givens none", "need givens"),
        ("--variant sudoku --size 6 --level easy --format towers", "has no boxes"),
        ("--size 9 --level easy --format clockwise", "cannot hold givens"),
    ],
)
def test_generate_refuses_with_the_cause(arguments, cause):
    with pytest.raises(CommandError, match=cause):
        call(f"generate {arguments}")


def test_solve_answers_each_puzzle_in_order_and_exits_with_1_if_one_is_unreadable(tmp_path):
    one = made("skyscrapers", 5, "hard")
    lines = [formats.write(puzzle, "towers") for puzzle in (one.puzzle, OPEN_GRID, IMPOSSIBLE)]
    # Neither command may touch the site: not its database, nor its data folder.
    site = {
        "SKYSCRAPERS_DATA_DIR": str(tmp_path / "data"),
        "SKYSCRAPERS_SECRET_KEY": "",
        "DJANGO_SETTINGS_MODULE": "skyscrapers_site.settings",
    }
    assert run("generate --size 4 --level easy", **site).returncode == 0
    good = run("solve --json", "\n".join(lines), **site)
    bad = run("solve - --json", "\n".join([lines[0], "4:1/2", *lines[1:]]), **site)
    assert not list(tmp_path.iterdir())

    unique, several, none = objects(good.stdout)
    assert (good.returncode, good.stderr) == (0, "")
    assert (unique["solutions"], flat(unique["solution"])) == (1, one.solution)
    assert (unique["level"], unique["effort"]) == ("hard", one.rating.effort)
    assert several == {"solutions": 2, "solution": None, "level": None, "effort": None}
    assert none == several | {"solutions": 0}

    first, error, *rest = objects(bad.stdout)
    assert [first, *rest] == [unique, several, none]
    assert (bad.returncode, error["line"]) == (1, 2)
    assert f"line 2: {error['error']}" in bad.stderr


def test_solve_says_when_the_budget_ran_out(monkeypatch, saved):
    monkeypatch.setattr(solve, "count_solutions", lambda puzzle: Count(None, ()))
    assert objects(call("solve --json", saved(OPEN_GRID)))[0]["solutions"] is None
    assert call("solve", saved(OPEN_GRID)).startswith("Undecided")


def test_solve_words_its_answers(saved):
    assert call("solve", saved(OPEN_GRID, IMPOSSIBLE)) == (
        "Puzzle 1, line 1\nSeveral solutions.\n\nPuzzle 2, line 2\nNo solution.\n"
    )


def test_steps_lead_to_the_solution(saved):
    path = saved(made("skyscrapers", 5, "expert").puzzle)
    (report,) = objects(call("solve --steps --json", path))
    placed = {(r, c): height for step in report["steps"] for r, c, height in step["placements"]}
    assert [[placed[r, c] for c in range(1, 6)] for r in range(1, 6)] == report["solution"]
    lines = call("solve --steps", path).splitlines()
    for number, step in enumerate(report["steps"]):
        assert lines[number].startswith(f"{number + 1}. ")
        assert lines[number].endswith(step["text"])


@pytest.mark.parametrize(
    ("content", "cause"),
    [(None, "No such file"), (b"", "empty"), (b"hello", "not a puzzle"), (b"\0\xff\1", "text")],
)
def test_solve_names_why_it_cannot_read_a_file(tmp_path, content, cause):
    path, output = tmp_path / "input", io.StringIO()
    if content is not None:
        path.write_bytes(content)
    with pytest.raises(CommandError, match=cause):
        call_command("solve", str(path), "--json", stdout=output)
    (report,) = objects(output.getvalue())
    assert cause in report["error"]


@pytest.mark.parametrize(("ending", "status"), [("closed pipe", 141), ("interrupt", 130)])
def test_a_closed_pipe_or_an_interrupt_ends_a_run_quietly(ending, status):
    with subprocess.Popen(
        [*COMMAND, *ENDLESS.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        # A test run in the background of a shell would hand down an ignored SIGINT.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        assert process.stdout.readline().startswith(b"6:")
        if ending == "interrupt":
            process.send_signal(signal.SIGINT)
        else:
            process.stdout.close()
        assert process.stderr.read() == b""
        assert process.wait() == status


@pytest.mark.parametrize("line", ["generate --size 4 --level easy --count 2 --seed 1", "solve"])
def test_progress_shows_on_a_terminal_and_stays_out_of_the_results(line):
    text = formats.write_all([OPEN_GRID, IMPOSSIBLE], "towers")
    screen, terminal = pytest.importorskip("pty", exc_type=ImportError).openpty()
    with os.fdopen(screen, "rb", buffering=0) as shown, os.fdopen(terminal, "wb") as stderr:
        command = [*COMMAND, *line.split()]
        done = subprocess.run(command, input=text, stdout=subprocess.PIPE, stderr=stderr, text=True)
        stderr.write(b"END")
        stderr.flush()
        progress = b""
        while not progress.endswith(b"END"):
            progress += shown.read(4096)
    assert b"Puzzle 2 of 2" in progress
    assert progress.endswith(b" \rEND")
    piped = run(line, text)
    assert (piped.stdout, piped.stderr) == (done.stdout, "")
