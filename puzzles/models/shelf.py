from django.db import models

from puzzles import labels


class Shelf(models.Model):
    """The demand for one variant, size and level. Its stock is the puzzles in that status."""

    variant = models.CharField(max_length=12, choices=labels.VARIANTS)
    size = models.PositiveSmallIntegerField()
    level = models.CharField(max_length=8, choices=labels.LEVELS)
    dealt = models.PositiveIntegerField(default=0)
    wanted_since = models.DateTimeField(null=True, blank=True)  # somebody is waiting
    steps = models.PositiveBigIntegerField(default=0)  # spent so far on generating the next puzzle
    repeats = models.PositiveIntegerField(default=0)  # puzzles in a row that we already had

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["variant", "size", "level"], name="one_row_a_shelf")
        ]

    def __str__(self) -> str:
        return labels.describe(self.variant, self.size, self.level)
