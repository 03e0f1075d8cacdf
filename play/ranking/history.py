"""One player's record, as a given viewer may see it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from django.db.models import F, QuerySet
from django.urls import reverse

from play.game.modes import TEAM_MODES
from play.models import Game, Member, RatingChange, Seat, Solve, Standing
from play.models.rooms import MODES
from play.models.users import User
from play.ranking import leaderboards, people, ratings, wording
from play.ranking.people import Person
from puzzles.library import dailies, stock
from puzzles.models import labels
from puzzles.models.labels import clock_text
from puzzles.models.prepared import prepared

PAGE = 20
CHARTED = 50


@dataclass(frozen=True, slots=True)
class Streak:
    current: int  # A streak is alive until the end of the day after its last solve.
    longest: int


@dataclass(frozen=True, slots=True)
class Best:
    kind: stock.Kind
    time: int
    at: datetime
    solve_id: int

    @property
    def description(self) -> str:
        return labels.describe(*self.kind)

    @property
    def clock(self) -> str:
        return clock_text(self.time, tenths=True)


@dataclass(frozen=True, slots=True)
class SolveRow:
    """A solve, with nothing in it that the viewer may not know."""

    id: int
    finished_at: datetime
    mode: str
    variant: str
    size: int
    level: str
    time: int
    hints: int
    paused: bool
    offline: bool
    interrupted: bool
    watched: bool
    status: str
    is_daily: bool
    day: date | None  # The daily's day, if this was a first attempt at one.
    place: int | None
    racers: int | None  # A recording counts as a racer.
    rating_change: int | None
    partners: list[Person]  # those who can be named
    unnamed_partners: int
    # This leads to the replay, or to a race that is still on. It gives away the room's code.
    url: str | None
    challenge_url: str | None  # where its own player asks for a challenge's link

    @property
    def description(self) -> str:
        return labels.describe(self.variant, self.size, self.level)

    @property
    def mode_name(self) -> str:
        return str(MODES[self.mode])

    @property
    def clock(self) -> str:
        return clock_text(self.time, tenths=True)

    @property
    def rating_text(self) -> str:
        return "" if self.rating_change is None else wording.signed(self.rating_change)


@dataclass(frozen=True, slots=True)
class Page:
    rows: list[SolveRow]
    next: int | None  # the `before` that gives the next page


def streak(player: User) -> Streak:
    keys = [leaderboards.current_streaks(dailies.today()).key, leaderboards.LONGEST_STREAKS.key]
    standings = _standings(str(player.pk), tuple(keys))
    days = {each.board: leaderboards.Measure.DAYS.value_of(each.score) for each in standings}
    return Streak(*(days.get(key, 0) for key in keys))


@prepared
def _standings(holder: str, keys: tuple[str, ...]) -> QuerySet[Standing]:
    return Standing.objects.filter(holder=holder, board__in=keys)


def bests(player: User) -> list[Best]:
    kinds = {leaderboards.personal_best(kind).key: kind for kind in stock.KINDS}
    standings = Standing.objects.filter(holder=str(player.pk), board__in=kinds)
    solves = {each.board: each.solve for each in standings.select_related("solve")}
    return [
        Best(kind, solve.time, solve.finished_at, solve.pk)
        for key, kind in kinds.items()
        if (solve := solves.get(key))
    ]


def rating_history(player: User, races: int = CHARTED) -> list[ratings.Rating]:
    """The player's rating after each of their latest rated races, the oldest first."""
    return [ratings.Rating.after(race) for race in ratings.rated(player.pk)[:races]][::-1]


def solves_of(player: User, viewer_id: int | None) -> QuerySet[Solve]:
    """The latest first. Only the player sees one that is held or void."""
    solves = Solve.objects.filter(user=player).order_by("-pk")
    return solves if viewer_id == player.pk else solves.filter(status=Solve.Status.COUNTED)


def solved_alone(player: User) -> QuerySet[Solve]:
    """The graded solo and race solves, which are what a chart of times compares."""
    return solves_of(player, None).exclude(mode__in=TEAM_MODES).exclude(level="")


def unfinished(player: User, limit: int = 60) -> list[Game]:
    games = Game.objects.filter(
        seats__member__user=player,
        seats__member__kicked=False,
        seats__time=None,
        seats__gave_up=False,
        ended_at=None,
        room__closed=False,
    )
    return list(games.select_related("room", "puzzle").order_by("-starts_at")[:limit])


def page(
    player: User, viewer_id: int | None = None, before: int | None = None, limit: int = PAGE
) -> Page:
    solves = solves_of(player, viewer_id)
    if before is not None:
        solves = solves.filter(pk__lt=before)
    found = list(
        solves.select_related("game__room", "seat__rating_change").annotate(
            day=F("game__attempt__daily__day")
        )[: limit + 1]
    )
    shown = found[:limit]
    rooms = {solve.game.room_id for solve in shown if viewer_id}
    members = Member.objects.filter(user=viewer_id, room__in=rooms, kicked=False)
    joined = set(members.values_list("room", flat=True))
    seats = defaultdict(list)
    shared = [solve.game_id for solve in shown if not solve.rules.private]
    for seat in Seat.objects.filter(game__in=shared).select_related("member__user").order_by("pk"):
        seats[seat.game_id].append(seat)
    rows = [
        _solve_row(solve, solve.day, seats[solve.game_id], is_member=solve.game.room_id in joined)
        for solve in shown
    ]
    return Page(rows, shown[-1].pk if len(found) > limit else None)


def _solve_row(
    solve: Solve, day: date | None, seats: Sequence[Seat], *, is_member: bool
) -> SolveRow:
    """Only members learn the names used in a room, or its code unless the room is listed."""
    game, room = solve.game, solve.game.room
    others = [s.member for s in seats if s.board_id == solve.seat.board_id and s != solve.seat]
    partners = [
        _as_in_room(member) if is_member else Person.of(member.user)
        for member in others
        if not member.kicked and (is_member or (member.user and people.is_public(member.user)))
    ]
    boards = len({seat.board_id for seat in seats})
    race: RatingChange | None = getattr(solve.seat, "rating_change", None)
    linked = (is_member or room.listed) and not room.closed
    replay = reverse("review", args=[room.code, game.number])
    return SolveRow(
        id=solve.pk,
        finished_at=solve.finished_at,
        mode=solve.mode,
        variant=solve.variant,
        size=solve.size,
        level=solve.level,
        time=solve.time,
        hints=solve.hints,
        paused=solve.paused,
        offline=game.offline,
        interrupted=solve.interrupted,
        watched=solve.watched,
        status=solve.status,
        is_daily=game.daily,
        day=day,
        place=solve.place,
        racers=boards + game.against_recording if solve.rules.race else None,
        rating_change=ratings.Rating.after(race).change if race and race.number else None,
        partners=partners,
        unnamed_partners=len(others) - len(partners),
        url=(replay if game.ended_at else room.get_absolute_url()) if linked else None,
        challenge_url=reverse("challenge-make", args=[room.code, game.number])
        if is_member and not room.closed and solve.status != Solve.Status.VOID
        else None,
    )


def _as_in_room(member: Member) -> Person:
    """A link would give away who is behind a generated name."""
    return Person(member.name, None if member.generated_name else Person.of(member.user).url)
