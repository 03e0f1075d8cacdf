"""The collections that teach a technique, in the ladder's order, with a visitor's progress."""

from dataclasses import dataclass
from typing import Any

from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from play.catalogue import finding
from play.learn.catalogue import LESSONS
from play.learn.lessons import Lesson
from puzzles.engine import Technique
from puzzles.library import access
from puzzles.models import Collection
from puzzles.models.prepared import prepared


@dataclass(frozen=True, slots=True)
class Step:
    collection: Any  # as `finding.listed_collections` gives it
    lesson: Lesson

    @property
    def is_done(self) -> bool:
        return bool(self.collection.solved == self.collection.total)


@dataclass(frozen=True, slots=True)
class Path:
    steps: list[Step]

    def __bool__(self) -> bool:
        return bool(self.steps)

    @property
    def solved(self) -> int:
        return sum(step.collection.solved for step in self.steps)

    @property
    def total(self) -> int:
        return sum(step.collection.total for step in self.steps)

    @property
    def next(self) -> Step | None:
        """The first step that is open and not done."""
        return next((s for s in self.steps if s.collection.is_open and not s.is_done), None)


@prepared
def _collections(solver: int, audiences: tuple[str, ...], member: int) -> QuerySet[Collection]:
    return finding.collections_for(solver, audiences, member).filter(technique__in=list(Technique))


def starter_path(request: HttpRequest) -> Path:
    listed = _collections(request.user.pk or 0, *access.circles(request.user))
    steps = [Step(each, LESSONS[Technique(each.technique)]) for each in listed]
    return Path(sorted(steps, key=lambda step: step.lesson.technique.rank))


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    path = starter_path(request)
    context: dict[str, object] = {"path": path}
    if step := path.next:
        puzzles = finding.puzzles_of(request, step.collection)
        context["next"] = puzzles.filter(is_open=True, solved=False).first()
    return render(request, "catalogue/starter_path.html", context)
