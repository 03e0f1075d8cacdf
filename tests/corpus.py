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
    return [json.loads(line) for line in Path(FOLDER, name).read_text("utf-8").splitlines()]


def flat(rows):
    return tuple(height for row in rows for height in row)


def puzzle_of(record):
    clues = flat(record[side] for side in SIDES)
    box = tuple(record["box"]) if record["box"] else None
    return Puzzle(record["size"], clues, flat(record["givens"]), box)
