from django.urls import path

from play.challenges import comparing, views

urlpatterns = [
    path("g/<code>/<int:number>/challenge/", views.make, name="challenge-make"),
    path("c/<slug:key>/", views.page, name="challenge"),
    path("c/<slug:key>/card.png", views.picture, name="challenge-card"),
    path("c/<slug:key>/start/", views.start, name="challenge-start"),
    path("c/<slug:key>/withdraw/", views.withdraw, name="challenge-withdraw"),
    path("c/<slug:key>/<int:attempt>/", comparing.page, name="challenge-comparison"),
    path("c/<slug:key>/<int:attempt>/gains.json", comparing.gains, name="challenge-gains"),
]
