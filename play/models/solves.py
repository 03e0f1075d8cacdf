from django.conf import settings
from django.db import models
from django.utils.translation import gettext_lazy as _

from play.game.modes import CLASSROOM_MODES, Mode, Rules
from play.models.games import Game, Seat
from play.models.rooms import MODES
from puzzles.models import labels

# A fair solve's time says how quickly that player solves that puzzle. Leaderboards, recordings
# and the curators' figures all go by this one definition.
_FAIR = {"first_sight": True, "hints": 0, "paused": False, "interrupted": False, "watched": False}
_IN_GOOD_STANDING = ("new", "counted")


class SolveQuerySet(models.QuerySet["Solve"]):
    def fair(self) -> "SolveQuerySet":
        return self.filter(**_FAIR, status__in=_IN_GOOD_STANDING).exclude(mode__in=CLASSROOM_MODES)


class Solve(models.Model):
    """One player's finish. It copies from the game and puzzle what lists filter and sort by."""

    class Status(models.TextChoices):
        NEW = "new", _("Not yet checked")
        COUNTED = "counted", _("Counted")
        HELD = "held", _("Held")
        VOID = "void", _("Void")

    class Suspicion(models.TextChoices):
        TOO_QUICK = "too_quick", _("Solved faster than a person can read and fill the grid")
        BURST = "burst", _("Many cells were filled faster than a hand moves")
        METRONOME = "metronome", _("The moves came at a machine’s even beat")

    seat = models.OneToOneField(Seat, models.PROTECT, related_name="solve")
    game = models.ForeignKey(Game, models.PROTECT, related_name="solves")
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="solves", db_index=False
    )
    puzzle = models.ForeignKey("puzzles.Puzzle", models.PROTECT, related_name="solves")
    mode = models.CharField(max_length=8, choices=MODES)
    variant = models.CharField(max_length=12, choices=labels.VARIANTS)
    size = models.PositiveSmallIntegerField()
    level = models.CharField(max_length=8, choices=labels.LEVELS, blank=True)
    time = models.PositiveBigIntegerField()  # milliseconds on the server's clock, less pauses
    hints = models.PositiveIntegerField()
    paused = models.BooleanField()
    interrupted = models.BooleanField(default=False)
    watched = models.BooleanField(default=False)  # the host could see it, and so could have helped
    dealt = models.BooleanField()
    first_sight = models.BooleanField()
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    finished_at = models.DateTimeField()
    # Change these only through `play.ranking`, which updates the leaderboards to match.
    status = models.CharField(_("status"), max_length=8, choices=Status, default=Status.NEW)
    suspicion = models.CharField(_("held because"), max_length=12, choices=Suspicion, blank=True)

    objects = SolveQuerySet.as_manager()

    class Meta:
        permissions = [("moderate_solve", "Can release and void solves")]
        indexes = [
            models.Index(fields=["user", "id", "status"], name="solves_of_a_player"),
            models.Index(fields=["user", "variant", "size", "level", "id"], name="solves_of_kind"),
            models.Index(fields=["id"], condition=models.Q(status="new"), name="new_solves"),
            models.Index(fields=["id"], condition=models.Q(status="held"), name="held_solves"),
            models.Index(
                fields=["user", "id"], condition=models.Q(status="held"), name="held_of_a_player"
            ),
        ]

    def __str__(self) -> str:
        return f"#{self.pk}"  # no name: the admin's log keeps this after an account is deleted

    @property
    def rules(self) -> Rules:
        return Mode(self.mode).rules

    @property
    def is_fair(self) -> bool:
        alike = all(getattr(self, name) == value for name, value in _FAIR.items())
        return alike and self.status in _IN_GOOD_STANDING and not self.rules.classroom
