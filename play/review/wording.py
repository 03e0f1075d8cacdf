"""Times and names as a replay shows them."""

from django.utils.translation import gettext as _

from play.models import Member


def member_name(member: Member) -> str:
    """A host may have removed someone for their name, so a removed member is shown without it."""
    return _("Removed player") if member.kicked else member.name


def clock_text(milliseconds: int) -> str:
    """A time as the game's clock shows it: 4:07, or 1:04:07."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def length_text(milliseconds: int) -> str:
    """A length of time, written so that it cannot be taken for a reading of the clock."""
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    if not minutes:
        return _("{seconds} s").format(seconds=seconds)
    if minutes < 60:
        return _("{minutes} min {seconds} s").format(minutes=minutes, seconds=seconds)
    return _("{hours} h {minutes} min").format(hours=minutes // 60, minutes=minutes % 60)
