from django.urls import path

from play.catalogue import browsing, following, printing, starter_path, votes, worksheets

urlpatterns = [
    path("collections/", browsing.collections, name="collections"),
    path("collections/starter-path/", starter_path.page, name="starter-path"),
    path("collections/<int:pk>/", browsing.collection, name="collection"),
    path("collections/<int:pk>/print/", printing.collection, name="collection-print"),
    path("collections/<int:pk>/after/<code>/", following.next_puzzle, name="collection-next"),
    path("worksheet/", worksheets.order, name="worksheet-order"),
    path("worksheet/<token>/", worksheets.page, name="worksheet"),
    path("worksheet/<token>/puzzles.pdf", worksheets.sheet, name="worksheet-sheet"),
    path("worksheet/<token>/answers.pdf", worksheets.answer_key, name="worksheet-key"),
    path("p/<int:pk>/", browsing.puzzle, name="puzzle"),
    path("p/<int:pk>/print/", printing.puzzle, name="puzzle-print"),
    path("p/<int:pk>/<slug:key>/", browsing.puzzle, name="puzzle"),
    path("g/<code>/<int:number>/print/", printing.game, name="game-print"),
    path("g/<code>/<int:number>/vote/", votes.vote, name="game-vote"),
]
