from django.db import models
from django.urls import reverse
from django.utils import timezone

from play.models.setting import new_link_key
from play.models.solves import Solve


class Challenge(models.Model):
    """A solve whose player has asked for a link, at which others can race it."""

    solve = models.OneToOneField(Solve, models.CASCADE, related_name="challenge")
    key = models.CharField(max_length=20, unique=True, default=new_link_key)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"#{self.pk}"

    def get_absolute_url(self) -> str:
        return reverse("challenge", args=[self.key])
