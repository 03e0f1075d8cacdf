"""Which candidates of a line with one clue some order uses, found without listing the orders.

Put the buildings up from the tallest to the shortest. A building is seen if no taller one stands in
front of it, which means none that is up already. So all that matters about a partly built line is
which positions are taken, and how many buildings the clue sees so far. That is a *stage*. A 9×9
line has up to 118,124 orders for its clue, but only a few thousand stages.

A set of stages is one integer. It has a block of 2ⁿ bits for each count, and in that block a bit
for each set of taken positions. Taking a position is then a shift, and so is being seen. Nothing
stops a shift from taking a position twice, but that carries, and leaves too few positions taken
ever to reach the full line. Going backwards it borrows, and leaves too many.
"""

from functools import cache

from puzzles.engine.bitsets import set_bits

_Move = tuple[int, int, int, int]
"""Putting the next building at one position: the position, its shift, the stages before the move at
which the building will be seen, and the same stages after it. A plain tuple unpacks fastest."""


class Stages:
    """The stages of a line whose clue is at its front or its back. Get one from `stages`."""

    def __init__(self, size: int, clue: int, at_front: bool) -> None:
        self.size, self.block = size, 1 << size
        self.every_stage = (1 << self.block * (clue + 1)) - 1
        self.full_line = 1 << self.block * (clue + 1) - 1
        every_count = self.every_stage // ((1 << self.block) - 1)
        moves: list[_Move] = []
        for position in range(size):
            in_the_way = (2 << position) - 1 if at_front else self.block - (1 << position)
            clear = sum(1 << taken for taken in range(self.block) if not taken & in_the_way)
            seen, shift = clear * every_count, 1 << position
            moves.append((position, shift, seen, seen << shift))
        self.moves = [tuple(moves[at] for at in positions) for positions in set_bits(size)]

    def unused(self, view: int) -> list[int] | None:
        """The bits of a line's view that no order uses, or None if no order fits."""
        width, options, block, moves = self.size + 1, self.block - 1, self.block, self.moves

        # From the tallest down, find every stage that the candidates can reach. XOR with
        # `if_seen` raises the count of the stages that it is masked to.
        reached, history = 1, []
        for field in range(width * (self.size - 1), -1, -width):
            history.append((field, reached))
            before, if_seen, reached = reached, reached ^ reached << block, 0
            for _position, shift, seen, _seen_after in moves[view >> field & options]:
                reached |= (before ^ if_seen & seen) << shift
            reached &= self.every_stage
        if not reached & self.full_line:
            return None

        # Back up from the full line. A move is used if it leads there from a stage that is reached.
        unused, leading = [], self.full_line
        for field, reached in reversed(history):
            after, if_seen, leading = leading, leading ^ leading >> block, 0
            for position, shift, _seen_before, seen in moves[view >> field & options]:
                if used := (after ^ if_seen & seen) >> shift & reached:
                    leading |= used
                else:
                    unused.append(field + position)
        return unused


@cache
def stages(size: int, clue: int, at_front: bool) -> Stages:
    return Stages(size, clue, at_front)
