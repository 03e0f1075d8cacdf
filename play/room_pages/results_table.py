"""Every result of a race, for a field too large for its room's page to list."""

from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_safe

from play.models import Seat
from play.rooms import places
from play.web.addresses import room_for
from puzzles.models.labels import clock_text

ROWS = 50
_LARGEST_NUMBER = 2**31 - 1


@require_safe
def page(request: HttpRequest, code: str, number: int) -> HttpResponse:
    room = room_for(request, code)
    over = room.games.exclude(ended_at=None).select_related("puzzle")
    game = over.filter(number=number).first() if number <= _LARGEST_NUMBER else None
    if game is None or not room.rules.race:
        raise Http404
    racers = [seat for seat in places.best_first(game) if not seat.member.kicked]
    own = next((seat for seat in racers if seat.member.user_id == (request.user.pk or 0)), None)
    sought = request.GET.get("name", "").strip()
    listed = [seat for seat in racers if sought.casefold() in seat.member.name.casefold()]
    paginator = Paginator(listed, ROWS)
    own_page = listed.index(own) // ROWS + 1 if own and own.place and not sought else 1
    shown = paginator.get_page(request.GET.get("page", own_page))
    context = {
        "room": room,
        "game": game,
        "racers": len(racers),
        "finished": sum(seat.time is not None for seat in racers),
        "own": own,
        "sought": sought,
        "page": shown,
        "numbers": list(paginator.get_elided_page_range(shown.number, on_each_side=1, on_ends=1)),
        "rows": [(seat, _outcome(seat)) for seat in shown],
    }
    return render(request, "room_pages/results.html", context)


def _outcome(seat: Seat) -> str:
    if seat.time is not None:
        return clock_text(seat.time, tenths=True)
    if seat.gave_up:
        return _("Gave up")
    return ngettext("{count} cell", "{count} cells", seat.cells).format(count=seat.cells)
