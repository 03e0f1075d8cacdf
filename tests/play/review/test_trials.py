"""What a review makes of trials."""

from play.game import commands as c
from play.review.progress import follow
from play.review.timeline import Clock, moves_of
from tests.play.game.table import Table


def reviewed(*script):
    """Play cells rightly (True) or wrongly (False), and commands, a second apart."""
    table = Table("solo")
    start, made = table.now, table.made
    for entry in script:
        table.wait(1000)
        if isinstance(entry, tuple):
            cell, right = entry
            table.set(1, cell, made.solution[cell] if right else made.solution[cell] % 5 + 1)
        else:
            table.do(1, entry)
    moves = moves_of([record for record in table.log if record.stream], Clock(start))
    progress = follow(made.puzzle, made.solution, moves, table.now - start)
    found = [(turn.cell, turn.end) for turn in progress.spans if turn.cell is not None]
    return found, [mistake.cell for mistake in progress.lapses]


def test_a_discarded_trial_holds_no_mistake_and_no_find():
    assert reviewed(c.Try, (0, False), (1, True), c.Discard, (0, True)) == ([(0, 5000)], [])


def test_what_was_kept_counts_from_when_it_was_entered():
    script = (c.Try, (0, True), c.Try, (1, False), c.Discard, (2, False), c.Keep)
    assert reviewed(*script) == ([(0, 2000)], [2])


def test_so_does_a_trial_that_is_still_open_at_the_end():
    assert reviewed(c.Try, (0, False), c.Undo, (1, True)) == ([(1, 4000)], [])
