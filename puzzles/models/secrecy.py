"""Who has seen a puzzle, and which puzzles nobody may see yet.

Both are keyed by fingerprint, so they cover a puzzle's rotations and mirrors too.
"""

from django.conf import settings
from django.db import models
from django.utils import timezone


class Sighting(models.Model):
    """A user has seen a puzzle. The greater the id, the more recent the sighting."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    fingerprint = models.CharField(max_length=64)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "fingerprint"], name="seen_once")]
        indexes = [models.Index(fields=["user", "id"], name="seen_lately")]

    def __str__(self) -> str:
        return self.fingerprint


class EmbargoQuerySet(models.QuerySet["Embargo"]):
    def in_force(self) -> "EmbargoQuerySet":
        return self.filter(until__gt=timezone.now())

    def holds(self, fingerprint: str) -> bool:
        return self.in_force().filter(fingerprint=fingerprint).exists()


class Embargo(models.Model):
    """Hides a puzzle outside its own games, until its race or its day as a daily is over."""

    holder = models.CharField(max_length=64, unique=True)  # such as "race:12"
    fingerprint = models.CharField(max_length=64, db_index=True)
    until = models.DateTimeField(db_index=True)

    objects = EmbargoQuerySet.as_manager()

    def __str__(self) -> str:
        return self.holder
