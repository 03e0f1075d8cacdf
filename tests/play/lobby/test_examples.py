"""The solved grids that the front page draws."""

import pytest

from puzzles.engine.rules import readings
from puzzles.engine.ruleset import Variant

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("variant", "size"), [(v, size) for v in Variant for size in v.sizes])
def test_each_kind_that_is_dealt_has_an_example_that_keeps_its_rules(client, variant, size):
    example = client.get(f"/example/{variant}/{size}/").json()
    grid, rules = example["givens"], variant.rules(size)
    assert example["rules"]["variant"] == variant

    houses = [house.cells for house in rules.geometry.houses]
    houses += [house["cells"] for house in example["rules"]["houses"]]
    for cells in houses:
        assert sorted(grid[cell] for cell in cells) == list(range(1, size + 1))
    for clue, line in zip(example["clues"], rules.geometry.sightlines, strict=True):
        assert clue in readings(rules, [grid[cell] for cell in line])


@pytest.mark.parametrize("kind", ["sudoku/5", "other/5", "chess/5", "skyscrapers/900"])
def test_no_other_kind_has_one(client, kind):
    assert client.get(f"/example/{kind}/").status_code == 404
