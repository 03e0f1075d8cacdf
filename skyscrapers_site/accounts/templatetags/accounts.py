from typing import Any

from django import template
from django.conf import settings
from django.forms import BoundField
from django.http import HttpRequest
from django.urls import reverse
from django.utils.safestring import SafeString

register = template.Library()


@register.simple_tag
def site_features() -> dict[str, Any]:
    providers = settings.SOCIALACCOUNT_PROVIDERS.get("openid_connect", {}).get("APPS", [])
    name = providers[0]["name"] if providers else ""
    return {"mail": settings.SENDS_MAIL, "provider": name, "contact": settings.CONTACT}


@register.simple_tag(takes_context=True)
def url_with_next(context: dict[str, Any], name: str) -> str:
    """The address of a sign-in or sign-up page that returns to where the visitor came from."""
    request: HttpRequest | None = context.get("request")
    if request is None:
        return reverse(name)
    back = request.get_full_path() if request.method == "GET" else ""
    if request.path.startswith(reverse("account")):
        back = request.POST.get("next") or request.GET.get("next", "")
    return reverse(name, query={"next": back} if back not in ("", reverse("lobby")) else None)


@register.filter
def without_placeholder(field: BoundField) -> SafeString:
    """Drop the placeholder, in which allauth repeats the field's label."""
    return field.as_widget(attrs={"placeholder": False})
