from django.urls import path

from play.lobby import class_room, examples, views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("rooms/", views.listed_rooms, name="listed-rooms"),
    path("example/<slug:variant>/<int:size>/", examples.example, name="example"),
    path("groups/<slug:code>/rooms/new/", views.group_room, name="group-room"),
    path("class/", class_room.page, name="class-room"),
    path("join/", views.join, name="join"),
    path("open/", views.open_puzzle, name="open"),
]
