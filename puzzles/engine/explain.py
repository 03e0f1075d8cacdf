"""Steps in plain words."""

from collections.abc import Callable, Iterable, Sequence
from itertools import groupby

from puzzles.engine.candidates import Candidate
from puzzles.engine.geometry import Cell
from puzzles.engine.i18n import gettext as _
from puzzles.engine.i18n import ngettext
from puzzles.engine.puzzle import Puzzle
from puzzles.engine.steps import DeadEnd, Step, Technique

Join = Callable[[Iterable[object]], str]


def explain(puzzle: Puzzle, step: Step) -> str:
    """Why the step holds, and what it concludes."""
    words = _Words(puzzle, step)
    return " ".join(text[0].upper() + text[1:] for text in _SENTENCES[step.technique](words))


def _join(pattern: str, items: Iterable[object], between: str = ", ") -> str:
    *others, last = map(str, items)
    return pattern.format(others=between.join(others), last=last) if others else last


def _all(items: Iterable[object]) -> str:
    return _join(_("{others} and {last}"), items)


def _any(items: Iterable[object]) -> str:
    return _join(_("{others} or {last}"), items)


def _ordinal(depth: int) -> str:
    near = (_("first"), _("second"), _("third"), _("fourth"))
    return (*near, _("fifth"), _("sixth"), _("seventh"), _("eighth"))[depth]


def _alike(removals: Sequence[Candidate]) -> dict[tuple[int, ...], list[Cell]]:
    """The cells that lose the same heights, by those heights."""
    alike: dict[tuple[int, ...], list[Cell]] = {}
    for cell in sorted({cell for cell, _height in removals}):
        alike.setdefault(tuple(h for c, h in removals if c == cell), []).append(cell)
    return alike


