"""Pages that take the list's choice of puzzles: to collect, delete, export or print them."""

import io
import zipfile
from dataclasses import replace
from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import slugify
from django.utils.translation import gettext_lazy as _

from puzzles import formats, printing
from puzzles.admin.pages import Form, download, page
from puzzles.admin.selection import chosen
from puzzles.curating import changes, collections, exporting
from puzzles.models import Collection, Puzzle
from puzzles.web import posted, public_url

MAX_PRINTED = 1000
FORMAT_NAMES = {
    "json": _("JSON, with titles, authors and collections"),
    "text": _("Text grid"),
    "towers": _("Towers game ID"),
    "puzzlink": _("puzz.link address"),
    "pzprv3": _("pzprv3 file"),
    "iss": _("Interactive Sudoku Solver"),
    "fpuzzles": _("f-puzzles and SudokuPad"),
    "puzzlekit": _("Puzzlekit text"),
    "janko": _("janko.at file"),
    "clockwise": _("List of clues, clockwise (Codewars)"),
    "sides": _("List of clues: top, bottom, left, right (rush01)"),
}
FORMAT_CHOICES = [(name, FORMAT_NAMES[name]) for name in formats.FORMATS]


class CollectForm(Form):
    collection = forms.ModelChoiceField(Collection.objects, label=_("Collection"), required=False)
    title = forms.CharField(
        label=_("Or a new collection’s title"),
        max_length=200,
        required=False,
        help_text=_("It starts open to everyone."),
    )

    def clean(self) -> None:
        if not self.errors and sum(map(bool, self.cleaned_data.values())) != 1:
            raise forms.ValidationError(_("Choose a collection, or give a new one’s title."))


def collect(request: HttpRequest) -> HttpResponse:
    puzzles, form = chosen(request)[0], CollectForm(posted(request))
    if not form.is_valid():
        return _ask(request, _("Add to a collection"), form, puzzles, _("Add"))
    collection = form.cleaned_data["collection"]
    if collection is None:
        collection = Collection.objects.get_or_create(title=form.cleaned_data["title"])[0]
    kept = list(puzzles.exclude(status=Puzzle.Status.UNLISTED))
    added = collections.place_all(collection, kept, request.user.pk)
    messages.success(request, _("Puzzles added: {count}.").format(count=added))
    if len(kept) < puzzles.count():
        messages.warning(request, _("A dealt or pasted puzzle must first be drafted or published."))
    return redirect("admin:puzzles_collection_change", collection.pk)


def delete(request: HttpRequest) -> HttpResponse:
    puzzles = chosen(request)[0]
    if request.method != "POST":
        warning = _("This cannot be undone. Any that have been played or scheduled will stay.")
        messages.warning(request, warning)
        return _ask(request, _("Delete"), Form(), puzzles, _("Delete"))
    ids = list(puzzles.values_list("pk", flat=True))
    deleted = changes.delete(ids, request.user.pk or 0)
    messages.success(request, _("Puzzles deleted: {count}.").format(count=deleted))
    if stayed := len(ids) - deleted:
        message = _("Kept, since they have been played or scheduled: {count}. Retire them instead.")
        messages.warning(request, message.format(count=stayed))
    return redirect("admin:puzzles_puzzle_changelist")


class ExportForm(Form):
    format = forms.ChoiceField(label=_("Format"), choices=FORMAT_CHOICES)
    skip = forms.BooleanField(label=_("Leave out what the format cannot hold"), required=False)


def export(request: HttpRequest) -> HttpResponse:
    (puzzles, collection), form = chosen(request), ExportForm(posted(request))
    if form.is_valid():
        name = form.cleaned_data["format"]
        result = exporting.export(puzzles, name)
        if result.written and (form.cleaned_data["skip"] or not result.left_out):
            return _files(result.files, _stem(collection), "json" if name == "json" else "txt")
        for puzzle, cause in result.left_out[:3]:
            form.add_error("format", f"{changes.name_of(puzzle)}: {cause}")
        if more := len(result.left_out[3:]):
            form.add_error("format", _("And {count} more.").format(count=more))
    return _ask(request, _("Export"), form, puzzles, _("Download"))


