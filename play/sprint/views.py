from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from play import limits
from play.ranking import leaderboards, tables
from play.rooms.refusals import require_access
from play.sprint import course
from play.web import guests
from play.web.repeats import once_per_press
from puzzles.library import access, dailies
from puzzles.models import labels

ROWS_PER_CARD = 5


@once_per_press
@require_http_methods(["GET", "HEAD", "POST"])
def sprint(request: HttpRequest) -> HttpResponse:
    stages = course.open_to(request.user)
    closed = next((kind for kind in course.COURSE if kind not in stages), None)
    barriers = closed and access.barriers_to_shape(request.user, closed.variant, closed.size)
    if barriers and not stages:
        require_access(barriers)
    if request.method == "POST":
        return _start(request, stages)
    boards = {
        _("Today"): leaderboards.sprint(dailies.today()),
        _("All time"): leaderboards.sprint(),
    }
    context = {
        "stages": [
            (labels.with_level(labels.SIZE_NAMES[kind.size], kind.level), count)
            for kind, count in stages.items()
        ],
        "barriers": barriers,
        "running": course.running(request.user.pk),
        "tables": {
            title: tables.read(board, request.user.pk, limit=ROWS_PER_CARD)
            for title, board in boards.items()
        },
    }
    return render(request, "sprint/sprint.html", context)


def _start(request: HttpRequest, stages: course.Course) -> HttpResponse:
    user = guests.player(request)
    if room := course.running(user.pk):
        return redirect(room)
    if not (lacking := course.lacking(user, stages)):
        limits.ROOMS.spend(user.pk, guests.address_of(request))
        if deals := course.deal(user, stages):
            return redirect(course.start(user, deals))
    # The wait comes before the clock starts. The page posts again until the shelves are ready.
    shelf = next(iter(lacking or stages)).shelf
    return render(request, "lobby/waiting.html", {"shelf": shelf}, status=202)
