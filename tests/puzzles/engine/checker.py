"""Replays a hint's stored data against the board and the rules. It imports nothing of the engine.

A hint is read as JSON, and a board is a list with a set of heights for each cell. Each function
asserts that what it is given follows from the board, by the reason that the data names. A park
is the number after the tallest height.
"""

from itertools import combinations, pairwise

READINGS = {
    "count": lambda seen: [len(seen)],
    "sum": lambda seen: [sum(seen)],
    "mixed": lambda seen: [len(seen), seen[0]],
}


class Rules:
    def __init__(self, size, clues, box, parks=0, diagonals=False, regions=None, clue="count"):
        self.n, self.clues, self.parks, self.kind = size, clues, parks, clue
        self.tallest, self.park = size - parks, size - parks + 1
        self.symbols = [*range(1, self.park), *[self.park] * parks]
        rows = [list(range(row * size, (row + 1) * size)) for row in range(size)]
        columns = [list(column) for column in zip(*rows, strict=True)]
        self.sight = columns + [c[::-1] for c in columns] + rows + [r[::-1] for r in rows]
        self.houses = rows + columns
        for top in range(0, size, box[0]) if box else ():
            for left in range(0, size, box[1]):
                band = rows[top : top + box[0]]
                self.houses.append([cell for row in band for cell in row[left : left + box[1]]])
        self.regions = [
            [cell for cell, each in enumerate(regions) if each == label]
            for label in set(regions or ())
        ]
        self.houses += self.regions
        if diagonals:
            self.houses.append([row[at] for at, row in enumerate(rows)])
            self.houses.append([row[-1 - at] for at, row in enumerate(rows)])

    def board(self, grid, notes):
        heights = self.symbols
        board = [{h for h in heights if not marks or marks >> h - 1 & 1} for marks in notes]
        for cell, height in enumerate(grid):
            if height:
                board = self.place(board, cell, height)
        return board

    def place(self, board, cell, height):
        peers = self.peers(cell) if self.is_single(height) else ()
        board = [left - {height} if at in peers else left for at, left in enumerate(board)]
        board[cell] = {height}
        return board

    def peers(self, cell):
        return {peer for house in self.houses if cell in house for peer in house} - {cell}

    def is_single(self, symbol):
        return self.symbols.count(symbol) == 1

    def house(self, data):
        assert data["cells"] in self.houses
        return data["cells"]

    def meets(self, slots, heights):
        """Whether a full line, as a dict by cell, meets these clues."""
        assert slots
        assert all(self.clues[slot] for slot in slots)
        return all(self.clues[s] in self.reads([heights[c] for c in self.sight[s]]) for s in slots)

    def sees(self, line):
        built = [height for height in line if height != self.park]
        return [height for depth, height in enumerate(built) if height == max(built[: depth + 1])]

    def reads(self, line):
        return READINGS[self.kind](self.sees(line))

    def ways(self, clue):
        """Each set of heights that the clue could see, as a rising list."""
        shorter = range(1, self.tallest)
        sets = (some for size in range(self.tallest) for some in combinations(shorter, size))
        return [way for some in sets if clue in self.reads(way := [*some, self.tallest])]


def fillings(rules, board, cells):
    ways = [[]]
    for cell in cells:
        ways = [
            [*way, height]
            for way in ways
            for height in sorted(board[cell])
            if way.count(height) < rules.symbols.count(height)
        ]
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
    n, parks, slot = rules.tallest, rules.parks, step["slots"][0]
    line, clue = rules.sight[slot], rules.clues[slot]
    built = [(d, c, h) for d, c in enumerate(line) for h in board[c] if h <= n]
    if (step["technique"], rules.kind) == ("too-close", "sum"):
        return [(c, h) for d, c, h in built if sum(range(max(h - d, 1), n + 1)) < clue]
    assert rules.kind == "count"
    match step["technique"]:
        case "clue-of-1":
            assert clue == 1
            return [(c, h) for d, c, h in built if (d > parks if h == n else d == 0)]
        case "clue-of-n":
            assert clue == n
            return [(c, h) for d, c, h in built if not 0 <= d + 1 - h <= parks]
        case "facing-clues":
            far = step["slots"][1]
            assert rules.sight[far] == line[::-1]
            assert clue + rules.clues[far] == rules.n + 1
            return all_but(board, line[clue - 1], n)
        case "too-close":
            return [(c, h) for d, c, h in built if d + 1 + n - h < clue]
    assert clue == 2
    wrong = []
    for depth in range(1 + parks, rules.n):
        if not any(n in board[cell] for cell in line[1:depth]):
            wrong.append((line[depth], n - 1))
        if not any(n - 1 in board[cell] for cell in line[: 1 + parks] + line[depth + 1 :]):
            wrong.append((line[depth], n))
    return wrong


