from django.contrib import admin
from django.urls import include, path
from django.views.decorators.cache import cache_control
from django.views.generic import RedirectView
from django.views.i18n import JavaScriptCatalog

catalog = JavaScriptCatalog.as_view(packages=["skyscrapers_site"])

urlpatterns = [
    path("", include("play.urls")),
    path("", include("skyscrapers_site.accounts.urls")),
    path("", include("skyscrapers_site.api.urls")),
    path("", include("skyscrapers_site.branding.urls")),
    # Django's own page would change a password without closing the player's sockets.
    path("admin/password_change/", RedirectView.as_view(pattern_name="account_change_password")),
    path("admin/", admin.site.urls),
    path("jsi18n/", cache_control(private=True, max_age=600)(catalog), name="javascript-catalog"),
]
