from django.conf import settings
from django.db import models

from play.models.games import Game


class Attempt(models.Model):
    """A player's one counted go at a puzzle in a context: see `play.attempts`."""

    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, db_index=False)
    context = models.CharField(max_length=32, db_index=True)  # its key, such as "daily:12"
    game = models.OneToOneField(Game, models.CASCADE, related_name="attempt")
    # The context again, if it is a daily, because leaderboards and streaks join solves to its day.
    daily = models.ForeignKey(
        "puzzles.Daily", models.PROTECT, null=True, blank=True, related_name="attempts"
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "context"], name="one_attempt")]

    def __str__(self) -> str:
        return f"{self.user_id} at {self.context}"
