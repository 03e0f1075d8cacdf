"""Published puzzles, which stay outside the project. `SKYSCRAPERS_CORPUS` names their folder."""

import json
import os
from pathlib import Path

import pytest

from puzzles.engine.geometry import SIDES
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.ruleset import ruleset

FOLDER = os.environ.get("SKYSCRAPERS_CORPUS")
INPUTS = FOLDER and Path(FOLDER).parent / "inputs"  # files as people really save them

needs_corpus = pytest.mark.skipif(not FOLDER, reason="SKYSCRAPERS_CORPUS is not set")
needs_inputs = pytest.mark.skipif(
    not (INPUTS and INPUTS.is_dir()), reason="There is no folder of inputs beside the corpus"
)


def records(name="puzzles.jsonl"):
    """The records of a file. A puzzle's `level` is the one that today's ladder gives it."""
    found = [json.loads(line) for line in Path(FOLDER, name).read_text("utf-8").splitlines()]
    if name == "puzzles.jsonl":
        levels = json.loads(Path(FOLDER, "levels-2.json").read_text("utf-8"))
        for record in found:
            record["level"] = levels.get(record["id"])
    return found


def flat(rows):
    return tuple(height for row in rows for height in row)


def puzzle_of(record):
    clues = flat(record[side] for side in SIDES)
    return Puzzle.of(rules_of(record), clues, grid_of(record, "givens"))


def rules_of(record):
    parts = dict(record.get("rules", {}))
    if "regions" in parts:
        parts["regions"] = flat(parts["regions"])
    return ruleset(record["size"], tuple(record.get("box") or ()) or None, **parts)


def grid_of(record, key):
    """A record's "givens" or "solution", in which a park is written as -1."""
    size, park = record["size"], rules_of(record).park
    return tuple(park if cell == -1 else cell for cell in flat(record[key] or [[0] * size] * size))
