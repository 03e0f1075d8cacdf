"""Pages hold the words, and load at once. Each fetches its board from the JSON view beside it."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from msgspec.structs import replace

from play.learn import example_cache
from play.learn.advice import ADVICE
from play.learn.answers import Answer
from play.learn.lessons import LESSONS, Lesson, by_level
from play.learn.scenes import Frame, Scene
from play.studies import json_view
from puzzles.engine import Position, Technique, Variant


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return render(request, "play/learn/index.html", {"levels": by_level(), "advice": ADVICE})


@require_safe
def lesson(request: HttpRequest, technique: str) -> HttpResponse:
    found, ladder = _lesson(technique), [None, *LESSONS.values(), None]
    rung = ladder.index(found)
    context = {"lesson": found, "previous": ladder[rung - 1], "next": ladder[rung + 1]}
    return render(request, "play/learn/lesson.html", context)


@require_safe
def practice(request: HttpRequest, technique: str) -> HttpResponse:
    context = {"lesson": _lesson(technique), "exercises": example_cache.EXERCISES}
    return render(request, "play/learn/practice.html", context)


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
    scene = _scene(position)
    opening = scene.still(_("The position"), _("Can you find it here? Step on to see where it is."))
    frames = [opening, *scene.take([position.step])]
    if position.step.removals:
        frames.append(scene.still(_("Afterwards"), _("Those notes are gone for good.")))
    return {"puzzle": position.puzzle, "frames": frames}


@require_safe
@json_view
def exercise(request: HttpRequest, technique: str, number: int) -> object:
    made = example_cache.exercise(request, _lesson(technique).technique, number)
    position = made.position
    answers = [
        {"placements": answer[-1].placements, "frame": _frame(position, answer)}
        for answer in made.answers
    ]
    start = _scene(position).still("", "")
    return {
        "puzzle": position.puzzle,
        "solution": position.solution,
        "heights": start.heights,
        "notes": start.notes,
        "answers": answers,
    }


def _frame(position: Position, answer: Answer) -> Frame:
    """The board as an answer leaves it, with the words and the clues of all its steps."""
    scene = _scene(position)
    frames = [scene.take([step])[-1] for step in answer]
    text = " ".join(frame.text for frame in frames)
    slots = tuple({slot: None for frame in frames for slot in frame.slots})
    return replace(frames[-1], text=text, slots=slots)


def _scene(position: Position) -> Scene:
    """The position as a scene. If its technique rules heights out, every blank is given notes."""
    every = (1 << position.puzzle.size) - 1
    notes = [marks or (every if position.step.removals else 0) for marks in position.notes]
    return Scene(position.puzzle, position.grid, notes)


def _lesson(slug: str) -> Lesson:
    if slug not in list(Technique):
        raise Http404
    return LESSONS[Technique(slug)]
