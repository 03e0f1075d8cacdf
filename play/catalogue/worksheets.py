"""Fresh puzzles on paper for any player, with a name line and a separate answer key."""

from django import forms
from django.core import signing
from django.db import transaction
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_safe
from msgspec import Struct, convert, structs

from play import limits
from play.catalogue import finding, printing
from play.rooms.refusals import require_access
from play.web import guests
from play.web.forms import ShelfForm
from play.web.refusals import ClosedError
from play.web.repeats import once_per_press
from puzzles.library import access, near_copies, stock
from puzzles.models import Puzzle, Sighting, labels, playing
from puzzles.printing import PER_PAGE, Sheet

MAX_PUZZLES = 12
WORKSHEETS = limits.Limit(
    "worksheets",
    _("You have made a great many worksheets in a short time."),
    per_player=5,
    per_address=40,
)
_signer = signing.Signer(salt="worksheet", sep=".")


class WorksheetForm(ShelfForm):
    count = forms.IntegerField(label=_("Puzzles"), min_value=1, max_value=MAX_PUZZLES, initial=4)
    per_page = forms.TypedChoiceField(
        label=_("On each page"), choices={n: n for n in PER_PAGE}, coerce=int, initial=4
    )
    paper = forms.ChoiceField(label=_("Paper"), choices={"a4": "A4", "letter": _("Letter")})


class Worksheet(Struct, frozen=True):
    """Its address holds all of this, signed, so nothing is stored."""

    puzzles: list[int]
    per_page: int
    paper: str

    @property
    def title(self) -> str:
        """A number on both files matches a key to its sheet."""
        digest = salted_hmac("worksheet", repr(self.puzzles)).hexdigest()
        return _("Worksheet {number}").format(number=1000 + int(digest, 16) % 9000)


@once_per_press
@require_http_methods(["GET", "HEAD", "POST"])
def order(request: HttpRequest) -> HttpResponse:
    form = WorksheetForm(request.POST or None)
    if not form.is_valid():
        return render(request, "catalogue/worksheet_form.html", {"form": form})
    kind, data, address = form.kind, form.cleaned_data, guests.address_of(request)
    require_access(access.barriers_to_shape(request.user, kind.variant, kind.size))
    user = guests.player(request)
    WORKSHEETS.check(user.pk, address)  # before the generator is told to hurry
    if stock.is_ready(kind, [user.pk], data["count"]):
        WORKSHEETS.spend(user.pk, address)
        if puzzles := _deal(kind, user.pk, data["count"]):
            made = Worksheet(puzzles, data["per_page"], data["paper"])
            return redirect("worksheet", _signer.sign_object(structs.asdict(made)))
    # The page posts the same form again until the shelf has enough.
    context = {"form": form, "shelf": kind.shelf, "ready": stock.unseen(kind, [user.pk]).count()}
    return render(request, "catalogue/worksheet_waiting.html", context, status=202)


@transaction.atomic
def _deal(kind: stock.Kind, user_id: int, count: int) -> list[int]:
    """A spent shelf repeats earlier puzzles, and gives fewer if it has too few even of those."""
    in_play = list(playing.usage.being_timed_for(user_id).values_list("pk", flat=True))
    dealt: list[int] = []
    while len(dealt) < count and (puzzle := stock.deal(kind, [user_id], in_play + dealt)):
        # Whoever has the answers has seen the puzzle, so it never ranks for them.
        Sighting.objects.get_or_create(user_id=user_id, fingerprint=puzzle.fingerprint)
        dealt.append(puzzle.pk)
    return dealt


@require_safe
def page(request: HttpRequest, token: str) -> HttpResponse:
    worksheet, puzzles = _open(request, token)
    context = {"worksheet": worksheet, "puzzles": puzzles, "token": token}
    return render(request, "catalogue/worksheet.html", context)


@require_safe
def sheet(request: HttpRequest, token: str) -> HttpResponse:
    """It has no QR codes, since they would lead a pupil to hints."""
    worksheet, puzzles = _open(request, token)
    sheets = [Sheet(each.value, caption=_level(each)) for each in puzzles]
    layout = {"paper": worksheet.paper, "per_page": worksheet.per_page}
    return printing.pdf(request, sheets, "worksheet", worksheet.title, name_line=True, **layout)


@require_safe
def answer_key(request: HttpRequest, token: str) -> HttpResponse:
    worksheet, puzzles = _open(request, token)
    secrets = near_copies.secrets_from(request.user.pk)
    if secrets.filter(fingerprint__in=[each.fingerprint for each in puzzles]).exists():
        message = _("One of these puzzles is in a race or a set now. The key opens after that.")
        raise ClosedError(str(message))
    sheets = [Sheet(each.value, solution=each.solution_grid) for each in puzzles]
    only_answers = {"paper": worksheet.paper, "puzzles": False, "answers": True}
    return printing.pdf(request, sheets, "answer-key", worksheet.title, **only_answers)


def _open(request: HttpRequest, token: str) -> tuple[Worksheet, list[Puzzle]]:
    """It opens for whoever has seen all its puzzles. That follows a guest into an account."""
    try:
        worksheet = convert(_signer.unsign_object(token), Worksheet)
    except signing.BadSignature:
        raise Http404 from None
    seen = Sighting.objects.filter(user=request.user.pk or 0).values("fingerprint")
    found = Puzzle.objects.filter(fingerprint__in=seen).in_bulk(worksheet.puzzles)
    if len(found) < len(worksheet.puzzles):
        raise ClosedError(str(_("A worksheet opens only for the player who made it.")))
    puzzles = [found[pk] for pk in worksheet.puzzles]
    for puzzle in puzzles:
        finding.require_open(request, puzzle)
    return worksheet, puzzles


def _level(puzzle: Puzzle) -> str:
    return str(labels.LEVELS.get(puzzle.level, ""))
