"""Hiding a puzzle everywhere but in its own games, while it is a daily, in a set or raced."""

from datetime import datetime

from puzzles.models import Daily, Embargo


def holder_of(daily: Daily) -> str:
    return f"daily:{daily.pk}"


def hold(holder: str, fingerprint: str, until: datetime) -> None:
    """Hide a puzzle at least until then. An embargo is never shortened, only lifted."""
    embargo, _ = Embargo.objects.get_or_create(
        holder=holder, defaults={"fingerprint": fingerprint, "until": until}
    )
    Embargo.objects.filter(pk=embargo.pk, until__lt=until).update(until=until)


def hold_daily(daily: Daily, until: datetime) -> None:
    hold(holder_of(daily), daily.puzzle.fingerprint, until)


def lift(holder: str) -> None:
    Embargo.objects.filter(holder=holder).delete()


def is_set_aside(fingerprint: str) -> bool:
    """Whether the puzzle is a daily, today or later, or is in a set that has not closed."""
    return Embargo.objects.exclude(holder__startswith="race:").holds(fingerprint)


def is_held_elsewhere(daily: Daily) -> bool:
    """Whether a past daily's puzzle has since gone to a race or a set, or is a daily again."""
    embargoes = Embargo.objects.in_force().exclude(holder=holder_of(daily))
    return embargoes.filter(fingerprint=daily.puzzle.fingerprint).exists()
