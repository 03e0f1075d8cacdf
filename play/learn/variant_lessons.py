"""What each variant's lesson says: its rule, its own techniques, and what becomes of the others."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from play.learn.lessons import Lesson
from puzzles.engine import Level, Technique, Variant
from puzzles.engine.positions import PINWHEEL
from puzzles.engine.ruleset import Ruleset
from puzzles.engine.shelves import levels_of
from puzzles.models import labels


@dataclass(frozen=True, slots=True)
class VariantLesson:
    slug: str
    rules: Ruleset  # of its live board, and of the easy puzzle that it offers
    title: StrOrPromise
    summary: StrOrPromise
    paragraphs: tuple[StrOrPromise, ...]
    lessons: tuple[Lesson, ...] = ()
    changes: Mapping[Technique, StrOrPromise] = field(default_factory=dict)
    """How to use a technique that is taught elsewhere, where these rules make a difference."""

    @property
    def url(self) -> str:
        return reverse("variant-lesson", args=[self.slug])

    @property
    def is_dealt(self) -> bool:
        return Level.EASY in levels_of(self.rules.variant, self.rules.size)

    def applies_to(self, rules: Ruleset) -> bool:
        """Whether these rules change what it does, perhaps with other regions or more parks."""
        has_its_clue = self.rules.counts_buildings or rules.clue == self.rules.clue
        return has_its_clue and rules.parts.keys() >= self.rules.parts.keys()


_PARKS = VariantLesson(
    Variant.PARKS,
    Variant.PARKS.rules(5),
    labels.VARIANTS[Variant.PARKS],
    _("One cell of each line is a park, which is never seen."),
    (
        _(
            "Each row and each column has one park, drawn as a tree. That leaves one height "
            "fewer: a 5×5 has a park and the heights 1 to 4."
        ),
        _(
            "A clue looks straight across a park. It does not count it, and the park hides "
            "nothing. So the first building that a clue sees may be in the second cell."
        ),
        _("Enter a park with its own key, and note it as you would a height."),
    ),
    (
        Lesson(
            Technique.NEXT_BUILDING,
            _("What a clue sees so far limits what can stand in its first blank."),
            _(
                "Once you know every cell in front of a blank, you know what the clue has seen so "
                "far. A taller building in that blank would be the very next one in view. If the "
                "clue could not be met from there, that height can go."
            ),
            _(
                "Walk in from a clue to its first blank, and try each height there that would be "
                "seen. Ask whether enough taller ones are left, and whether the tallest, which is "
                "always seen, would be one too many."
            ),
        ),
        Lesson(
            Technique.NO_ROOM_FOR_PARK,
            _("A building as close as its clue allows has no park in front of it."),
            _(
                "Take a clue of 3 with the tallest in the third cell. Both cells in front must "
                "show a building, so neither is a park. It works backwards too: if the park "
                "cannot lie behind such a building, the building cannot stand there."
            ),
            _(
                "Look for a tall building near a large clue. Count the cells in front of it, the "
                "building itself and the heights above it. If that only just makes the clue, the "
                "park is further back."
            ),
        ),
        Lesson(
            Technique.PARK_SPOT,
            _("Suppose a park, and count what the clue could still see."),
            _(
                "This is Counting, for a park. A park uses up a cell without being seen, so it "
                "can leave a clue too few buildings. It also hides nothing, so it can let a low "
                "building behind it show, and that may be one too many."
            ),
            _(
                "Choose a line where the park has two or three places left. Put it in each, fill "
                "in what that forces, and count from one clue."
            ),
        ),
        Lesson(
            Technique.BOTH_PARKS,
            _("Where every line has two parks, count them in pairs."),
            _(
                "Some published puzzles have two parks in each row and column. One park then "
                "rules out nothing, but a line that has both has no room for a third. And if only "
                "two cells of a line can be parks, both of them are."
            ),
            _(
                "After each park, count those of its row and its column. At two, take the park "
                "out of the notes of the other cells."
            ),
        ),
    ),
    {
        Technique.CLUE_OF_1: _(
            "A park may lie between a 1 and the tallest. So the cell beside a 1 is the tallest or "
            "a park, and only parks can be in front of the tallest."
        ),
        Technique.CLUE_OF_N: _(
            "The highest clue is the tallest height, not the size. Its buildings still climb from "
            "1, but each park in front of one moves it a cell further back."
        ),
        Technique.TOO_CLOSE: _(
            "Work from the tallest height, not the size. The cell beside a clue holds a park, or "
            "at most the tallest, minus the clue, plus one."
        ),
        Technique.SECOND_TALLEST: _(
            "At a 2, the second tallest is the first building or is behind the tallest. The first "
            "building may have a park in front of it, so leave it that cell too."
        ),
    },
)

_DIAGONAL = VariantLesson(
    Variant.DIAGONAL,
    Variant.DIAGONAL.rules(5),
    labels.VARIANTS[Variant.DIAGONAL],
    _("Both long diagonals have every height too."),
    (
        _(
            "Each of the two marked diagonals has every height once, just as a row does. They "
            "have no clues: the clues still look along rows and columns."
        ),
        _(
            "A cell on a diagonal has more heights ruled out than any other, so look there first. "
            "On a grid of odd size, the centre is on both."
        ),
    ),
    (
        Lesson(
            Technique.DIAGONAL_SINGLE,
            _("A height with only one place left on a diagonal goes there."),
            _(
                "A diagonal needs every height. If all of its blanks but one are closed to some "
                "height, that blank takes it. A building that is off the diagonal closes two of "
                "its cells: one along its row, and one along its column."
            ),
            _(
                "Take a height that is placed twice or more. Follow its rows and columns to each "
                "diagonal that lacks it, and see which cells are left."
            ),
        ),
        Lesson(
            Technique.CROSSFIRE,
            _("A cell that meets every place left for a height cannot have that height."),
            _(
                "Say that a row, column, diagonal or region has only two or three places for some "
                "height. One of them gets it. If another cell shares a row, column, diagonal or "
                "region with each of those places, it loses the height whichever that is."
            ),
            _(
                "Find a height with two places on a diagonal. Follow the row of each to the column "
                "of the other: both cells where they cross lose that height."
            ),
        ),
    ),
)

_IRREGULAR = VariantLesson(
    Variant.IRREGULAR,
    Variant.IRREGULAR.rules(5, PINWHEEL),
    labels.VARIANTS[Variant.IRREGULAR],
    _("Each outlined region has every height too."),
    (
        _(
            "Thick lines cut the grid into regions, each with as many cells as a row. Every "
            "region has every height once. The shapes are new in each puzzle."
        ),
        _("Clues look along the whole row or column, straight across the thick lines."),
    ),
    (
        Lesson(
            Technique.REGION_SINGLE,
            _("A height with only one place left in a region goes there."),
            _(
                "A region needs every height. If all of its blanks but one are closed to some "
                "height, that blank takes it. One building outside can close several at once, "
                "where the region runs along its row or column."
            ),
            _(
                "After each placement, follow its row and column through the regions that they "
                "cross. Look for one with a single blank off those lines."
            ),
        ),
        Lesson(
            Technique.LEFTOVERS,
            _("What some regions push out of a band of rows must fill the gap that they leave."),
            _(
                "Two rows hold each height twice, and so do two regions. If those regions lie "
                "mostly in those rows, take away the cells that they share. The cells that stick "
                "out then hold the same heights as the gap. So a height that one group cannot "
                "hold leaves the other. This works for more rows, and for columns."
            ),
            _(
                "Draw a line across the grid, two or more rows from an edge, and see which regions "
                "it cuts. Best is one cell sticking out and a gap of one: those two are equal."
            ),
        ),
    ),
    {
        Technique.POINTING: _(
            "A region points as a box does. If it can hold a height only in one row or column, "
            "the rest of that line loses the height, and the other way round."
        ),
        Technique.CROSSFIRE: _(
            "Find a height with two or three places in a region. A cell outside that shares a row "
            "or a column with each of them loses that height."
        ),
    },
)

_SUM = VariantLesson(
    Variant.SUM,
    Variant.SUM.rules(4),
    labels.VARIANTS[Variant.SUM],
    _("A clue adds up the heights that it sees."),
    (
        _(
            "The same buildings are seen as ever, but a clue is the sum of their heights. Looking "
            "along 2 1 4 3, you see the 2 and the 4, so the clue is 6."
        ),
        _(
            "The tallest is always seen, so take it off the clue first. What is left is a sum of "
            "different lower heights, and there are seldom many ways to make it."
        ),
    ),
    (
        Lesson(
            Technique.SUM_ALLOWS,
            _("List the ways to make a sum. The line must start as one of them does."),
            _(
                "On a 5×5, a 9 is 4+5 or 1+3+5, so the first building is 4 or 1. Once it is known, "
                "keep the ways that start with it. The next blank is then hidden, or is the next "
                "height of one of those ways."
            ),
            _(
                "Start with the smallest and largest sums, which have fewest ways. A clue equal "
                "to the tallest height has the tallest beside it."
            ),
        ),
        Lesson(
            Technique.ADDING_UP,
            _("Suppose a height. If no way to make the sum then fits the line, it can go."),
            _(
                "This is Counting, for a sum. Put the height in its cell, and fill in whatever "
                "that forces in the same line. The heights of a way must come in rising order, "
                "with every other building hidden behind a taller one. If no way can do that, the "
                "height cannot stand there."
            ),
            _(
                "Take a clue with one or two ways. A height that is in none of them must be "
                "hidden, so it cannot stand where nothing taller could be in front of it."
            ),
        ),
    ),
    {
        Technique.TOO_CLOSE: _(
            "A tall building near a large sum hides too much. Add it, every taller height, and the "
            "best that the cells in front could show. If that falls short, it is too close."
        ),
    },
)

_MIXED = VariantLesson(
    Variant.MIXED,
    Variant.MIXED.rules(4),
    labels.VARIANTS[Variant.MIXED],
    _("A clue is the count, or the height of the first building."),
    (
        _(
            "Each clue has two readings: how many buildings it sees, or how tall the first one "
            "is. At least one of them is true, and both may be. You are not told which."
        ),
        _(
            "Looking along 3 1 4 2, you see two buildings and the first is a 3, so the clue could "
            "be 2 or 3. Rule out only what fails under both readings."
        ),
    ),
    (
        Lesson(
            Technique.WHICH_READING,
            _("When one reading of a clue fails, the other must hold."),
            _(
                "If a tall building stands too close for the clue to be a count, the clue is the "
                "height of the first building. And if the first building cannot have that height, "
                "the clue is a count, so tall buildings must keep their distance as usual."
            ),
            _(
                "After each placement, look at the clues that see it. A first cell that has lost "
                "the clue's number makes that clue a plain count."
            ),
        ),
        Lesson(
            Technique.NEITHER_READING,
            _("Suppose a height. If both readings of a clue then fail, it can go."),
            _(
                "This is Counting, for a mixed clue. Put the height in its cell, and fill in "
                "whatever that forces in the same line. If the first building can no longer be "
                "the clue's number, and the clue must also see too many or too few, the height "
                "cannot stand there."
            ),
            _(
                "Try the clue's own number further down its line. That takes it from the first "
                "cell, so only the count is left to check."
            ),
        ),
    ),
    {
        Technique.NEXT_BUILDING: _(
            "The cell beside a clue has the clue's number, or a height from which the count can be "
            "met. So beside a 1 stands the 1 or the tallest."
        ),
    },
)

VARIANT_LESSONS = {each.slug: each for each in (_PARKS, _DIAGONAL, _IRREGULAR, _SUM, _MIXED)}
