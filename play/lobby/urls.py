from django.urls import path

from play.lobby import views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("rooms/", views.listed_rooms, name="listed-rooms"),
    path("join/", views.join, name="join"),
    path("open/", views.open_puzzle, name="open"),
]
