from typing import Any

from django.http import HttpRequest


class ModeratorsList:
    """For a `ModelAdmin` of rows that follow from events, so that only its actions change them."""

    permission: str

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm(self.permission)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_add_permission = has_delete_permission = has_change_permission
