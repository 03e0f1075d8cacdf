from typing import Any

from django import template
from django.conf import settings

from play.web import branding
from puzzles.web import public_url

register = template.Library()

# A tag and not a context processor, since error pages and shells are rendered without a request.
register.simple_tag(branding.current, name="branding")


@register.simple_tag
def own_languages() -> list[tuple[str, str]]:
    """Each under its own name. Django's tag would translate "English"."""
    return list(settings.LANGUAGES)


@register.simple_tag(takes_context=True)
def preview_image_url(context: dict[str, Any], path: str = "") -> str:
    return public_url(context["request"], path or branding.current().icon("full-512"))
