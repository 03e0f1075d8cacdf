"""Pages hold the words, and load at once. Each fetches its board from the JSON view beside it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from play.game import view
from play.learn import example_cache
from play.learn.advice import ADVICE
from play.learn.lessons import LESSONS, Lesson, by_level
from play.web.engine_jobs import json_view
from puzzles.engine import Position, Screen, Technique, Variant
from puzzles.engine.scenes import SceneBuilder
from puzzles.engine.wording.nudges import where_to_look


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/index.html", {"levels": by_level(), "advice": ADVICE})


@require_safe
def lesson(request: HttpRequest, technique: str) -> HttpResponse:
    found, ladder = _lesson(technique), [None, *LESSONS.values(), None]
    rung = ladder.index(found)
    context = {"lesson": found, "previous": ladder[rung - 1], "next": ladder[rung + 1]}
    return render(request, "learn/lesson.html", context)


@require_safe
def practice(request: HttpRequest, technique: str) -> HttpResponse:
    context = {"lesson": _lesson(technique), "exercises": example_cache.EXERCISES}
    return render(request, "learn/practice.html", context)


@require_safe
@json_view
def sample(request: HttpRequest, variant: str) -> object:
    if variant not in list(Variant):
        raise Http404
    return example_cache.sample(request, Variant(variant))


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
    step, every = position.step, (1 << position.puzzle.size) - 1
    rules_out = step.removals or step.technique is Technique.LAST_CELLS
    notes = [marks or (every if rules_out else 0) for marks in position.notes]
    return SceneBuilder(position.puzzle, position.grid, notes)


def _lesson(slug: str) -> Lesson:
    if slug not in list(Technique):
        raise Http404
    return LESSONS[Technique(slug)]
