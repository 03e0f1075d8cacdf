from django.urls import path

from play.classroom import views

urlpatterns = [
    path("g/<code>/live/", views.live_view, name="live-view"),
    path("g/<code>/live/names.json", views.names, name="live-view-names"),
    path("g/<code>/live/homework/", views.homework, name="live-view-homework"),
]
