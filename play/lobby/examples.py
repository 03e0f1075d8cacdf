"""A solved grid of each kind that is dealt, which the front page draws as a city."""

from functools import cache
from random import Random

import msgspec
from django.http import Http404, HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from puzzles.engine.budget import Budget
from puzzles.engine.candidates import layout
from puzzles.engine.description import describe
from puzzles.engine.puzzle import Grid
from puzzles.engine.rules import readings
from puzzles.engine.ruleset import Ruleset, Variant
from puzzles.engine.squares import random_square

# Regions that are known to be fillable, row by row. Finding some is too slow for a request.
_REGIONS = {
    5: "00001 02211 22311 23344 33444",
    6: "001122 031122 031224 031544 035544 335554",
    7: "0001111 0002111 0342222 3342255 3444455 3346665 3666655",
}
_MOST_DRAFTS = 1000


@require_safe
def example(request: HttpRequest, variant: str, size: int) -> HttpResponse:
    """A puzzle as a game sends it, with every clue and every cell given."""
    if variant not in tuple(Variant) or size not in Variant(variant).sizes:
        raise Http404
    rules, grid, clues = _solved(Variant(variant), size)
    body = {"size": size, "clues": clues, "givens": grid, "rules": describe(rules)}
    return HttpResponse(msgspec.json.encode(body), content_type="application/json")


@cache
def _solved(variant: Variant, size: int) -> tuple[Ruleset, Grid, tuple[int, ...]]:
    regions = tuple(int(label) for label in _REGIONS.get(size, "").replace(" ", ""))
    rules, rng = variant.rules(size, regions), Random(f"{variant}:{size}")
    grid = random_square(layout(rules), rng, Budget(_MOST_DRAFTS))
    lines = ([grid[cell] for cell in line] for line in rules.geometry.sightlines)
    return rules, grid, tuple(rng.choice(readings(rules, line)) for line in lines)
