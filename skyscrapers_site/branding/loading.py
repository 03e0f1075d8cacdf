"""Keeping each process's copy of the site's name and look up to date."""

import hashlib
import time
from collections.abc import Callable
from typing import Any

from django import db
from django.db import transaction
from django.http import HttpRequest, HttpResponse

from play.web import branding
from puzzles.printing import letterhead
from skyscrapers_site.branding.models import Page, SiteSettings

FRESH_SECONDS = 5
# A database that is down can take seconds to say so, and some pages do not need it.
RETRY_SECONDS = 30

View = Callable[[HttpRequest], HttpResponse]

_next_look = 0.0


def keep_fresh(get_response: View) -> View:
    """Middleware. One request in every few seconds asks whether anything has changed."""

    def answer(request: HttpRequest) -> HttpResponse:
        if time.monotonic() >= _next_look:
            refresh()
        return get_response(request)

    return answer


def refresh() -> None:
    _look_again_in(FRESH_SECONDS)
    try:
        changed_at = SiteSettings.objects.values_list("changed_at", flat=True).first()
        if str(changed_at or "") != branding.current().changed_at:
            _install(SiteSettings.objects.first() or SiteSettings())
    except db.Error:
        _look_again_in(RETRY_SECONDS)


def settings_saved(**_: Any) -> None:
    transaction.on_commit(refresh)


def page_changed(**_: Any) -> None:
    """The settings' time of change stands for the pages' too."""
    SiteSettings.objects.get_or_create()[0].save(update_fields=["changed_at"])


def _look_again_in(seconds: float) -> None:
    global _next_look
    _next_look = time.monotonic() + seconds


def _install(row: SiteSettings) -> None:
    logo, styles, paper = bytes(row.logo), "", letterhead.Letterhead().accent
    if row.accent != branding.ACCENT:
        from skyscrapers_site.branding import colours  # its library is slow to import

        styles, paper = colours.stylesheet(row.accent), colours.on_paper(row.accent)
    pages = Page.objects.filter(published=True).values_list("slug", "title")
    branding.install(
        branding.Branding(
            name=row.name,
            accent=row.accent,
            notice=row.notice,
            pages=tuple(branding.PageLink(*page) for page in pages),
            sign_up_open=row.sign_up == row.SignUp.OPEN,
            provider_sign_up_open=row.sign_up != row.SignUp.CLOSED,
            searchable=row.searchable,
            logo=logo,
            styles=styles,
            look=hashlib.sha256(logo + styles.encode()).hexdigest()[:12],
            changed_at=str(row.changed_at or ""),
        )
    )
    own_name = "" if row.name == branding.NAME else row.name
    letterhead.install(letterhead.Letterhead(own_name, logo, paper))
