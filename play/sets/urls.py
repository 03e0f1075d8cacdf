from django.urls import path

from play.sets.views import managing, playing, puzzles, results

urlpatterns = [
    path("sets/", playing.index, name="sets"),
    path("sets/new/", managing.new, name="set-new"),
    path("groups/<slug:code>/sets/", playing.index, name="group-sets"),
    path("groups/<slug:code>/sets/new/", managing.new, name="group-set-new"),
    path("groups/<slug:code>/season/", results.season, name="season"),
    path("groups/<slug:code>/season/<int:number>/", results.season, name="season"),
    path("sets/<slug:code>/", playing.page, name="set"),
    path("sets/<slug:code>/<int:pk>/start/", playing.start, name="set-start"),
    path("sets/<slug:code>/results/", results.results, name="set-results"),
    path("sets/<slug:code>/results.csv", results.results_file, name="set-results-file"),
    path("sets/<slug:code>/edit/", managing.edit, name="set-edit"),
    path("sets/<slug:code>/publish/", managing.publish, name="set-publish"),
    path("sets/<slug:code>/close/", managing.close, name="set-close"),
    path("sets/<slug:code>/delete/", managing.delete, name="set-delete"),
    path("sets/<slug:code>/puzzles/", puzzles.puzzles, name="set-puzzles"),
    path("sets/<slug:code>/puzzles/<int:pk>/", puzzles.change, name="set-puzzle"),
    path("sets/<slug:code>/puzzles/own/", puzzles.from_editor, name="set-from-editor"),
    path(
        "sets/<slug:code>/puzzles/collection/<int:pk>/",
        puzzles.from_collection,
        name="set-from-collection",
    ),
]
