from django import template

from play.setting import own_puzzles

register = template.Library()


@register.simple_tag
def waiting_offers() -> int:
    return own_puzzles.waiting().count()
