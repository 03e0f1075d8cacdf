"""A screen: a few sentences, and what the board draws beside them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from puzzles.engine.candidates import Candidate, Notes
from puzzles.engine.geometry import Cell, Slot
from puzzles.engine.i18n import is_wide, joined
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import Technique

MOST_WORDS = 40
_WIDE_IN_A_WORD = 2.5  # so many wide characters take the room of an English word


@dataclass(frozen=True, slots=True)
class SideView:
    """A line as one clue sees it: its heights, nearest first, with 0 for one that is unknown."""

    slot: Slot
    heights: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Screen:
    """All that is drawn over the player's board at one moment. Nothing carries over to the next."""

    text: str
    technique: Technique | None = None  # of the step that it belongs to
    cells: tuple[Cell, ...] = ()  # lit
    slots: tuple[Slot, ...] = ()  # lit
    ghosts: tuple[Candidate, ...] = ()  # heights that are only supposed, the newest last
    candidates: tuple[Notes, ...] = ()  # drawn in place of these cells' own notes
    struck: tuple[Candidate, ...] = ()  # those of the candidates that are crossed out
    placed: tuple[Candidate, ...] = ()  # heights that have been proved
    failing: tuple[Cell, ...] = ()  # where a supposition breaks a rule
    side_view: SideView | None = None


@dataclass(frozen=True, slots=True)
class Picture:
    """What the screens of one step share: its candidates, and what is supposed so far."""

    puzzle: Puzzle
    technique: Technique
    candidates: tuple[Notes, ...]
    ghosts: tuple[Candidate, ...] = ()
    removed: tuple[Candidate, ...] = ()

    def supposing(self, heights: Iterable[Candidate]) -> "Picture":
        return replace(self, ghosts=(*self.ghosts, *heights))

    def without(self, removals: Iterable[Candidate]) -> "Picture":
        return replace(self, removed=(*self.removed, *removals))

    def screens(
        self,
        sentences: Sequence[str],
        cells: Iterable[Cell] = (),
        slots: tuple[Slot, ...] = (),
        placed: tuple[Candidate, ...] = (),
        failing: tuple[Cell, ...] = (),
        side_view: SideView | None = None,
    ) -> list[Screen]:
        """This picture with these sentences, on as many screens as they need."""
        filled = dict(self.ghosts + placed)
        shown = tuple(notes for notes in self.candidates if notes[0] not in filled)
        rules = self.puzzle.rules
        alone = (ghost for ghost in self.ghosts if rules.times_in_a_house(ghost[1]) == 1)
        gone = {*self.removed, *((p, h) for cell, h in alone for p in rules.geometry.peers[cell])}
        marks = dict(shown)
        struck = tuple(sorted((c, h) for c, h in gone if marks.get(c, 0) >> h - 1 & 1))
        drawn = Screen(
            "",
            self.technique,
            tuple(cells),
            slots,
            self.ghosts,
            shown,
            struck,
            placed,
            failing,
            side_view,
        )
        return [replace(drawn, text=text) for text in _paragraphs(sentences)]


def _paragraphs(sentences: Sequence[str]) -> list[str]:
    paragraphs: list[str] = []
    for sentence in (text[0].upper() + text[1:] for text in sentences):
        if paragraphs and _words(paragraphs[-1]) + _words(sentence) <= MOST_WORDS:
            paragraphs[-1] = joined([paragraphs[-1], sentence])
        else:
            paragraphs.append(sentence)
    return paragraphs


def _words(text: str) -> float:
    """Japanese has no spaces to count by."""
    return max(len(text.split()), sum(map(is_wide, text)) / _WIDE_IN_A_WORD)
