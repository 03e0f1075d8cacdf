"""Repeating a set weekly. Its `weekly` flag is handed on, so each week is made exactly once."""

from django.db import transaction
from django.utils import timezone

from play.models import PuzzleSet, SetPuzzle
from play.sets import bounds, windows


def repeat_weekly() -> None:
    """Next week's set is made as soon as this week's opens, so that members see it coming."""
    due = PuzzleSet.objects.filter(weekly=True, published=True, opens_at__lte=timezone.now())
    for pk in due.values_list("pk", flat=True):
        with transaction.atomic():
            if last := due.select_for_update().filter(pk=pk).first():
                due.filter(pk=pk).update(weekly=False)
                if not (_is_abandoned(last) or PuzzleSet.objects.filter(follows=last).exists()):
                    _repeat(last)


def _is_abandoned(latest: PuzzleSet) -> bool:
    week = latest.follows  # the latest has only just opened
    for _ in range(bounds.IDLE_WEEKS):
        if week is None or week.entries.exists():
            return False
        week = week.follows
    return True


def _repeat(last: PuzzleSet) -> None:
    same = ("group", "title", "kind", "technique", "zone", "clock", "minutes", "bonus")
    new = PuzzleSet(**{name: getattr(last, name) for name in same})
    new.weekly, new.published, new.follows = True, True, last
    opens, closes = windows.local_window(last)
    while True:  # weeks that went by while the site was down are skipped
        opens, closes = opens + windows.WEEK, closes + windows.WEEK
        windows.set_window(new, opens, closes)
        if new.closes_at > timezone.now():
            break
    new.save()
    SetPuzzle.objects.bulk_create(
        SetPuzzle(set=new, **place)
        for place in last.puzzles.values("points", "variant", "size", "level")
    )
