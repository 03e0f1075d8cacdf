"""The rules and the ladder as docs/engine.md states them: slow, plain, and apart from the engine.

A board is a list with a set of heights for each cell.
"""

from functools import cache
from itertools import combinations, permutations, product


def sees(heights):
    return sum(height == max(heights[: depth + 1]) for depth, height in enumerate(heights))


@cache
def orders(size, front, back):
    return [
        order
        for order in permutations(range(1, size + 1))
        if front in (0, sees(order)) and back in (0, sees(order[::-1]))
    ]


def solutions(puzzle, rows=()):
    """Every solution, by trying each order of each row."""
    n, top, bottom = puzzle.size, puzzle.side("top"), puzzle.side("bottom")
    grid = [height for row in rows for height in row]
    if len(rows) == n:
        if all(column in orders(n, top[i], bottom[i]) for i, column in enumerate(zip(*rows))):  # noqa: B905
            yield tuple(grid)
        return
    taken = [
        {grid[peer] for peer in puzzle.geometry.peers[cell] if peer < len(grid)}
        for cell in range(len(grid), len(grid) + n)
    ]
    for row in orders(n, puzzle.side("left")[len(rows)], puzzle.side("right")[len(rows)]):
        if all(
            h not in taken[i] and puzzle.givens[len(grid) + i] in (0, h) for i, h in enumerate(row)
        ):
            yield from solutions(puzzle, (*rows, row))


def _views(puzzle):
    shape = puzzle.geometry
    for slot, clue in enumerate(puzzle.clues):
        if clue:
            yield shape.sightlines[slot], clue, puzzle.clues[shape.facing(slot)]


def _places(board, cells, height):
    return {cell for cell in cells if height in board[cell]}


def _strike(board, cells, heights):
    for cell in cells:
        board[cell] -= set(heights)


def edges(puzzle, board):
    n = puzzle.size
    for line, clue, facing in _views(puzzle):
        for depth, cell in enumerate(line):
            board[cell] &= {depth + 1} if clue == n else set(range(1, n - clue + 2 + depth))
        if clue == 1 or clue + facing == n + 1:
            board[line[clue - 1]] &= {n}


def subsets(size):
    def technique(puzzle, board):
        for house in puzzle.geometry.houses:
            for cells in combinations(house.cells, size):
                if len(heights := set().union(*(board[cell] for cell in cells))) == size:
                    _strike(board, set(house.cells) - set(cells), heights)
            for heights in combinations(range(1, puzzle.size + 1), size):
                cells = set().union(*(_places(board, house.cells, h) for h in heights))
                for cell in cells if len(cells) == size else ():
                    board[cell] &= set(heights)

    return technique


singles = subsets(1)


def second_tallest(puzzle, board):
    n = puzzle.size
    for line, clue, _facing in _views(puzzle):
        for depth in range(1, n) if clue == 2 else ():
            if not _places(board, line[1:depth], n):
                board[line[depth]] -= {n - 1}
            if not _places(board, line[:1] + line[depth + 1 :], n - 1):
                board[line[depth]] -= {n}


def pointing(puzzle, board):
    for source, target in permutations(puzzle.geometry.houses, 2):
        for height in range(1, puzzle.size + 1) if "box" in (source.kind, target.kind) else ():
            if _places(board, source.cells, height) <= set(target.cells):
                _strike(board, set(target.cells) - set(source.cells), [height])


def line_orders(puzzle, board):
    for line, clue, facing in _views(puzzle):
        fitting = orders(puzzle.size, clue, facing)
        for depth, cell in enumerate(line):
            fitting = [order for order in fitting if order[depth] in board[cell]]
        for depth, cell in enumerate(line):
            board[cell] = {order[depth] for order in fitting}


def last_cells(puzzle, board):
    for line, clue, _facing in _views(puzzle):
        if sum(len(board[cell]) > 1 for cell in line) <= 3:
            ways = product(*(board[cell] for cell in line))
            fitting = [way for way in ways if len(set(way)) == len(way) and sees(way) == clue]
            for depth, cell in enumerate(line):
                board[cell] = {order[depth] for order in fitting}


def singles_in_line(cells):
    """A list of sets after its naked and hidden singles, or None if it breaks."""
    cells, before = list(cells), None
    while cells != before:
        before = list(cells)
        for height in range(1, len(cells) + 1):
            places = [depth for depth, heights in enumerate(cells) if height in heights]
            if not places:
                return None
            for depth in places:
                if len(places) == 1 or cells[depth] == {height}:
                    cells = [heights - {height} for heights in cells]
                    cells[depth] = {height}
                    break
    return cells if all(cells) else None


def counts(cells):
    """What the readings of a line see."""
    readings = {(0, 0)}
    for depth, heights in enumerate(cells):
        readings = {
            (max(tallest, height), seen + (height > tallest))
            for tallest, seen in readings
            for height in heights - {tallest}
            if max(tallest, height) > depth
        }
    return {seen for tallest, seen in readings if tallest == len(cells)}


def counting(puzzle, board):
    for line, clue, _facing in _views(puzzle):
        for cell in line:
            for height in sorted(board[cell]):
                cells = singles_in_line({height} if c == cell else board[c] for c in line)
                seen = counts(cells) if cells else ()
                if not seen or not min(seen) <= clue <= max(seen):
                    board[cell] = board[cell] - {height}


def fish(puzzle, board):
    n = puzzle.size
    rows, columns = puzzle.geometry.houses[:n], puzzle.geometry.houses[n : 2 * n]
    for bases, crossings in ((rows, columns), (columns, rows)):
        for chosen in (*combinations(bases, 2), *combinations(bases, 3)):
            cells = {cell for house in chosen for cell in house.cells}
            for height in range(1, n + 1):
                places = _places(board, cells, height)
                cover = [house for house in crossings if places & set(house.cells)]
                for house in cover if len(cover) == len(chosen) else ():
                    _strike(board, set(house.cells) - cells, [height])


def broken(puzzle, board):
    return (
        not all(board)
        or any(
            len(set().union(*(board[cell] for cell in house.cells))) < puzzle.size
            for house in puzzle.geometry.houses
        )
        or any(
            all(len(board[c]) == 1 for c in line) and sees([min(board[c]) for c in line]) != clue
            for line, clue, _facing in _views(puzzle)
        )
    )


def fails(puzzle, board, cell, height, following):
    tried = [set(heights) for heights in board]
    tried[cell] = {height}
    return broken(puzzle, exhaust(puzzle, tried, following))


def tries(*following):
    def technique(puzzle, board):
        for cell, heights in enumerate(board):
            for height in heights if len(heights) == 2 else ():
                if fails(puzzle, board, cell, height, following):
                    return _strike(board, [cell], [height])
        return None

    return technique


LADDER = {
    "easy": [edges, singles, last_cells],
    "medium": [second_tallest, subsets(2), pointing, counting],
    "hard": [line_orders, subsets(3), tries(singles)],
    "expert": [fish, tries(singles, line_orders)],
}


def exhaust(puzzle, board, techniques):
    def changes(technique):
        before = sum(map(len, board))
        technique(puzzle, board)
        return sum(map(len, board)) < before

    while all(board) and any(map(changes, techniques)):
        pass
    return board


def level(puzzle):
    board = [{given} if given else set(range(1, puzzle.size + 1)) for given in puzzle.givens]
    techniques = []
    for name, added in LADDER.items():
        techniques += added
        if all(len(heights) == 1 for heights in exhaust(puzzle, board, techniques)):
            return None if broken(puzzle, board) else name
    return None