def next_building(rules, board, step):
    (slot,), (*in_front, cell) = step["slots"], step["cells"]
    assert step["cells"] == rules.sight[slot][: len(in_front) + 1]
    assert [board[c] for c in in_front] == [{height} for height in step["heights"]]
    seen, ways = rules.sees(step["heights"]), rules.ways(rules.clues[slot])
    taller = range(max(seen, default=0) + 1, rules.park)
    return [(cell, h) for h in taller if not any(w[: len(seen) + 1] == [*seen, h] for w in ways)]


def demand(rules, board, step):
    (slot,), (cell,), (height,) = step["slots"], step["cells"], step["heights"]
    line, clue = rules.sight[slot], rules.clues[slot]
    depth = line.index(cell)
    most = depth + 1 + rules.tallest - height
    if step["technique"] == "which-reading":
        assert rules.kind == "mixed"
        assert most < clue
        forbidden = [(line[0], h) for h in range(1, rules.park) if h != clue]
        is_met = any(clue in board[c] for c in line[: rules.parks + 1])
    else:
        assert (rules.kind, most) == ("count", clue)
        assert rules.parks
        forbidden = [(c, rules.park) for c in line[:depth]]
        is_met = any(rules.park in board[c] for c in line[depth + 1 :])
    return forbidden * (board[cell] == {height}) + [(cell, height)] * (not is_met)


def both_parks(rules, board, step):
    house, cells, park = rules.house(step["houses"][0]), step["cells"], rules.park
    assert rules.parks == len(set(cells) & set(house)) == len(cells) == 2
    if step["placements"]:
        assert cells == [cell for cell in house if park in board[cell]]
        return [pair for cell in cells for pair in all_but(board, cell, park)]
    assert all(board[cell] == {park} for cell in cells)
    return [(cell, park) for cell in house if cell not in cells]


def crossfire(rules, board, step):
    (height,), places = step["heights"], step["cells"]
    assert rules.is_single(height)
    assert 1 <= len(places) <= 3
    assert {c for c in rules.house(step["houses"][0]) if height in board[c]} <= set(places)
    return [(cell, height) for cell in set.intersection(*map(rules.peers, places))]


def leftovers(rules, board, step):
    (height,), half = step["heights"], len(step["cells"]) // 2
    source, target = set(step["cells"][:half]), set(step["cells"][half:])
    band = {cell for line in step["houses"] for cell in rules.house(line)}
    covered = {c for r in rules.regions if 2 * len(band & set(r)) > rules.n for c in r}
    assert len(band) == len(covered) == rules.n * len(step["houses"])
    assert (source, target) in ((band - covered, covered - band), (covered - band, band - covered))
    assert not any(height in board[cell] for cell in source)
    return [(cell, height) for cell in target]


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
    assert all(map(rules.is_single, heights))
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
    assert rules.is_single(height)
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
    ways = fillings(rules, board, cells)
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
        assert end["number"] in rules.symbols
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
            assert end["number"] == rules.reads(end["heights"])[0]
            assert clue not in rules.reads(end["heights"])
        else:
            reasons = [
                (r["kind"], [line.index(c) for c in r["cells"]], r["heights"])
                for r in end["reasons"]
            ]
            cells = [{h % rules.park for h in board[c]} for c in line]  # from here, a park is 0
            if rules.kind == "mixed":
                assert reasons.pop(0) == ("not-first", [], [clue])
                assert clue not in firsts(cells, rules.parks)
            if rules.kind in ("count", "mixed"):
                check_count(cells, rules.parks, clue, end["number"], reasons)
            else:
                check_ways(cells, rules.parks, rules.ways(clue), reasons)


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


def firsts(line, parks):
    reached = (d for d in range(parks + 1) if all(0 in left for left in line[:d]))
    return {height for depth in reached for height in line[depth]}


def check_ways(line, parks, ways, reasons):
    """The reasons narrow the ways down to those that they list, and show each of them to fail."""
    places = {h: [d for d, left in enumerate(line) if h in left] for h in set().union(*line) - {0}}
    while reasons and reasons[0][0] in ("heights-seen", "heights-hidden"):
        kind, _depths, heights = reasons.pop(0)
        for height in heights:
            own, taller = places[height], [places[h] for h in places if h > height]
            if kind == "heights-seen":
                assert all(min(other) >= max(own) for other in taller)
            else:
                by_cell = any(min(left) > height for left in line[: min(own)])
                assert by_cell or any(max(other) <= min(own) for other in taller)
            ways = [way for way in ways if (height in way) == (kind == "heights-seen")]
    assert sorted(reasons[::2]) == sorted(("way", [], way) for way in ways)
    assert len(reasons) == 2 * len(ways) <= 6
    for (_kind, _depths, way), misfit in zip(reasons[::2], reasons[1::2], strict=True):
        check_misfit(line, parks, way, *misfit)


