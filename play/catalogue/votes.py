"""After a solve, a player says how the puzzle felt for its level."""

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from play.models import Solve
from puzzles.models import Vote


@require_http_methods(["GET", "POST"])
def vote(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """Answers with the player's vote, and the token that a `POST` of `felt` needs."""
    user_id = request.user.pk or 0
    solve = get_object_or_404(Solve, user=user_id, game__room__code=code, game__number=number)
    if request.method == "POST":
        if (felt := request.POST.get("felt")) not in Vote.Felt.values:
            message = _("A vote is one of {choices}.").format(choices=", ".join(Vote.Felt.values))
            return JsonResponse({"error": message}, status=400)
        cast = {"felt": felt, "level": solve.level}
        Vote.objects.update_or_create(cast, puzzle=solve.puzzle, user_id=user_id)
    felt = solve.puzzle.votes.filter(user=user_id).values_list("felt", flat=True).first()
    return JsonResponse({"felt": felt, "token": get_token(request)})
