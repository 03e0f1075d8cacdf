"""The site's leaderboards, with only a group's members on them."""

from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from play.groups.access import for_members, render_page
from play.models import Group
from play.ranking import group_tables, leaderboards
from play.ranking.leaderboards import Leaderboard
from puzzles.library import dailies, stock
from puzzles.models import labels

ROWS_PER_CARD = 10

Titles = dict[Leaderboard, tuple[str, str]]  # each one's heading, and a line under it


@require_safe
@for_members
def page(request: HttpRequest, group: Group, ever: bool = False) -> HttpResponse:
    titles = _of_all_time() if ever else _of_this_week()
    whole = {each: title for each, title in titles.items() if each.key == request.GET.get("board")}
    found = group_tables.read(
        group, whole or titles, request.user, None if whole else ROWS_PER_CARD
    )
    cards = [(*titles[table.leaderboard], table) for table in found]
    return render_page(request, group, "leaderboards", cards=cards, ever=ever, whole=bool(whole))


def _of_this_week() -> Titles:
    today, titles = dailies.today(), {}
    for slot in dailies.lineup():
        for assisted, line in [(False, _("Today’s daily")), (True, _("Today’s daily, with hints"))]:
            titles[leaderboards.daily(today, slot.name, assisted=assisted)] = (
                str(slot.title),
                line,
            )
    titles[leaderboards.current_streaks(today)] = (_("Streaks"), _("Still running"))
    titles[leaderboards.sprint(today)] = (_("Sprint"), _("Today"))
    return titles | _of_kinds(leaderboards.week_of(today))


def _of_all_time() -> Titles:
    return {
        leaderboards.LONGEST_STREAKS: (_("Streaks"), _("The longest ever")),
        leaderboards.sprint(): (_("Sprint"), _("Puzzles solved in five minutes")),
        leaderboards.RATING: (_("Rating"), _("From races")),
    } | _of_kinds(None)


def _of_kinds(week: str | None) -> Titles:
    return {
        leaderboard_of(kind, week): (labels.describe(*kind), line)
        for leaderboard_of, line in [
            (leaderboards.times, _("Best times")),
            (leaderboards.teams, _("Best times of teams")),
        ]
        for kind in stock.KINDS
    }
