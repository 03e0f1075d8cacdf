"""Figures as players read them."""

from django.utils.translation import ngettext

from play.ranking.leaderboards import Measure


def clock(milliseconds: int, *, tenths: bool = True) -> str:
    """4:07.3, or 1:04:07.3."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    whole = f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"
    return f"{whole}.{milliseconds // 100 % 10}" if tenths else whole


def signed(change: int) -> str:
    return f"{change:+}".replace("-", "−") if change else "±0"


def figure(measure: Measure, value: int) -> str:
    if measure is Measure.DAYS:
        return ngettext("{count} day", "{count} days", value).format(count=value)
    return clock(value) if measure is Measure.TIME else str(value)
