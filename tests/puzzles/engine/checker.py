"""Replays a hint's stored data against the board and the rules. It imports nothing of the engine.

A hint is read as JSON, and a board is a list with a set of heights for each cell. Each function
asserts that what it is given follows from the board, by the reason that the data names.
"""

from itertools import combinations, pairwise


class Rules:
    def __init__(self, size, clues, box):
        self.n, self.clues = size, clues
        rows = [list(range(row * size, (row + 1) * size)) for row in range(size)]
        columns = [list(column) for column in zip(*rows, strict=True)]
        self.sight = columns + [c[::-1] for c in columns] + rows + [r[::-1] for r in rows]
        self.houses = rows + columns
        for top in range(0, size, box[0]) if box else ():
            for left in range(0, size, box[1]):
                band = rows[top : top + box[0]]
                self.houses.append([cell for row in band for cell in row[left : left + box[1]]])

    def board(self, grid, notes):
        heights = range(1, self.n + 1)
        board = [{h for h in heights if not marks or marks >> h - 1 & 1} for marks in notes]
        for cell, height in enumerate(grid):
            if height:
                board = self.place(board, cell, height)
        return board

    def place(self, board, cell, height):
        peers = {peer for house in self.houses if cell in house for peer in house}
        board = [left - {height} if at in peers else left for at, left in enumerate(board)]
        board[cell] = {height}
        return board

    def house(self, data):
        assert data["cells"] in self.houses
        return data["cells"]

    def meets(self, slots, heights):
        """Whether a full line, as a dict by cell, meets these clues."""
        assert slots
        assert all(self.clues[slot] for slot in slots)
        return all(sees([heights[c] for c in self.sight[s]]) == self.clues[s] for s in slots)


def sees(heights):
    return sum(height == max(heights[: depth + 1]) for depth, height in enumerate(heights))


def fillings(board, cells):
    ways = [[]]
    for cell in cells:
        ways = [[*way, height] for way in ways for height in sorted(board[cell] - set(way))]
    return ways


def check_hint(rules, grid, notes, hint, longest_chain):
    board = start = rules.board(grid, notes)
    steps = [hint["step"], *hint["later_steps"]]
    for step in steps:
        for cell, marks in step["candidates"]:
            assert marks == sum(1 << height - 1 for height in board[cell])
        assert len(step["chain"]) <= longest_chain
        board = check_step(rules, board, step)
    placed = dict(steps[-1]["placements"])
    removed = {tuple(removal) for step in steps for removal in step["removals"]}
    edits = {
        cell: [0, sum(1 << h - 1 for h in start[cell] if (cell, h) not in removed)]
        for cell, _height in removed
    }
    edits |= {cell: [height, 0] for cell, height in placed.items()}
    assert {cell: rest for cell, *rest in hint["edits"]} == edits


def check_step(rules, board, step):
    """The board after the step, which must prove each candidate that it rules out to be wrong."""
    claimed = {tuple(removal) for removal in step["removals"]}
    assert all(height in board[cell] for cell, height in claimed)
    assert claimed or step["placements"]
    for cell, height in step["placements"]:
        assert height in board[cell]
        claimed |= {(cell, other) for other in board[cell] - {height}}
    assert claimed <= set(REASONS[step["technique"]](rules, board, step))
    board = [
        {h for h in left if [cell, h] not in step["removals"]} for cell, left in enumerate(board)
    ]
    for cell, height in step["placements"]:
        board = rules.place(board, cell, height)
    return board


def all_but(board, cell, height):
    return [(cell, other) for other in board[cell] - {height}]


def from_the_edge(rules, board, step):
    n, slot = rules.n, step["slots"][0]
    line, clue = rules.sight[slot], rules.clues[slot]
    match step["technique"]:
        case "clue-of-1":
            assert clue == 1
            return all_but(board, line[0], n)
        case "clue-of-n":
            assert clue == n
            return [pair for d, cell in enumerate(line) for pair in all_but(board, cell, d + 1)]
        case "facing-clues":
            far = step["slots"][1]
            assert rules.sight[far] == line[::-1]
            assert clue + rules.clues[far] == n + 1
            return all_but(board, line[clue - 1], n)
        case "too-close":
            return [(c, h) for d, c in enumerate(line) for h in board[c] if d + 1 + n - h < clue]
    assert clue == 2
    wrong = []
    for depth in range(1, n):
        if not any(n in board[cell] for cell in line[1:depth]):
            wrong.append((line[depth], n - 1))
        if not any(n - 1 in board[cell] for cell in line[:1] + line[depth + 1 :]):
            wrong.append((line[depth], n))
    return wrong


