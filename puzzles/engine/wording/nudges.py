"""The first two stages of a hint, which help without giving the answer."""

from collections.abc import Sequence

from puzzles.engine.i18n import gettext as _
from puzzles.engine.i18n import joined, ngettext
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import Step, Technique
from puzzles.engine.wording.phrases import all_of
from puzzles.engine.wording.screens import Screen


def where_to_look(puzzle: Puzzle, step: Step) -> Screen:
    shape = puzzle.geometry
    if step.dead_end or not (step.slots or step.houses):
        cell = step.placements[0][0]
        return Screen(_("Look at {cell}.").format(cell=shape.cell_name(cell)), cells=(cell,))
    if step.slots:
        line = shape.line(step.slots[0])
        if len(step.slots) == 1:
            text = _("Look along the line from {clue}.").format(clue=shape.clue_name(step.slots[0]))
        else:
            text = _("Look at {house} and both its clues.").format(house=line.name)
        return Screen(text, cells=line.cells, slots=step.slots)
    text = _("Look at {houses}.").format(houses=all_of(house.name for house in step.houses))
    return Screen(text, cells=tuple(sorted({c for house in step.houses for c in house.cells})))


def which_technique(puzzle: Puzzle, steps: Sequence[Step], look: Screen) -> Screen:
    technique, later = steps[0].technique, len(steps) - 1
    sentences = [_("The technique is “{title}”.").format(title=technique.title), _advice(steps[0])]
    if puzzle.parks and not steps[0].slots and technique is not Technique.BOTH_PARKS:
        sentences.append(_("Treat the park as one more height."))
    if later:
        text = ngettext(
            "This hint then takes one more step towards filling a cell.",
            "This hint then takes {count} more steps towards filling a cell.",
            later,
        )
        sentences.append(text.format(count=later))
    return Screen(joined(sentences), technique, look.cells, look.slots)


def _advice(step: Step) -> str:
    match step.technique:
        case Technique.CLUE_OF_1:
            return _("Which building can hide all the others?")
        case Technique.CLUE_OF_N:
            return _("How can every building be seen?")
        case Technique.FACING_CLUES:
            return _("Together, the two clues see every building. Where must the tallest be?")
        case Technique.NAKED_SINGLE:
            return _("Which height is left for the blank?")
        case Technique.HIDDEN_SINGLE | Technique.DIAGONAL_SINGLE | Technique.REGION_SINGLE:
            return _("One of the missing heights has only one place to go.")
        case Technique.TOO_CLOSE:
            return _("A tall building near the clue would hide too many.")
        case Technique.BOTH_PARKS:
            return _("Exactly two parks lie there. Which cells must they take?")
        case Technique.NEXT_BUILDING:
            return _("Which building can be the next that the clue sees?")
        case Technique.SUM_ALLOWS:
            return _("Which rising heights add up to the clue? One of them is seen next.")
        case Technique.NO_ROOM_FOR_PARK:
            return _("A tall building near the clue needs a building in every cell in front of it.")
        case Technique.WHICH_READING:
            return _("Can the clue be a count? Can it be the height of the first building?")
        case Technique.LAST_CELLS:
            return _("Few blanks are left. Try each way to fill them against the clue.")
        case Technique.SECOND_TALLEST:
            return _("Where can the two tallest stand, if only two buildings are seen?")
        case Technique.POINTING:
            return _("One height must go where the two cross.")
        case Technique.CROSSFIRE:
            return _("One height has few places there. Which other cell do they all rule out?")
        case Technique.LEFTOVERS:
            return _("These lines nearly match as many regions. Compare the cells left over.")
        case Technique.NAKED_PAIR:
            return _("Two cells have only two heights between them.")
        case Technique.HIDDEN_PAIR:
            return _("Two heights have only two cells between them.")
        case Technique.TALLEST_SPOT:
            return _("Suppose the tallest in each of its places, and count what the clue sees.")
        case Technique.ALREADY_SEEN | Technique.COUNTING:
            return _("Suppose a height in a cell, and count what the clue sees.")
        case Technique.PARK_SPOT:
            return _("Suppose a park in each of its places, and work out what the clue sees.")
        case Technique.ADDING_UP:
            return _("Suppose a height in a cell, and add up what the clue sees.")
        case Technique.NEITHER_READING:
            return _("Suppose a height in a cell, and test both readings of the clue.")
        case Technique.FEW_ORDERS:
            return _("At most three ways to fill the line are left. List them.")
        case Technique.NAKED_TRIPLE:
            return _("Three cells have only three heights between them.")
        case Technique.HIDDEN_TRIPLE:
            return _("Three heights have only three cells between them.")
        case Technique.LINE_ORDERS if step.suppositions:
            return _("Suppose a height, and try the two or three ways to go on from it.")
        case Technique.LINE_ORDERS:
            return _("Here it is a bare count of orders, which is hard to do by hand.")
        case Technique.SHORT_TRY | Technique.LONG_TRY:
            return _("Suppose one of the cell's two heights, and follow it until something fails.")
        case Technique.FISH:
            return _("Follow one height across these lines. Which crossing lines does it use up?")
