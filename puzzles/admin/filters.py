import re
from collections.abc import Mapping
from typing import Any

from django.contrib.admin import SimpleListFilter
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Count, Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from puzzles.engine.steps import Technique
from puzzles.models import Collection, Finding, Job, Puzzle, labels
from puzzles.models.puzzle import LIBRARY

Choices = list[tuple[Any, Any]]
Puzzles = QuerySet[Puzzle]

_SOURCES_LISTED = 30


def number_in(search: str) -> int | None:
    """The number of a puzzle that is searched for as the bench shows it: “#129” or “no. 129”."""
    found = re.fullmatch(r"(?:#|no\.?)?\s*([0-9]{1,18})", search.strip(), re.IGNORECASE)
    return int(found[1]) if found else None


class _Filter(SimpleListFilter):
    options: Mapping[Any, Any] = {}  # each value's label

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return list(self.options.items())

    def queryset(self, request: HttpRequest, queryset: Puzzles) -> Puzzles:
        value = self.value()
        if value and "\0" in value:
            raise IncorrectLookupParameters
        try:
            return self.narrow(queryset, value) if value else queryset
        except ValueError as error:
            raise IncorrectLookupParameters from error

    def narrow(self, puzzles: Puzzles, value: str) -> Puzzles:
        return puzzles.filter(**{str(self.parameter_name): value})


class StatusFilter(_Filter):
    """By default only the library is listed, because the many dealt puzzles would bury it."""

    title, parameter_name = _("status"), "status"
    options = {
        **{status: Puzzle.Status(status).label for status in LIBRARY},
        Puzzle.Status.UNLISTED.value: _("Dealt or pasted"),
        "any": _("Any"),
    }

    def choices(self, changelist: Any) -> Any:
        everything, *others = super().choices(changelist)
        return [{**everything, "display": _("The library")}, *others]

    def queryset(self, request: HttpRequest, queryset: Puzzles) -> Puzzles:
        if not self.value():
            by_number = Q(pk=number_in(request.GET.get("q", "")) or 0)
            return queryset.filter(~Q(status=Puzzle.Status.UNLISTED) | by_number)
        return queryset if self.value() == "any" else super().queryset(request, queryset)


class VariantFilter(_Filter):
    title, parameter_name, options = _("variant"), "variant", labels.VARIANTS


class SizeFilter(_Filter):
    title, parameter_name, options = _("size"), "size", labels.SIZE_NAMES


class LevelFilter(_Filter):
    title, parameter_name = _("level"), "level"
    options = {**labels.LEVELS, "past": labels.PAST_THE_LADDER, "unproved": _("Not proved unique")}

    def narrow(self, puzzles: Puzzles, value: str) -> Puzzles:
        if value == "unproved":
            return puzzles.filter(solution="")
        return puzzles.filter(level="" if value == "past" else value).exclude(solution="")


class TechniqueFilter(_Filter):
    title, parameter_name = _("technique"), "technique"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        never_rated = (Technique.TALLEST_SPOT, Technique.ALREADY_SEEN)
        return [(each.value, each.title) for each in Technique if each not in never_rated]

    def narrow(self, puzzles: Puzzles, value: str) -> Puzzles:
        # As text, since SQLite cannot look inside a JSON list.
        return puzzles.filter(techniques__icontains=f'"{value}"')


class SourceFilter(_Filter):
    """How a puzzle came, or the source that its file or its curator named."""

    title, parameter_name = _("source"), "source"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        named = Puzzle.objects.in_library().exclude(source="").values("source")
        commonest = named.annotate(uses=Count("pk")).order_by("-uses")[:_SOURCES_LISTED]
        sources = sorted(row["source"] for row in commonest)
        return [*Puzzle.Origin.choices, *((f"={source}", source) for source in sources)]

    def narrow(self, puzzles: Puzzles, value: str) -> Puzzles:
        return puzzles.filter(source=value[1:]) if value[0] == "=" else puzzles.filter(origin=value)


class VoteFilter(_Filter):
    title, parameter_name = _("votes"), "felt"
    options = {"easier": _("Easier than its level"), "harder": _("Harder than its level")}

    def narrow(self, puzzles: Puzzles, value: str) -> Puzzles:
        return puzzles.filter(**{"feels_easier" if value == "easier" else "feels_harder": True})


class _RelatedRowFilter(_Filter):
    def has_output(self) -> bool:
        """Django drops a filter with no choices, and would then list everything."""
        return bool(self.value()) or super().has_output()


def _number(value: str) -> int:
    return max(0, min(int(value), 2**63 - 1))


class CollectionFilter(_RelatedRowFilter):
    title, parameter_name = _("collection"), "collection"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        return list(Collection.objects.values_list("pk", "title"))

    def narrow(self, puzzles: Puzzles, value: str) -> Puzzles:
        return puzzles.filter(placements__collection=_number(value))


class JobFilter(_RelatedRowFilter):
    """Shown only once a job's page has led here."""

    title, parameter_name = _("job"), "job"

    def lookups(self, request: HttpRequest, model_admin: Any) -> Choices:
        value = self.value() or ""
        chosen = Job.objects.filter(pk=value) if value.isdecimal() else Job.objects.none()
        return list(chosen.values_list("pk", "name"))

    def narrow(self, puzzles: Puzzles, value: str) -> Puzzles:
        added = Finding.objects.filter(job=_number(value), added=True)
        return puzzles.filter(pk__in=added.values("puzzle"))
