from django.db import models

from play.models.games import Seat
from play.models.groups import Group


class TechniqueTally(models.Model):
    """How one technique went for one player, in one of a group's games."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="technique_tallies")
    seat = models.ForeignKey(Seat, models.CASCADE, related_name="technique_tallies", db_index=False)
    technique = models.CharField(max_length=24)
    met = models.PositiveSmallIntegerField()  # the positions at which it was the way on
    unaided = models.PositiveSmallIntegerField()  # those passed with no stall and no hint

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["seat", "technique"], name="one_tally_a_technique")
        ]

    def __str__(self) -> str:
        return f"{self.technique} at seat {self.seat_id}"
