from django.urls import path

from play.setting import editor, views
from puzzles.editor.checking import Checker

urlpatterns = [
    path("editor/", editor.edit, name="editor"),
    path("editor/inspect/", editor.check, {"question": Checker.inspect}, name="editor-inspect"),
    path("editor/spares/", editor.check, {"question": Checker.redundant}, name="editor-spares"),
    path("editor/saved/", editor.mine, name="own-puzzles"),
    path("puzzle/<slug:key>/", views.page, name="own-puzzle"),
    path("puzzle/<slug:key>/edit/", editor.edit, name="own-puzzle-edit"),
    path("puzzle/<slug:key>/start/", views.start, name="own-puzzle-start"),
    path("puzzle/<slug:key>/rate/", views.rate, name="own-puzzle-rate"),
    path("puzzle/<slug:key>/offer/", views.offer, name="own-puzzle-offer"),
    path("puzzle/<slug:key>/delete/", views.delete, name="own-puzzle-delete"),
]
