from django.db import models

from puzzles.models import labels


class Shelf(models.Model):
    """The demand for one variant, size and level. The stock itself is rows of `Puzzle`."""

    variant = models.CharField(max_length=12, choices=labels.VARIANTS)
    size = models.PositiveSmallIntegerField()
    level = models.CharField(max_length=8, choices=labels.LEVELS)
    dealt = models.PositiveIntegerField(default=0)
    wanted_since = models.DateTimeField(null=True, blank=True)  # when a player began to wait
    steps = models.PositiveBigIntegerField(default=0)  # spent so far on generating the next puzzle
    repeats = models.PositiveIntegerField(default=0)  # tries in a row that made nothing new
    # The version of the ladder under which those tries were made.
    rating_version = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["variant", "size", "level"], name="one_row_a_shelf")
        ]

    def __str__(self) -> str:
        return labels.describe(self.variant, self.size, self.level)
