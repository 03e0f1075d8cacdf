"""The moments of a solve that are worth a second look, in words and pictures."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from play.learn.catalogue import LESSONS
from play.learn.lessons import Lesson
from play.review.analysis import SLIP_TIME
from play.review.findings import Basis, Findings, Mistake, Reasoning, Turn
from play.review.wording import length_text
from puzzles.engine import Grid, Puzzle, Screen
from puzzles.engine.scenes import Scene, SceneBuilder, crowding
from puzzles.engine.wording.phrases import value_name
from puzzles.models.labels import clock_text

STALLS_SHOWN = 4
GUESSES_SHOWN = 2


@dataclass(frozen=True, slots=True)
class Moment:
    kind: Literal["stall", "mistake", "guess"]
    label: str
    time: int
    title: str
    sentences: list[str]
    scenes: list[Scene]
    lesson: Lesson | None = None
    opening: int = 0  # the scene to show first


class Narrator:
    """Puts findings into words. `names` maps seats to names, and is empty unless they shared a
    board.
    """

    def __init__(self, puzzle: Puzzle, solution: Grid, names: Mapping[int, str]) -> None:
        self.puzzle, self.solution, self.names = puzzle, solution, names

    def moments(self, findings: Findings) -> list[Moment]:
        guesses = [turn for turn in findings.turns if turn.basis is Basis.GUESS]
        found = [
            *map(self._stall, _worst_stalls(findings.turns)),
            *map(self._mistake, findings.mistakes),
            *map(self._guess, guesses[:GUESSES_SHOWN]),
        ]
        return sorted(found, key=attrgetter("time"))

    def way_on(self, turn: Turn) -> list[Scene]:
        """The easiest way on from the start of a turn, or why none is shown."""
        if turn.way:
            return self._scenes(turn.grid, turn.way)
        title, text = (
            _("No way on"),
            _("No technique in the lessons fills a cell on this board."),
        )
        if not turn.examined:
            title, text = _("Not reviewed"), _("The review did not get to this board.")
        return [SceneBuilder(self.puzzle, turn.grid).scene(title, Screen(text))]

    def placed(self, turn: Turn) -> str:
        assert turn.cell is not None
        return self._entry(turn.cell, self.solution[turn.cell])

    def verdict(self, turn: Turn) -> str:
        """What a placement rested on."""
        if turn.basis is Basis.HINT:
            return _("From a hint")
        if turn.basis is Basis.GUESS:
            return _("Possible guess")
        if turn.needed is None:
            return _("Not reviewed")
        if turn.length == 1:
            return turn.needed.title
        text = ngettext(
            "{count} step, up to “{name}”", "{count} steps, up to “{name}”", turn.length
        )
        text = text.format(count=turn.length, name=turn.needed.title)
        return (
            _("The long way round: {steps}").format(steps=text)
            if turn.basis is Basis.LONG_WAY
            else text
        )

    def _stall(self, stalls: list[Turn]) -> Moment:
        turn, *again = stalls
        title, name, sentences = _("Stuck for {length}"), "", []
        if turn.way:
            title = _("Stuck for {length}: the way on was “{name}”")
            name = turn.way.hardest_step.technique.title
            sentences.append(self._what_it_gives(turn.way))
        if count := turn.note_changes:
            text = ngettext(
                "There was {count} change to the notes meanwhile.",
                "There were {count} changes to the notes meanwhile.",
                count,
            )
            sentences.append(text.format(count=count))
        sentences.append(self._how_it_ended(turn))
        if again:
            text = ngettext(
                "The same step was still open through {count} more stall, of {length}.",
                "The same step was still open through {count} more stalls, of {length} in all.",
                len(again),
            )
            length = length_text(sum(each.thinking for each in again))
            sentences.append(text.format(count=len(again), length=length))
        text = (
            _("Can you see the way on now?") if turn.way else _("These cells were right by then.")
        )
        board = SceneBuilder(self.puzzle, turn.grid).scene(
            _("The board at {time}").format(time=clock_text(turn.start)), Screen(text)
        )
        scenes, lesson = [board, *self.way_on(turn)], _lesson(turn.way)
        hardest = 1 + (turn.way.steps.index(turn.way.hardest_step) if turn.way else 0)
        title = title.format(length=length_text(turn.thinking), name=name)
        return Moment("stall", _("Stall"), turn.start, title, sentences, scenes, lesson, hardest)

    def _how_it_ended(self, turn: Turn) -> str:
        if turn.cell is None:
            return _("No further cell was found.")
        if turn.basis is Basis.HINT:
            text = _("It ended with {placed}, which a hint had given.")
        elif turn.basis is Basis.GUESS:
            text = _("It ended with {placed}, which may have been a guess.")
        elif turn.way is None or turn.way.places(turn.cell):
            text = _("It ended with {placed}.")
        elif turn.needed and turn.needed.level.rank > turn.way.hardest_step.technique.level.rank:
            text = _("It ended the hard way, with {placed} ({verdict}).")
        else:
            text = _("It ended elsewhere, with {placed}.")
        return text.format(placed=self.placed(turn), verdict=self.verdict(turn))

    def _guess(self, turn: Turn) -> Moment:
        assert turn.cell is not None
        title = _("Right, but not yet proved: {placed}").format(placed=self.placed(turn))
        sentences = [
            *self._by(turn.seat),
            _(
                "No technique in the lessons settles that cell on this board. It was a lucky "
                "guess, or it rested on reasoning that the moves do not show."
            ),
        ]
        if turn.way:
            sentences.append(self._what_it_gives(turn.way))
        guessed = Screen(
            _("Step on to see what the techniques give here."),
            ghosts=((turn.cell, self.solution[turn.cell]),),
        )
        board = SceneBuilder(self.puzzle, turn.grid).scene(_("The possible guess"), guessed)
        scenes = [board, *self.way_on(turn)]
        label = _("Possible guess")
        return Moment("guess", label, turn.end, title, sentences, scenes, _lesson(turn.way))

    def _mistake(self, mistake: Mistake) -> Moment:
        cell, wrong = mistake.cell, self._entry(mistake.cell, mistake.height)
        title = _("A wrong entry: {placed}").format(placed=wrong)
        sentences = [*self._by(mistake.seat), *self._consequences(mistake)]
        twins = crowding(self.puzzle.rules, mistake.grid, cell, mistake.height)
        way = mistake.refutation or mistake.way
        scenes = self._scenes(mistake.grid, way) if way else []
        if twins and self.puzzle.rules.times_in_a_house(mistake.height) > 1:
            first, second = (self._entry(twin, mistake.height) for twin in twins[:2])
            text = _("It was one too many, after {first} and {second}.")
            sentences.append(text.format(first=first, second=second))
        elif twins:
            sentences.append(
                _("It repeated {other}.").format(other=self._entry(twins[0], mistake.height))
            )
        elif mistake.refutation:
            text = _("“{name}” would have ruled it out.")
            sentences.append(text.format(name=mistake.refutation.hardest_step.technique.title))
        elif mistake.examined and not (way and way.places(cell)):
            sentences.append(_("The review found no short reason against it."))
        if mistake.way:
            sentences.append(self._what_it_gives(mistake.way))
        text = _("This cell is {right}, not {wrong}.")
        text = text.format(
            right=value_name(self.puzzle, self.solution[cell]),
            wrong=value_name(self.puzzle, mistake.height),
        )
        if scenes:
            text += " " + _("Step on to see what could be known here.")
        grid = (*mistake.grid[:cell], mistake.height, *mistake.grid[cell + 1 :])
        marked = Screen(text, cells=twins, failing=(cell,))
        shown = SceneBuilder(self.puzzle, grid).scene(_("The mistake"), marked)
        return Moment(
            "mistake",
            _("First mistake") if mistake.first else _("Mistake"),
            mistake.start,
            title,
            sentences,
            [shown, *scenes],
            _lesson(way),
        )

    def _consequences(self, mistake: Mistake) -> list[str]:
        if mistake.end is None:
            sentences = [_("The board was never right again.")]
        elif mistake.end - mistake.start <= SLIP_TIME:
            sentences = [_("It was taken back at once.")]
        else:
            text = _("The board stayed wrong for {length}, until {time}.")
            if mistake.length < mistake.end - mistake.start:
                text = _("The board stayed wrong until {time}: for {length}, not counting breaks.")
            length, time = length_text(mistake.length), clock_text(mistake.end)
            sentences = [text.format(length=length, time=time)]
        if count := mistake.further:
            text = ngettext(
                "{count} more wrong entry followed.", "{count} more wrong entries followed.", count
            )
            sentences.append(text.format(count=count))
        return sentences

    def _scenes(self, grid: Grid, way: Reasoning) -> list[Scene]:
        sheet = SceneBuilder(self.puzzle, grid)
        sheet.rule_out(way.noted)
        return sheet.take(way.steps)

    def _what_it_gives(self, way: Reasoning) -> str:
        placed = self._entry(*way.steps[-1].placements[0])
        name, count = way.hardest_step.technique.title, len(way.steps)
        if count == 1:
            return _("“{name}” gives {placed}.").format(name=name, placed=placed)
        text = ngettext(
            "“{name}” leads in {count} step to {placed}.",
            "“{name}” leads in {count} steps to {placed}.",
            count,
        )
        return text.format(name=name, count=count, placed=placed)

    def _entry(self, cell: int, height: int) -> str:
        name = self.puzzle.geometry.cell_name(cell)
        if height == self.puzzle.rules.park:
            return _("the park in {cell}").format(cell=name)
        return _("the {height} in {cell}").format(height=height, cell=name)

    def _by(self, seat: int) -> list[str]:
        return [_("{name} entered it.").format(name=self.names[seat])] if seat in self.names else []


def _worst_stalls(turns: list[Turn]) -> list[list[Turn]]:
    """The costliest stalls. Those that overlooked the same step are grouped together."""
    alike: dict[object, list[Turn]] = {}
    for turn in turns:
        if turn.lost:
            way = turn.way and (turn.way.hardest_step.technique, turn.way.steps[-1].placements)
            alike.setdefault(way or turn.start, []).append(turn)
    worst = sorted(alike.values(), key=lambda stalls: -sum(turn.lost for turn in stalls))
    return worst[:STALLS_SHOWN]


def _lesson(way: Reasoning | None) -> Lesson | None:
    return LESSONS[way.hardest_step.technique] if way else None
