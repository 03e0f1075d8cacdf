"""What a player is told of a day's dailies. Nothing here holds a clue or a height."""

from collections import Counter
from dataclasses import dataclass
from datetime import date

from django.db.models import QuerySet
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django_stubs_ext import StrOrPromise

from play import attempts
from play.dailies.context import DailyContext
from play.game.events import Edited
from play.models import Game, Solve
from play.models.users import User
from play.ranking import leaderboards
from play.ranking.daily_standing import DailyStanding, daily_standing
from play.rooms import log
from puzzles.library import access, dailies
from puzzles.models import Daily, labels
from puzzles.models.labels import clock_text
from puzzles.models.prepared import prepared

BARS = "▁▂▃▄▅▆▇"
BAR_COUNT = 8


@dataclass(slots=True)
class Card:
    day: date
    slot: str
    title: StrOrPromise
    description: str
    size: int
    barriers: access.Barriers
    why_unavailable: str = ""
    running: Game | None = None
    solve: Solve | None = None  # of the first attempt, or else the earliest
    standing: DailyStanding | None = None  # only a first attempt has one

    @property
    def is_open(self) -> bool:
        return not (self.barriers or self.why_unavailable)

    @property
    def board_url(self) -> str:
        if self.standing:
            return self.standing.leaderboard.url
        return leaderboards.daily(self.day, self.slot).url

    @property
    def time(self) -> str:
        return clock_text(self.solve.time) if self.solve else ""


def of_day(viewer: access.Viewer, day: date) -> list[Card]:
    """Each daily, with how far the viewer has got in it."""
    cards = _cards(viewer, day)
    drawn = [(card, daily) for card, daily in cards if daily]
    if isinstance(viewer, User):
        begun = _begun(viewer.pk, tuple(daily.puzzle.fingerprint for _card, daily in drawn))
        for card, daily in drawn:
            if daily.puzzle.fingerprint in begun:
                _add_progress(card, viewer, daily)
    return [card for card, _daily in cards]


def count_today(user: User) -> tuple[int, int]:
    """How many of today's dailies are open to a player, and how many of those they have solved."""
    offered = [daily for card, daily in _cards(user, dailies.today()) if card.is_open]
    solved = _solved(user.pk, tuple(daily.puzzle.fingerprint for daily in offered if daily))
    return len(offered), sum(daily.puzzle_id in solved for daily in offered if daily)


def _cards(viewer: access.Viewer, day: date) -> list[tuple[Card, Daily | None]]:
    """This never draws a daily. A slot that is still empty today is described by the line-up."""
    stored = {daily.slot: daily for daily in dailies.stored_for(day)}
    # Most viewers are kept from nothing, which is quicker to ask than about each puzzle.
    free = access.Barriers(viewer) if access.may_play_everything(viewer) else None

    def card_of(daily: Daily) -> tuple[Card, Daily]:
        puzzle, title = daily.puzzle, dailies.title_of(daily.slot)
        barriers = access.barriers_to_puzzle(viewer, puzzle) if free is None else free
        why_closed = DailyContext(daily).why_closed(viewer)
        card = Card(day, daily.slot, title, puzzle.description, puzzle.size, barriers, why_closed)
        return card, daily

    cards: list[tuple[Card, Daily | None]] = []
    for slot in dailies.lineup():
        if daily := stored.pop(slot.name, None):
            cards.append(card_of(daily))
        elif day == dailies.today():
            variant, size, level = slot.kind_on(day)
            barriers = access.barriers_to_shape(viewer, variant, size) if free is None else free
            description = labels.describe(variant, size, level)
            cards.append((Card(day, slot.name, slot.title, description, size, barriers), None))
    return [*cards, *map(card_of, stored.values())]  # the rest are of an earlier line-up


@prepared
def _solved(user_id: int, fingerprints: tuple[str, ...]) -> QuerySet[Solve, int]:
    solves = Solve.objects.filter(user=user_id, game__daily=True)
    return solves.filter(puzzle__fingerprint__in=fingerprints).values_list("puzzle", flat=True)


@prepared
def _begun(user_id: int, fingerprints: tuple[str, ...]) -> QuerySet[Game, str]:
    """Which of these puzzles a player has started as a daily."""
    games = Game.objects.filter(room__members__user=user_id, daily=True)
    these = games.filter(puzzle__fingerprint__in=fingerprints)
    return these.values_list("puzzle__fingerprint", flat=True)


def _add_progress(card: Card, user: User, daily: Daily) -> None:
    card.running = attempts.unfinished(user, DailyContext(daily))
    card.standing = daily_standing(user, daily)
    if card.standing:
        card.solve = card.standing.solve
    else:
        card.solve = Solve.objects.filter(user=user, puzzle=daily.puzzle, game__daily=True).first()
    # Their own game keeps its level, even if the puzzle has been regraded since.
    if game := card.solve.game if card.solve else card.running:
        card.description = game.description


def share_text(cards: list[Card], streak: int, url: str) -> str:
    """The text to share: the time, hints and pace of each first attempt."""
    lines = []
    for card in cards:
        if card.standing:
            hints = card.standing.solve.hints
            bars = _pace_bars(card.standing.solve)
            line = f"{bars} {card.title} {card.size}×{card.size} {card.time}"
            if hints:
                line += ngettext(", {count} hint", ", {count} hints", hints).format(count=hints)
            lines.append(line)
    if not lines:
        return ""
    if streak > 1:
        lines.append(_("{count} days in a row").format(count=streak))
    return "\n".join([_("Skyscrapers daily, {day}").format(day=cards[0].day), *lines, url])


def _pace_bars(solve: Solve) -> str:
    """A skyline of how many moves fell in each eighth of the time. It names no cell or height."""
    records = log.of_solve(solve)
    began = solve.game.starts_at.timestamp() * 1000
    moves = Counter(
        min(int((record.at - began) * BAR_COUNT / max(solve.time, 1)), BAR_COUNT - 1)
        for record in records
        if isinstance(record.event, Edited)
    )
    most = max(moves.values(), default=1)
    return "".join(BARS[-(-moves[n] * (len(BARS) - 1) // most)] for n in range(BAR_COUNT))
