"""Importing and generating: a form to start each, and one page that shows their progress."""

from datetime import timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.core.paginator import Paginator
from django.db import transaction
from django.db.models import Count
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import URLPattern
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from puzzles import formats
from puzzles.admin.outputs import FORMAT_CHOICES
from puzzles.admin.pages import Form, page, route
from puzzles.admin.selection import visible_to_curators
from puzzles.curating import exposure, importing, jobs
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import Variant
from puzzles.engine.shelves import levels_of
from puzzles.formats.values import tidy
from puzzles.library import stock
from puzzles.models import Collection, Finding, Job, labels
from puzzles.web import posted

MAX_GENERATED = 1000
MAX_PASTE = 500_000  # characters; Django refuses a form of 2.5 MB before we see it
PER_PAGE = 50
DOUBLE_CLICK = timedelta(seconds=3)


@admin.register(Job)
class JobAdmin(admin.ModelAdmin[Job]):
    change_list_template = "curating/jobs.html"
    list_display = ("name", "kind", "stage", "progress", "user", "created_at")
    list_select_related = ("user",)
    ordering = ("-pk",)
    actions = None

    @admin.display(description=_("progress"))
    def progress(self, job: Job) -> str:
        return f"{job.done} / {job.total}"

    def get_urls(self) -> list[URLPattern]:
        return [
            route("import/", start_import, "puzzles_job_import", "add_job"),
            route("generate/", start_generating, "puzzles_job_generate", "add_job"),
            route("<int:pk>/change/", job_page, "puzzles_job_change", "view_job"),
            route("<int:pk>/progress/", progress, "puzzles_job_progress", "view_job"),
            *super().get_urls(),
        ]

    def changeform_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        raise Http404

    def has_delete_permission(self, request: HttpRequest, obj: Job | None = None) -> bool:
        return False  # `jobs.prune` deletes old jobs, in batches that do not delay moves


