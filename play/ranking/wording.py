"""Figures as players read them."""

from django.utils.translation import ngettext

from play.ranking.leaderboards import Measure
from puzzles.models.labels import clock_text


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def figure(measure: Measure, value: int) -> str:
    if measure is Measure.DAYS:
        return ngettext("{count} day", "{count} days", value).format(count=value)
    if measure is Measure.PUZZLES:
        return ngettext("{count} puzzle", "{count} puzzles", value).format(count=value)
    return clock_text(value, tenths=True) if measure is Measure.TIME else str(value)
