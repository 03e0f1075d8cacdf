from django.db import models
from django.utils.translation import gettext_lazy as _

from puzzles.engine.steps import Technique
from puzzles.models import playing
from puzzles.models.audience import OpenTo
from puzzles.models.puzzle import Puzzle


def _techniques() -> dict[str, str]:
    """A migration names this function, so that a new technique needs none."""
    return {technique.value: technique.title for technique in Technique}


class Collection(OpenTo):
    """An ordered, titled set. Players see the puzzles in it that are published."""

    title = models.CharField(_("title"), max_length=200, unique=True)
    description = models.TextField(_("description"), max_length=10_000, blank=True)
    technique = models.CharField(
        _("technique"),
        max_length=24,
        choices=_techniques,
        blank=True,
        help_text=_(
            "With a technique, it is a step of the starter path, and links to that lesson."
        ),
    )

    class Meta(OpenTo.Meta):
        verbose_name = _("collection")
        verbose_name_plural = _("collections")
        ordering = ["title"]

    def __str__(self) -> str:
        return self.title

    def get_absolute_url(self) -> str:
        return playing.usage.collection_path(self.pk)


class Placement(models.Model):
    collection = models.ForeignKey(
        Collection, models.CASCADE, related_name="placements", db_index=False
    )
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="placements")
    position = models.PositiveIntegerField(_("position"))

    class Meta:
        verbose_name = _("place in a collection")
        verbose_name_plural = _("places in collections")
        ordering = ["position", "pk"]
        indexes = [models.Index(fields=["collection", "position"], name="in_order")]
        constraints = [models.UniqueConstraint(fields=["collection", "puzzle"], name="placed_once")]

    def __str__(self) -> str:
        return f"{self.collection}: {self.puzzle}"


class StarterPathRun(models.Model):
    """Its one row says that the starter path was made, or was not wanted, so that is done once."""

    at = models.DateTimeField(auto_now_add=True)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.at:%Y-%m-%d}"
