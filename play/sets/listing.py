"""Lists of sets, with how far the viewer has got in each."""

from typing import Any

from django.db.models import Count, OuterRef, QuerySet, Subquery

from play.models import Entry, PuzzleSet
from play.models.groups import Viewer
from puzzles.models.prepared import prepared


def _with_progress(sets: QuerySet[PuzzleSet], user_id: int) -> QuerySet[Any]:
    """Adds `total` and `solved`, which is None if they have not begun."""
    entry = Entry.objects.filter(set=OuterRef("pk"), user=user_id)
    return sets.select_related("group", "next_week").annotate(
        total=Count("puzzles"), solved=Subquery(entry.values("solved"))
    )


def unclosed(viewer: Viewer, **where: object) -> QuerySet[Any]:
    sets = PuzzleSet.objects.seen_by(viewer).filter(closed_at=None, **where)
    return _with_progress(sets, viewer.pk or 0).order_by("-published", "closes_at", "pk")


def site_wide(viewer: Viewer) -> list[Any]:
    """Those that are open or coming, for the day's page."""
    return [] if getattr(viewer, "is_pupil", False) else _site_wide(viewer.pk or 0)


@prepared
def _site_wide(user_id: int) -> QuerySet[Any]:
    sets = PuzzleSet.objects.filter(group=None, published=True, closed_at=None)
    return _with_progress(sets, user_id).order_by("closes_at", "pk")


def closed(viewer: Viewer, **where: object) -> QuerySet[Any]:
    sets = PuzzleSet.objects.seen_by(viewer).filter(closed_at__isnull=False, **where)
    return _with_progress(sets, viewer.pk or 0).order_by("-closes_at", "-pk")
