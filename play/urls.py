from django.urls import include, path

urlpatterns = [
    path("", include("play.lobby.urls")),
    path("", include("play.room_pages.urls")),
    path("", include("play.classroom.urls")),
    path("", include("play.groups.urls")),
    path("", include("play.challenges.urls")),
    path("", include("play.setting.urls")),
    path("", include("play.catalogue.urls")),
    path("", include("play.dailies.urls")),
    path("", include("play.sprint.urls")),
    path("", include("play.learn.urls")),
    path("", include("play.offline.urls")),
    path("", include("play.ranking.urls")),
    path("", include("play.sets.urls")),
    path("", include("play.review.urls")),
]
