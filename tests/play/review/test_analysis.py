"""What a review finds in a solve."""

from itertools import pairwise
from types import SimpleNamespace

import msgspec
import pytest

from play.game.values import Content, Hint
from play.review import reasoning
from play.review.analysis import PlayedBoard, review, review_stalls
from play.review.findings import Basis, Findings
from play.review.moments import Narrator
from play.review.progress import CorrectBoard
from play.review.timeline import BREAK, Move
from puzzles.engine import Puzzle, Technique, next_hint, next_placement, reasoning_for
from tests.samples import blanks, sample
from tests.solvers import Entry, human, logical_order, steady


def needing(technique):
    """A medium puzzle, and a placement after its first whose hardest step is this technique."""
    for made in (sample(5, "medium", seed=seed) for seed in range(1, 50)):
        for index, (_, _, steps) in enumerate(logical_order(made)):
            if index and max((step.technique.rank for step in steps), default=0) == technique.rank:
                return made, index
    raise LookupError(technique)


def out_of_reach():
    """A hard puzzle, and a blank that the ladder cannot place before any other."""
    for made in (sample(6, "hard", seed=seed) for seed in range(1, 50)):
        for cell, _height in blanks(made):
            if not reasoning_for(made.puzzle, made.solution, made.puzzle.givens, cell):
                return made, cell
    raise LookupError("every blank is within reach")


EASY = sample(5)
HARD, UNPROVED = out_of_reach()
MEDIUM, SECOND_TALLEST = needing(Technique.SECOND_TALLEST)


def attempt(made, entries, *others, end=None):
    moves = [Move(time, 1, "set", ((cell, Content(h, 0, 1)),)) for time, cell, h in entries]
    moves = sorted([*moves, *others], key=lambda move: move.time)
    return PlayedBoard(made.puzzle, made.solution, moves, end or moves[-1].time)


def stalls(findings):
    return [turn for turn in findings.turns if turn.lost]


def told(made, findings):
    return Narrator(made.puzzle, made.solution, {}).moments(findings)


def wrong(made, entry, earlier):
    return Entry(entry.time - earlier, entry.cell, entry.height % made.puzzle.size + 1)


def test_a_steady_logical_solve_has_nothing_to_answer_for():
    findings = review(attempt(MEDIUM, steady(MEDIUM)))
    assert (findings.pace, findings.mistake_count, findings.costs()) == (4_000, 0, {})
    assert {turn.basis for turn in findings.turns} == {Basis.LOGIC}
    assert told(MEDIUM, findings) == []
    placed = dict(pair for step in findings.path for pair in step.placements)
    assert placed == {cell: height for cell, height, _ in logical_order(MEDIUM)}


def test_the_engines_path_has_every_step_of_a_hint_that_takes_several():
    grid, notes, steps = list(HARD.puzzle.givens), [0] * len(HARD.solution), []
    while hint := next_hint(HARD.puzzle, HARD.solution, grid, notes):
        steps.append(hint.steps)
        for cell, height, marks in hint.edits:
            grid[cell], notes[cell] = height, marks
    assert max(map(len, steps)) > 1
    assert tuple(reasoning.path(HARD.puzzle, HARD.solution)) == sum(steps, ())


def test_a_stall_is_charged_to_the_technique_that_was_the_way_on():
    index = SECOND_TALLEST
    entries = steady(MEDIUM, delays={index: 50_000})
    findings = review(attempt(MEDIUM, entries))
    (stall,) = stalls(findings)
    assert (stall.start, stall.end) == (entries[index - 1].time, entries[index].time)
    assert findings.costs() == {Technique.SECOND_TALLEST: (50_000, 1)}
    (moment,) = told(MEDIUM, findings)
    assert moment.title == "Stuck for 54 s: the way on was “Second tallest”"
    assert moment.scenes[moment.opening].screens[0].technique is Technique.SECOND_TALLEST


def test_a_stall_is_measured_against_the_players_own_pace():
    assert len(stalls(review(attempt(EASY, steady(EASY, 2_000, {5: 20_000}))))) == 1
    assert stalls(review(attempt(EASY, steady(EASY, 20_000, {5: 20_000})))) == []


