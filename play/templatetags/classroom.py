"""`{% load classroom %}` gives `{% technique_titles %}` for scripts, and a group's section."""

from django import template
from django.template.context import Context
from django.utils.html import json_script

from play.classroom import techniques
from play.models import Group
from puzzles.engine import Technique

register = template.Library()


@register.simple_tag
def technique_titles() -> str:
    return json_script({each.value: each.title for each in Technique}, "technique-titles")


@register.inclusion_tag("classroom/group_techniques.html", takes_context=True)
def group_techniques(context: Context, group: Group) -> dict[str, object]:
    table = techniques.of_group(group, context["request"].user)
    return {"table": table, "weeks": techniques.TERM.days // 7}
