from play.game.values import Deal
from puzzles.engine.puzzle import Level
from puzzles.models import Puzzle


def deal_of(puzzle: Puzzle, *, dealt: bool = False, daily: bool = False) -> Deal:
    """A stored puzzle as a game holds it. Only one that the server picked (`dealt`) can rank."""
    level = Level(puzzle.level) if puzzle.level else None
    value, solution = puzzle.value, puzzle.solution_grid
    return Deal(puzzle.pk, value, solution, level, puzzle.title, puzzle.author, dealt, daily)
