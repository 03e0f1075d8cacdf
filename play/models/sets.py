"""Homework and contests. A set's puzzle is a context for attempts: see `play.sets`."""

import secrets
from enum import StrEnum, auto
from typing import Self

from django.conf import settings
from django.db import models
from django.db.models.functions import Cast, Concat
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from play.models.games import Game
from play.models.groups import Group, Viewer
from puzzles.models import labels

CONTEXT_KIND = "set"


def new_set_code() -> str:
    return secrets.token_hex(5)


def is_curator(user: Viewer) -> bool:
    return user.has_perm("puzzles.change_puzzle")


class Stage(StrEnum):
    DRAFT = auto()
    COMING = auto()
    OPEN = auto()
    CLOSING = auto()  # the window is over, and the worker waits for the last clocks to run out
    CLOSED = auto()


class PuzzleSetQuerySet(models.QuerySet["PuzzleSet"]):
    def seen_by(self, user: Viewer) -> Self:
        """A draft is only for those who manage it. A pupil meets no strangers."""
        published = models.Q(group__in=Group.objects.of(user))
        if not getattr(user, "is_pupil", False):
            published |= models.Q(group=None)
        return self.filter((published & models.Q(published=True)) | _managed_by(user))

    def managed_by(self, user: Viewer) -> Self:
        return self.filter(_managed_by(user))

    def games(self) -> models.QuerySet[Game]:
        """The games that count in these sets."""
        key = Concat(models.Value(f"{CONTEXT_KIND}:"), Cast("pk", models.CharField()))
        keys = SetPuzzle.objects.filter(set__in=self).order_by().values(key=key)
        return Game.objects.filter(attempt__context__in=keys)


def _managed_by(user: Viewer) -> models.Q:
    owned = models.Q(group__in=Group.objects.owned_by(user))
    return owned | models.Q(group=None) if is_curator(user) else owned


