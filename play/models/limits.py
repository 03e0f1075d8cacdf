"""Short-lived rows through which processes share rate limits and sign-outs."""

from django.db import models
from django.utils import timezone


class RateCount(models.Model):
    """How often something was done in one window of time."""

    key = models.CharField(max_length=120, primary_key=True)
    count = models.PositiveIntegerField(default=0)
    expires_at = models.DateTimeField(db_index=True)

    class Meta:
        db_table = "play_tally"

    def __str__(self) -> str:
        return self.key


class Eviction(models.Model):
    """Tells every process to close the sockets that a user, or one of their sessions, had open."""

    user_id = models.BigIntegerField()  # no foreign key: the user may have been deleted
    session_key = models.CharField(max_length=40, blank=True)
    # Set if they left a group: then they are not signed out, and lose only this room of it.
    room_id = models.BigIntegerField(null=True)
    at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"user {self.user_id}"
