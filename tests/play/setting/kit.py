"""Setting a puzzle through the editor's form, and solving one through its link."""

from play.models import OwnPuzzle, Room
from tests import curators, samples


def save(setter, value=None, title="Mine", at="/editor/"):
    return setter.post(at, curators.as_form(value or samples.fresh().puzzle, title=title))


def saved(setter, value=None, title="Mine"):
    response = save(setter, value, title)
    assert response.status_code == 302, response.context["form"].errors
    return OwnPuzzle.objects.get(key=response.url.split("/")[2])


def start(solver, link):
    """Press Start on the page of a player's puzzle, or of a challenge."""
    response = solver.post(f"{link}start/")
    assert response.status_code == 302, response.text
    return Room.objects.get(code=response.url.split("/")[2])


def inspect(setter, value, at="/editor/inspect/"):
    return setter.get(at, curators.as_form(value))


def listed(viewer, link):
    return [attempt.user.display_name for attempt in viewer.get(link).context["page"]]
