import secrets
from typing import ClassVar

from django.contrib.auth import models as auth
from django.db import models
from django.db.models.functions import Lower
from django.utils.translation import gettext_lazy as _

from skyscrapers_site.accounts import names
from skyscrapers_site.accounts.nicknames import nickname


class UserManager(auth.UserManager["User"]):
    def create_guest(self) -> "User":
        return self.create_user(f"guest-{secrets.token_hex(8)}", nickname=nickname(), is_guest=True)

    def named(self, name: str) -> models.QuerySet["User"]:
        """Find a name whatever its capitals. Unlike `iexact`, this uses the index."""
        return self.alias(folded=Lower("username")).filter(folded=name.lower())

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


class User(auth.AbstractUser):
    """A player. A guest is one too, known only by a session cookie. A ban clears `is_active`."""

    username = models.CharField(
        _("name"),
        max_length=150,
        unique=True,
        help_text=names.RULE,
        validators=[names.validate_name],
        error_messages={"unique": names.TAKEN},
    )
    is_guest = models.BooleanField(_("guest"), default=False)
    # A pupil's account was made from a group's roster. It is private, and meets no strangers.
    is_pupil = models.BooleanField(_("pupil"), default=False)
    nickname = models.CharField(_("nickname"), max_length=24, blank=True)
    is_private = models.BooleanField(_("private profile"), default=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        permissions = [("moderate_user", _("Can rename and ban players"))]
        constraints = [
            models.UniqueConstraint(
                Lower("username"), name="username_in_any_case", violation_error_message=names.TAKEN
            )
        ]

    def __str__(self) -> str:
        return self.display_name

    @property
    def display_name(self) -> str:
        return self.nickname if self.is_guest else self.username

    @property
    def has_rights(self) -> bool:
        """Whether they have any permission, even if banned. A group without one does not count."""
        if self.is_staff or self.is_superuser:
            return True
        return self.user_permissions.exists() or self.groups.exclude(permissions=None).exists()
