"""Published puzzles, which stay outside the project. `SKYSCRAPERS_CORPUS` names their folder."""

import json
import os
from pathlib import Path

import pytest

from puzzles.engine.geometry import SIDES
from puzzles.engine.puzzle import Puzzle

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
    box = tuple(record["box"]) if record["box"] else None
    return Puzzle(record["size"], clues, flat(record["givens"]), box)