def test_reading_the_puzzle_and_walking_away_are_no_stalls():
    assert stalls(review(attempt(EASY, steady(EASY, delays={0: 12_000, 5: BREAK})))) == []
    assert len(stalls(review(attempt(EASY, steady(EASY, delays={0: 40_000}))))) == 1


def test_time_on_a_wrong_board_is_charged_to_the_mistake():
    entries = steady(EASY, delays={8: 60_000})
    error = wrong(EASY, entries[8], earlier=61_000)
    findings = review(attempt(EASY, [*entries, error]))
    (mistake,) = findings.mistakes
    assert (mistake.start, mistake.cell, mistake.height) == error
    assert (mistake.end, findings.mistake_time, findings.costs()) == (entries[8].time, 61_000, {})


def test_the_first_mistake_is_shown_even_if_it_was_a_slip_and_then_the_longest():
    entries = steady(EASY, gap=30_000)
    lengths = {1: 500, 3: 1_000, 5: 5_000, 7: 20_000, 9: 9_000}
    errors = [wrong(EASY, entries[index], length) for index, length in lengths.items()]
    findings = review(attempt(EASY, entries + errors))
    assert findings.mistake_count == 5
    assert [mistake.length for mistake in findings.mistakes] == [500, 20_000, 9_000]
    assert [m.label for m in told(EASY, findings)] == ["First mistake", "Mistake", "Mistake"]


def test_wrong_heights_that_follow_from_one_are_one_mistake():
    entries = steady(EASY, delays={8: 60_000})
    errors = [wrong(EASY, entries[8], 50_000), wrong(EASY, entries[9], 44_000)]
    (mistake,) = review(attempt(EASY, entries + errors)).mistakes
    assert (mistake.further, mistake.end) == (1, entries[9].time)


def test_entering_again_what_a_reset_took_is_no_stall():
    entries = steady(EASY, delays={10: 44_000})
    at = entries[9].time
    reset = Move(at + 1, 1, "reset", tuple((e.cell, Content(0, 0, 1)) for e in entries[:10]))
    again = [entry._replace(time=at + entry.time) for entry in entries[:10]]
    findings = review(attempt(EASY, entries + again, reset))
    assert (stalls(findings), len(findings.turns)) == ([], len(entries))


def guess():
    """A right height that the ladder cannot place first, and the rest of a solve."""
    return Entry(1, UNPROVED, HARD.solution[UNPROVED]), [
        e for e in steady(HARD) if e.cell != UNPROVED
    ]


def test_a_lucky_guess_is_called_a_possible_guess():
    lucky, rest = guess()
    findings = review(attempt(HARD, [lucky, *rest]))
    assert [turn.cell for turn in findings.turns if turn.basis is Basis.GUESS] == [lucky.cell]
    assert [moment.kind for moment in told(HARD, findings)] == ["guess"]


def test_a_height_from_a_hint_is_no_guess():
    lucky, rest = guess()
    hint = Hint("reveal", None, "", (lucky.cell,), (), ((lucky.cell, lucky.height, 0),))
    findings = review(attempt(HARD, [lucky, *rest], Move(0, 1, "hint", hint=hint)))
    assert findings.turns[0].basis is Basis.HINT


def waiting_cells():
    """Places on a logical path where a cell cannot be placed before the one ahead of it."""
    for made in (sample(4, "hard", seed=seed) for seed in range(1, 50)):
        order, grid = steady(made), list(made.puzzle.givens)
        for first, second in pairwise(order):
            if not reasoning_for(made.puzzle, made.solution, grid, second.cell):
                yield made, order, first, second
            grid[first.cell] = first.height


def test_a_quick_run_is_judged_in_its_best_order():
    made, order, first, second = next(waiting_cells())

    def basis(gap):
        index = order.index(first)
        swapped = [second._replace(time=first.time), first._replace(time=first.time + gap)]
        return review(attempt(made, [*order[:index], *swapped])).turns[index].basis

    assert basis(gap=3_500) is Basis.GUESS
    assert basis(gap=800) is not Basis.GUESS


