"""What an account may be called: a name in any script, which cannot pass for another."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _
from precis_i18n import get_profile

from play.game.look_alikes import skeleton

MAX_LENGTH = 24
RULE = _("2 to 24 letters of any script, digits, dots, hyphens or underscores.")
TAKEN = _("That name is taken. Capitals make no difference.")
LOOKS_TAKEN = _("That name looks too much like one that is taken.")

# RFC 8265 refuses symbols, whatever is invisible, and directions that would show out of order.
_USERNAMES = get_profile("UsernameCasePreserved")
_MOST_MARKS = 4  # on one letter. More are piled up only to spill over other lines


def normalised(name: str) -> str:
    """The same letters can be typed in several ways, such as at full width."""
    return unicodedata.normalize("NFKC", name)


def folded(name: str) -> str:
    """Equal for two spellings of one name. SQLite's own lower() knows only ASCII."""
    return normalised(normalised(name).casefold())


def validate_name(name: str) -> None:
    name = normalised(name)
    broken_rule = ValidationError(_("A name has %(rule)s"), "invalid", {"rule": RULE})
    kinds = "".join(unicodedata.category(character)[0] for character in name)
    well_formed = re.fullmatch(rf"[\w.\x80-\U0010ffff-]{{2,{MAX_LENGTH}}}", name)
    if not well_formed or "M" * (_MOST_MARKS + 1) in kinds:
        raise broken_rule
    try:
        _USERNAMES.enforce(name)
    except UnicodeEncodeError as error:
        if "bidi" not in error.reason:
            raise broken_rule from None
        message = _(
            "A name that is written from right to left begins with a letter, ends with a letter or "
            "a digit, and has no letter that is written from left to right."
        )
        raise ValidationError(message, "invalid") from None
    if not name[0].isalnum():
        raise ValidationError(_("A name begins with a letter or a digit."), "invalid")
    if skeleton(name) == skeleton("anonymous") or skeleton(name).startswith(skeleton("guest-")):
        raise ValidationError(_("That name is kept for players without an account."), "reserved")
