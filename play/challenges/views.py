"""Making a challenge's link, and the page that it opens. Opening that page starts nothing."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.middleware.csrf import get_token
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from play.challenges import card, preview
from play.challenges.context import ChallengeContext, standing
from play.models import Attempt, Challenge, Solve
from play.web.refusals import ClosedError, refuse
from play.web.repeats import once_per_press
from puzzles.library import dailies
from puzzles.models.labels import clock_text
from puzzles.web import public_url


@require_http_methods(["GET", "POST"])
def make(request: HttpRequest, code: str, number: int) -> HttpResponse:
    """A solve has one link, however often it is asked for. `GET` gives the token for asking."""
    solves = Solve.objects.filter(user=request.user.pk or 0, game__room__closed=False)
    solve = get_object_or_404(solves, game__room__code=code, game__number=number)
    is_script = request.get_preferred_type(["text/html", "application/json"]) != "text/html"
    if solve.status == Solve.Status.VOID:
        message = _("A moderator has voided this solve, so it cannot be a challenge.")
        if is_script:
            return JsonResponse({"message": message}, status=403)
        return refuse(request, message, 403)
    if request.method == "GET":
        return JsonResponse({"token": get_token(request)})
    challenge = Challenge.objects.get_or_create(solve=solve)[0]
    if is_script:
        return JsonResponse({"link": public_url(request, challenge.get_absolute_url())})
    return redirect(challenge)


@require_safe
def page(request: HttpRequest, key: str) -> HttpResponse:
    link = open_challenge(request, key)
    viewer, solve = request.user, link.solve
    attempt = Attempt.objects.filter(context=link.key, user=viewer.pk or 0).first()
    mine = link.solves_of(viewer).select_related("game__room").first()
    earlier = Solve.objects.filter(user=viewer.pk or 0, puzzle__fingerprint=link.puzzle.fingerprint)
    compared = mine or earlier.first()  # such as their go at the same daily
    context = {
        "challenge": link.challenge,
        "solve": solve,
        "is_maker": viewer == link.maker,
        "link": public_url(request, link.url),
        "preview": preview.words(solve),
        "closed": link.why_closed(viewer),
        "is_todays_daily": solve.puzzle.dailies.filter(day=dailies.today()).exists(),
        "unfinished": link.unfinished(request),
        "has_seen": link.was_seen_by(viewer),
        "mine": mine,
        "attempt": attempt if mine and attempt and mine.game_id == attempt.game_id else None,
        "compared": compared,
        "margin": _margin(compared, solve) if compared else "",
        "page": link.page_of_times(request) if link.shows_results_to(viewer) else None,
    }
    return render(request, "challenges/challenge.html", context)


def _margin(mine: Solve, theirs: Solve) -> str:
    """In the whole seconds that the page shows, so that the figures add up."""
    ahead = 1000 * (theirs.time // 1000 - mine.time // 1000)
    if not ahead:
        return _("A dead heat.")
    text = _("You were {time} faster.") if ahead > 0 else _("You were {time} slower.")
    return text.format(time=clock_text(abs(ahead)))


@once_per_press
@require_POST
def start(request: HttpRequest, key: str) -> HttpResponse:
    return open_challenge(request, key).press_start(request)


@once_per_press
@require_POST
def withdraw(request: HttpRequest, key: str) -> HttpResponse:
    get_object_or_404(Challenge, key=key, solve__user=request.user.pk or 0).delete()
    messages.success(request, _("The challenge is withdrawn, and its link no longer works."))
    return redirect("me")


@require_safe
def picture(request: HttpRequest, key: str) -> HttpResponse:
    solve = open_challenge(request, key).solve
    response = HttpResponse(card.draw(solve.size, clock_text(solve.time)), "image/png")
    patch_cache_control(response, private=True, max_age=3600)
    return response


def open_challenge(request: HttpRequest, key: str) -> ChallengeContext:
    challenge = standing().filter(key=key).first()
    if challenge is None:
        raise ClosedError(_("There is no such challenge. Its player may have withdrawn it."), 404)
    link = ChallengeContext(challenge)
    link.admit(request)
    return link
