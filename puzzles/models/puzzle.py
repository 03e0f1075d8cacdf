import json
from collections.abc import Iterable
from string import ascii_letters
from typing import Any

import msgspec
from django.db import models
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext_lazy as _

from puzzles.engine import puzzle as engine
from puzzles.engine.ladder import Rating
from puzzles.engine.ruleset import BOXES, Variant
from puzzles.engine.symmetry import answer_key, fingerprint, half_turn_slot
from puzzles.models import labels, playing
from puzzles.models.secrecy import Embargo

LIBRARY = ("draft", "published", "retired")
"""The statuses of the puzzles that curators keep. The others are dealt or pasted."""

DIGITS = f"0123456789{ascii_letters}"


def digits(values: Iterable[int]) -> str:
    """One character for each value. A clue above 9, such as a sum, is a letter."""
    return "".join(DIGITS[value] for value in values)


def derived_fields(clues: str, solution: str) -> dict[str, str | bool]:
    """The columns that are worked out from a puzzle's clues and solution, for queries to use."""
    printed = {slot for slot, clue in enumerate(clues) if clue != "0"}
    return {
        "answer_key": answer_key(tuple(map(int, solution))) if solution else "",
        "symmetric": printed == {half_turn_slot(slot, len(clues) // 4) for slot in printed},
    }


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
        PRACTICE = "practice", _("Made to practise a technique")

    variant = models.CharField(_("variant"), max_length=12, choices=labels.VARIANTS)
    size = models.PositiveSmallIntegerField(_("size"))
    rules = models.TextField(blank=True)  # `Ruleset.parts` as JSON, or blank if there are none
    clues = models.CharField(max_length=36)
    givens = models.CharField(max_length=81)
    solution = models.CharField(max_length=81, blank=True)  # blank unless proved unique
    fingerprint = models.CharField(max_length=64, db_index=True)  # shared by rotations and mirrors
    # `save` keeps these two in step with the solution and the clues.
    answer_key = models.CharField(max_length=64, blank=True)
    symmetric = models.BooleanField(default=False)  # half a turn moves each clue onto another

    level = models.CharField(_("level"), max_length=8, choices=labels.LEVELS, blank=True)
    effort = models.PositiveIntegerField(_("effort"), default=0)
    techniques = models.JSONField(_("techniques"), default=list, blank=True)
    rating_basis = models.CharField(max_length=32, blank=True)
    rating_version = models.PositiveSmallIntegerField(default=0, db_index=True)
    # Set when regrading finds that argued steps do not finish it. It is then not dealt again.
    withdrawn = models.BooleanField(default=False)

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
            models.UniqueConstraint(
                fields=["clues", "givens", "variant", "rules"], name="one_row_a_puzzle"
            ),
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

    def save(self, *args: Any, **kwargs: Any) -> None:
        for column, value in derived_fields(self.clues, self.solution).items():
            setattr(self, column, value)
        super().save(*args, **kwargs)

    def get_absolute_url(self) -> str:
        """Where to play it. A draft's address works once it is published."""
        if self.status in LIBRARY:
            return playing.usage.puzzle_path(self.pk)
        return self.keyed_url

    @property
    def keyed_url(self) -> str:
        """An address for printed copies. It cannot be guessed, and opens an unpublished puzzle."""
        return playing.usage.puzzle_path(self.pk, self.key)

    @property
    def key(self) -> str:
        return salted_hmac("puzzle", f"{self.pk}:{self.fingerprint}").hexdigest()[:16]

    @property
    def is_frozen(self) -> bool:
        """Whether somebody has played it or is about to, so that its grid must stay as it is."""
        if self.handed_out or self.status not in LIBRARY:
            return True
        return playing.usage.has_games(self.pk) or self.dailies.exists()

    @property
    def description(self) -> str:
        return self.description_at(self.level) if self.solution else self.shape

    def description_at(self, level: str | None) -> str:
        return labels.with_level(self.shape, level)

    @property
    def shape(self) -> str:
        if self.variant == Variant.OTHER:
            return labels.shape_of(self.value.rules)
        return labels.shape(self.variant, self.size)

    @property
    def value(self) -> engine.Puzzle:
        box = BOXES[self.size] if self.variant == Variant.SUDOKU else None
        clues, givens = (list(map(DIGITS.index, text)) for text in (self.clues, self.givens))
        fields = {"size": self.size, "clues": clues, "givens": givens, "box": box}
        return msgspec.convert(fields | json.loads(self.rules or "{}"), engine.Puzzle)

    @property
    def solution_grid(self) -> engine.Grid:
        return tuple(map(int, self.solution))

    @staticmethod
    def grid_fields(value: engine.Puzzle) -> dict[str, object]:
        """The columns that identify a puzzle."""
        parts = value.rules.parts
        return {
            "variant": value.variant.value,
            "size": value.size,
            "rules": json.dumps({"box": value.box, **parts}) if parts else "",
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
