"""What the editor's page asks after each key, answered as JSON."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any, TypeVar

import msgspec
from django.db.models import QuerySet
from django.http import HttpResponse, JsonResponse, QueryDict
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from puzzles.curating import importing
from puzzles.editor.grid_form import GridForm
from puzzles.engine import Screen, Step
from puzzles.engine import puzzle as engine
from puzzles.engine.description import describe
from puzzles.engine.rules import faults
from puzzles.engine.scenes import Scene, SceneBuilder
from puzzles.library import near_copies
from puzzles.models import Puzzle
from puzzles.workers import inspection, pool

T = TypeVar("T")

BUSY = _("The server is busy checking other puzzles. Try again in a moment.")


class Checker:
    """It checks any grid but a near-copy of one of the `secrets`."""

    def __init__(self, secrets: QuerySet[Puzzle]) -> None:
        self.secrets = secrets

    def run(self, work: Callable[[engine.Puzzle], T], value: engine.Puzzle) -> T:
        return pool.CURATING.submit(work, value).result()

    def inspect(self, fields: QueryDict) -> HttpResponse:
        return self._answer(fields, self._inspection)

    def redundant(self, fields: QueryDict) -> HttpResponse:
        return self._answer(
            fields, lambda value: asdict(self.run(inspection.find_redundant, value))
        )

    def _answer(
        self, fields: QueryDict, work: Callable[[engine.Puzzle], dict[str, Any]]
    ) -> HttpResponse:
        form = GridForm(fields)
        if not form.is_valid():
            causes = (str(cause) for errors in form.errors.values() for cause in errors)
            return JsonResponse({"error": " ".join(causes)}, status=400)
        try:
            near_copies.refuse_numbers(form.value, self.secrets)
            return JsonResponse(work(form.value))
        except near_copies.NearCopyError as error:
            return JsonResponse({"error": str(error)}, status=409)
        except pool.BusyError:
            return JsonResponse({"error": BUSY}, status=503)

    def _inspection(self, value: engine.Puzzle) -> dict[str, Any]:
        found, steps = self.run(inspection.inspect, value)
        if found.count == 1:
            near_copies.refuse_answer(found.solutions[0], self.secrets)
        verdict, detail = importing.verdict_on(value, found)
        broken = faults(value, value.givens)
        drawn = msgspec.to_builtins(value) | {"rules": describe(value.rules)}
        techniques = found.rating.techniques if found.rating else ()
        return {
            "verdict": verdict.value,
            "label": _("One solution") if verdict == importing.Verdict.UNIQUE else verdict.label,
            "detail": detail,
            "techniques": [each.title for each in techniques],
            "solutions": found.solutions if found.count else [],
            "faults": {
                "cells": [cell for fault in broken for cell in fault.cells],
                "slots": [slot for fault in broken for slot in fault.slots],
            },
            "path": msgspec.to_builtins({"puzzle": drawn, "scenes": _path(value, steps)}),
        }


def _path(value: engine.Puzzle, steps: list[Step]) -> list[Scene]:
    text = ngettext("Logic takes {count} step.", "Logic takes {count} steps.", len(steps))
    text = text.format(count=len(steps)) if steps else gettext("No step can be taken.")
    sheet = SceneBuilder(value, value.givens)
    return [sheet.scene(gettext("The start"), Screen(text)), *sheet.take(steps)]
