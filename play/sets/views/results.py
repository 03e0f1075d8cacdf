"""A set's grid of results, its spreadsheet, and a group's season."""

from django.contrib import messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from play.models.users import User
from play.ranking.people import Person
from play.sets import finding, seasons, spreadsheet
from play.sets.bounds import SetError
from play.sets.forms import SeasonForm
from play.sets.grid import Grid, place_of
from play.web.refusals import refuse

ROWS_PER_PAGE = 50


@require_safe
@finding.or_sign_in
def results(request: HttpRequest, code: str) -> HttpResponse:
    grid = Grid(finding.set_for(request, code), request.user)
    if not grid.is_visible:
        return refuse(request, _("The results are shown when the set has closed."), 403)
    page = Paginator(grid.players(), ROWS_PER_PAGE).get_page(request.GET.get("page"))
    rows = grid.rows(list(page), page.start_index())
    mine = grid.set.entries.filter(user=request.user.pk or 0).first()
    if mine and grid.set.is_contest and all(row.user.pk != mine.user_id for row in rows):
        (own_row,) = grid.rows([mine], place_of(mine))
        rows = [own_row, *rows] if (own_row.place or 0) < page.start_index() else [*rows, own_row]
    context = {"set": grid.set, "grid": grid, "page": page, "rows": rows}
    return render(request, "sets/results.html", context)


@require_safe
def results_file(request: HttpRequest, code: str) -> HttpResponse:
    grid = Grid(finding.set_for(request, code), request.user)
    if not (grid.is_visible and grid.shows_figures):
        raise PermissionDenied
    headers = {"Content-Disposition": f'attachment; filename="skyscrapers-{grid.set.code}.csv"'}
    return HttpResponse(spreadsheet.as_csv(grid), "text/csv; charset=utf-8", headers=headers)


@require_http_methods(["GET", "HEAD", "POST"])
@finding.or_sign_in
def season(request: HttpRequest, code: str, number: int | None = None) -> HttpResponse:
    """The latest season, unless the address names one."""
    group = finding.group_for(request, code)
    every = seasons.of_group(group)
    if number is not None and not 1 <= number <= len(every):
        raise Http404
    shown, manages = every[(number or 0) - 1], group.has_owner(request.user)
    form = SeasonForm(request.POST or None, initial={"dropped": shown.dropped})
    if request.method == "POST":
        if not manages:
            raise PermissionDenied
        if "next" in request.POST:
            try:
                seasons.start_next(shown)
            except SetError as error:
                messages.error(request, str(error))
            return redirect("season", code)
        if form.is_valid():
            seasons.set_dropped(shown, form.cleaned_data["dropped"])
            return redirect("season", code, shown.number)
    contests = seasons.contests(shown)
    table = Paginator(seasons.standings(shown, contests), ROWS_PER_PAGE)
    page = table.get_page(request.GET.get("page"))
    users = User.objects.in_bulk([standing.user_id for standing in page])
    real_names = group.real_names(request.user)
    context = {
        "group": group,
        "season": shown,
        "seasons": every,
        "manages": manages,
        "form": form,
        "contests": contests,
        "page": page,
        "rows": [
            (each, Person.of(users.get(each.user_id)), real_names.get(each.user_id))
            for each in page
        ],
    }
    return render(request, "sets/season.html", context)
