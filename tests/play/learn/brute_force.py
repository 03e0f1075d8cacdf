"""What each lesson's words allow on a board, worked out by enumeration and without the engine."""

from itertools import accumulate, combinations, permutations, product

READINGS = {
    "count": lambda seen: {len(seen)},
    "sum": lambda seen: {sum(seen)},
    "mixed": lambda seen: {len(seen), min(seen)},
}


class BruteForce:
    """Each technique is a method, which yields the (cell, height) pairs it places or rules out."""

    def __init__(self, puzzle, heights, notes):
        self.n, self.heights, shape = puzzle.size, heights, puzzle.geometry
        self.tallest, self.parks = self.n - puzzle.parks, puzzle.parks
        self.park, self.readings = self.tallest + 1, READINGS[puzzle.clue]
        contents = [*range(1, self.park), *[self.park] * self.parks]
        self.all, self.every_order = set(contents), set(permutations(contents))
        self.once = {symbol for symbol in contents if contents.count(symbol) == 1}
        self.kinds = {tuple(house.cells): house.kind for house in shape.houses}
        self.houses = [tuple(house.cells) for house in shape.houses]
        self.peers = shape.peers
        self.views = {
            tuple(cells): clue for cells, clue in zip(shape.sightlines, puzzle.clues, strict=True)
        }
        self.clued = [(cells, clue) for cells, clue in self.views.items() if clue]
        self.options = [
            {held}
            if held
            else {h for h in self.all if not marks or marks >> h - 1 & 1}
            - {heights[peer] for peer in self.peers[cell]}.intersection(self.once)
            for cell, (held, marks) in enumerate(zip(heights, notes, strict=True))
        ]

    def findings(self, technique):
        found = getattr(self, technique.name.lower())()
        return {(c, h) for c, h in found if h in self.options[c] and not self.heights[c]}

    def singles(self, ruled_out=()):
        """The candidates that are the last of their cell, or of their height in a house."""
        left = [{h for h in hs if (c, h) not in ruled_out} for c, hs in enumerate(self.options)]
        return {each for each in self._singles(left) if not self.heights[each[0]]}

    def _singles(self, options):
        yield from ((cell, min(left)) for cell, left in enumerate(options) if len(left) == 1)
        yield from self._hidden_singles(options)

    def _hidden_singles(self, options, kind=None):
        for house, height in product(self._houses(kind) if kind else self.houses, self.once):
            if len(places := [cell for cell in house if height in options[cell]]) == 1:
                yield places[0], height

    def _houses(self, kind):
        return [house for house in self.houses if self.kinds[house] == kind]

    def _meets(self, clue, order):
        seen = set(accumulate((symbol for symbol in order if symbol != self.park), max))
        return not clue or clue in self.readings(seen)

    def _orders(self, cells, options, *, both_clues=False, clue=0):
        near, far = (self.views[cells], self.views[cells[::-1]]) if both_clues else (clue, 0)
        return [
            order
            for order in self.every_order
            if all(height in options[cell] for cell, height in zip(cells, order, strict=True))
            and self._meets(near, order)
            and self._meets(far, order[::-1])
        ]

    def _unused(self, cells, orders):
        used = {each for order in orders for each in zip(cells, order, strict=True)}
        return set(product(cells, self.all)) - used

    def clue_of_1(self):
        return ((cells[0], self.n) for cells, clue in self.clued if clue == 1)

    def clue_of_n(self):
        rising = (cells for cells, clue in self.clued if clue == self.n)
        return ((c, h) for cells in rising for h, c in enumerate(cells, 1))

    def facing_clues(self):
        return (
            (cells[clue - 1], self.n)
            for cells, clue in self.clued
            if clue + self.views[cells[::-1]] == self.n + 1
        )

    def naked_single(self):
        return ((c, min(hs)) for c, hs in enumerate(self.options) if len(hs) == 1)

    def hidden_single(self):
        return self._hidden_singles(self.options)

    def diagonal_single(self):
        return self._hidden_singles(self.options, "diagonal")

    def region_single(self):
        return self._hidden_singles(self.options, "region")

    def both_parks(self):
        for house in self.houses:
            places = [cell for cell in house if self.park in self.options[cell]]
            sure = [cell for cell in places if len(self.options[cell]) == 1]
            if len(sure) == 2 or len(places) == 2:
                yield from ((cell, self.park) for cell in places if cell not in sure)

    def crossfire(self):
        for house, height in product(self.houses, self.all):
            if len(places := [cell for cell in house if height in self.options[cell]]) > 1:
                met = set.intersection(*(set(self.peers[cell]) for cell in places))
                yield from ((cell, height) for cell in met)

    def leftovers(self):
        yield from self.pointing()
        for kind, start, count in product(("row", "column"), range(self.n), range(2, self.n - 1)):
            band = {cell for line in self._houses(kind)[start : start + count] for cell in line}
            mostly = [r for r in self._houses("region") if 2 * len(band & set(r)) > self.n]
            covered = {cell for region in mostly for cell in region}
            if start in (0, self.n - count) and len(mostly) == count:
                for one, other in permutations([band - covered, covered - band]):
                    yield from product(other, self.all.difference(*(self.options[c] for c in one)))

    def too_close(self):
        anything = [self.all] * self.n**2
        for cells, clue in self.clued:
            unused = self._unused(cells, self._orders(cells, anything, clue=clue))
            yield from ((c, h) for c, h in unused if h > self.n - clue + 1 + cells.index(c))

    def second_tallest(self):
        for cells in (cells for cells, clue in self.clued if clue == 2):
            tallest = [cell for cell in cells[1:] if self.n in self.options[cell]]
            second = [cell for cell in cells if self.n - 1 in self.options[cell]]
            pairs = [
                (a, b)
                for a, b in product(tallest, second)
                if b == cells[0] or cells.index(b) > cells.index(a)
            ]
            yield from ((a, self.n) for a in tallest if a not in {a for a, _ in pairs})
            yield from ((b, self.n - 1) for b in second if b not in {b for _, b in pairs})

    def pointing(self):
        for (source, target), height in product(permutations(self.houses, 2), self.all):
            places = {cell for cell in source if height in self.options[cell]}
            if len(places) > 1 and places <= set(target):
                yield from ((cell, height) for cell in target if cell not in source)

    def _subsets(self, groups, size):
        """Where `size` members of a group share `size` values, the others lose those values."""
        for name, group in groups:
            for chosen in combinations([key for key in group if len(group[key]) > 1], size):
                if len(taken := set().union(*(group[key] for key in chosen))) == size:
                    yield from product([name], group.keys() - chosen, taken)

    def _naked(self, size):
        groups = [(None, {cell: self.options[cell] for cell in house}) for house in self.houses]
        return [(cell, height) for _, cell, height in self._subsets(groups, size)]

    def _hidden(self, size):
        groups = [
            (None, {h: {cell for cell in house if h in self.options[cell]} for h in self.all})
            for house in self.houses
        ]
        return [(cell, height) for _, height, cell in self._subsets(groups, size)]

    def naked_pair(self):
        return self._naked(2)

    def naked_triple(self):
        return self._naked(3)

    def hidden_pair(self):
        return self._hidden(2)

    def hidden_triple(self):
        return self._hidden(3)

    def fish(self):
        lines = range(self.n)
        for (down, across), size in product([(self.n, 1), (1, self.n)], (2, 3)):
            groups = [
                (
                    h,
                    {
                        i: {j for j in lines if h in self.options[i * down + j * across]}
                        for i in lines
                    },
                )
                for h in self.all
            ]
            yield from ((i * down + j * across, h) for h, i, j in self._subsets(groups, size))

    def _against_one_clue(self, cells, clue):
        return self._unused(cells, self._orders(cells, self.options, clue=clue))

    def last_cells(self):
        for cells, clue in self.clued:
            if sum(len(self.options[cell]) > 1 for cell in cells) <= 3:
                yield from self._against_one_clue(cells, clue)

    def counting(self):
        for cells, clue in self.clued:
            yield from self._against_one_clue(cells, clue)

    sum_allows = adding_up = which_reading = neither_reading = counting

    def next_building(self):
        for cells, clue in self.clued:
            first = next((cell for cell in cells if len(self.options[cell]) > 1), None)
            yield from (each for each in self._against_one_clue(cells, clue) if each[0] == first)

    def park_spot(self):
        return (each for each in self.counting() if each[1] == self.park)

    def no_room_for_park(self):
        yield from self.park_spot()
        for (cells, clue), depth, height in product(self.clued, range(1, self.n), self.all):
            only_just = height != self.park and depth + 1 + self.tallest - height == clue
            if only_just and not any(self.park in self.options[c] for c in cells[depth + 1 :]):
                yield cells[depth], height

    def tallest_spot(self):
        for cells, clue in self.clued:
            yield from (each for each in self._against_one_clue(cells, clue) if each[1] == self.n)

    def already_seen(self):
        for cells, clue in self.clued:
            if any(self.heights[cell] for cell in cells):
                yield from self._against_one_clue(cells, clue)

    def line_orders(self, options=None, most=10**6):
        for cells, _clue in self.clued:
            orders = self._orders(cells, options or self.options, both_clues=True)
            if len(orders) <= most:
                yield from self._unused(cells, orders)

    def few_orders(self):
        return self.line_orders(most=3)

    def short_try(self, long=False):
        for cell, left in enumerate(self.options):
            if len(left) == 2:
                failing = (h for h in left if self._is_dead_end(cell, h, long))
                yield from ((cell, min(left - {h})) for h in failing)

    def long_try(self):
        return self.short_try(long=True)

    def _is_dead_end(self, cell, height, long):
        options, before = [set(left) for left in self.options], None
        options[cell] = {height}
        while options != before:
            before = [set(left) for left in options]
            for where, placed in list(self._singles(before)):
                options[where] &= {placed}
                for peer in self.peers[where]:
                    options[peer].discard(placed)
            for where, unused in self.line_orders(before) if long else ():
                options[where].discard(unused)
        roomy = all(set().union(*(options[c] for c in house)) == self.all for house in self.houses)
        full = (cells for cells, _ in self.clued if all(len(options[c]) == 1 for c in cells))
        counted = all(self._orders(cells, options, both_clues=True) for cells in full)
        return not (all(options) and roomy and counted)
