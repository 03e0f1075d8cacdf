"""`{% load classroom %}` gives `{% technique_titles %}`, which scripts read."""

from django import template
from django.utils.html import json_script

from puzzles.engine import Technique

register = template.Library()


@register.simple_tag
def technique_titles() -> str:
    return json_script({each.value: each.title for each in Technique}, "technique-titles")
