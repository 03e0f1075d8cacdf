"""Pages for the refusals that any view can meet."""

import logging

from django.db import DataError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views.defaults import page_not_found

from play.game.refusal import Refusal
from play.limits import LimitError
from play.rooms.group_rooms import MembersOnly
from play.rooms.outages import DATABASE_DOWN
from play.rooms.refusals import AccessRefusal, message_for
from play.web.addresses import SoloGame
from puzzles.engine.i18n import joined
from puzzles.library.access import Barriers

logger = logging.getLogger(__name__)


class ClosedError(Exception):
    """A puzzle is retired or set aside. The message tells the visitor which."""

    def __init__(self, message: str, status: int = 403) -> None:
        super().__init__(message)
        self.status = status


class StrangerError(Exception):
    """A link's maker or its visitor is a pupil, and they share no group."""


def refuse(request: HttpRequest, message: object, status: int) -> HttpResponse:
    return render(request, "web/refused.html", {"message": message}, status=status)


def refuse_access(request: HttpRequest, barriers: Barriers, return_to: str) -> HttpResponse:
    """Gives the reason and the way in. Signing in leads to the address `return_to`."""
    context = {"message": barriers.reason, "barriers": barriers, "return_to": return_to}
    return render(request, "web/refused.html", context, status=403)


class RefusalMiddleware(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, AccessRefusal):
            return refuse_access(request, error.barriers, request.get_full_path())
        if isinstance(error, MembersOnly):
            return render(request, "web/members_only.html", status=403)
        if isinstance(error, StrangerError):
            return render(request, "web/strangers.html", status=403)
        if isinstance(error, SoloGame):
            return render(request, "web/solo_game.html", status=403)
        if isinstance(error, Refusal):
            return refuse(request, message_for(error), 403)
        if isinstance(error, ClosedError):
            return render(request, "web/closed.html", {"error": error}, status=error.status)
        if isinstance(error, LimitError):
            response = refuse(request, joined([str(error), _("Try again in a few minutes.")]), 429)
            response["Retry-After"] = error.retry_after
            return response
        if isinstance(error, DataError) and "%00" in request.get_full_path():
            return page_not_found(request, error)  # PostgreSQL will not even look for a NUL
        if isinstance(error, DATABASE_DOWN):
            logger.warning("%s could not use the database: %s", request.path, error)
            message = _("The database is not answering. Nothing is lost: try again in a moment.")
            # Without the request, since reading its user needs the database.
            page = render_to_string("web/refused.html", {"message": message})
            return HttpResponse(page, status=503, headers={"Retry-After": "5"})
        return None
