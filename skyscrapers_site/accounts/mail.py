"""What the log and the player are told when mail cannot be sent."""

import logging

from django.core.mail import get_connection
from django.utils.translation import gettext_lazy as _

logger = logging.getLogger(__name__)

FAILED = _("The mail could not be sent. Try again later.")


def log_failure(error: OSError) -> None:
    logger.error("Mail could not be sent. Check SKYSCRAPERS_MAIL_URL: %s", error)


def server_answers() -> bool:
    """Connect to the mail server and sign in to it, but send nothing."""
    try:
        with get_connection():
            return True
    except OSError as error:
        log_failure(error)
        return False