class ImportForm(Form):
    file = forms.FileField(label=_("File"), required=False)
    text = forms.CharField(
        label=_("Or paste puzzles"),
        required=False,
        max_length=MAX_PASTE,
        strip=False,  # a spreadsheet's rows begin with an empty field
        widget=forms.Textarea({"rows": 9, "class": "code", "spellcheck": "false"}),
    )
    format = forms.ChoiceField(
        label=_("Format"),
        required=False,
        choices=[("", _("Detect it")), *FORMAT_CHOICES],
        help_text=_("Only the two lists of clues need to be named."),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        del self.fields["text"].widget.attrs["maxlength"]  # a browser would cut a paste short
        too_long = _("That is too much to paste. Upload it as a file.")
        self.fields["text"].error_messages["max_length"] = too_long

    def clean(self) -> None:
        if self.errors:
            return
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if bool(file) == bool(text.strip()):
            raise forms.ValidationError(_("Choose a file or paste some text, but not both."))
        if file and file.size > formats.MAX_BYTES:
            message = _("The file is larger than {limit} MB. Split it into several.")
            self.add_error("file", message.format(limit=formats.MAX_BYTES // 2**20))


def start_import(request: HttpRequest) -> HttpResponse:
    form = ImportForm(posted(request), request.FILES or None)
    if not form.is_valid():
        return page(request, "import", _("Import puzzles"), form=form)
    file, text = form.cleaned_data["file"], form.cleaned_data["text"]
    name, data = (tidy(file.name), file.read()) if file else (str(_("Pasted text")), text.encode())
    job = jobs.start_import(name, data, form.cleaned_data["format"], request.user.pk)
    return redirect("admin:puzzles_job_change", job.pk)


class DestinationForm(Form):
    collection = forms.ModelChoiceField(
        Collection.objects,
        label=_("Add them to a collection"),
        required=False,
        empty_label=_("None"),
    )
    publish = forms.BooleanField(label=_("Publish those that are proved unique"), required=False)


def _shelves_of(variant: Variant, size: int) -> str:
    """A variant and size, with its levels unless it has them all."""
    shape, levels = labels.shape(variant, size), levels_of(variant, size)
    if len(levels) == len(Level):
        return shape
    names = get_text_list([labels.LEVELS[level] for level in levels], gettext("and"))
    return gettext("{shape} (only {levels})").format(shape=shape, levels=names)


def _shapes() -> dict[str, str]:
    dealt = dict.fromkeys((kind.variant, kind.size) for kind in stock.KINDS)
    return {f"{variant}-{size}": _shelves_of(variant, size) for variant, size in dealt}


class GenerateForm(DestinationForm):
    shape = forms.ChoiceField(label=_("Variant and size"), choices=_shapes)
    level = forms.ChoiceField(label=_("Level"), choices=labels.LEVELS)
    givens = forms.ChoiceField(
        label=_("Givens"),
        choices={"auto": _("As the site deals them"), "none": _("None"), "allow": _("Allowed")},
    )
    symmetric = forms.BooleanField(
        label=_("Symmetric clues"),
        required=False,
        help_text=_("The pattern of clues is the same upside down, as in a daily."),
    )
    count = forms.IntegerField(
        label=_("How many"), min_value=1, max_value=MAX_GENERATED, initial=50
    )
    publish = forms.BooleanField(label=_("Publish them"), required=False)

    field_order = ("shape", "level", "givens", "symmetric", "count")

    def clean(self) -> None:
        if self.errors:
            return
        variant, size = self.cleaned_data.pop("shape").split("-")
        self.kind = stock.Kind(Variant(variant), int(size), Level(self.cleaned_data.pop("level")))
        if self.kind not in stock.KINDS:
            message = _("{kind}: no such puzzle exists. Choose another size or level.")
            self.add_error("level", message.format(kind=labels.describe(*self.kind)))


def start_generating(request: HttpRequest) -> HttpResponse:
    form = GenerateForm(posted(request), initial=_initial_like_puzzle(request.GET.get("like", "")))
    if not form.is_valid():
        return page(request, "generate", _("Generate puzzles"), form=form)
    kind, options = form.kind, dict(form.cleaned_data)
    with transaction.atomic():
        job = _started_by_first_click(request, kind, options) or jobs.start_generating(
            kind, options.pop("count"), request.user.pk, **options
        )
    return redirect("admin:puzzles_job_change", job.pk)


def _started_by_first_click(
    request: HttpRequest, kind: stock.Kind, options: dict[str, Any]
) -> Job | None:
    """The job that the same curator asked for a moment ago, if this is a double click."""
    return Job.objects.filter(
        user=request.user.pk or 0,
        created_at__gt=timezone.now() - DOUBLE_CLICK,
        total=options["count"],
        publish=options["publish"],
        collection=options["collection"],
        options__givens=options["givens"],
        options__symmetric=options["symmetric"],
        **{f"options__{name}": value for name, value in kind._asdict().items()},
    ).first()


def _initial_like_puzzle(pk: str) -> dict[str, object]:
    model = visible_to_curators().filter(pk=pk).first() if pk.isdecimal() else None
    if not (model and (levels := levels_of(Variant(model.variant), model.size))):
        return {"shape": "skyscrapers-5"}
    return {
        "shape": f"{model.variant}-{model.size}",
        "level": model.level if model.level in levels else levels[-1],
        "givens": "allow" if any(model.value.givens) else "auto",
        "symmetric": model.symmetric,
    }


def job_page(request: HttpRequest, pk: int) -> HttpResponse:
    job, form = get_object_or_404(Job, pk=pk), DestinationForm(posted(request))
    if form.is_bound and not request.user.has_perm("puzzles.change_job"):
        raise PermissionDenied
    if "stop" in request.POST:
        jobs.stop(job)
        return redirect(request.path)
    if "discard" in request.POST or form.is_valid():
        discarding = "discard" in request.POST
        if not (jobs.discard(job) if discarding else jobs.accept(job, **form.cleaned_data)):
            message = _("Your choice was not applied: this import had been decided already.")
            messages.warning(request, message)
        return redirect(request.path)

    findings = job.findings.exclude(verdict="")
    counts = dict(findings.order_by().values_list("verdict").annotate(Count("pk")))
    verdict = request.GET.get("verdict", "")
    listed = findings.filter(verdict=verdict) if verdict in counts else findings
    shown = Paginator(listed.select_related("puzzle"), PER_PAGE).get_page(request.GET.get("page"))
    not_new = (Finding.Verdict.DUPLICATE, Finding.Verdict.UNREADABLE)
    return page(
        request,
        "job",
        job.name,
        job=job,
        form=form,
        verdict=verdict if verdict in counts else "",
        counts=[(each, counts[each]) for each in Finding.Verdict if each in counts],
        new=sum(count for each, count in counts.items() if each not in not_new),
        added=findings.filter(added=True).count(),
        near_copies=_near_copies(job),
        page=shown,
        rows=[_row(finding) for finding in shown],
    )


def _near_copies(job: Job) -> list[tuple[Finding, exposure.ClosedPuzzle]]:
    """The new puzzles of a preview that would give away a closed one."""
    if job.stage != Job.Stage.PREVIEW or not (near_copies := exposure.NearCopies()):
        return []
    return [
        (each, found) for each in job.findings.all() if (found := near_copies.original_of(each))
    ]


def _row(finding: Finding) -> dict[str, object]:
    row: dict[str, object] = {"finding": finding}
    if finding.text:
        entry = importing.entry_of(finding)
        row |= {"entry": entry, "shape": labels.shape_of(entry.puzzle.rules)}
    if finding.verdict == Finding.Verdict.SEVERAL:
        row["differences"] = importing.differences(*finding.solutions)
    return row


def progress(request: HttpRequest, pk: int) -> HttpResponse:
    job = get_object_or_404(Job, pk=pk)
    state = {"stage": job.stage, "done": job.done, "total": job.total}
    return JsonResponse(state | {"lacksWorker": jobs.lacks_worker(job)})
