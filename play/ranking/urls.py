from django.urls import include, path

from play.ranking.views import leaderboards, profile, standing

_KIND = "<variant>/<int:size>/<level>/"

_leaderboards = [
    path("", leaderboards.day, name="leaderboards"),
    path("daily/<day>/", leaderboards.day, name="leaderboard-day"),
    path("daily/<day>/<slug:slot>/", leaderboards.daily, name="leaderboard-daily"),
    path(
        "daily/<day>/<slug:slot>/assisted/",
        leaderboards.daily,
        {"assisted": True},
        name="leaderboard-assisted",
    ),
    path(f"times/{_KIND}", leaderboards.kind, name="leaderboard-times"),
    path(f"times/{_KIND}<week>/", leaderboards.kind, name="leaderboard-times"),
    path(f"teams/{_KIND}", leaderboards.kind, {"teams": True}, name="leaderboard-teams"),
    path(f"teams/{_KIND}<week>/", leaderboards.kind, {"teams": True}, name="leaderboard-teams"),
    path("sprint/", leaderboards.sprint, name="leaderboard-sprint"),
    path("sprint/today/", leaderboards.todays_sprint, name="leaderboard-sprint-today"),
    path("sprint/<day>/", leaderboards.sprint, name="leaderboard-sprint"),
    path("streaks/", leaderboards.streaks, name="leaderboard-streaks"),
    path("streaks/longest/", leaderboards.streaks, {"ever": True}, name="leaderboard-longest"),
    path("rating/", leaderboards.rating, name="leaderboard-rating"),
]

urlpatterns = [
    path("leaderboards/", include(_leaderboards)),
    path("me/", profile.me, name="me"),
    path("u/<path:name>/", profile.profile, name="profile"),
    path("g/<code>/<int:number>/standing.json", standing.standing, name="game-standing"),
]