def test_steps_that_the_notes_show_were_made_are_not_held_against_the_player():
    index = SECOND_TALLEST
    grid, notes = list(MEDIUM.puzzle.givens), [0b11111] * 25
    for entry in steady(MEDIUM)[:index]:
        grid[entry.cell] = entry.height
    *eliminations, last = next_placement(MEDIUM.puzzle, grid)
    for cell, height in (pair for step in eliminations for pair in step.removals):
        notes[cell] &= ~(1 << height - 1)
    way = reasoning.way_on(
        MEDIUM.puzzle, MEDIUM.solution, CorrectBoard(tuple(grid), tuple(notes)), None
    )
    assert way.steps == (last,)


def test_a_lost_game_ends_in_a_stall():
    entries = steady(MEDIUM)[:6]
    findings = review(attempt(MEDIUM, entries, end=entries[-1].time + 90_000))
    (stall,) = stalls(findings)
    assert (stall.cell, stall.thinking) == (None, 90_000)
    assert told(MEDIUM, findings)[0].sentences[-1] == "No further cell was found."


def test_stalls_over_one_overlooked_step_make_one_moment():
    first, *rest = steady(EASY)
    entries = [e._replace(time=e.time + 40_000 * min(i + 1, 2)) for i, e in enumerate(rest)]
    findings = review(attempt(EASY, [*entries, first._replace(time=entries[-1].time + 4_000)]))
    assert [dict(turn.way.steps[-1].placements) for turn in stalls(findings)] == [
        {first.cell: first.height}
    ] * 2
    (moment,) = [moment for moment in told(EASY, findings) if moment.kind == "stall"]
    assert "still open through 1 more stall" in moment.sentences[-1]


def test_where_the_ladder_has_no_way_on_the_review_says_so():
    made = sample(4)
    blank = SimpleNamespace(puzzle=Puzzle(4, (0,) * 16, (0,) * 16), solution=made.solution)
    entries = [Entry(60_000 + 4_000 * cell, cell, h) for cell, h in enumerate(made.solution)]
    findings = review(attempt(blank, entries))
    assert (findings.path, findings.costs(), findings.turns[0].basis) == ((), {}, Basis.GUESS)
    assert told(blank, findings)[0].scenes[-1].title == "No way on"


def test_a_spent_budget_keeps_what_needs_no_engine():
    findings = review(attempt(EASY, steady(EASY, delays={5: 60_000})), budget=0)
    assert not findings.complete
    assert {turn.basis for turn in findings.turns} == {Basis.UNJUDGED}
    assert [moment.title for moment in told(EASY, findings)] == ["Stuck for 1 min 4 s"]


@pytest.mark.parametrize(
    "kind", [(4, "expert"), (5, "medium"), (6, "hard"), (6, "medium", "sudoku")], ids=str
)
def test_everything_that_a_review_shows_is_true(kind):
    made = sample(*kind)
    narrator, refuted = Narrator(made.puzzle, made.solution, {}), 0
    for seed in range(3):
        solve = attempt(made, human(made, seed, slips=0.3))
        findings = review(solve)
        assert findings.complete
        assert msgspec.json.decode(msgspec.json.encode(findings), type=Findings) == findings
        assert review_stalls(solve).costs() == findings.costs()
        assert sum(turn.lost for turn in findings.turns) + findings.mistake_time <= solve.end
        for scene in (scene for turn in findings.turns for scene in narrator.way_on(turn)):
            struck = {each for shown in scene.screens if not shown.ghosts for each in shown.struck}
            for cell, right in enumerate(made.solution):
                assert scene.heights[cell] in (0, right)
                assert not scene.notes[cell] or scene.notes[cell] >> right - 1 & 1
                assert (cell, right) not in struck
        for mistake in (mistake for mistake in findings.mistakes if mistake.refutation):
            last, peers = mistake.refutation.steps[-1], made.puzzle.geometry.peers[mistake.cell]
            assert (mistake.cell, mistake.height) in last.removals or any(
                cell == mistake.cell or (cell in peers and height == mistake.height)
                for cell, height in last.placements
            )
            refuted += 1
        assert all(moment.scenes[moment.opening] for moment in narrator.moments(findings))
    assert refuted
