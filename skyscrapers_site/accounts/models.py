import secrets
from typing import Any, ClassVar

from django.contrib.auth import models as auth
from django.core.exceptions import ValidationError
from django.db import models
from django.utils.translation import gettext_lazy as _

from play.game.look_alikes import skeleton
from play.game.nicknames import nickname
from puzzles.models.prepared import prepared
from skyscrapers_site.accounts import names


class UserManager(auth.UserManager["User"]):
    def get(self, *conditions: Any, **lookups: Any) -> "User":
        """Django loads every request's user with `get(pk=…)`, so that query is prepared."""
        by_id = not conditions and list(lookups) == ["pk"] and type(lookups["pk"]) is int
        # A relation's manager is a subclass, and has conditions of its own.
        if by_id and type(self) is UserManager and (found := _with_id(lookups["pk"])):
            return found[0]
        return super().get(*conditions, **lookups)

    def create_guest(self) -> "User":
        return self.create_user(f"guest-{secrets.token_hex(8)}", nickname=nickname(), is_guest=True)

    def named(self, name: str) -> models.QuerySet["User"]:
        """Find a name whatever its capitals, in any script."""
        return self.none() if "\0" in name else self.filter(folded_name=names.folded(name))

    def require_free(self, name: str, own_id: int | None = None) -> None:
        """Raise `ValidationError` if another player has this name, or one that looks like it."""
        if self.named(name).exclude(pk=own_id or 0).exists():
            raise ValidationError(names.TAKEN, "taken")
        if self.filter(skeleton=skeleton(name)).exclude(pk=own_id or 0).exists():
            raise ValidationError(names.LOOKS_TAKEN, "taken")

    def get_by_natural_key(self, username: str | None) -> "User":
        return self.named(username or "").get()


@prepared
def _with_id(pk: int) -> models.QuerySet["User"]:
    return User.objects.filter(pk=pk)


# These two fill themselves in as a row is written, so that `bulk_create` cannot miss them.


class FoldedNameField(models.TextField[str, str]):
    def pre_save(self, model_instance: Any, add: bool) -> str:
        return names.folded(model_instance.username)


class SkeletonField(models.TextField[str, str]):
    def pre_save(self, model_instance: Any, add: bool) -> str:
        return "" if model_instance.is_guest else skeleton(model_instance.username)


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
    folded_name = FoldedNameField(unique=True, editable=False, default="")
    # Not unique: accounts from before the rule keep their names, even if they look alike.
    skeleton = SkeletonField(db_index=True, editable=False, default="")
    is_guest = models.BooleanField(_("guest"), default=False)
    # A pupil's account was made from a group's roster. It is private, and meets no strangers.
    is_pupil = models.BooleanField(_("pupil"), default=False)
    nickname = models.CharField(_("nickname"), max_length=24, blank=True)
    is_private = models.BooleanField(_("private profile"), default=False)

    objects: ClassVar[UserManager] = UserManager()

    class Meta:
        permissions = [("moderate_user", _("Can rename and ban players"))]

    def __str__(self) -> str:
        return self.display_name

    def save(self, **options: Any) -> None:
        if "username" in (options.get("update_fields") or ()):
            options["update_fields"] = {*options["update_fields"], "folded_name", "skeleton"}
        super().save(**options)

    def clean(self) -> None:
        super().clean()
        if self.username and not User.objects.filter(pk=self.pk, username=self.username).exists():
            try:
                User.objects.require_free(self.username, self.pk)
            except ValidationError as error:
                raise ValidationError({"username": error}) from None

    @property
    def display_name(self) -> str:
        return self.nickname if self.is_guest else self.username

    @property
    def has_rights(self) -> bool:
        """Whether they have any permission, even if banned. A group without one does not count."""
        if self.is_staff or self.is_superuser:
            return True
        return self.user_permissions.exists() or self.groups.exclude(permissions=None).exists()
