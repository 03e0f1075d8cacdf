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
    """This never draws a daily. A slot that is still empty today is described by the line-up."""
    stored = {daily.slot: daily for daily in dailies.stored_for(day)}
    marks = tuple(daily.puzzle.fingerprint for daily in stored.values())
    begun = _begun(viewer.pk, marks) if viewer.pk else []
    cards = []
    for slot in dailies.lineup():
        if daily := stored.pop(slot.name, None):
            cards.append(_card(viewer, daily, begun))
        elif day == dailies.today():
            variant, size, level = slot.kind_on(day)
            barriers = access.barriers_to_shape(viewer, variant, size)
            description = labels.describe(variant, size, level)
            cards.append(Card(day, slot.name, slot.title, description, size, barriers))
    return cards + [_card(viewer, each, begun) for each in stored.values()]  # of an earlier line-up


@prepared
def _begun(user_id: int, fingerprints: tuple[str, ...]) -> QuerySet[Game, str]:
    """Which of these puzzles a player has started as a daily."""
    games = Game.objects.filter(room__members__user=user_id, daily=True)
    these = games.filter(puzzle__fingerprint__in=fingerprints)
    return these.values_list("puzzle__fingerprint", flat=True)


def _card(viewer: access.Viewer, daily: Daily, begun: list[str]) -> Card:
    puzzle, title = daily.puzzle, dailies.title_of(daily.slot)
    context = DailyContext(daily)
    card = Card(
        daily.day,
        daily.slot,
        title,
        puzzle.description,
        puzzle.size,
        access.barriers_to_puzzle(viewer, puzzle),
        context.why_closed(viewer),
    )
    if isinstance(viewer, User) and puzzle.fingerprint in begun:
        card.running = attempts.unfinished(viewer, context)
        card.standing = daily_standing(viewer, daily)
        if card.standing:
            card.solve = card.standing.solve
        else:
            card.solve = Solve.objects.filter(user=viewer, puzzle=puzzle, game__daily=True).first()
        # Their own game keeps its level, even if the puzzle has been regraded since.
        if game := card.solve.game if card.solve else card.running:
            card.description = game.description
    return card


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
