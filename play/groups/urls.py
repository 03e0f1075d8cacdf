from django.urls import URLPattern, URLResolver, include, path

from play.groups.views import cards, groups, leaderboards, people

_member = [
    path("", people.member, name="group-member"),
    path("owner/", people.set_owner, name="group-set-owner"),
    path("remove/", people.remove, name="group-remove"),
    path("release/", people.release, name="group-release"),
    path("card/", cards.cards, name="group-card"),
    path("card/replace/", cards.replace, name="group-replace-card"),
]

_group: list[URLPattern | URLResolver] = [
    path("", groups.overview, name="group"),
    path("settings/", groups.settings, name="group-settings"),
    path("leaders/", leaderboards.page, name="group-leaderboards"),
    path("leaders/all-time/", leaderboards.page, {"ever": True}, name="group-records"),
    path("members/", people.everyone, name="group-members"),
    path("members/<int:number>/", include(_member)),
    path("leave/", people.leave, name="group-leave"),
    path("invitation/", people.replace_invitation, name="group-replace-invitation"),
    path("roster/", people.roster, name="group-roster"),
    path("cards/", cards.cards, name="group-cards"),
    path("cards/replace/", cards.replace, name="group-replace-cards"),
]

urlpatterns = [
    path("groups/", groups.index, name="groups"),
    path("groups/new/", groups.new, name="group-new"),
    path("groups/join/<slug:invitation>/", groups.join, name="group-join"),
    path("groups/<slug:code>/", include(_group)),
    path("card/", cards.sign_in, name="card-login"),
]
