"""The puzzles that players set in the editor, and what their solvers think of them."""

import secrets

from django.conf import settings
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


def new_link_key() -> str:
    """Whoever has an unlisted link may open it, so it must not be guessed."""
    return secrets.token_hex(10)


class OwnPuzzle(models.Model):
    """A puzzle that an account saved in the editor. Its setter has a `Sighting` of it, for good."""

    MAX_TITLE = 80
    MAX_REPLY = 500

    class Stage(models.TextChoices):
        WAITING = "waiting", _("Offered")
        ACCEPTED = "accepted", _("Accepted")
        DECLINED = "declined", _("Declined")

    setter = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="own_puzzles", db_index=False
    )
    puzzle = models.ForeignKey("puzzles.Puzzle", models.PROTECT, related_name="own_puzzles")
    key = models.CharField(max_length=20, unique=True, default=new_link_key)
    title = models.CharField(max_length=MAX_TITLE, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    offer = models.CharField(max_length=8, choices=Stage, blank=True)  # blank until it is offered
    offered_at = models.DateTimeField(null=True, blank=True)
    credit = models.CharField(max_length=MAX_TITLE, blank=True)  # its author, if it is accepted
    reply = models.CharField(max_length=MAX_REPLY, blank=True)  # the curator's, for the setter

    class Meta:
        constraints = [models.UniqueConstraint(fields=["setter", "puzzle"], name="set_once")]
        indexes = [
            models.Index(
                fields=["offered_at"], condition=models.Q(offer="waiting"), name="waiting_offers"
            )
        ]

    def __str__(self) -> str:
        return self.title or self.puzzle.description

    def get_absolute_url(self) -> str:
        return reverse("own-puzzle", args=[self.key])


class Offer(OwnPuzzle):
    """The same rows, under the name that the bench gives its queue."""

    class Meta:
        proxy = True
        default_permissions = ()
        verbose_name = _("offer")
        verbose_name_plural = _("offers")


class BeautyRating(models.Model):
    STARS = range(1, 6)

    own_puzzle = models.ForeignKey(
        OwnPuzzle, models.CASCADE, related_name="ratings", db_index=False
    )
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="beauty_ratings"
    )
    stars = models.PositiveSmallIntegerField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["own_puzzle", "user"], name="one_rating_a_solver"),
            models.CheckConstraint(condition=models.Q(stars__range=(1, 5)), name="one_to_five"),
        ]

    def __str__(self) -> str:
        return f"{self.stars} for {self.own_puzzle_id}"
