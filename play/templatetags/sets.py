"""Sets on other features' pages, and times for a script to put into the reader's zone."""

from datetime import datetime
from typing import Any
from zoneinfo import ZoneInfo

from django import template
from django.utils import formats
from django.utils.html import format_html

from play.models import Group
from play.models.groups import Viewer
from play.sets import listing

register = template.Library()
register.simple_tag(listing.site_wide, name="site_wide_sets")
RECENTLY_CLOSED = 3


@register.simple_tag
def sets_of(group: Group, viewer: Viewer) -> dict[str, Any]:
    return {
        "unclosed": listing.unclosed(viewer, group=group),
        "closed": listing.closed(viewer, group=group)[:RECENTLY_CLOSED],
        "manages": group.has_owner(viewer),
    }


@register.filter
def local_time(moment: datetime, zone: str) -> str:
    """Without the script, a reader gets it in the zone that the owner used, named."""
    text = formats.date_format(moment.astimezone(ZoneInfo(zone)), "DATETIME_FORMAT")
    return format_html(
        '<time datetime="{}" data-local>{} ({})</time>', moment.isoformat(), text, zone
    )
