"""The Skyscrapers engine. It imports without Django, and docs/engine.md describes it."""

from puzzles.engine.arguing import is_argued
from puzzles.engine.explain import explain, step_screens
from puzzles.engine.generate import Generated, GenerationError, generate
from puzzles.engine.hints import (
    Hint,
    HintStages,
    hint_stages,
    hint_text,
    next_hint,
    next_placement,
    reasoning_for,
)
from puzzles.engine.ladder import BASIS, VERSION, Rating, grade, solving_path
from puzzles.engine.positions import Position, position_needing
from puzzles.engine.puzzle import Grid, Level, Puzzle
from puzzles.engine.rules import Fault, faults, is_solved
from puzzles.engine.ruleset import InvalidPuzzleError, Ruleset, Variant
from puzzles.engine.search import Count, count_solutions
from puzzles.engine.steps import DeadEnd, Reason, Step, Supposition, Technique
from puzzles.engine.symmetry import answer_key, fingerprint, orientations
from puzzles.engine.wording.screens import Screen, SideView

__all__ = [
    "BASIS",
    "VERSION",
    "Count",
    "DeadEnd",
    "Fault",
    "Generated",
    "GenerationError",
    "Grid",
    "Hint",
    "HintStages",
    "InvalidPuzzleError",
    "Level",
    "Position",
    "Puzzle",
    "Rating",
    "Reason",
    "Ruleset",
    "Screen",
    "SideView",
    "Step",
    "Supposition",
    "Technique",
    "Variant",
    "answer_key",
    "count_solutions",
    "explain",
    "faults",
    "fingerprint",
    "generate",
    "grade",
    "hint_stages",
    "hint_text",
    "is_argued",
    "is_solved",
    "next_hint",
    "next_placement",
    "orientations",
    "position_needing",
    "reasoning_for",
    "solving_path",
    "step_screens",
]