def _files(files: list[str], stem: str, extension: str) -> HttpResponse:
    name = f"{stem}.{extension}"
    if len(files) == 1:
        kind = "application/json" if extension == "json" else "text/plain; charset=utf-8"
        return download(files[0].encode(), name, kind)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for part, text in exporting.numbered(name, files):
            archive.writestr(part, text)
    return download(packed.getvalue(), f"{stem}.zip", "application/zip")


class PrintForm(Form):
    title = forms.CharField(label=_("Title on each page"), max_length=200, required=False)
    paper = forms.ChoiceField(label=_("Paper"), choices={"a4": "A4", "letter": _("Letter")})
    per_page = forms.TypedChoiceField(
        label=_("Puzzles on a page"), choices={n: n for n in printing.PER_PAGE}, coerce=int
    )
    answers = forms.BooleanField(label=_("Add pages of answers"), required=False)
    codes = forms.BooleanField(
        label=_("Add a QR code to play each online"),
        required=False,
        initial=True,
        help_text=_("Only a published puzzle gets one, since players can open no other."),
    )


def print_(request: HttpRequest) -> HttpResponse:
    puzzles, collection = chosen(request)
    numbers = exporting.numbers_in(collection) if collection else {}
    left_out = 0
    # A collection is printed as players see it. Drafts can be chosen by themselves, as a proof.
    if collection and (published := puzzles.filter(status=Puzzle.Status.PUBLISHED)).exists():
        puzzles, left_out = published, puzzles.count() - published.count()
    count = puzzles.count()
    initial = {"title": collection.title if collection else "", "per_page": 1 if count == 1 else 4}
    form = PrintForm(posted(request), initial=initial)
    if form.is_valid() and count > MAX_PRINTED:
        message = _("One PDF takes at most {limit} puzzles. Choose fewer.")
        form.add_error(None, message.format(limit=MAX_PRINTED))
    if form.is_valid():
        options = dict(form.cleaned_data)
        codes = options.pop("codes")
        sheets = [_sheet(request, puzzle, codes, numbers.get(puzzle.pk)) for puzzle in puzzles]
        try:
            pdf = printing.render_pdf(sheets, **options)
            return download(pdf, f"{_stem(collection)}.pdf", "application/pdf")
        except ValueError as error:
            form.add_error(None, str(error))
    if left_out:
        message = _("Left out, because players do not see drafts and retired puzzles: {count}.")
        messages.info(request, message.format(count=left_out))
    names = "".join(map("".join, puzzles.values_list("title", "author")[:MAX_PRINTED]))
    if missing := "".join(printing.unprintable(names + str(initial["title"]))):
        message = _("No font here has these characters, which will print as codes: {characters}")
        messages.warning(request, message.format(characters=missing))
        messages.info(request, printing.remedy())
    return _ask(request, _("Print"), form, puzzles, _("Make the PDF"))


def _sheet(
    request: HttpRequest, puzzle: Puzzle, with_code: bool, number: int | None
) -> printing.Sheet:
    has_code = with_code and puzzle.status == Puzzle.Status.PUBLISHED
    url = public_url(request, puzzle.get_absolute_url()) if has_code else ""
    return replace(exporting.sheet_of(puzzle, url, number), solution=puzzle.solution_grid or None)


def _stem(collection: Collection | None) -> str:
    return slugify(collection.title if collection else "", allow_unicode=True)[:60] or "skyscrapers"


def _ask(
    request: HttpRequest, title: object, form: Form, puzzles: Any, button: object
) -> HttpResponse:
    context = {"form": form, "count": puzzles.count(), "sample": puzzles[:8], "button": button}
    return page(request, "selection", title, **context)