def naked_single(rules, board, step):
    return []  # it may claim nothing: the cell must have one candidate already


def hidden_single(rules, board, step):
    ((cell, height),) = step["placements"]
    assert [c for c in rules.house(step["houses"][0]) if height in board[c]] == [cell]
    return all_but(board, cell, height)


def subset(rules, board, step):
    house, cells, heights = rules.house(step["houses"][0]), set(step["cells"]), set(step["heights"])
    assert cells <= set(house)
    assert len(cells) == len(heights) == (2 if step["technique"].endswith("pair") else 3)
    outside = [(cell, h) for cell in house if cell not in cells for h in board[cell] & heights]
    inside = [(cell, h) for cell in cells for h in board[cell] - heights]
    empty, wrong = (inside, outside) if step["technique"].startswith("naked") else (outside, inside)
    assert not empty
    return wrong


def pointing(rules, board, step):
    (source, target), (height,) = map(rules.house, step["houses"]), step["heights"]
    assert all(cell in target for cell in source if height in board[cell])
    return [(cell, height) for cell in target if cell not in source]


def fish(rules, board, step):
    n, (height,) = rules.n, step["heights"]
    bases = [rules.house(house) for house in step["houses"]]
    inside = {cell for base in bases for cell in base}
    assert len(inside) == n * len(bases)
    crossing = [line for line in rules.houses[: 2 * n] if len(inside & set(line)) == len(bases)]
    used = [line for line in crossing if any(height in board[c] for c in inside & set(line))]
    assert len(used) <= len(bases) <= 3
    named = [line for line in crossing if set(line) & set(step["cells"])]
    assert len(named) == len(bases)
    assert all(line in named for line in used)
    return [(cell, height) for line in named for cell in line if cell not in inside]


def listed_orders(rules, board, step):
    cells, kept, rejected = rules.house(step["houses"][0]), step["orders"], step["rejected_orders"]
    assert 1 <= len(kept + rejected) <= 3
    if step["technique"] == "last-cells":
        assert len(step["slots"]) == 1
        assert sum(len(board[cell]) > 1 for cell in cells) <= 3
    ways = fillings(board, cells)
    fitting = [
        way for way in ways if rules.meets(step["slots"], dict(zip(cells, way, strict=True)))
    ]
    if kept:
        assert kept == fitting or not fitting
    else:
        assert all(way in ways and way not in fitting for way in rejected)
        kept = [way for way in ways if way not in rejected]
    used = {pair for way in kept for pair in zip(cells, way, strict=True)}
    return [(cell, h) for cell in cells for h in board[cell] if (cell, h) not in used]


def suppositions(rules, board, step):
    for each in step["suppositions"]:
        assert all(link["technique"].endswith("single") for link in each["chain"])
        check_fails(rules, board, **each)
        yield each["cell"], each["height"]


def attempt(rules, board, step):
    ((cell, _right),), (wrong,) = step["placements"], step["heights"]
    assert len(board[cell]) == 2
    assert not any(link["dead_end"] for link in step["chain"])
    if step["technique"] == "short-try":
        assert all(link["technique"].endswith("single") for link in step["chain"])
        assert step["dead_end"]["kind"] != "line"
    check_fails(rules, board, cell, wrong, step["chain"], step["dead_end"])
    return [(cell, wrong)]


def check_fails(rules, board, cell, height, chain, dead_end):
    assert height in board[cell]
    board = rules.place(board, cell, height)
    for link in chain:
        board = check_step(rules, board, link)
    end = dead_end
    if end["kind"] == "cell":
        assert not board[end["cells"][0]]
    elif end["kind"] == "height":
        assert 1 <= end["number"] <= rules.n
        assert not any(end["number"] in board[c] for c in rules.house(end["house"]))
    elif end["cases"]:
        check_cases(rules, board, end)
    else:
        assert end["heights"], "a bare count of orders"
        (slot,) = end["slots"]
        line, clue = rules.sight[slot], rules.clues[slot]
        assert clue
        assert all(not h or board[c] == {h} for c, h in zip(line, end["heights"], strict=True))
        if end["kind"] == "clue":
            assert all(end["heights"])
            assert end["number"] == sees(end["heights"]) != clue
        else:
            reasons = [
                (r["kind"], [line.index(c) for c in r["cells"]], r["heights"])
                for r in end["reasons"]
            ]
            check_count([board[c] for c in line], clue, end["number"], reasons)


