"""The user model, which this app knows only through `AUTH_USER_MODEL`."""

from typing import TYPE_CHECKING

from django.contrib.auth import get_user_model

if TYPE_CHECKING:
    from skyscrapers_site.accounts.models import User
else:
    User = get_user_model()

__all__ = ["User"]
