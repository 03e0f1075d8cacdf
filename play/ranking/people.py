"""Whose profile a stranger may see, and how a player is named to others."""

from dataclasses import dataclass

from django.urls import reverse
from django.utils.translation import gettext as _

from play.models.users import User


@dataclass(frozen=True, slots=True)
class Person:
    name: str
    url: str | None = None  # their profile, if it is public

    @classmethod
    def of(cls, user: User | None) -> "Person":
        if user is None or not user.is_active:
            return cls(_("Anonymous"))
        return cls(user.display_name, profile_url(user) if is_public(user) else None)


def is_public(user: User) -> bool:
    return user.is_active and not user.is_guest and not user.is_private


def profile_url(user: User) -> str:
    return reverse("me") if user.is_guest else reverse("profile", args=[user.username])


def find(name: str, viewer_id: int | None = None) -> User | None:
    """The player of that name in any case, if their profile is public or is the viewer's own."""
    user = User.objects.named(name).first()
    return user if user and (is_public(user) or user.pk == viewer_id) else None
