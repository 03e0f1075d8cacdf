from django.urls import path

from play.offline import release, views

urlpatterns = [
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("service-worker.js", release.service_worker),
    path("offline/", views.offline, name="offline"),
    path("offline/keep/", views.keep, name="offline-keep"),
    path("offline/games.json", views.games),
    path("offline/<release>/<name>/", release.shell, name="offline-shell"),
]
