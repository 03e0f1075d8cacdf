"""What `editor/workspace.html` needs from the page that includes it."""

from typing import Any

from django.http import HttpRequest

from puzzles.editor import grid_form

_REMEMBERED = 20


def context(request: HttpRequest) -> dict[str, Any]:
    work = {
        "key": f"editor:{request.user.pk}:{request.get_full_path()}",
        "saved": request.session.get("saved_work", []),
    }
    return {"tables": grid_form.tables(), "work": work}


def note_saved(request: HttpRequest) -> None:
    """The browser keeps its copy of the work until a page tells it that the save succeeded."""
    saved = [*request.session.get("saved_work", []), request.POST.get("work", "")[:20]]
    request.session["saved_work"] = saved[-_REMEMBERED:]