class _Words:
    """The sentences for one step: a method for each technique, over a few shared phrases."""

    def __init__(self, puzzle: Puzzle, step: Step) -> None:
        self.puzzle, self.step, self.n = puzzle, step, puzzle.size

    def say(self, text: str, **names: object) -> str:
        """Fill a sentence. It may use `n`, and the step's first clue, house and placement."""
        step, shape = self.step, self.puzzle.geometry
        known: dict[str, object] = {"n": self.n, "second": self.n - 1}
        if step.slots:
            slot = step.slots[0]
            known |= {"clue": shape.clue_name(slot), "wants": self.puzzle.clues[slot]}
        if step.houses:
            known["house"] = step.houses[0].name
        if step.placements:
            cell, height = step.placements[0]
            known |= {"cell": shape.cell_name(cell), "height": height}
        return text.format_map(known | names)

    def short(self, cell: Cell) -> str:
        return _("r{row}c{column}").format(row=cell // self.n + 1, column=cell % self.n + 1)

    def place(self, cells: Sequence[Cell], join: Join = _all) -> str:
        rows = sorted({cell // self.n + 1 for cell in cells})
        columns = sorted({cell % self.n + 1 for cell in cells})
        if len(cells) > 1 and len(rows) == 1:
            return _("row {row}, columns {columns}").format(row=rows[0], columns=join(columns))
        if len(cells) > 1 and len(columns) == 1:
            return _("column {column}, rows {rows}").format(column=columns[0], rows=join(rows))
        return join(map(self.puzzle.geometry.cell_name, cells))

    def within(self) -> str:
        """The step's cells, where its house has already been named."""
        cells, kind = self.step.cells, self.step.houses[0].kind
        if kind == "row":
            return _("columns {columns}").format(columns=_all(c % self.n + 1 for c in cells))
        if kind == "column":
            return _("rows {rows}").format(rows=_all(c // self.n + 1 for c in cells))
        return self.place(cells)

    def conclusion(self) -> str:
        if self.step.placements:
            return self.say(_("So {cell} is {height}."))
        clauses = [
            ngettext(
                "{cells} cannot be {heights}",
                "the cells in {cells} cannot be {heights}",
                len(cells),
            ).format(cells=self.place(cells), heights=_any(heights))
            for heights, cells in _alike(self.step.removals).items()
        ]
        if self.step.trimmed:
            text = _("The part that helps now is that {clauses}.")
        else:
            text = _("So {clauses}.")
        return text.format(clauses=_join(_("{others}; and {last}"), clauses, "; "))

    def clue_of_1(self) -> list[str]:
        text = _(
            "{clue} is 1: the nearest building must hide all the others, and only the tallest can."
        )
        return [self.say(text), self.conclusion()]

    def clue_of_n(self) -> list[str]:
        text = _(
            "{clue} is {n}: every building must be seen, so each is taller than the one before. "
            "They rise from 1 to {n}, starting beside the clue."
        )
        return [self.say(text)]

    def facing_clues(self) -> list[str]:
        text = _(
            "The two clues of {line} add up to {total} ({wants} + {other}), and only the {n} can "
            "be seen from both ends. That takes all {n} buildings: they climb from each end to "
            "the {n}."
        )
        near, far = self.step.slots
        line, other = self.puzzle.geometry.line(near).name, self.puzzle.clues[far]
        return [self.say(text, other=other, line=line, total=self.n + 1), self.conclusion()]

    def naked_single(self) -> list[str]:
        if self.step.houses:
            text = _("{house} has one blank left, and lacks only its {height}.")
            return [self.say(text), self.conclusion()]
        if self.step.uses_notes:
            text = _("{cell} must be {height}: every other height has been ruled out there.")
        elif self.puzzle.box:
            text = _(
                "{cell} must be {height}: every other height is already in its row, column or box."
            )
        else:
            text = _("{cell} must be {height}: every other height is already in its row or column.")
        return [self.say(text)]

    def hidden_single(self) -> list[str]:
        kind = self.step.houses[0].kind
        if self.step.uses_notes:
            text = _("It has been ruled out of every blank there but one.")
        elif kind == "box":
            text = _("Every blank there but one is in a row or column that has its {height}.")
        elif kind == "row" and self.puzzle.box:
            text = _("Every blank there but one is in a column or box that has its {height}.")
        elif kind == "row":
            text = _("Every blank there but one is in a column that has its {height}.")
        elif self.puzzle.box:
            text = _("Every blank there but one is in a row or box that has its {height}.")
        else:
            text = _("Every blank there but one is in a row that has its {height}.")
        return [self.say(_("{house} still needs its {height}.")), self.say(text), self.conclusion()]

    def too_close(self) -> list[str]:
        step = self.step
        depths = sorted({step.cells.index(cell) for cell, _height in step.removals})
        nearest = self.n - self.puzzle.clues[step.slots[0]] + 1
        caps = _all(
            _("{height} in the {ordinal} cell").format(height=nearest + d, ordinal=_ordinal(d))
            for d in depths
        )
        text = _(
            "{clue} must see {wants} buildings, and a tall one too close to it would hide too "
            "many. Counting from the clue, the limit is {caps}."
        )
        return [self.say(text, caps=caps), self.conclusion()]

    def second_tallest(self) -> list[str]:
        rule = _(
            "{clue} sees just two buildings: the nearest one and the {n}. The {second} must "
            "therefore be the nearest, or hide behind the {n}."
        )
        cell, height = self.step.removals[0]
        if height == self.n:
            text = _("With the {n} in {cell}, neither place is open to it.")
        elif cell == self.step.cells[1]:
            text = _("In the second cell from the clue, it would do neither.")
        else:
            text = _("The {n} fits nowhere between the clue and {cell}.")
        return [self.say(rule), self.say(text, cell=self.place([cell])), self.conclusion()]

    def pointing(self) -> list[str]:
        text = _(
            "Every cell of {house} that can hold its {height} is also in {other}, so the rest of "
            "{other} has no {height}."
        )
        height, other = self.step.heights[0], self.step.houses[1].name
        return [self.say(text, height=height, other=other), self.conclusion()]

    def naked_subset(self) -> list[str]:
        text = _(
            "In {house}, the cells in {cells} can hold nothing but {heights}. Between them they "
            "use those heights up."
        )
        reason = self.say(text, cells=self.within(), heights=_all(self.step.heights))
        return [reason, self.conclusion()]

    def hidden_subset(self) -> list[str]:
        text = _(
            "In {house}, the {heights} fit only in {cells}. They fill those cells, and leave no "
            "room for another height."
        )
        reason = self.say(text, cells=self.within(), heights=_all(self.step.heights))
        return [reason, self.conclusion()]

    def miscount(self) -> list[str]:
        step = self.step
        if step.would_see > self.puzzle.clues[step.slots[0]]:
            text = _(
                "With the {height} in {cells}, it would see at least {count}, given what the "
                "other cells can hold."
            )
        else:
            text = _(
                "With the {height} in {cells}, it would see at most {count}, given what the "
                "other cells can hold."
            )
        cells = self.place([cell for cell, _height in step.removals], _any)
        height = step.removals[0][1]
        return [
            self.say(_("{clue} must see {wants} buildings.")),
            self.say(text, height=height, cells=cells, count=step.would_see),
            self.say(_("So the {height} cannot stand there."), height=height),
        ]

    def ways(self) -> str:
        """How many orders fit the step's line."""
        step, clues = self.step, [self.puzzle.clues[slot] for slot in self.step.slots]
        if len(clues) == 2:
            fitted = _("both its clues ({clues})").format(clues=_all(clues))
        else:
            fitted = {
                "top": _("its top clue ({clue})"),
                "bottom": _("its bottom clue ({clue})"),
                "left": _("its left clue ({clue})"),
                "right": _("its right clue ({clue})"),
            }[self.puzzle.geometry.side(step.slots[0])].format(clue=clues[0])
        text = ngettext(
            "Only one way to fill {house} fits {clues} and what each cell can hold",
            "{count} ways to fill {house} fit {clues} and what each cell can hold",
            step.order_count,
        )
        return self.say(text, count=step.order_count, clues=fitted)

    def few_orders(self) -> list[str]:
        if self.step.houses[0].kind == "row":
            text = _("{ways}: {orders}, from the left.")
        else:
            text = _("{ways}: {orders}, from the top.")
        orders = _all("-".join(map(str, order)) for order in self.step.orders)
        return [text.format(ways=self.ways(), orders=orders), self.conclusion()]

    def line_orders(self) -> list[str]:
        if self.step.placements:
            text = _("{ways}. In all of them, {cell} is {height}.")
            return [self.say(text, ways=self.ways())]
        struck = "; ".join(
            _("{heights} in {cells}").format(heights=_any(heights), cells=self.place(cells, _any))
            for heights, cells in _alike(self.step.removals).items()
        )
        text = ngettext(
            "{ways}. None of them has {struck}. Rule that out.",
            "{ways}. None of them has {struck}. Rule those out.",
            len(self.step.removals),
        )
        return [text.format(ways=self.ways(), struck=struck)]

    def fish(self) -> list[str]:
        step = self.step
        rows = _all(sorted({cell // self.n + 1 for cell in step.cells}))
        columns = _all(sorted({cell % self.n + 1 for cell in step.cells}))
        if step.houses[0].kind == "row":
            text = _(
                "Rows {rows} each need their {height}, and it fits only in columns {columns}. "
                "Those columns then have no {height} to spare for another row."
            )
        else:
            text = _(
                "Columns {columns} each need their {height}, and it fits only in rows {rows}. "
                "Those rows then have no {height} to spare for another column."
            )
        reason = self.say(text, rows=rows, columns=columns, height=step.heights[0])
        return [reason, self.conclusion()]

    def attempt(self) -> list[str]:
        step = self.step
        (cell, height), tried = step.placements[0], step.heights[0]
        text = _("{cell} ({short} for short) is {heights}. Suppose it is {tried}.")
        heights = _any(sorted((tried, height)))
        sentences = [self.say(text, short=self.short(cell), heights=heights, tried=tried)]
        for placing, links in groupby(step.chain, key=lambda link: bool(link.placements)):
            if placing:
                forced = _join(_("{others}, then {last}"), map(self.forced, links))
                sentences.append(_("That forces {placements}.").format(placements=forced))
            else:
                sentences += map(self.narrowed, links)
        if step.dead_end:
            sentences.append(self.dead_end(step.dead_end))
        return [*sentences, self.say(_("So {cell} is not {tried}: it is {height}."), tried=tried)]

    def forced(self, link: Step) -> str:
        cell, height = link.placements[0]
        return _("{heights} in {cells}").format(heights=height, cells=self.short(cell))

    def narrowed(self, link: Step) -> str:
        struck = "; ".join(
            _("{heights} in {cells}").format(heights=_any(hs), cells=_any(map(self.short, cells)))
            for hs, cells in _alike(link.removals).items()
        )
        text = _("Then no way to fill {house} has {struck}.")
        return text.format(house=link.houses[0].name, struck=struck)

    def dead_end(self, end: DeadEnd) -> str:
        if end.house is None:
            return _("But now no height is left for {cell}.").format(cell=self.short(end.cells[0]))
        if end.kind == "height":
            text = _("But now {house} has no room for its {height}.")
            return text.format(house=end.house.name, height=end.number)
        if end.kind == "line":
            text = ngettext(
                "But now no way to fill {house} fits its clue.",
                "But now no way to fill {house} fits both its clues.",
                len(end.slots),
            )
            return text.format(house=end.house.name)
        slot = end.slots[0]
        return _("But now {clue} wants {wants} and sees {count}.").format(
            clue=self.puzzle.geometry.clue_name(slot),
            wants=self.puzzle.clues[slot],
            count=end.number,
        )


_SENTENCES: dict[Technique, Callable[[_Words], list[str]]] = {
    Technique.CLUE_OF_1: _Words.clue_of_1,
    Technique.CLUE_OF_N: _Words.clue_of_n,
    Technique.FACING_CLUES: _Words.facing_clues,
    Technique.NAKED_SINGLE: _Words.naked_single,
    Technique.HIDDEN_SINGLE: _Words.hidden_single,
    Technique.TOO_CLOSE: _Words.too_close,
    Technique.SECOND_TALLEST: _Words.second_tallest,
    Technique.POINTING: _Words.pointing,
    Technique.NAKED_PAIR: _Words.naked_subset,
    Technique.HIDDEN_PAIR: _Words.hidden_subset,
    Technique.TALLEST_SPOT: _Words.miscount,
    Technique.ALREADY_SEEN: _Words.miscount,
    Technique.COUNTING: _Words.miscount,
    Technique.LAST_CELLS: _Words.few_orders,
    Technique.FEW_ORDERS: _Words.few_orders,
    Technique.NAKED_TRIPLE: _Words.naked_subset,
    Technique.HIDDEN_TRIPLE: _Words.hidden_subset,
    Technique.LINE_ORDERS: _Words.line_orders,
    Technique.SHORT_TRY: _Words.attempt,
    Technique.FISH: _Words.fish,
    Technique.LONG_TRY: _Words.attempt,
}
