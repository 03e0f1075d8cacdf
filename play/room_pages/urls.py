from django.urls import path

from play.room_pages import results_table, views

urlpatterns = [
    path("g/<code>/", views.room, name="room"),
    path(
        "g/<code>/projector/",
        views.room,
        {"template": "room_pages/projector.html"},
        name="projector",
    ),
    path("g/<code>/qr.svg", views.qr_code, name="room-qr"),
    path("g/<code>/results.csv", views.results, name="room-results"),
    path("g/<code>/<int:number>/results/", results_table.page, name="race-results"),
]
