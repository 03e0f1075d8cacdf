"""Pages hold the words, and load at once. Each fetches its board from the JSON view beside it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from play.game import view
from play.learn import catalogue, example_cache
from play.learn.advice import ADVICE
from play.learn.answers import state_of
from play.learn.lessons import LADDER, Lesson, by_level
from play.learn.variant_lessons import VARIANT_LESSONS
from play.web.engine_jobs import json_view
from puzzles.engine import Position, Screen, Technique, Variant
from puzzles.engine.candidates import layout
from puzzles.engine.scenes import SceneBuilder
from puzzles.engine.wording.nudges import where_to_look

_ON_THE_INDEX = {"skyscrapers": Variant.SKYSCRAPERS.rules(4), "sudoku": Variant.SUDOKU.rules(6)}
_PLACE_OR_RULE_OUT = (Technique.LAST_CELLS, Technique.BOTH_PARKS)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    context = {"levels": by_level(), "advice": ADVICE, "variants": VARIANT_LESSONS.values()}
    return render(request, "learn/index.html", context)


@require_safe
def variant_lesson(request: HttpRequest, variant: str) -> HttpResponse:
    if not (found := VARIANT_LESSONS.get(variant)):
        raise Http404
    changes = [(catalogue.LESSONS[technique], text) for technique, text in found.changes.items()]
    return render(request, "learn/variant.html", {"variant": found, "changes": changes})


@require_safe
def lesson(request: HttpRequest, technique: str) -> HttpResponse:
    found = _lesson(technique)
    variant = catalogue.variant_teaching(found)
    ladder = [None, *(variant.lessons if variant else LADDER), None]
    rung = ladder.index(found)
    context = {
        "lesson": found,
        "variant": variant,
        "changes": catalogue.changes_to(found.technique),
        "previous": ladder[rung - 1],
        "next": ladder[rung + 1],
    }
    return render(request, "learn/lesson.html", context)


@require_safe
def practice(request: HttpRequest, technique: str) -> HttpResponse:
    context = {"lesson": _lesson(technique), "exercises": example_cache.EXERCISES}
    return render(request, "learn/practice.html", context)


@require_safe
@json_view
def sample(request: HttpRequest, variant: str) -> object:
    taught = _ON_THE_INDEX | {slug: each.rules for slug, each in VARIANT_LESSONS.items()}
    if variant not in taught:
        raise Http404
    made = example_cache.sample(request, taught[variant])
    return {"puzzle": view.puzzle(made.puzzle), "solution": made.solution}


@require_safe
@json_view
def example(request: HttpRequest, technique: str) -> object:
    position = example_cache.example(request, _lesson(technique).technique)
    sheet = _sheet(position)
    opening = Screen(_("Can you find it here? Step on to see where it is."))
    scenes = [sheet.scene(_("The position"), opening), *sheet.take([position.step])]
    return {"puzzle": view.puzzle(position.puzzle), "scenes": scenes}


@require_safe
@json_view
def exercise(request: HttpRequest, technique: str, number: int) -> object:
    made = example_cache.exercise(request, _lesson(technique).technique, number)
    position = made.position
    answers = [
        {
            "placements": answer[-1].placements,
            "removals": answer[-1].removals,
            "scenes": _sheet(position).take(answer),
        }
        for answer in made.answers
    ]
    return {
        "puzzle": view.puzzle(position.puzzle),
        "solution": position.solution,
        "heights": position.grid,
        "notes": _sheet(position).notes,
        "nudge": where_to_look(position.puzzle, position.step),
        "answers": answers,
    }


def _sheet(position: Position) -> SceneBuilder:
    """If the position's technique can rule heights out, every blank is given notes."""
    step, shape, state = position.step, layout(position.puzzle.rules), state_of(position)
    is_noted = any(position.notes) or step.removals or step.technique in _PLACE_OR_RULE_OUT
    notes = [0 if held else shape.heights(state, cell) for cell, held in enumerate(position.grid)]
    return SceneBuilder(position.puzzle, position.grid, notes if is_noted else ())


def _lesson(slug: str) -> Lesson:
    if slug not in list(Technique):
        raise Http404
    return catalogue.LESSONS[Technique(slug)]
