"""The boards that lie under the screens of a solve."""

from puzzles.engine import solving_path, step_screens
from puzzles.engine.scenes import SceneBuilder
from tests.samples import sample


def test_each_step_is_shown_on_the_board_that_the_steps_before_it_leave():
    made = sample(5, "hard")
    steps, sheet = solving_path(made.puzzle), SceneBuilder(made.puzzle, made.puzzle.givens)
    heights, gone = list(made.puzzle.givens), set()
    for step, scene in zip(steps, sheet.take(steps), strict=True):
        assert (list(scene.heights), scene.screens) == (heights, step_screens(made.puzzle, step))
        for cell, marks in enumerate(scene.notes):
            noted = {height for height in range(1, 6) if marks >> height - 1 & 1}
            lost = {height for where, height in gone if where == cell}
            taken = {heights[peer] for peer in made.puzzle.geometry.peers[cell]}
            assert noted == (
                {1, 2, 3, 4, 5} - lost - taken if lost and not heights[cell] else set()
            )
        gone.update(step.removals)
        for cell, height in step.placements:
            heights[cell] = height
    assert gone
    assert tuple(sheet.heights) == made.solution
