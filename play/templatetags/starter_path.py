"""The starter path, for the pages that lead to it."""

from django import template

from play.catalogue.starter_path import starter_path

register = template.Library()
register.simple_tag(starter_path)
