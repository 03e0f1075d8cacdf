"""docs/engine.md is true of the engine."""

import doctest
import io
import re
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from puzzles import engine
from puzzles.engine import Technique

ROOT = Path(__file__).parents[3]
PAGE = ROOT / "docs" / "engine.md"
TEXT = PAGE.read_text(encoding="utf-8")


def test_the_library_example_runs():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


def test_the_commands_print_what_the_page_shows(monkeypatch):
    examples = re.findall(r"^\$ (.+)\n((?:[^$`].*\n)+)", TEXT, re.MULTILINE)
    assert len(examples) == TEXT.count("\n$ ") > 0
    for pipeline, expected in examples:
        output = io.StringIO()
        for command in pipeline.split(" | "):
            piped, output = io.BytesIO(output.getvalue().encode()), io.StringIO()
            monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(piped))
            call_command(*command.split()[1:], stdout=output)
        assert output.getvalue() == expected


def test_every_exported_name_is_described():
    library = TEXT.partition("## The library")[2]
    assert [name for name in engine.__all__ if not re.search(rf"`{name}[`(]", library)] == []


@pytest.mark.parametrize("technique", Technique)
def test_every_technique_is_described_at_its_level(technique):
    level = re.search(rf"^\| (\w+) \| {technique.title} \| `{technique}` \|", TEXT, re.M)[1]
    assert level == technique.level


def test_the_engine_works_without_django():
    script = """
import sys
sys.modules["django"] = None  # so that importing it fails
from puzzles.engine import *
made = generate("sudoku", 6, "hard", seed=1)
print(explain(made.puzzle, solving_path(made.puzzle)[0]), count_solutions(made.puzzle).count)
"""
    done = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout.endswith(". 1\n"), done.stderr
