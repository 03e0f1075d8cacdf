from django.db import models

from play.models.rooms import Room


class Event(models.Model):
    """One stored `play.game.events.Record`."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="events", db_index=False)
    position = models.PositiveIntegerField()
    stream = models.PositiveIntegerField()
    seq = models.PositiveIntegerField()
    at = models.BigIntegerField()
    seat = models.PositiveSmallIntegerField()
    command = models.CharField(max_length=40, null=True)  # noqa: DJ001 - nulls never collide
    elapsed = models.PositiveIntegerField(null=True)
    data = models.TextField()  # JSON

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "position"], name="one_event_a_position"),
            models.UniqueConstraint(fields=["room", "stream", "seq"], name="one_event_a_number"),
            models.UniqueConstraint(fields=["room", "command", "seat"], name="one_event_a_command"),
        ]

    def __str__(self) -> str:
        return f"{self.room_id}:{self.position}"


class Snapshot(models.Model):
    """A room's folded state, so that joining reads only the events since. Safe to delete."""

    room = models.OneToOneField(Room, models.CASCADE, primary_key=True)
    shape = models.CharField(max_length=16)  # a snapshot of another shape of state is ignored
    data = models.TextField()  # JSON

    def __str__(self) -> str:
        return str(self.room_id)


class Heartbeat(models.Model):
    """One row: when any process was last able to store a race's moves."""

    at = models.BigIntegerField(default=0)

    def __str__(self) -> str:
        return str(self.at)
