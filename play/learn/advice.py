"""How to begin: five habits, each with one line seen from the side."""

from dataclasses import dataclass

from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from play.learn.catalogue import LESSONS
from play.learn.lessons import Lesson
from puzzles.engine import Technique


@dataclass(frozen=True, slots=True)
class Advice:
    title: StrOrPromise
    text: StrOrPromise
    line: str  # heights, from the left
    techniques: tuple[Technique, ...]

    @property
    def lessons(self) -> list[Lesson]:
        return [LESSONS[technique] for technique in self.techniques]


ADVICE = [
    Advice(
        _("Take the extreme clues first"),
        _(
            "The smallest and largest clues leave no choice. A 1 has the tallest building beside "
            "it, and a clue as large as the grid sees a staircase."
        ),
        "1234",
        (Technique.CLUE_OF_1, Technique.CLUE_OF_N),
    ),
    Advice(
        _("Then work out the height limits"),
        _(
            "The larger a clue, the lower the buildings near it. On a 4×4, a clue of 3 starts with "
            "a 1 or a 2, or there would not be two taller buildings to see."
        ),
        "2314",
        (Technique.TOO_CLOSE,),
    ),
    Advice(
        _("Corners fall early"),
        _(
            "A corner is the first cell of both a row and a column, so two clues limit it at once, "
            "and the lower limit wins. It is also always seen by both, so what you put there "
            "tells you most about the rest."
        ),
        "1342",
        (Technique.TOO_CLOSE, Technique.NAKED_SINGLE),
    ),
    Advice(
        _("Ask where the tallest can stand"),
        _(
            "A clue of 3 keeps the tallest out of the first two cells. Cross off such cells from "
            "all four sides, and many lines have one place left. Then do the same for the second "
            "tallest."
        ),
        "2341",
        (Technique.HIDDEN_SINGLE, Technique.TALLEST_SPOT),
    ),
    Advice(
        _("Count a line from both ends"),
        _(
            "An order has to suit both clues, and the far one often settles what the near one "
            "leaves open. When the two add up to one more than the size, they fix the tallest. "
            "With three blanks or fewer, try each way to fill them."
        ),
        "2431",
        (Technique.FACING_CLUES, Technique.LAST_CELLS),
    ),
]
