"""A ruleset as plain data, for a browser, which knows no variant or kind of clue of its own."""

from dataclasses import dataclass

from puzzles.engine.geometry import Cell
from puzzles.engine.ruleset import Ruleset, Variant
from puzzles.engine.ways import heights_in


@dataclass(frozen=True, slots=True)
class NamedHouse:
    kind: str
    name: str
    cells: tuple[Cell, ...]


@dataclass(frozen=True, slots=True)
class RulesDescription:
    """The last three are `ClueKind`'s texts."""

    variant: Variant
    sentence: str
    parks: int
    houses: tuple[NamedHouse, ...]  # those besides the rows and columns
    clue: str
    readings: tuple[tuple[int, ...], ...] | None  # by `Sight`, or None where clues only count
    missed: str
    progress: str
    progress_when_full: str


def describe(rules: Ruleset) -> RulesDescription:
    """In the language that is active now."""
    kind, houses = rules.clue_kind, rules.geometry.houses[2 * rules.size :]
    sights = () if rules.counts_buildings else range(1 << rules.tallest)
    return RulesDescription(
        rules.variant,
        rules.sentence,
        rules.parks,
        tuple(NamedHouse(house.kind, house.name, house.cells) for house in houses),
        rules.clue,
        tuple(kind.readings(heights_in(sight)) for sight in sights) or None,
        kind.missed(),
        kind.progress(full=False),
        kind.progress(full=True),
    )
