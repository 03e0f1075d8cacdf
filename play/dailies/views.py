"""The day's page, the archive, and "Start", which is the only way to a daily's clues."""

import re
from datetime import date, timedelta

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from play import attempts, limits
from play.dailies import archive, cards
from play.dailies.context import DailyContext, address_of
from play.models.users import User
from play.ranking import history
from play.web import guests
from play.web.refusals import refuse, refuse_access
from puzzles.library import access, dailies
from puzzles.models import Daily
from puzzles.models.labels import clock_text
from puzzles.web import public_url

DAY = timedelta(days=1)


def _parse_day(text: str) -> date:
    """The day that an address names, if it is today or earlier."""
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Http404 from None
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", text) or day > dailies.today():
        raise Http404
    return day


@require_safe
def day_page(request: HttpRequest, day: str | None = None) -> HttpResponse:
    today = dailies.today()
    shown = _parse_day(day) if day else today
    listed = cards.of_day(request.user, shown)
    if not listed:
        raise Http404
    streak = None
    if shown == today and isinstance(request.user, User):
        streak = history.streak(request.user)
    left = max((dailies.day_end(today) - timezone.now()) // timedelta(milliseconds=1), 0)
    link = public_url(request, address_of(shown))
    context = {
        "day": shown,
        "is_today": shown == today,
        "cards": listed,
        "streak": streak,
        "share": cards.share_text(listed, streak.current if streak else 0, link),
        "left": left,
        "left_text": clock_text(left),
        "zone": timezone.get_default_timezone_name(),
    }
    return render(request, "dailies/day.html", context)


@require_POST
def start(request: HttpRequest, day: str, slot: str) -> HttpResponse:
    asked, today = _parse_day(day), dailies.today()
    if asked < today and "today" in request.POST:  # a tab that was left open overnight
        messages.info(request, _("A new day has begun. These are its puzzles."))
        return redirect("daily")
    daily = Daily.objects.select_related("puzzle").filter(day=asked, slot=slot).first()
    if daily is None:
        in_lineup = dailies.slot_named(slot)
        if asked < today or in_lineup is None:
            raise Http404
        if barriers := access.barriers_to_shape(request.user, *in_lineup.kind_on(asked)[:2]):
            return refuse_access(request, barriers, address_of(asked))
        daily = dailies.daily_for(asked, in_lineup, hurry=True)
    context = DailyContext(daily)
    if reason := context.why_closed(request.user):
        return refuse(request, reason, 403)
    if barriers := access.barriers_to_puzzle(request.user, daily.puzzle):
        return refuse_access(request, barriers, address_of(asked))
    user = guests.player(request)
    limits.ROOMS.spend(user.pk, guests.address_of(request))
    return redirect(attempts.start(user, context))


@require_safe
def archive_page(request: HttpRequest, month: str | None = None) -> HttpResponse:
    today, earliest = dailies.today(), archive.first_month()
    shown = _parse_day(f"{month}-01") if month else today.replace(day=1)
    if shown < earliest:
        raise Http404
    following = (shown + 31 * DAY).replace(day=1)
    context = {
        "month": shown,
        "today": today,
        "weekdays": archive.weekdays(),
        "weeks": archive.weeks(shown, request.user.pk),
        "previous": shown - DAY if shown > earliest else None,
        "following": following if following <= today else None,
    }
    return render(request, "dailies/archive.html", context)
