from typing import Any, NamedTuple

from django import template
from django.urls import get_script_prefix

register = template.Library()


class Section(NamedTuple):
    address: str  # as far as the first part of the path, such as /daily/
    is_front: bool  # false on the pages beneath that address


@register.simple_tag(takes_context=True)
def section(context: dict[str, Any]) -> Section | None:
    """The part of the site that this page is in. Error pages and shells have no request."""
    if not (request := context.get("request")):
        return None
    first, slash, rest = request.path_info[1:].partition("/")
    return Section(get_script_prefix() + first + slash, not rest)
