"""Classes and clubs. Django's own `Group`, which gives staff their rights and puzzles their
audiences, is another thing: that one is `user.groups`, and this is `Group.objects.of(user)`."""

import secrets

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from play.models.users import User

Viewer = User | AnonymousUser


def new_group_code() -> str:
    return secrets.token_hex(5)


def new_invitation() -> str:
    return secrets.token_urlsafe(16)


class GroupQuerySet(models.QuerySet["Group"]):
    def of(self, user: Viewer) -> "GroupQuerySet":
        """The groups that the user is in, as an owner or not."""
        return self.filter(memberships__user=user.pk) if user.pk else self.none()

    def owned_by(self, user: Viewer) -> "GroupQuerySet":
        if not user.pk:
            return self.none()
        return self.filter(memberships__user=user.pk, memberships__is_owner=True)


class Group(models.Model):
    MAX_NAME = 60

    # The code is the group's address, and gives no right. Whoever has the invitation can join.
    code = models.CharField(max_length=12, unique=True, default=new_group_code)
    name = models.CharField(_("name"), max_length=MAX_NAME)
    invitation = models.CharField(max_length=24, unique=True, default=new_invitation)
    created_at = models.DateTimeField(_("created"), default=timezone.now)

    objects = GroupQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    def get_absolute_url(self) -> str:
        return reverse("group", args=[self.code])

    @property
    def is_class(self) -> bool:
        """Whether it has accounts that were made from a roster."""
        return self.memberships.filter(user__is_pupil=True).exists()

    def has_member(self, user: Viewer) -> bool:
        """Owners are members too."""
        return bool(user.pk) and self.memberships.filter(user=user.pk).exists()

    def has_owner(self, user: Viewer) -> bool:
        return bool(user.pk) and self.memberships.filter(user=user.pk, is_owner=True).exists()

    def real_names(self, viewer: Viewer) -> dict[int, str]:
        """The roster's names by user id, for an owner. Anyone else gets none."""
        if not self.has_owner(viewer):
            return {}
        return dict(self.memberships.exclude(real_name="").values_list("user", "real_name"))


class Membership(models.Model):
    """An account's place in a group. A user's place in a room is a `Member`."""

    MAX_REAL_NAME = 80

    group = models.ForeignKey(Group, models.CASCADE, related_name="memberships", db_index=False)
    user = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="group_memberships"
    )
    is_owner = models.BooleanField(default=False)
    real_name = models.CharField(max_length=MAX_REAL_NAME, blank=True)  # a pupil's, for owners only
    joined_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["group", "user"], name="in_a_group_once"),
            models.CheckConstraint(
                condition=models.Q(is_owner=False) | models.Q(real_name=""),
                name="no_pupil_is_an_owner",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.user_id} in group {self.group_id}"


class LoginCode(models.Model):
    """What is kept of the code on a pupil's card: enough to recognise it, but not to print it."""

    user = models.OneToOneField(settings.AUTH_USER_MODEL, models.CASCADE, related_name="login_code")
    digest = models.CharField(max_length=64, unique=True)
    made_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"the code of {self.user_id}"
