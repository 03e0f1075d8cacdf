"""Times and names as a replay shows them."""

from django.utils.translation import gettext as _

from play.models import Member


def member_name(member: Member) -> str:
    """A host may have removed someone for their name, so a removed member is shown without it."""
    return _("Removed player") if member.kicked else member.name


def length_text(milliseconds: int) -> str:
    """A length of time, written so that it cannot be taken for a reading of the clock."""
    minutes, seconds = divmod(round(milliseconds / 1000), 60)
    if not minutes:
        return _("{seconds} s").format(seconds=seconds)
    if minutes < 60:
        return _("{minutes} min {seconds} s").format(minutes=minutes, seconds=seconds)
    return _("{hours} h {minutes} min").format(hours=minutes // 60, minutes=minutes % 60)
