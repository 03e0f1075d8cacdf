"""The shapes that paper and thumbnails share."""

import re

from puzzles.engine.geometry import geometry
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.ruleset import ruleset
from puzzles.printing import shapes
from puzzles.templatetags.thumbnails import thumbnail

REGIONS = (0, 0, 1, 0, 1, 1, 2, 2, 2)


def test_walls_part_boxes_and_regions():
    assert len(shapes.walls(geometry(5, diagonals=True))) == 4
    boxes = shapes.walls(geometry(6, (2, 3)))[4:]
    assert len(boxes) == 18
    assert all(x1 == x2 == 3 or y1 == y2 in (2, 4) for (x1, y1), (x2, y2) in boxes)
    assert set(shapes.walls(geometry(3, regions=REGIONS))[4:]) == {
        *(((2, 0), (2, 1)), ((1, 1), (2, 1)), ((1, 1), (1, 2))),
        *(((x, 2), (x + 1, 2)) for x in range(3)),
    }


def test_clues_stand_at_the_ends_of_their_lines():
    places = [shapes.clue_place(geometry(3), slot, 0.5) for slot in (0, 4, 8, 9)]
    assert places == [(0.5, -0.5), (1.5, 3.5), (-0.5, 2.5), (3.5, 0.5)]


def test_a_thumbnail_shows_diagonals_sums_and_parks():
    rules = ruleset(5, parks=1, diagonals=True, clue="sum")
    puzzle = Puzzle.of(rules, (10,) + (0,) * 19, (5, 4) + (0,) * 23)
    picture = thumbnail(puzzle, (5, 4, 5, 1) + (0,) * 21)
    assert re.findall(r">(\d+)</text>", picture) == ["10", "4", "1"]
    assert re.findall(r'class="(\w+) park"', picture) == ["given", "solved"]
    assert '<path class="diagonals" d="M10 10 60 60M60 10 10 60"/>' in picture
    assert "diagonals" not in thumbnail(Puzzle(3, (0,) * 12, (0,) * 9))
