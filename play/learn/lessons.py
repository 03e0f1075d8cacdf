"""What the lessons of the common techniques say. Their boards come from the engine."""

from dataclasses import dataclass
from itertools import groupby

from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django_stubs_ext import StrOrPromise

from puzzles.engine import Technique
from puzzles.models import labels


@dataclass(frozen=True, slots=True)
class Lesson:
    technique: Technique
    summary: StrOrPromise
    why: StrOrPromise
    look_for: StrOrPromise

    @property
    def title(self) -> str:
        return self.technique.title

    @property
    def level(self) -> StrOrPromise:
        return labels.LEVELS[self.technique.level]

    @property
    def url(self) -> str:
        return reverse("lesson", args=[self.technique])

    @property
    def practice_url(self) -> str:
        return reverse("practice", args=[self.technique])


def by_level() -> list[tuple[StrOrPromise, list[Lesson]]]:
    groups = groupby(LADDER, key=lambda lesson: lesson.technique.level)
    return [(labels.LEVELS[level], list(lessons)) for level, lessons in groups]


LADDER = (
    Lesson(
        Technique.CLUE_OF_1,
        _("The tallest building stands right beside a 1."),
        _(
            "The first building in a line is always seen, and so is the tallest. If a clue sees "
            "only one, those two are the same building."
        ),
        _("Walk round the edge before anything else, and put the tallest beside every 1."),
    ),
    Lesson(
        Technique.CLUE_OF_N,
        _("A clue as large as the grid fills its whole line."),
        _(
            "To see every building, each must be taller than the one before it. Only one order "
            "does that: 1 beside the clue, then 2, and so on up to the tallest."
        ),
        _("Look for a 4 on a 4×4, a 5 on a 5×5, and so on. Count upwards, away from the clue."),
    ),
    Lesson(
        Technique.FACING_CLUES,
        _("Two clues that add up to one more than the size fix the tallest."),
        _(
            "Only the tallest building is seen from both ends of a line. So if the two clues add "
            "up to one more than the size, no building is hidden from both: the line climbs to "
            "the tallest and falls again. Each clue then says how many cells in the tallest stands."
        ),
        _(
            "Add up the two ends of every line. On a 5×5 you want a total of 6: with 2 and 4, the "
            "5 is in the second cell from the 2."
        ),
    ),
    Lesson(
        Technique.NAKED_SINGLE,
        _("A cell with only one height left takes it."),
        _(
            "A cell cannot repeat a height from its row or its column, or in Skyscraper Sudoku "
            "its box. When those, and anything else that you have ruled out, leave one height, "
            "that is the one."
        ),
        _(
            "Go to the blanks where a well-filled row crosses a well-filled column, and count up "
            "from 1. With notes, look for a cell that has only one."
        ),
    ),
    Lesson(
        Technique.HIDDEN_SINGLE,
        _("A height with only one place left in a line goes there."),
        _(
            "Every row, column and box needs every height. If all of its blanks but one are "
            "closed to some height, that blank takes it, however many others might have fitted."
        ),
        _(
            "Follow one height at a time, starting with the tallest or the one that is placed most "
            "often. In each line that lacks it, ask where it can still go."
        ),
    ),
    Lesson(
        Technique.TOO_CLOSE,
        _("Tall buildings cannot stand near a large clue."),
        _(
            "A tall building near a clue leaves too few taller ones to be seen behind it. Take a "
            "clue of 4 on a 5×5. The first building needs three taller ones after it, so it is at "
            "most 2. The limit rises by one with each step in: the second is at most 3, and the "
            "third at most 4."
        ),
        _(
            "The cell beside a clue holds at most the size, minus the clue, plus one. Start with "
            "the largest clues, and with corners, which take a limit from each of two sides."
        ),
    ),
    Lesson(
        Technique.LAST_CELLS,
        _("With three blanks or fewer, try each way to fill them against one clue."),
        _(
            "Two blanks can be filled in only two ways, and three in at most six. Count what the "
            "clue would see each way, and keep the ways that match it. A height that none of "
            "those puts in a cell can go, and one that they all put there is certain."
        ),
        _(
            "Look for a nearly full line with a clue at either end. Name its missing heights, and "
            "start with the tallest of them, since it changes the view most."
        ),
    ),
    Lesson(
        Technique.SECOND_TALLEST,
        _("Behind a 2, the second tallest is first, or hidden behind the tallest."),
        _(
            "A clue of 2 sees the first building and the tallest, and nothing else. Only the "
            "tallest can hide the second tallest, so anywhere between those two it would be a "
            "third building in view."
        ),
        _(
            "At every 2, rule the second tallest out of the second cell, and out of each further "
            "cell until the tallest could stand in front of it. If the tallest is at the far end, "
            "the second tallest is first. If it cannot be, the tallest must leave it a place "
            "further back."
        ),
    ),
    Lesson(
        Technique.POINTING,
        _("In Skyscraper Sudoku, a height that a box keeps to one line leaves the rest of it."),
        _(
            "If a box can hold some height only in one of its rows, that row gets the height "
            "inside the box, and has none for its other cells. Columns work the same way. So does "
            "the reverse: a line that can hold a height only inside one box takes it from the "
            "rest of that box."
        ),
        _(
            "Pick a height and go through the boxes, looking for its notes to line up. Clues "
            "push tall heights away from the edge, so try those first."
        ),
    ),
    Lesson(
        Technique.NAKED_PAIR,
        _("Two cells with the same two notes keep those heights to themselves."),
        _(
            "If two cells of a row, column or box can each hold only the same two heights, one "
            "takes each. You need not know which way round: either way, no other cell there can "
            "have them."
        ),
        _(
            "Look for two matching cells of two notes each. Cells beside large clues often come "
            "down to 1 and 2."
        ),
    ),
    Lesson(
        Technique.HIDDEN_PAIR,
        _("Two heights with the same two places fill them both."),
        _(
            "If two heights fit only the same two cells of a row, column or box, they need both "
            "cells. Every other note in those cells can go."
        ),
        _(
            "Count the places for each height along a line. The two tallest are the likeliest "
            "pair, since the clues leave them least room."
        ),
    ),
    Lesson(
        Technique.TALLEST_SPOT,
        _("Put the tallest in a cell, and count what the clue could see."),
        _(
            "This is Counting, for the tallest building. The view ends there, so the cells in "
            "front of it must supply the rest of the clue's count. Too near, and they cannot show "
            "enough. Too far, and some building in between may be bound to show as well."
        ),
        _(
            "Choose a line where the tallest has two or three places left. For each, count the "
            "most and the fewest buildings that the clue could see."
        ),
    ),
    Lesson(
        Technique.ALREADY_SEEN,
        _("The buildings that a clue sees already decide what its blanks must do."),
        _(
            "This is Counting, in a line that has a building up. What the clue is sure to see "
            "uses up part of its number, and the blanks must add exactly what is missing. A "
            "height that would tip the count either way can go."
        ),
        _(
            "After each placement, recount its row and column from each end. Lines where the "
            "tallest is placed, with a few blanks in front of it, give most."
        ),
    ),
    Lesson(
        Technique.COUNTING,
        _("Suppose a height. If one clue must then see too many or too few, it can go."),
        _(
            "Put the height in its cell, and fill in whatever that forces in the same line. Some "
            "buildings are now sure to be seen, and others are sure to be hidden. If more are "
            "sure to be seen than the clue says, or too few are left that could be, the height "
            "cannot stand there. This works even in an empty line."
        ),
        _(
            "Try a low height beside a small clue, which lets too many show, or a high one near a "
            "large clue, which hides too many. Count from one clue at a time."
        ),
    ),
    Lesson(
        Technique.FEW_ORDERS,
        _("When a line can go only two or three ways, keep what they agree on."),
        _(
            "Write out each order that fits the line's notes and both of its clues. One of them "
            "is the truth. So a height that they all put in the same cell is certain, and a note "
            "that none of them uses is false."
        ),
        _(
            "Try lines with a clue at each end and few notes left, where neither clue settles "
            "anything alone. Place the tallest missing height first, since it has fewest choices."
        ),
    ),
    Lesson(
        Technique.NAKED_TRIPLE,
        _("Three cells with three heights between them keep those heights."),
        _(
            "This is a naked pair, one larger. Three cells of a row, column or box that can hold "
            "only three heights use up all three. No cell needs every note: 1 2, 2 3 and 1 3 "
            "make a triple."
        ),
        _("In a line with five blanks or more, compare the cells that have two or three notes."),
    ),
    Lesson(
        Technique.HIDDEN_TRIPLE,
        _("Three heights with three places between them fill those places."),
        _(
            "If three heights fit only in three cells of a row, column or box, there is no room "
            "in those cells for anything else. Not every height has to fit in all three."
        ),
        _(
            "On a large grid, list the heights that have at most three places in a line, and see "
            "whether three of them share their cells."
        ),
    ),
    Lesson(
        Technique.LINE_ORDERS,
        _("A note that no order of its line uses can go."),
        _(
            "A line has to satisfy its notes and both of its clues at once. If no order that "
            "does so puts some height in some cell, that height is not there. You can show it "
            "by cases: suppose the height, split what is left two or three ways, and find that "
            "each way fails by counting, at either clue."
        ),
        _(
            "Do not list every order. Take one doubtful note, a low height beside a small clue "
            "or a high one near a large clue. Then split on where the tallest could stand, or on "
            "a cell with two or three notes."
        ),
    ),
    Lesson(
        Technique.SHORT_TRY,
        _("Suppose one of a cell's two heights, and follow singles to a dead end."),
        _(
            "If one of two heights forces a cell or a height out of room, or fills a line that "
            "misses its clue, the cell takes the other. This is proof, not guessing, as long as "
            "you keep only that conclusion. A try that meets no trouble proves nothing."
        ),
        _(
            "Start from a cell with two notes whose row and column have more such cells, so that "
            "each height forces the next."
        ),
    ),
    Lesson(
        Technique.FISH,
        _("Two rows that need a height in the same two columns use up both columns."),
        _(
            "If a height fits only the same two columns in each of two rows, those rows supply it "
            "to both columns, one each. No other row can put it there. This is called an X-wing, "
            "and with three rows and three columns, a swordfish. Rows and columns can swap parts."
        ),
        _(
            "Follow one height, usually a tall one. Find the lines where it has two places, and "
            "look for four places that make a rectangle."
        ),
    ),
    Lesson(
        Technique.LONG_TRY,
        _("Suppose a height, and follow the clues as well as the singles."),
        _(
            "As in a short try, you suppose one of two heights and look for a dead end. Here you "
            "also use the clues of each line that changes, by counting or by listing its orders. "
            "No puzzle made here needs a try inside a try."
        ),
        _(
            "Leave this until nothing else works. Choose a cell with two notes where two tightly "
            "clued lines cross, and try the height that restricts them more."
        ),
    ),
)
"""Easiest first."""
