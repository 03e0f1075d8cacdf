"""What moderators and administrators do to players."""

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.db import transaction
from django.urls import reverse

from play import rooms
from play.ranking import standing_store
from skyscrapers_site.accounts.models import User


def may_moderate(actor: User, target: User | None) -> bool:
    """Only an administrator acts on staff, so that no moderator can lock out another."""
    if not actor.has_perm("accounts.moderate_user"):
        return False
    return actor.is_superuser or target is None or not target.has_rights


@transaction.atomic
def set_banned(user: User, banned: bool) -> None:
    standing_store.lock()  # Saving the user updates the leaderboards, whose lock comes first.
    user.is_active = not banned
    user.save(update_fields=["is_active"])
    if banned:
        rooms.evict(user.pk)


def reset_path(user: User) -> str:
    """The path of a page that lets this user choose a new password. It works once."""
    key = {"uidb36": user_pk_to_url_str(user), "key": default_token_generator.make_token(user)}
    return reverse("account_reset_password_from_key", kwargs=key)
