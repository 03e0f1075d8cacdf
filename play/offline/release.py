"""What a device caches of one release: its static files, and pages that belong to nobody.

Every address in it names the release, and no other release answers there. So a device gets all of
one release or none of it, even from processes that are half way through an upgrade.
"""

import hashlib
import json
from functools import cache
from typing import Any, cast

from django.contrib.staticfiles.storage import staticfiles_storage
from django.http import Http404, HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from play.game.modes import STORED_MODES
from play.models import Room
from play.room_pages.views import page_context
from play.web import branding

ANY_CODE = "0ANYCODE0"  # The worker puts a room's own code in its place.
_GAME_SHELLS = [mode.value for mode in STORED_MODES]
_LIST_SHELL = "list"


def current() -> str:
    """The static prefix changes whenever any static file does."""
    return hashlib.sha256(f"{static('')} {get_language()}".encode()).hexdigest()[:12]


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """A browser installs a release when this text changes. It is at the root to serve all pages."""
    name, site = current(), branding.current()
    own_look = filter(None, [site.stylesheet, site.logo and site.small_logo])
    shells = [*_GAME_SHELLS, _LIST_SHELL]
    release = {
        "name": name,
        "siteChangedAt": site.changed_at,  # the shells show its name
        "anyCode": ANY_CODE,
        "shells": {each: reverse("offline-shell", args=[name, each]) for each in shells},
        "files": [
            *_static_files(get_language()),
            *own_look,
        ],
    }
    worker = static("play/offline/worker.js")
    script = f"self.release = {json.dumps(release)};\nimportScripts({json.dumps(worker)});\n"
    return HttpResponse(script, "text/javascript; charset=utf-8")


@require_safe
def shell(request: HttpRequest, release: str, name: str) -> HttpResponse:
    """It is rendered without the request, so no name, message or token can get in."""
    if release != current() or name not in (*_GAME_SHELLS, _LIST_SHELL):
        raise Http404
    if name == _LIST_SHELL:
        return HttpResponse(render_to_string("offline/list_shell.html"))
    context = page_context(request, Room(code=ANY_CODE, mode=name))
    return HttpResponse(render_to_string("offline/game_shell.html", context))


@cache
def _static_files(language: str) -> list[str]:
    """Whole folders are taken, so that a module that a game loads on demand is never missing."""
    names = cast(Any, staticfiles_storage).names()
    return sorted(
        static(name)
        for name in names
        if name.startswith(("play/", "site/")) and name.endswith((".js", ".css", ".svg", ".woff2"))
    )