class PuzzleSet(models.Model):
    """Some puzzles and a window of time, for a group or, with none, for the whole site."""

    MAX_TITLE = 80

    class Kind(models.TextChoices):
        HOMEWORK = "homework", _("Homework")
        CONTEST = "contest", _("Contest")

    class Clock(models.TextChoices):
        NONE = "none", _("No time limit")
        PUZZLE = "puzzle", _("A clock for each puzzle")
        ROUND = "round", _("One clock for the whole round")

    code = models.CharField(max_length=12, unique=True, default=new_set_code)
    group = models.ForeignKey(Group, models.CASCADE, null=True, blank=True, related_name="sets")
    title = models.CharField(_("title"), max_length=MAX_TITLE)
    kind = models.CharField(_("kind"), max_length=8, choices=Kind, default=Kind.HOMEWORK)
    technique = models.CharField(max_length=24, blank=True)  # that homework practises

    opens_at = models.DateTimeField(_("opens"))
    closes_at = models.DateTimeField(_("closes"))
    zone = models.CharField(max_length=64)  # in which the window was entered
    # The window on that zone's wall clock, as an ISO interval. Weekly repeats go by this, so an
    # hour that daylight saving skips moves one week's set, and not all that follow it.
    local_window = models.CharField(max_length=40)
    clock = models.CharField(max_length=8, choices=Clock, default=Clock.NONE)
    minutes = models.PositiveSmallIntegerField(null=True, blank=True)
    bonus = models.PositiveSmallIntegerField(default=0)  # points for each full minute left

    weekly = models.BooleanField(default=False)  # only the latest of a series has this
    follows = models.OneToOneField(
        "self", models.SET_NULL, null=True, blank=True, related_name="next_week"
    )
    published = models.BooleanField(default=False)
    closed_at = models.DateTimeField(null=True, blank=True)  # set once, by the worker

    objects = PuzzleSetQuerySet.as_manager()

    class Meta:
        verbose_name = _("set")
        verbose_name_plural = _("sets")
        indexes = [
            models.Index(
                fields=["closes_at"], condition=models.Q(closed_at=None), name="unclosed_sets"
            ),
            models.Index(fields=["opens_at"], condition=models.Q(weekly=True), name="weekly_sets"),
        ]
        constraints = [
            models.CheckConstraint(
                condition=models.Q(opens_at__lte=models.F("closes_at")), name="opens_then_closes"
            ),
            models.CheckConstraint(
                condition=models.Q(clock="none", kind="homework", minutes=None)
                | (~models.Q(clock="none") & models.Q(minutes__isnull=False)),
                name="a_contest_has_a_clock",
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return reverse("set", args=[self.code])

    @property
    def is_contest(self) -> bool:
        return self.kind == self.Kind.CONTEST

    @property
    def is_round(self) -> bool:
        return self.clock == self.Clock.ROUND

    @property
    def stage(self) -> Stage:
        now = timezone.now()
        if not self.published:
            return Stage.DRAFT
        if self.closed_at:
            return Stage.CLOSED
        if now < self.opens_at:
            return Stage.COMING
        return Stage.OPEN if now < self.closes_at else Stage.CLOSING

    @property
    def has_opened(self) -> bool:
        """From then on its puzzles, clock and scoring stay as they are."""
        return self.stage not in (Stage.DRAFT, Stage.COMING)

    @property
    def is_over(self) -> bool:
        return self.stage in (Stage.CLOSING, Stage.CLOSED)

    def is_managed_by(self, user: Viewer) -> bool:
        return self.group.has_owner(user) if self.group else is_curator(user)


class SetPuzzle(models.Model):
    """One of a set's places. It has no puzzle until the generator has made one of its kind."""

    set = models.ForeignKey(PuzzleSet, models.CASCADE, related_name="puzzles")
    puzzle = models.ForeignKey(
        "puzzles.Puzzle", models.PROTECT, null=True, blank=True, related_name="set_puzzles"
    )
    points = models.PositiveSmallIntegerField(default=10)
    # What to generate, for this week or for the next. A technique's practice has no kind.
    variant = models.CharField(max_length=12, choices=labels.VARIANTS, blank=True)
    size = models.PositiveSmallIntegerField(null=True, blank=True)
    level = models.CharField(max_length=8, choices=labels.LEVELS, blank=True)
    queued_at = models.DateTimeField(null=True, blank=True)  # when a task was asked to make it
    # Whoever chose it has seen it. Nobody has seen a generated one.
    setter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, blank=True, related_name="+"
    )
    title = models.CharField(max_length=200, blank=True)
    author = models.CharField(max_length=200, blank=True)

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["set", "puzzle"], name="in_a_set_once")]

    def __str__(self) -> str:
        return self.key

    @property
    def key(self) -> str:
        """What its attempts, its games and its embargo name it by."""
        return f"{CONTEXT_KIND}:{self.pk}"

    @staticmethod
    def pk_in(key: str) -> int | None:
        """None for the key of any other context."""
        kind, _, pk = key.partition(":")
        return int(pk) if kind == CONTEXT_KIND else None

    @property
    def description(self) -> str:
        if self.puzzle:
            return self.puzzle.description
        return labels.describe(self.variant, self.size, self.level) if self.size else ""


class Entry(models.Model):
    """A player's totals in a set, kept so that a page of results need not add up everyone's."""

    ORDER = ("-points", "time")  # the tie rule

    set = models.ForeignKey(PuzzleSet, models.CASCADE, related_name="entries", db_index=False)
    user = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="entries")
    started_at = models.DateTimeField()
    solved = models.PositiveSmallIntegerField(default=0)
    points = models.PositiveIntegerField(default=0)  # with the bonus
    bonus = models.PositiveIntegerField(default=0)
    time = models.PositiveBigIntegerField(default=0)  # milliseconds, in whole tenths of a second

    class Meta:
        indexes = [models.Index(fields=["set", "-points", "time", "id"], name="entries_in_order")]
        constraints = [models.UniqueConstraint(fields=["set", "user"], name="entered_once")]

    def __str__(self) -> str:
        return f"{self.user_id} in set {self.set_id}"


class Season(models.Model):
    """A group's contests that close from `starts_at` until the next season starts."""

    group = models.ForeignKey(Group, models.CASCADE, related_name="seasons", db_index=False)
    number = models.PositiveSmallIntegerField(default=1)
    starts_at = models.DateTimeField(null=True, blank=True)  # the first season has none
    dropped = models.PositiveSmallIntegerField(default=0)  # of each player's worst results

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "number"], name="one_season_a_number")
        ]

    def __str__(self) -> str:
        return f"season {self.number} of group {self.group_id}"
