"""Race rating, on openskill's Plackett-Luce model.

When a race ends, a row with no figures is stored for each racer. The figures are worked out later,
under the leaderboards' lock.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db.models import Exists, F, OuterRef, QuerySet, Subquery
from openskill.models import PlackettLuce

from play.game import state
from play.models import Game, RatingChange, Seat, Solve
from play.models.users import User

PROVISIONAL_RACES = 5
GONE_AFTER = timedelta(minutes=2)

_MODEL = PlackettLuce()
# These are the places of racers who did not finish. Each is behind every finisher.
_STAYED, _GONE, _GAVE_UP, _VOID = 1_000, 2_000, 3_000, 4_000


@dataclass(frozen=True, slots=True)
class Rating:
    """A player's rating as one race left it."""

    value: int
    change: int
    races: int
    at: datetime

    @classmethod
    def after(cls, race: RatingChange) -> "Rating":
        assert race.number is not None
        return cls(_shown(race.mu), _shown(race.mu) - _shown(race.mu_before), race.number, race.at)

    @property
    def provisional(self) -> bool:
        return self.races < PROVISIONAL_RACES


def _shown(mu: float | None) -> int:
    assert mu is not None
    return round(1500 + 40 * (mu - _MODEL.mu))


def enter_race(game: Game, seats: Sequence[Seat], played: state.Game, **_: object) -> None:
    """Note who a finished race will rate, if it is between accounts and it has a loser."""
    rules = game.room.rules
    if not rules.race or rules.classroom or not game.dealt:
        return
    if game.against_recording or game.interrupted or game.watched:
        return
    assert game.ended_at
    gave_up = [who for who, result in played.results.items() if result.gave_up]
    entered = []
    for seat in seats:
        member, result = seat.member, played.results[seat.member.seat]
        place = result.place
        # A host must not be able to win by removing a rival.
        if not member.user or member.user.is_guest or result.removed:
            continue
        if member.seat in gave_up:
            place = _GAVE_UP - gave_up.index(member.seat)  # the first to leave is last
        elif not place:
            place = _GONE if game.ended_at - member.seen_at > GONE_AFTER else _STAYED
        racer = {"game": game, "seat": seat, "user": member.user}
        entered.append(RatingChange(**racer, place=place, left=place >= _GONE, at=game.ended_at))
    if len({change.place for change in entered}) > 1:
        RatingChange.objects.bulk_create(entered)


def ready_races() -> QuerySet[RatingChange, int]:
    """The games to rate, oldest first. One with a held solve waits for the moderator."""
    undecided = Solve.objects.filter(
        game=OuterRef("game"),
        status__in=[Solve.Status.NEW, Solve.Status.HELD],
        seat__rating_change__isnull=False,
    )
    waiting = RatingChange.objects.filter(~Exists(undecided), number=None, game__isnull=False)
    return waiting.order_by("game").values_list("game", flat=True).distinct()


def rate(game_id: int) -> set[int]:
    """Rate a race from its racers' present ratings. Gives their ids."""
    changes = _changes_in(game_id)
    players = {change.user_id for change in changes if change.user_id}
    before = latest(players)
    for change in changes:
        last = before.get(change.user_id or 0)
        change.number = (last.number or 0) + 1 if last else 1
        change.mu_before = last.mu if last else _MODEL.mu
        change.sigma_before = last.sigma if last else _MODEL.sigma
    for change, (mu, sigma) in zip(changes, _outcome(changes), strict=True):
        change.mu, change.sigma = mu, sigma
    figures = ["number", "mu_before", "sigma_before", "mu", "sigma"]
    RatingChange.objects.bulk_update(changes, figures)
    return players


def correct(game_id: int) -> set[int]:
    """Rate a race afresh, after a moderator's decision. Gives the ids of its racers.

    Later races are not replayed: each racer's later ratings all move by the difference.
    """
    changes = [change for change in _changes_in(game_id) if change.number]
    for change, (mu, _) in zip(changes, _outcome(changes) if changes else [], strict=True):
        if change.user_id and (shift := mu - (change.mu or 0)):
            later = RatingChange.objects.filter(user=change.user_id, number__gt=change.number)
            later.update(mu_before=F("mu_before") + shift, mu=F("mu") + shift)
        change.mu = mu
    RatingChange.objects.bulk_update(changes, ["mu"])
    return {change.user_id for change in changes if change.user_id}


def latest(players: Collection[int]) -> dict[int, RatingChange]:
    last = rated(OuterRef("pk")).values("pk")[:1]
    ids = User.objects.filter(pk__in=players).values(last=Subquery(last))
    return {change.user_id or 0: change for change in RatingChange.objects.filter(pk__in=ids)}


def rated(player: int | OuterRef) -> QuerySet[RatingChange]:
    """A player's rated races, the latest first."""
    return RatingChange.objects.filter(user=player, number__isnull=False).order_by("-number")


def _changes_in(game_id: int) -> list[RatingChange]:
    """A race's rating changes, with a void finish put last.

    That place is not saved, because a moderator can release the solve again.
    """
    changes = list(RatingChange.objects.filter(game=game_id).order_by("pk"))
    solves = Solve.objects.filter(game=game_id, status=Solve.Status.VOID)
    void = set(solves.values_list("seat", flat=True))
    for change in changes:
        if change.seat_id in void:
            change.place, change.left = _VOID, True
    return changes


def _outcome(changes: Sequence[RatingChange]) -> list[tuple[float, float]]:
    """Each racer's new mu and sigma. One who left never gains, even if others left sooner."""
    teams = [[_MODEL.rating(change.mu_before, change.sigma_before)] for change in changes]
    places = sorted(change.place for change in changes)
    rated = _MODEL.rate(teams, ranks=[places.index(change.place) + 1 for change in changes])
    return [
        (min(old.mu, new.mu) if change.left else new.mu, new.sigma)
        for change, (old,), (new,) in zip(changes, teams, rated, strict=True)
    ]
