"""Starting a game: from a shelf, from pasted text, or by joining a room."""

from contextlib import suppress

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe
from msgspec import structs

from play import limits, rooms
from play.game.modes import Mode
from play.groups.access import for_members
from play.lobby import returning
from play.lobby.forms import LIST_ORDERS, GroupRoomForm, KindForm, OpenForm
from play.models import Group, Room
from play.models.users import User
from play.rooms.deals import deal_of
from play.rooms.group_rooms import is_pupil
from play.web import guests
from play.web.repeats import once_per_press
from puzzles import formats
from puzzles.library import access, pasting, stock
from puzzles.models import Shelf

MAX_LISTED = 30
EXAMPLE = "5://2/4//4//3//2///5/2//3/3//4/"
page_or_form = require_http_methods(["GET", "HEAD", "POST"])


@once_per_press
@page_or_form
def lobby(request: HttpRequest) -> HttpResponse:
    last = returning.last_kind(request)
    form = KindForm(request.POST or None, initial=last._asdict() if last else None)
    if not form.is_valid():
        return _front_page(request, form, last)
    kind = stock.SMALLEST if form.cleaned_data["mode"] == "first" else form.kind
    if reason := access.why_shape_closed(request.user, kind.variant, kind.size):
        form.add_error(None, reason)
        return _front_page(request, form, last, status=403)
    request.session["kind"] = kind._asdict()
    if room := _start(request, kind, form.cleaned_data["mode"]):
        return redirect(room)
    return _waiting(request, form, kind)


@once_per_press
@page_or_form
@for_members
def group_room(request: HttpRequest, group: Group) -> HttpResponse:
    form = GroupRoomForm(request.POST or None)
    if form.is_valid():
        kind = form.kind
        if reason := access.why_shape_closed(request.user, kind.variant, kind.size):
            form.add_error(None, reason)
        elif room := _start(request, kind, form.cleaned_data["mode"], group):
            return redirect(room)
        else:
            return _waiting(request, form, kind)
    context = {"form": form, "group": group, "is_owner": group.has_owner(request.user)}
    return render(request, "lobby/group_room.html", context)


def _waiting(request: HttpRequest, form: KindForm, kind: stock.Kind) -> HttpResponse:
    """The page posts the same form again until the shelf has a puzzle."""
    shelf = kind.shelf
    since = shelf.wanted_since
    ahead = Shelf.objects.filter(wanted_since__lt=since).count() if since else 0
    context = {"form": form, "shelf": shelf, "ahead": ahead}
    return render(request, "lobby/waiting.html", context, status=202)


def _front_page(
    request: HttpRequest, form: KindForm, last: stock.Kind | None, status: int = 200
) -> HttpResponse:
    context = {"form": form, **_listed(request)}
    if isinstance(request.user, User):
        context |= returning.context(request.user, last)
    return render(request, "lobby/lobby.html", context, status=status)


def _start(
    request: HttpRequest, kind: stock.Kind, mode: str, group: Group | None = None
) -> Room | None:
    user = guests.player(request)
    if mode != "first" and not stock.is_ready(kind, [user.pk]):
        return None
    limits.ROOMS.spend(user.pk, guests.address_of(request))
    if mode == "first":
        return rooms.create(user, Mode.SOLO, deal_of(stock.first_puzzle()))
    if mode == "quick":
        return rooms.quick_race(user, kind)
    if Mode(mode).rules.many_boards:
        # It is dealt at the start, when the field is known.
        return rooms.create(user, Mode(mode), kind, group=group)
    puzzle = stock.deal(kind, [user.pk])
    return (
        rooms.create(user, Mode(mode), deal_of(puzzle, dealt=True), group=group) if puzzle else None
    )


@require_safe
def listed_rooms(request: HttpRequest) -> HttpResponse:
    return render(request, "lobby/listed_rooms.html", _listed(request))


def _listed(request: HttpRequest) -> dict[str, object]:
    """A pupil is offered their class's rooms in place of strangers'."""
    if is_pupil(request.user):
        return {"rooms": rooms.of_group(Group.objects.of(request.user).get())[:MAX_LISTED]}
    return {"rooms": rooms.listed(MAX_LISTED)}


@require_safe
def join(request: HttpRequest) -> HttpResponse:
    """Join by a code typed in, such as one that somebody read aloud."""
    typed = request.GET.get("code", "").strip()
    if not typed:
        return render(request, "lobby/join.html")
    code = typed.rpartition("/g/")[2].partition("/")[0]  # a whole link will do
    if room := rooms.find(code, request.user.pk, guests.address_of(request)):
        return redirect(room)
    return render(request, "lobby/join.html", {"wrong_code": typed}, status=404)


@once_per_press
@page_or_form
def open_puzzle(request: HttpRequest) -> HttpResponse:
    example = {"puzzle": EXAMPLE} if "example" in request.GET else None
    form = OpenForm(request.POST or None, initial=example)
    if form.is_valid():
        try:
            return redirect(_open(request, form))
        except _OrderNeededError:
            form.add_error(
                "format",
                _("A bare list of clues does not show its order. Choose it here."),
            )
        except (pasting.UnplayableError, limits.LimitError) as error:
            form.add_error("puzzle", str(error))
    return render(request, "lobby/open.html", {"form": form, "example": EXAMPLE})


def _open(request: HttpRequest, form: OpenForm) -> Room:
    data, address = form.cleaned_data, guests.address_of(request)
    limits.SEARCHES.spend(request.user.pk, address)
    entry = _read(data["puzzle"], data["format"])
    # `prove` marks the puzzle as played, so first check the limits that could refuse the game.
    limits.ROOMS.check(request.user.pk, address)
    if request.user.is_anonymous:
        limits.GUESTS.check(None, address)
    puzzle = pasting.prove(entry.puzzle, request.user)
    user = guests.player(request)
    limits.ROOMS.spend(user.pk, address)
    # The stored row may be a curator's draft, whose title is not public.
    deal = structs.replace(deal_of(puzzle), title=entry.title[:200], author=entry.author[:200])
    return rooms.create(user, data["mode"], deal)


def _read(text: str, order: str) -> formats.Entry:
    """Use `order` only if detection fails, so that one left from an earlier paste is harmless."""
    try:
        return pasting.read(text)
    except pasting.UnplayableError:
        if order:
            return pasting.read(text, order)
        for each in LIST_ORDERS:
            with suppress(pasting.UnplayableError):
                pasting.read(text, each)
                raise _OrderNeededError from None
        raise


class _OrderNeededError(Exception):
    pass