def check_misfit(line, parks, way, kind, depths, heights):
    if kind == "not-first":
        assert heights == way[:1]
        assert way[0] not in firsts(line, parks)
        return
    (height, other), depth = heights, -1
    for each in way[: way.index(height) + 1]:
        depth = min(d for d, left in enumerate(line) if d > depth and each in left)
    assert depths[0] == depth
    if kind in ("out-of-order", "not-hidden"):
        assert (other in way) == (other > height) == (kind == "out-of-order")
        assert other > height or not any(other < each < height for each in way)
        assert not any(other in left for left in line[depth + 1 :])
        return
    assert (other, height) in pairwise(way)
    if kind == "blocked":
        assert depths[1] < depth
        assert min(line[depths[1]]) > other
    else:
        assert kind == "too-far"
        assert depth > other + parks


def check_count(line, parks, clue, number, reasons):
    kind, depths, heights = reasons[0]
    if kind == "crowded":
        assert len(set(depths)) - parks > heights[0] >= max(max(line[depth]) for depth in depths)
    elif number > clue:
        assert number == len(reasons)
        check_seen(line, parks, reasons)
    elif kind == "longest-rise":
        assert number == len(heights) == most_seen(line, parks) < clue
    else:
        assert number == most_visible(line, parks, reasons) < clue


def check_seen(line, parks, reasons):
    """Each reason shows a building to be seen, and no two of them can be the same building."""
    n, counted = len(line) - parks, -1  # the last depth that an earlier reason covers
    for kind, depths, heights in reasons:
        if kind == "tallest-seen":
            assert heights == [n]
            assert not any(n in left for left in line[: counted + 1])
            counted = n
            continue
        assert counted < depths[0]
        assert depths == list(range(depths[0], depths[-1] + 1))
        counted = depths[-1]
        if kind == "first-seen":
            assert depths[0] == 0
            assert counted >= parks or 0 not in line[counted]
            continue
        in_front = max((h for left in line[: depths[0]] for h in left), default=0)
        assert in_front <= heights[0]
        if kind == "long-run":
            assert counted + 1 > heights[0] + parks
        else:
            assert kind in ("seen", "cell-seen", "tall-in-run")
            assert 0 < heights[0] <= heights[-1] == min(line[counted])
            assert kind == "tall-in-run" or len(depths) == 1
            assert kind != "seen" or len(line[counted]) == 1


def most_visible(line, parks, reasons):
    n, total = len(line) - parks, None
    visible = {(depth, height) for depth, left in enumerate(line) for height in left - {0}}
    runs = []
    for kind, depths, heights in reasons:
        if kind == "too-short":
            visible = {(d, h) for d, h in visible if h + parks > d}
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


def most_seen(line, parks):
    readings = {(0, 0)}
    for depth, left in enumerate(line):
        readings = {
            (max(tallest, h), seen + (h > tallest))
            for tallest, seen in readings
            for h in left - ({tallest} - {0})
            if max(tallest, h) + parks > depth
        }
    return max(seen for tallest, seen in readings if tallest == len(line) - parks)


REASONS = {
    **dict.fromkeys(["clue-of-1", "clue-of-n", "facing-clues", "too-close"], from_the_edge),
    "second-tallest": from_the_edge,
    "naked-single": naked_single,
    **dict.fromkeys(["hidden-single", "diagonal-single", "region-single"], hidden_single),
    **dict.fromkeys(["next-building", "sum-allows"], next_building),
    **dict.fromkeys(["no-room-for-park", "which-reading"], demand),
    "both-parks": both_parks,
    "crossfire": crossfire,
    "leftovers": leftovers,
    **dict.fromkeys(["park-spot", "adding-up", "neither-reading"], suppositions),
    **dict.fromkeys(["naked-pair", "hidden-pair", "naked-triple", "hidden-triple"], subset),
    "pointing": pointing,
    "fish": fish,
    **dict.fromkeys(["last-cells", "few-orders"], listed_orders),
    **dict.fromkeys(["tallest-spot", "already-seen", "counting", "line-orders"], suppositions),
    **dict.fromkeys(["short-try", "long-try"], attempt),
}
