"""Signing out leaves none of a player's games or unsent moves in the browser."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase

View = Callable[[HttpRequest], HttpResponseBase]


def note_sign_out(request: HttpRequest, **_: object) -> None:
    vars(request)["signed_out"] = True


def clear_device_on_sign_out(get_response: View) -> View:
    """Browsers obey the header wherever they would run a service worker."""

    def answer(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if hasattr(request, "signed_out") and settings.SITE_PATH:
            # The header would clear the host's other sites too. offline/clear.js answers this.
            response.set_cookie("clear_device", "1", path=settings.SESSION_COOKIE_PATH)
        elif hasattr(request, "signed_out"):
            response["Clear-Site-Data"] = '"storage"'
        return response

    return answer
