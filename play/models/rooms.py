from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from play.game.modes import Mode, Rules
from puzzles.models import labels

MODES = {
    Mode.SOLO.value: _("Solo"),
    Mode.COOP.value: _("Co-op"),
    Mode.RACE.value: _("Race"),
    Mode.SPRINT.value: _("Sprint"),
    Mode.PRACTICE.value: _("Practice"),
    Mode.TEAMS.value: _("Teams"),
}


class Room(models.Model):
    """A code, its members, and one game after another.

    Its events are the truth. The columns here follow them, for lists and look-ups, and this row is
    the lock that orders the room's writers.
    """

    code = models.CharField(_("code"), max_length=12, unique=True)
    mode = models.CharField(_("mode"), max_length=8, choices=MODES)
    variant = models.CharField(_("variant"), max_length=12, choices=labels.VARIANTS)
    size = models.PositiveSmallIntegerField(_("size"))
    level = models.CharField(_("level"), max_length=8, choices=labels.LEVELS)
    quick = models.BooleanField(_("quick race"), default=False)
    listed = models.BooleanField(_("listed"), default=False)
    locked = models.BooleanField(_("locked"), default=False)
    closed = models.BooleanField(_("closed"), default=False)
    # Only the members of a room's group may enter it.
    group = models.ForeignKey(
        "play.Group", models.SET_NULL, null=True, blank=True, related_name="rooms"
    )
    due_at = models.DateTimeField(null=True, blank=True, db_index=True)  # a countdown or deadline
    created_at = models.DateTimeField(_("created"), default=timezone.now, db_index=True)

    class Meta:
        permissions = [("close_room", "Can close rooms")]
        indexes = [
            models.Index(fields=["id"], condition=models.Q(listed=True), name="listed_rooms")
        ]

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return reverse("room", args=[self.code])

    @property
    def description(self) -> str:
        return labels.describe(self.variant, self.size, self.level)

    @property
    def rules(self) -> Rules:
        return Mode(self.mode).rules


class Member(models.Model):
    """Who is behind a seat number. The log holds no names, so they can change or go."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="members", db_index=False)
    seat = models.PositiveSmallIntegerField()
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="memberships"
    )
    nickname = models.CharField(max_length=24, blank=True)  # the host's choice, for this room
    # It hides the other names if the room shows generated ones only, or somebody had theirs first.
    generated_name = models.CharField(max_length=24, blank=True)
    kicked = models.BooleanField(default=False)
    seen_at = models.DateTimeField(default=timezone.now)  # last known to be connected

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["room", "seat"], name="one_member_a_seat"),
            models.UniqueConstraint(fields=["room", "user"], name="one_seat_a_user"),
        ]

    def __str__(self) -> str:
        return self.name

    @property
    def name(self) -> str:
        """What the room calls them, on every page and in every frame."""
        return self.generated_name if self.generated_name and self.user_id else self.own_name

    @property
    def own_name(self) -> str:
        if self.user is None:
            return str(_("Anonymous"))
        return self.nickname or self.user.display_name
