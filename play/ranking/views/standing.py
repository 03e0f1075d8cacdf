"""What a finished game did for its players, for the room's page to show."""

from collections.abc import Iterator
from typing import Any

from django.http import HttpRequest, JsonResponse
from django.shortcuts import get_object_or_404
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from play.models import Game, Room, Solve, Standing
from play.models.users import User
from play.ranking import eligibility, leaderboards, ratings, tables, wording
from play.ranking.ratings import Rating
from puzzles.models import Daily
from puzzles.models.labels import rank_text

Note = dict[str, Any]


@require_safe
def standing(request: HttpRequest, code: str, number: int) -> JsonResponse:
    """This answers only the room's members. Others get a 404, so that they cannot test codes."""
    games = Game.objects.filter(
        room__members__user=request.user.pk or 0, room__members__kicked=False
    )
    game = get_object_or_404(games, room__code=code if code.isalnum() else "", number=number)
    if _is_being_counted(game, request.user.pk or 0):
        state = "waiting" if game.rating_changes.exists() else "unrated"
        return JsonResponse({"rating": state, "ratings": {}, "notes": [], "counting": True})
    changes = list(game.rating_changes.select_related("seat__member"))
    rated = {each.seat.member: Rating.after(each) for each in changes if each.number and each.seat}
    solve = game.solves.filter(user=request.user.pk).first()
    notes = list(_of_solve(solve)) if solve else []
    if game.room.rules.sprint:
        notes = list(_of_sprint(game.room))
    for change in changes:
        if change.user_id == request.user.pk:
            notes.append(_of_rating(Rating.after(change) if change.number else None))
    by_seat = {
        member.seat: {"rating": new.value, "change": new.change, "provisional": new.provisional}
        for member, new in rated.items()
    }
    state = "rated" if rated else "waiting" if changes else "unrated"
    return JsonResponse({"rating": state, "ratings": by_seat, "notes": notes, "counting": False})


def _is_being_counted(game: Game, user_id: int) -> bool:
    """Whether the answer is about to change. Only a rating waits for the other racers' solves."""
    new = Solve.objects.filter(status=Solve.Status.NEW, game__room=game.room_id)
    if game.rating_changes.filter(number=None).exists():
        return new.exists() or ratings.ready_races().filter(game=game).exists()
    return new.filter(user=user_id).exists()


def _note(text: str, url: str, *, warning: bool = False) -> Note:
    return {"text": text, "url": url, "warning": warning}


def _of_rating(rating: Rating | None) -> Note:
    if rating is None:
        return _note(_("This race is rated once a moderator has seen it"), leaderboards.RATING.url)
    text = (
        _("Provisional rating {rating} ({change})")
        if rating.provisional
        else _("Rating {rating} ({change})")
    )
    change = wording.signed(rating.change)
    return _note(text.format(rating=rating.value, change=change), leaderboards.RATING.url)


def _of_sprint(room: Room) -> Iterator[Note]:
    """The sprint's ranks, on the leaderboards where it is the player's best."""
    solves = Solve.objects.filter(game__room=room)
    if doubted := solves.filter(status__in=[Solve.Status.HELD, Solve.Status.VOID]).first():
        yield from _of_solve(doubted)
        return
    earned = {each.board: each for each in Standing.objects.filter(solve__in=solves)}
    day = leaderboards.day_of(room.games.get(number=1).starts_at)
    for leaderboard, text in [
        (leaderboards.sprint(day), _("{rank} of {total} for the day")),
        (leaderboards.sprint(), _("{rank} of {total} of all time")),
    ]:
        if found := earned.get(leaderboard.key):
            yield _place(leaderboard, found, text)


def _of_solve(solve: Solve) -> Iterator[Note]:
    if solve.status == Solve.Status.HELD:
        text = _("Held off the leaderboards for a moderator: the timing looked like a script’s")
        yield _note(text, reverse("me"), warning=True)
        return
    if solve.status == Solve.Status.VOID:
        yield _note(_("A moderator has voided this solve"), reverse("me"), warning=True)
        return
    mine = Standing.objects.filter(solve=solve)
    if solve.rules.team:  # a team's standing names only one of its solves
        mine = Standing.objects.filter(solve__game=solve.game_id)
    earned = {each.board: each for each in mine}
    daily = Daily.objects.filter(attempts__game=solve.game_id).first()
    places = []
    if daily:
        leaderboard = leaderboards.daily(daily.day, daily.slot, assisted=bool(solve.hints))
        text = (
            _("{rank} of {total} with hints")
            if solve.hints
            else _("{rank} of {total} on this daily")
        )
        places.append((leaderboard, text))
    if eligibility.is_clean(solve):
        kind, week = eligibility.kind_of(solve), leaderboards.week_of(solve.game.starts_at)
        if leaderboards.personal_best(kind).key in earned:
            yield _note(_("A personal best"), reverse("me"))
        leaderboard_of = leaderboards.teams if solve.rules.team else leaderboards.times
        places.append((leaderboard_of(kind, week), _("{rank} of {total} this week")))
    for leaderboard, text in places:
        if found := earned.get(leaderboard.key):
            yield _place(leaderboard, found, text)


def _place(leaderboard: leaderboards.Leaderboard, found: Standing, text: str) -> Note:
    rank, total = tables.rank_of(leaderboard, found)
    place = text.format(rank=rank_text(rank), total=total)
    if not found.listed and User.objects.filter(pk__in=found.players, is_pupil=True).exists():
        place = _("{place}, though pupils are listed only in their class").format(place=place)
    elif not found.listed and leaderboard.of_teams:
        place = _("{place}, once the whole team has accounts").format(place=place)
    elif not found.listed:
        place = _("{place}, if you sign up").format(place=place)
    return _note(place, leaderboard.url)
