from dataclasses import dataclass
from datetime import date, timedelta
from typing import Any

from django.core.exceptions import BadRequest
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe
from django_stubs_ext import StrOrPromise

from play.models import Solve
from play.ranking import leaderboards, ratings, tables
from puzzles.engine.shelves import levels_of
from puzzles.library import dailies, stock
from puzzles.models import labels
from puzzles.models.prepared import prepared

EARLIEST = date(2000, 1, 3)
ROWS_PER_CARD = 5
DAY, WEEK = timedelta(days=1), timedelta(weeks=1)


@dataclass(frozen=True, slots=True)
class Link:
    text: StrOrPromise
    url: str
    current: bool


@require_safe
def day(request: HttpRequest, day: str | None = None) -> HttpResponse:
    """The top of each of a day's leaderboards."""
    shown = _read_day(day) if day else dailies.today()
    slots, player = _slots(shown), request.user.pk
    plain = [leaderboards.daily(shown, slot) for slot in slots]
    with_hints = [leaderboards.daily(shown, slot, assisted=True) for slot in slots]
    own = tables.those_with(player, plain + with_hints)
    cards = []
    for (title, description), main, assisted in zip(slots.values(), plain, with_hints, strict=True):
        table = tables.read(main, player if main in own else None, limit=ROWS_PER_CARD)
        rank = tables.own_rank(assisted, player) if assisted in own and not table.mine else None
        card = {"title": title, "description": description, "table": table}
        cards.append({**card, "assisted": assisted, "assisted_rank": rank})
    context = {"cards": cards, **_days_around(shown)}
    return _render(request, "day", "daily", context)


@require_safe
def daily(request: HttpRequest, day: str, slot: str, assisted: bool = False) -> HttpResponse:
    shown = _read_day(day)
    slots = _slots(shown)
    if slot not in slots:
        raise Http404
    leaderboard = leaderboards.daily(shown, slot, assisted=assisted)
    choices = {
        _("Puzzle"): [
            _link(title, leaderboards.daily(shown, name, assisted=assisted), leaderboard)
            for name, (title, _description) in slots.items()
        ],
        _("Hints"): [
            _link(_("No hints"), leaderboards.daily(shown, slot), leaderboard),
            _link(_("Assisted"), leaderboards.daily(shown, slot, assisted=True), leaderboard),
        ],
    }
    title, description = slots[slot]
    context: dict[str, Any] = {"title": title, "description": description, "assisted": assisted}
    context |= _days_around(shown)
    # The line-up still has this daily, so the links to other days can keep to it.
    if dailies.slot_named(slot):
        for way, other in (("earlier", shown - DAY), ("later", shown + DAY)):
            context[way] = context[way] and leaderboards.daily(other, slot, assisted=assisted).url
    return _leaderboard_page(request, "daily", leaderboard, choices, context)


@require_safe
def kind(
    request: HttpRequest,
    variant: str,
    size: int,
    level: str,
    week: str | None = None,
    teams: bool = False,
) -> HttpResponse:
    """One variant, size and level: for single players or teams, in a week or for all time."""
    shown = next((each for each in stock.KINDS if each == (variant, size, level)), None)
    if shown is None:
        raise Http404
    monday = _read_week(week) if week else None
    leaderboard_of = leaderboards.teams if teams else leaderboards.times
    leaderboard, today = leaderboard_of(shown, week), dailies.today()

    def nearest(field: str, value: object) -> leaderboards.Leaderboard:
        """The leaderboard that has this value, and otherwise differs least."""
        assert shown
        kinds = [each for each in stock.KINDS if getattr(each, field) == value]
        found = min(
            kinds,
            key=lambda k: (
                k.variant != variant,
                abs(k.size - size),
                abs(k.level.rank - shown.level.rank),
            ),
        )
        return leaderboard_of(found, week)

    sizes = {size: labels.SIZE_NAMES[size] for size in shown.variant.sizes}
    levels = {level: labels.LEVELS[level] for level in levels_of(shown.variant, shown.size)}
    choices = {
        title: [_link(name, nearest(field, value), leaderboard) for value, name in names.items()]
        for title, field, names in (
            (_("Puzzle"), "variant", labels.DEALT_VARIANTS),
            (_("Size"), "size", sizes),
            (_("Level"), "level", levels),
        )
    }
    choices[_("Period")] = [
        _link(_("This week"), leaderboard_of(shown, leaderboards.week_of(today)), leaderboard),
        _link(_("All time"), leaderboard_of(shown), leaderboard),
    ]
    context: dict[str, Any] = {"title": labels.describe(*shown), "kind": shown}
    if monday:
        context |= {"monday": monday, "sunday": monday + 6 * DAY}
        if monday > EARLIEST:
            context["earlier"] = leaderboard_of(shown, leaderboards.week_of(monday - WEEK)).url
        if monday + WEEK <= today:
            context["later"] = leaderboard_of(shown, leaderboards.week_of(monday + WEEK)).url
    return _leaderboard_page(request, "teams" if teams else "times", leaderboard, choices, context)


