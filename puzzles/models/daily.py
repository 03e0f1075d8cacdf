from django.db import models

from puzzles.models.puzzle import Puzzle


class Daily(models.Model):
    """The puzzle in one slot of the line-up on one of the site's days."""

    day = models.DateField()
    slot = models.SlugField(max_length=40, db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.PROTECT, related_name="dailies")
    drawn = models.BooleanField(default=False)  # true if the server chose it, and not a curator

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(fields=["day", "slot"], name="one_daily_a_slot")]

    def __str__(self) -> str:
        return f"{self.day} {self.slot}"
