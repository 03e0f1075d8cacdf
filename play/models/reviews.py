from django.db import models

from play.models.games import Board
from play.models.solves import Solve


class Review(models.Model):
    """The engine's analysis of one board. It can be made again from the events."""

    board = models.OneToOneField(Board, models.CASCADE, primary_key=True, related_name="review")
    version = models.CharField(max_length=32)  # findings of another version are made again
    findings = models.TextField()  # JSON
    created_at = models.DateTimeField(auto_now=True, db_index=True)

    def __str__(self) -> str:
        return str(self.board_id)


class TechniqueCost(models.Model):
    """How long one solve stalled at positions where one technique was the next step."""

    solve = models.ForeignKey(Solve, models.CASCADE, related_name="technique_costs", db_index=False)
    technique = models.CharField(max_length=24)
    stalls = models.PositiveSmallIntegerField()
    time = models.PositiveIntegerField()  # milliseconds

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["solve", "technique"], name="one_cost_a_technique")
        ]

    def __str__(self) -> str:
        return f"{self.technique} in {self.solve_id}"