@require_safe
def sprint(request: HttpRequest, day: str | None = None) -> HttpResponse:
    shown = _read_day(day) if day else None
    leaderboard = leaderboards.sprint(shown)
    links = [
        _link(_("Today"), leaderboards.sprint(dailies.today()), leaderboard),
        _link(_("All time"), leaderboards.sprint(), leaderboard),
    ]
    context: dict[str, Any] = {"title": _("Puzzles solved in five minutes")}
    if shown:
        context |= _days_around(shown)
        for way, other in (("earlier", shown - DAY), ("later", shown + DAY)):
            context[way] = context[way] and leaderboards.sprint(other).url
    return _leaderboard_page(request, "sprint", leaderboard, {_("Period"): links}, context)


def todays_sprint(request: HttpRequest) -> HttpResponse:
    return sprint(request, dailies.today().isoformat())


@require_safe
def streaks(request: HttpRequest, ever: bool = False) -> HttpResponse:
    running = leaderboards.current_streaks(dailies.today())
    leaderboard = leaderboards.LONGEST_STREAKS if ever else running
    links = [
        _link(_("Running"), running, leaderboard),
        _link(_("Ever"), leaderboards.LONGEST_STREAKS, leaderboard),
    ]
    title = _("The longest streaks ever") if ever else _("Streaks that are still running")
    return _leaderboard_page(
        request, "streaks", leaderboard, {_("Period"): links}, {"title": title}
    )


@require_safe
def rating(request: HttpRequest) -> HttpResponse:
    context = {"title": _("Race rating"), "provisional_races": ratings.PROVISIONAL_RACES}
    return _leaderboard_page(request, "rating", leaderboards.RATING, {}, context)


def _leaderboard_page(
    request: HttpRequest,
    section: str,
    leaderboard: leaderboards.Leaderboard,
    choices: dict[str, list[Link]],
    context: dict[str, Any],
) -> HttpResponse:
    after = request.GET.get("after", "")
    try:
        table = tables.read(leaderboard, request.user.pk, after)
    except tables.BadCursorError:
        raise BadRequest("There is no such page of this board.") from None
    context |= {"table": table, "choices": choices, "after": after}
    return _render(request, "leaderboard", section, context)


def _render(request: HttpRequest, page: str, section: str, context: dict[str, Any]) -> HttpResponse:
    shown, week = context.get("kind", stock.DEFAULT), leaderboards.week_of(dailies.today())
    sections = {
        "daily": (_("Daily"), reverse("leaderboards")),
        "times": (_("Times"), leaderboards.times(shown, week).url),
        "sprint": (_("Sprint"), reverse("leaderboard-sprint-today")),
        "streaks": (_("Streaks"), reverse("leaderboard-streaks")),
        "teams": (_("Teams"), leaderboards.teams(shown, week).url),
        "rating": (_("Rating"), leaderboards.RATING.url),
    }
    player = request.user.pk
    context |= {
        "section": section,
        "tabs": [Link(text, url, name == section) for name, (text, url) in sections.items()],
        "held": player and _held(player),
    }
    return render(request, f"ranking/{page}.html", context)


@prepared
def _held(player: int) -> QuerySet[Solve, tuple[int]]:
    return Solve.objects.filter(user=player, status=Solve.Status.HELD).values_list("pk")[:1]


def _link(
    text: StrOrPromise, leaderboard: leaderboards.Leaderboard, current: leaderboards.Leaderboard
) -> Link:
    return Link(text, leaderboard.url, leaderboard == current)


def _slots(day: date) -> dict[str, tuple[StrOrPromise, str]]:
    """Each slot's title and kind of puzzle, with any that the line-up has lost since that day."""
    slots = {
        slot.name: (slot.title, labels.describe(*slot.kind_on(day))) for slot in dailies.lineup()
    }
    for daily in dailies.stored_for(day):
        title = slots[daily.slot][0] if daily.slot in slots else daily.slot.capitalize()
        slots[daily.slot] = (title, daily.puzzle.description)
    return slots


def _days_around(day: date) -> dict[str, Any]:
    today = dailies.today()
    return {
        "day": day,
        "is_today": day == today,
        "earlier": reverse("leaderboard-day", args=[day - DAY]) if day > EARLIEST else None,
        "later": reverse("leaderboard-day", args=[day + DAY]) if day < today else None,
    }


def _read_day(text: str) -> date:
    try:
        day = date.fromisoformat(text)
    except ValueError:
        raise Http404 from None
    if not EARLIEST <= day <= dailies.today():
        raise Http404
    return day


def _read_week(text: str) -> date:
    """The Monday of a week such as 2026-W07."""
    monday = _read_day(f"{text}-1")
    if leaderboards.week_of(monday) != text:
        raise Http404
    return monday