def check_cases(rules, board, end):
    cases = [(case["cell"], case["height"]) for case in end["cases"]]
    cell, height = cases[0]
    by_cell = [(cell, h) for h in sorted(board[cell])]
    by_height = [(c, height) for c in rules.house(end["house"]) if height in board[c]]
    assert len(cases) <= 3
    assert cases in (by_cell, by_height)
    for case in end["cases"]:
        assert not case["dead_end"]["cases"]
        check_fails(rules, board, **case)


def check_count(line, clue, number, reasons):
    kind, depths, heights = reasons[0]
    if kind == "crowded":
        assert len(set(depths)) > heights[0] >= max(max(line[depth]) for depth in depths)
    elif number > clue:
        assert number == len(reasons)
        check_seen(line, reasons)
    elif kind == "longest-rise":
        assert number == len(heights) == most_seen(line) < clue
    else:
        assert number == most_visible(line, reasons) < clue


def check_seen(line, reasons):
    """Each reason shows a building to be seen, and no two of them can be the same building."""
    n, counted = len(line), -1  # the last depth that an earlier reason covers
    for kind, depths, heights in reasons:
        if kind == "tallest-seen":
            assert heights == [n]
            assert not any(n in left for left in line[: counted + 1])
            counted = n
            continue
        assert counted < depths[0]
        assert depths == list(range(depths[0], depths[-1] + 1))
        counted = depths[-1]
        in_front = max((h for left in line[: depths[0]] for h in left), default=0)
        assert in_front <= heights[0]
        if kind == "long-run":
            assert counted + 1 > heights[0]
        else:
            assert kind in ("seen", "cell-seen", "tall-in-run")
            assert heights[0] <= heights[-1] == min(line[counted])
            assert kind == "tall-in-run" or len(depths) == 1
            assert kind != "seen" or len(line[counted]) == 1


def most_visible(line, reasons):
    n, total = len(line), None
    visible = {(depth, height) for depth, left in enumerate(line) for height in left}
    runs = []
    for kind, depths, heights in reasons:
        if kind == "too-short":
            visible = {(d, h) for d, h in visible if h > d}
        elif kind == "tallest-within":
            assert heights == [n]
            assert not any(n in left for left in line[depths[0] + 1 :])
            visible = {(d, h) for d, h in visible if d < depths[0] or (d, h) == (depths[0], n)}
        elif kind in ("hides", "cell-hides", "tallest-hides"):
            assert min(line[depths[0]]) == heights[0]
            assert kind == "cell-hides" or len(line[depths[0]]) == 1
            assert kind != "tallest-hides" or heights == [n]
            visible = {(d, h) for d, h in visible if d <= depths[0] or h > heights[0]}
        elif kind == "only":
            assert all(d in depths or h in heights for d, h in visible)
            total, counted = len(depths) + len(heights), depths
        else:
            assert kind == "one-of"
            assert set(depths) <= set(counted)
            run = sorted((d, h) for d, h in visible if d in depths)
            assert all(a[0] == b[0] or a[1] >= b[1] for a, b in combinations(run, 2))
            runs += depths
            total -= len(depths) - 1
    assert all(a < b for a, b in pairwise(runs))
    return total


def most_seen(line):
    readings = {(0, 0)}
    for depth, left in enumerate(line):
        readings = {
            (max(tallest, h), seen + (h > tallest))
            for tallest, seen in readings
            for h in left - {tallest}
            if max(tallest, h) > depth
        }
    return max(seen for tallest, seen in readings if tallest == len(line))


REASONS = {
    **dict.fromkeys(["clue-of-1", "clue-of-n", "facing-clues", "too-close"], from_the_edge),
    "second-tallest": from_the_edge,
    "naked-single": naked_single,
    "hidden-single": hidden_single,
    **dict.fromkeys(["naked-pair", "hidden-pair", "naked-triple", "hidden-triple"], subset),
    "pointing": pointing,
    "fish": fish,
    **dict.fromkeys(["last-cells", "few-orders"], listed_orders),
    **dict.fromkeys(["tallest-spot", "already-seen", "counting", "line-orders"], suppositions),
    **dict.fromkeys(["short-try", "long-try"], attempt),
}
