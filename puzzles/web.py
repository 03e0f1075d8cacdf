"""What the bench's pages and the players' pages both ask of a request."""

from typing import Any

from django.conf import settings
from django.http import HttpRequest


def posted(request: HttpRequest) -> Any:
    """A form's data, or None to show it empty."""
    return request.POST if request.method == "POST" else None


def public_url(request: HttpRequest, path: str) -> str:
    """An address to hand to others, which is not always the one that this visitor came by."""
    return f"{settings.SITE_URL}{path}" if settings.SITE_URL else request.build_absolute_uri(path)
