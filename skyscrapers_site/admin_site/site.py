from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext_lazy as _

from play.web import branding

_ADMITTING_PERMISSIONS = (
    "puzzles.change_puzzle",
    "accounts.moderate_user",
    "play.moderate_solve",
    "play.close_room",
)
_OUR_APPS = ("puzzles", "play", "accounts", "branding")
_FIRST_IN_MENU = ("puzzle", "collection", "daily", "job")


class AdminSite(admin.AdminSite):
    index_title = _("The bench")
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        """A curator's or a moderator's rights are enough, however they were given."""
        return super().has_permission(request) or any(
            map(request.user.has_perm, _ADMITTING_PERMISSIONS)
        )

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        context = super().each_context(request)
        ours = [app for app in context["available_apps"] if app["app_label"] in _OUR_APPS]
        ours.sort(key=lambda app: _OUR_APPS.index(app["app_label"]))
        pages = [model for app in ours for model in app["models"] if model["admin_url"]]
        rank = {name: place for place, name in enumerate(_FIRST_IN_MENU)}
        pages.sort(key=lambda page: rank.get(page["object_name"].lower(), len(rank)))
        name = branding.current().name
        ourselves = {"site_title": name, "site_header": name, "site_url": reverse("lobby")}
        return context | ourselves | {"menu_pages": pages}

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        """Everyone signs in at the site's own page, which limits guesses."""
        onward = request.GET.get("next", "")
        if not url_has_allowed_host_and_scheme(onward, None):
            onward = reverse("admin:index")
        if self.has_permission(request):
            return redirect(onward if onward.startswith("/") else "admin:index")
        if request.user.is_authenticated and not request.user.is_guest:
            raise PermissionDenied
        return redirect_to_login(onward)
