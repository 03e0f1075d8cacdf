"""A puzzle as a file has it, before its numbers are checked against its rules."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from puzzles.engine.i18n import gettext as _
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.ruleset import InvalidPuzzleError, ruleset
from puzzles.formats import values
from puzzles.formats.entry import Entry, FormatError

Parts = Mapping[str, Any]
"""Fields of a `Ruleset`, by name. One that is absent is not settled, and plain by default."""


@dataclass(frozen=True, slots=True)
class Draft:
    """A format that cannot state every rule gives this, so that a heading can add the others."""

    size: int
    clues: Sequence[int]
    givens: Sequence[int] | None = None  # with `values.PARK` for a park
    parts: Parts = field(default_factory=dict)
    title: str = ""
    author: str = ""

    def puzzle(self) -> Puzzle:
        rules = ruleset(self.size, **self.parts)
        givens = [0] * self.size**2 if self.givens is None else self.givens
        for cell, given in enumerate(givens):
            if given > rules.tallest and rules.parks:
                message = _("With parks, heights run from 1 to {n}, but {cell} holds {value}.")
            elif given == values.PARK and not rules.parks:
                message = _("There is a park at {cell}, but the puzzle’s rules name no parks.")
            else:
                continue
            place = rules.geometry.cell_name(cell)
            raise FormatError(message.format(n=rules.tallest, cell=place, value=given))
        try:
            return Puzzle.of(rules, self.clues, values.to_symbols(rules, givens))
        except InvalidPuzzleError as error:
            if all(clue in rules.sights for clue in self.clues if clue):
                raise
            reading = _("The rules, as read: {rules}").format(rules=rules.sentence)
            raise FormatError(f"{error} {reading}") from error

    def entry(self) -> Entry:
        return Entry(self.puzzle(), self.title, self.author)
