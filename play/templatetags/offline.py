from django import template

from play.offline import stored_games

register = template.Library()
register.filter(stored_games.may_be_stored)
