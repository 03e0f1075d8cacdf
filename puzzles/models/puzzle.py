from collections.abc import Iterable

from django.db import models
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from puzzles import labels
from puzzles.engine import puzzle as engine
from puzzles.engine.ladder import Rating
from puzzles.engine.symmetry import fingerprint
from puzzles.models.secrecy import Embargo

LIBRARY = ("draft", "published", "retired")
"""The statuses of the puzzles that curators keep, as against those that the server deals."""


def digits(values: Iterable[int]) -> str:
    return "".join(map(str, values))


class PuzzleQuerySet(models.QuerySet["Puzzle"]):
    def in_library(self) -> "PuzzleQuerySet":
        return self.filter(status__in=LIBRARY)

    def unembargoed(self) -> "PuzzleQuerySet":
        held = Embargo.objects.in_force().filter(fingerprint=models.OuterRef("fingerprint"))
        return self.filter(~models.Exists(held))


class Puzzle(models.Model):
    """A stored puzzle, in one orientation. Grids and clues are kept as strings of digits."""

    class Status(models.TextChoices):
        STOCK = "stock", _("In stock")  # unplayed, and never listed or printed
        UNLISTED = "unlisted", _("Unlisted")  # dealt or pasted
        DRAFT = "draft", _("Draft")
        PUBLISHED = "published", _("Published")
        RETIRED = "retired", _("Retired")

    class Origin(models.TextChoices):
        GENERATED = "generated", _("Generated")
        PASTED = "pasted", _("Pasted by a player")
        IMPORTED = "imported", _("Imported")
        EDITED = "edited", _("Made in the editor")

    variant = models.CharField(_("variant"), max_length=12, choices=labels.VARIANTS)
    size = models.PositiveSmallIntegerField(_("size"))
    clues = models.CharField(max_length=36)
    givens = models.CharField(max_length=81)
    solution = models.CharField(max_length=81, blank=True)  # blank unless proved unique
    fingerprint = models.CharField(max_length=64, db_index=True)  # shared by rotations and mirrors

    level = models.CharField(_("level"), max_length=8, choices=labels.LEVELS, blank=True)
    effort = models.PositiveIntegerField(_("effort"), default=0)
    techniques = models.JSONField(_("techniques"), default=list, blank=True)
    rating_basis = models.CharField(max_length=32, blank=True)
    rating_version = models.PositiveSmallIntegerField(default=0)

    status = models.CharField(_("status"), max_length=12, choices=Status, db_index=True)
    origin = models.CharField(_("origin"), max_length=12, choices=Origin)
    title = models.CharField(_("title"), max_length=200, blank=True)
    author = models.CharField(_("author"), max_length=200, blank=True)
    source = models.CharField(_("source"), max_length=500, blank=True)  # for curators only
    created_at = models.DateTimeField(_("created"), auto_now_add=True)
    # Set when a room is given the puzzle, even before a game begins. Its grid is then frozen.
    handed_out = models.BooleanField(default=False)

    objects = PuzzleQuerySet.as_manager()

    class Meta:
        verbose_name = _("puzzle")
        verbose_name_plural = _("puzzles")
        indexes = [models.Index(fields=["variant", "size", "level", "status"], name="by_shelf")]
        constraints = [
            models.UniqueConstraint(fields=["clues", "givens", "variant"], name="one_row_a_grid"),
            models.UniqueConstraint(
                fields=["fingerprint"],
                condition=models.Q(status__in=LIBRARY),
                name="kept_in_one_orientation",
            ),
            models.CheckConstraint(
                condition=~models.Q(solution="") | models.Q(status__in=["draft", "retired"]),
                name="playable_is_unique",
            ),
        ]

    def __str__(self) -> str:
        return self.title or self.description

    def get_absolute_url(self) -> str:
        """Where to play it. A draft's address works once it is published."""
        if self.status in LIBRARY:
            return reverse("puzzle", args=[self.pk])
        return self.keyed_url

    @property
    def keyed_url(self) -> str:
        """An address for printed copies. It cannot be guessed, and opens an unpublished puzzle."""
        return reverse("puzzle", args=[self.pk, self.key])

    @property
    def key(self) -> str:
        return salted_hmac("puzzle", f"{self.pk}:{self.fingerprint}").hexdigest()[:16]

    @property
    def is_frozen(self) -> bool:
        """Whether somebody has played it or is about to, so that its grid must stay as it is."""
        if self.handed_out or self.status not in LIBRARY:
            return True
        return self.games.exists() or self.dailies.exists()

    @property
    def description(self) -> str:
        return labels.describe(self.variant, self.size, self.level) if self.solution else self.shape

    @property
    def shape(self) -> str:
        return f"{labels.VARIANTS[self.variant]} {labels.SIZE_NAMES[self.size]}"

    @property
    def value(self) -> engine.Puzzle:
        box = engine.BOXES[self.size] if self.variant == engine.Variant.SUDOKU else None
        clues, givens = tuple(map(int, self.clues)), tuple(map(int, self.givens))
        return engine.Puzzle(self.size, clues, givens, box)

    @property
    def solution_grid(self) -> engine.Grid:
        return tuple(map(int, self.solution))

    @staticmethod
    def grid_fields(value: engine.Puzzle) -> dict[str, object]:
        """The columns that identify a puzzle."""
        return {
            "variant": value.variant.value,
            "size": value.size,
            "clues": digits(value.clues),
            "givens": digits(value.givens),
            "fingerprint": fingerprint(value),
        }

    @staticmethod
    def rating_fields(rating: Rating) -> dict[str, object]:
        return {
            "level": rating.level.value if rating.level else "",
            "effort": rating.effort,
            "techniques": [technique.value for technique in rating.techniques],
            "rating_basis": rating.basis,
            "rating_version": rating.version,
        }
