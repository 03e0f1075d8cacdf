from django.conf import settings
from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path, re_path
from django.views.decorators.cache import cache_control
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog

from skyscrapers_site.doctor import views as doctor
from skyscrapers_site.languages import views as languages
from skyscrapers_site.serving import wrong_setups

catalog = JavaScriptCatalog.as_view(packages=["skyscrapers_site"])

_routes: list[URLPattern | URLResolver] = [
    path("", include("play.urls")),
    path("", include("skyscrapers_site.accounts.urls")),
    path("", include("skyscrapers_site.api.urls")),
    path("", include("skyscrapers_site.branding.urls")),
    # Django's own page would change a password without closing the player's sockets.
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", admin.site.urls),
    path("jsi18n/", cache_control(private=True, max_age=600)(catalog), name="javascript-catalog"),
    path("language/<slug:code>/", languages.switch, name="language"),
    path("doctor/", doctor.as_seen),
    path("ws/fault/", wrong_setups.socket_fault),
    re_path(r"^ws/v1/g/[^/]+/$", wrong_setups.plain_handshake),
]

# Django's script prefix would hold only in a request's thread, and this holds everywhere.
urlpatterns = [path(f"{settings.SITE_PATH}/".removeprefix("/"), include(_routes))]
