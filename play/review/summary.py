"""The sentences at the top of a review, which sum up the solve."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from play.review.findings import Basis, Findings
from play.review.progress import STALL_PER_SIZE
from play.review.wording import length_text
from puzzles.engine import Level, Puzzle
from puzzles.engine.shelves import levels_of


def circumstances(findings: Findings, puzzle: Puzzle) -> Iterator[str]:
    """Each way in which this was not a whole solve, made unaided and at one sitting."""
    blanks = puzzle.givens.count(0)
    if findings.missing:
        text = _("The grid was left unfinished, with {right} of its {blanks} blanks right.")
        yield text.format(right=blanks - findings.missing, blanks=blanks)
    if hinted := sum(turn.basis is Basis.HINT for turn in findings.turns):
        text = _("Hints filled {count} of the {blanks} blanks.")
        yield text.format(count=hinted, blanks=blanks)
    elif hints := findings.hints:
        text = ngettext("{count} hint was taken.", "{count} hints were taken.", hints)
        yield text.format(count=hints)
    if findings.break_time:
        text = _("Breaks took {length}, which the figures here leave out.")
        yield text.format(length=length_text(findings.break_time))
    if findings.redo_time >= STALL_PER_SIZE * puzzle.size:
        text = _("Erasing right entries cost {length}.")
        yield text.format(length=length_text(findings.redo_time))


def is_brisk_below_top_level(findings: Findings, puzzle: Puzzle, level: str) -> bool:
    """Whether a flawless solve would be a reason to try a harder level, and one is dealt."""
    dealt = levels_of(puzzle.variant, puzzle.size)
    has_harder = level in list(Level) and any(each.rank > Level(level).rank for each in dealt)
    return has_harder and findings.pace < STALL_PER_SIZE * puzzle.size
