"""The engine against its targets, in processor time.

    python -m benchmarks.engine [towers] [effort] [counting] [shelves] [variants] [variety] [memory]
                                [grades] [before-rulesets]

With no name it runs every part. `towers`, `effort` and `grades` need Debian's sgt-puzzles;
`counting` needs OR-Tools and the folder in SKYSCRAPERS_CORPUS; `before-rulesets` needs Git's
history. Exits with 1 if a target is missed or cannot be run.
"""

import sys

from benchmarks.engine import before_rulesets, counting, shelves, towers, variety

PARTS = {
    "towers": towers.generating,
    "effort": towers.effort,
    "counting": counting.against_cp_sat,
    "shelves": shelves.classic,
    "variants": shelves.variants,
    "variety": variety.variety,
    "memory": shelves.memory,
    "grades": towers.grades,
    "before-rulesets": before_rulesets.compare,
}


def main(names: list[str]) -> int:
    if not set(names) <= set(PARTS):
        sys.exit(__doc__)
    missed = []
    for name in names or PARTS:
        print(f"\n{name}")
        if not PARTS[name]():
            missed.append(name)
    print(f"\nMissed: {', '.join(missed)}" if missed else "\nEvery target is met.")
    return int(bool(missed))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
