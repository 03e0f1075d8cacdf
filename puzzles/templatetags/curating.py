from django import template
from django.db.models import Count

from puzzles.curating import calendar
from puzzles.models import Job, Puzzle

register = template.Library()
register.simple_tag(calendar.shortages)


@register.simple_tag
def library_counts() -> dict[str, int]:
    return dict(Puzzle.objects.in_library().values_list("status").annotate(Count("pk")))


@register.simple_tag
def open_jobs() -> list[Job]:
    return list(Job.objects.filter(stage__in=[*Job.WORKING, Job.Stage.PREVIEW]).order_by("-pk")[:5])
