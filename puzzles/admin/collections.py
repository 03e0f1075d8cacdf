"""Collections, and the rules that close a whole variant and size."""

from typing import Any

from django import forms
from django.contrib import admin
from django.core.paginator import Paginator
from django.db.models import Count, Q, QuerySet, TextField
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.http import urlencode
from django.utils.translation import gettext_lazy as _

from puzzles.admin.merging import MergingForm
from puzzles.curating import changes, collections, exposure
from puzzles.models import AccessRule, Collection, Placement, Puzzle

PER_PAGE = 50


class CollectionForm(MergingForm, forms.ModelForm[Collection]):
    """Every button saves the whole page: the fields, and the places typed in the list of puzzles.

    Each row sends `place-<placement>`, and in `shown-<placement>` the place that it was shown at.
    """

    linked_fields = ("audience", "group")
    unconfirmed: Placement | None = None  # taking this one out would open its puzzle to everyone

    def typed_place(self, key: object) -> str | None:
        """The place that the curator typed for the placement with this key, if they changed it."""
        typed = self.data.get(f"place-{key}")
        return None if typed == self.data.get(f"shown-{key}") else typed

    def clean(self) -> None:
        super().clean()
        self.ranks: dict[Placement, int] = {}
        place_field = forms.IntegerField(min_value=1, max_value=10**9)
        keys = (name.removeprefix("place-") for name in self.data if name.startswith("place-"))
        for key in (key for key in keys if self.typed_place(key) is not None):
            if (placement := self._placement(key)) is None:
                self.add_error(None, _("A puzzle that you moved has been taken out. Save again."))
                continue
            try:
                self.ranks[placement] = place_field.clean(self.typed_place(key))
            except forms.ValidationError:
                self.add_error(None, _("A place is a whole number, from 1."))

        asked = self._placement(self.data.get("remove", ""))
        self.removed = asked or self._placement(self.data.get("remove_anyway", ""))
        if asked and exposure.opened_by_removing(asked):
            self.unconfirmed = asked
            message = _("Nothing is saved yet: taking out {name} needs your confirmation below.")
            self.add_error(None, message.format(name=changes.name_of(asked.puzzle)))

    def _placement(self, key: str) -> Placement | None:
        if not (self.instance.pk and key.isdecimal() and len(key) < 19):
            return None
        return Placement.objects.filter(collection=self.instance, pk=key).first()


@admin.register(Collection)
class CollectionAdmin(admin.ModelAdmin[Collection]):
    form = CollectionForm
    change_form_template = "curating/collection.html"
    list_display = ("title", "audience", "group", "puzzles", "published")
    list_select_related = ("group",)
    search_fields = ("title",)
    fields = ("title", "description", "technique", "audience", "group")
    ordering = ("title",)
    view_on_site = False
    formfield_overrides = {TextField: {"widget": forms.Textarea({"rows": 3})}}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Collection]:
        published = Q(placements__puzzle__status=Puzzle.Status.PUBLISHED)
        counts = {"total": Count("placements"), "shown": Count("placements", filter=published)}
        return super().get_queryset(request).annotate(**counts)

    @admin.display(description=_("puzzles"), ordering="total")
    def puzzles(self, collection: Any) -> int:
        return int(collection.total)

    @admin.display(description=_("published"), ordering="shown")
    def published(self, collection: Any) -> int:
        return int(collection.shown)

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        if collection := context["original"]:
            form = context["adminform"].form
            placements = Paginator(collection.placements.select_related("puzzle"), PER_PAGE)
            page = placements.get_page(request.POST.get("page") or request.GET.get("page"))
            context["page"], context["exposed"] = page, exposure.count_opened_by(collection)
            context["rows"] = [
                (placement, str(rank), form.typed_place(placement.pk))
                for rank, placement in enumerate(page, page.start_index())
            ]
        return super().render_change_form(request, context, *args, **kwargs)

    def save_related(self, request: HttpRequest, form: Any, formsets: Any, change: bool) -> None:
        super().save_related(request, form, formsets, change)
        collections.arrange(form.ranks)
        if form.removed:
            collections.remove(form.removed, request.user.pk)

    def response_change(self, request: HttpRequest, obj: Collection) -> HttpResponse:
        if not request.POST.keys() & {"move", "remove", "remove_anyway"}:
            return super().response_change(request, obj)
        self.message_user(request, _("Saved."), "success")
        return redirect(
            f"{request.path}?{urlencode({'page': request.POST.get('page', 1)})}#puzzles"
        )

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> Any:
        """Replaces Django's list of every placement with what deleting means for the puzzles."""
        note = _("{title}. Its puzzles stay, and those in no other collection open to everyone.")
        return [note.format(title=each) for each in objs], {_("collections"): len(objs)}, set(), []


class AccessRuleForm(MergingForm, forms.ModelForm[AccessRule]):
    linked_fields = ("audience", "group")


@admin.register(AccessRule)
class AccessRuleAdmin(admin.ModelAdmin[AccessRule]):
    form = AccessRuleForm
    change_form_template = "curating/change_form.html"
    list_display = ("shape", "audience", "group")
    fieldsets = [
        (
            None,
            {
                "fields": ("variant", "size", "audience", "group"),
                "description": _("A variant and size that has no rule is open to everyone."),
            },
        )
    ]

    @admin.display(description=_("variant and size"))
    def shape(self, rule: AccessRule) -> str:
        return str(rule)
