"""What people add to a puzzle: players their votes, and curators their changes."""

from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from puzzles.models import labels
from puzzles.models.puzzle import Puzzle


class Vote(models.Model):
    """How a puzzle felt to a player, against the level on its label."""

    class Felt(models.TextChoices):
        EASIER = "easier", _("Easier")
        RIGHT = "right", _("About right")
        HARDER = "harder", _("Harder")

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="votes", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="votes"
    )
    felt = models.CharField(max_length=8, choices=Felt)
    # The level that the player was shown. The vote counts only while the puzzle has that level.
    level = models.CharField(max_length=8, choices=labels.LEVELS, blank=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["puzzle", "user"], name="one_vote_a_player")]

    def __str__(self) -> str:
        return self.felt


class Change(models.Model):
    """A line of a puzzle's log. Unlike Django's admin log, it can exist without a user."""

    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="changes")
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+")
    at = models.DateTimeField(auto_now_add=True)
    note = models.TextField()

    class Meta:
        ordering = ["-pk"]

    def __str__(self) -> str:
        return self.note
