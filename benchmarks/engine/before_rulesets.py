"""Plain puzzles, beside the last engine that had no rulesets. Git's history supplies that one."""

import json
import os
import subprocess
import sys
import tarfile
from collections import Counter
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory

from puzzles.engine import Level, generate

COMMIT = "9eb0a79"
MOST_SLOWDOWN = 1.1
SIZES = range(4, 10)
TURNS = 5  # that each engine takes, so that both meet the same load on the machine
HERE = Path(__file__).parent
ROOT = HERE.parents[1]


def compare() -> bool:
    command = ["git", "-C", str(ROOT), "archive", COMMIT, "puzzles"]
    archive = subprocess.run(command, capture_output=True, check=False)
    if archive.returncode:
        sys.exit(f"This part needs a clone with its history, back to commit {COMMIT}.")
    before: Counter[str] = Counter()
    now: Counter[str] = Counter()
    with TemporaryDirectory() as old, tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(old, filter="data")
        for seed in range(TURNS):
            work = _work(seed)
            before.update(_milliseconds(Path(old), work))
            now.update(_milliseconds(ROOT, work))
    for task in now:
        ratio = now[task] / before[task]
        print(f"{task}: {now[task]:.0f} against {before[task]:.0f} ms, {ratio:.2f}× the time")
    return all(now[task] <= MOST_SLOWDOWN * before[task] for task in now)


def _work(seed: int) -> str:
    """One puzzle of each shelf, so that both engines count, grade and hint the same boards."""
    shelves = [(size, level) for size in SIZES for level in Level]
    made = [(level, generate("skyscrapers", size, level, seed=seed)) for size, level in shelves]
    return json.dumps(
        [
            (seed, m.puzzle.size, level, m.puzzle.clues, m.puzzle.givens, m.solution)
            for level, m in made
        ]
    )


def _milliseconds(tree: Path, work: str) -> dict[str, float]:
    """By task, in a fresh process that imports the engine from this tree."""
    command = [sys.executable, str(HERE / "plain_work.py")]
    env = os.environ | {"PYTHONPATH": str(tree)}
    output = subprocess.check_output(command, input=work, text=True, env=env)
    return dict(json.loads(output))
