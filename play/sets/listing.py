"""Lists of sets, with how far the viewer has got in each."""

from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery

from play.models import Entry, PuzzleSet
from play.models.groups import Viewer


def _with_progress(sets: QuerySet[PuzzleSet], viewer: Viewer) -> QuerySet[Any]:
    """Adds `total` and `solved`, which is None if they have not begun."""
    entry = Entry.objects.filter(set=OuterRef("pk"), user=viewer.pk or 0)
    return sets.select_related("group", "next_week").annotate(
        total=Count("puzzles"), solved=Subquery(entry.values("solved"))
    )


def unclosed(viewer: Viewer, **where: object) -> QuerySet[Any]:
    sets = PuzzleSet.objects.seen_by(viewer).filter(closed_at=None, **where)
    return _with_progress(sets, viewer).order_by("-published", "closes_at", "pk")


def site_wide(viewer: Viewer) -> QuerySet[Any]:
    """Those that are open or coming. A busy page asks, so this is one query, with no drafts."""
    sets = PuzzleSet.objects.filter(group=None, published=True, closed_at=None)
    shown = sets.none() if getattr(viewer, "is_pupil", False) else sets
    return _with_progress(shown, viewer).order_by("closes_at", "pk")


def closed(viewer: Viewer, **where: object) -> QuerySet[Any]:
    sets = PuzzleSet.objects.seen_by(viewer).filter(closed_at__isnull=False, **where)
    return _with_progress(sets, viewer).order_by("-closes_at", "-pk")
