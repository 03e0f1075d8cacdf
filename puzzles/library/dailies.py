"""Which puzzle is the daily in each slot of the line-up, on each of the site's days."""

import re
import secrets
import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django.conf import settings
from django.core import checks
from django.db import IntegrityError, transaction
from django.db.models import Exists, F, Max, OuterRef, QuerySet
from django.utils import timezone
from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django_stubs_ext import StrOrPromise

from puzzles.engine.generate import GenerationError, generate
from puzzles.engine.puzzle import Level
from puzzles.engine.ruleset import SIZES, Variant
from puzzles.engine.shelves import levels_of
from puzzles.engine.symmetry import answer_key
from puzzles.library import answers, embargo, stock
from puzzles.models import Daily, Puzzle, labels, playing
from puzzles.models.prepared import prepared
from puzzles.workers import pool

# The line-up


@dataclass(frozen=True, slots=True)
class LineupSlot:
    name: str
    title: StrOrPromise
    kinds: tuple[stock.Kind, ...]  # one a day, in turn. They are all of one size

    def kind_on(self, day: date) -> stock.Kind:
        return self.kinds[day.toordinal() % len(self.kinds)]

    def takes(self, puzzle: Puzzle) -> bool:
        """Whether a curator may schedule it here, on any day."""
        return any(kind[:2] == (puzzle.variant, puzzle.size) for kind in self.kinds)

    @property
    def description(self) -> str:
        variant, size, level = self.kinds[0]
        if len(self.kinds) == 1:
            return labels.describe(variant, size, level)
        return _("A different variant each day, {size}×{size}, {level}").format(
            size=size, level=labels.LEVELS[level]
        )


ROTATING = "rotating"
_ROTATED = [each for each in Variant if each not in (Variant.SKYSCRAPERS, Variant.SUDOKU)]


def _kinds(variant: str, size: int, level: Level) -> tuple[stock.Kind, ...]:
    variants = _ROTATED if variant == ROTATING else [Variant(variant)]
    return tuple(
        stock.Kind(each, size, level) for each in variants if level in levels_of(each, size)
    )


DEFAULT_LINEUP = (
    LineupSlot("easy", gettext_lazy("Warm-up"), _kinds("skyscrapers", 5, Level.EASY)),
    LineupSlot("hard", gettext_lazy("Challenge"), _kinds("skyscrapers", 6, Level.HARD)),
    LineupSlot("sudoku", gettext_lazy("Sudoku"), _kinds("sudoku", 6, Level.MEDIUM)),
    LineupSlot("variant", gettext_lazy("Variant"), _kinds(ROTATING, 5, Level.MEDIUM)),
)


def lineup() -> list[LineupSlot]:
    """The configured slots. A setting that cannot be read is reported by `check_lineup`."""
    try:
        return _read_lineup(settings.DAILY_LINEUP) or list(DEFAULT_LINEUP)
    except ValueError:
        return list(DEFAULT_LINEUP)


def slot_named(name: str) -> LineupSlot | None:
    return next((slot for slot in lineup() if slot.name == name), None)


def title_of(name: str) -> StrOrPromise:
    """A slot that has left the line-up gets a title made from its name."""
    slot = slot_named(name)
    return slot.title if slot else _plain_title(name)


def _plain_title(name: str) -> str:
    return name.replace("-", " ").capitalize()


def check_lineup(**_: Any) -> list[checks.CheckMessage]:
    try:
        _read_lineup(settings.DAILY_LINEUP)
    except ValueError as error:
        remedy = (
            "List name:variant:size:level, with :Title if you like, and commas between them. For "
            "example, easy:skyscrapers:5:easy, big:sudoku:9:hard:The big one"
        )
        message = f"SKYSCRAPERS_DAILY_LINEUP is not valid: {error}."
        return [checks.Error(message, hint=remedy, id="puzzles.E001")]
    return []


def _read_lineup(text: str) -> list[LineupSlot]:
    slots = [_read_slot(entry.strip()) for entry in text.split(",") if entry.strip()]
    if len({slot.name for slot in slots}) < len(slots):
        raise ValueError("two slots have the same name")
    return slots


def _read_slot(entry: str) -> LineupSlot:
    parts = [part.strip() for part in entry.split(":", 4)]
    if len(parts) < 4:
        raise ValueError(f"“{entry}” has fewer than four parts")
    name, variant, size, level = (part.lower() for part in parts[:4])
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]{0,39}", name):
        raise ValueError(f"the name “{name}” is not 1 to 40 letters, digits and hyphens")
    for value, choices in ((variant, [*labels.DEALT_VARIANTS, ROTATING]), (level, Level)):
        if value not in list(choices):
            raise ValueError(f"“{value}” is not one of {', '.join(choices)}")
    sizes = [str(size) for size in SIZES if _kinds(variant, size, Level.EASY)]
    if size not in sizes:
        raise ValueError(f"{variant} comes in the sizes {', '.join(sizes)}, not “{size}”")
    if not (kinds := _kinds(variant, int(size), Level(level))):
        raise ValueError(f"{variant} has no {level} puzzles of size {size}")
    title = "".join(parts[4:]) or _plain_title(name)
    return LineupSlot(name, title, kinds)


# The site's days


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def day_end(day: date) -> datetime:
    """The midnight that ends a day.

    It is in UTC, because Python ignores daylight saving when it subtracts two times of one zone.
    """
    midnight = datetime.combine(day + timedelta(days=1), time(), timezone.get_default_timezone())
    return midnight.astimezone(UTC)


# Drawing

MAX_TRIES = 20
DAYS_IN_STOCK = 3
_generating = threading.Lock()


_Chooser = Callable[[stock.Kind, answers.Recent], Puzzle | None]


def daily_for(day: date, slot: LineupSlot, *, hurry: bool = False) -> Daily:
    """The daily of today or an earlier day, drawn now if there is none.

    With no stock this waits for the generator, so call it outside any transaction. With
    `hurry`, it takes stock whose answer a daily has had lately, rather than wait for another.
    """
    if day > today():
        raise Daily.DoesNotExist(f"{day} has not begun")
    choose = _any_unplayed if hurry else _unplayed_with_new_answer
    if daily := _stored_daily(day, slot) or _draw(day, slot, choose):
        return daily
    with _generating:  # so that players who arrive together share one generated puzzle
        for _try in range(MAX_TRIES):
            if daily := _stored_daily(day, slot) or _draw(day, slot, _unplayed_with_new_answer):
                return daily
            _restock(slot.kind_on(day), answers.of_dailies(day))
    if daily := _draw(day, slot, _any_unplayed) or _draw(day, slot, _longest_unused):
        return daily
    raise GenerationError(f"No puzzle could be made for the daily “{slot.name}”")


@prepared
def stored_for(day: date) -> QuerySet[Daily]:
    return Daily.objects.filter(day=day).select_related("puzzle").order_by("pk")


def draw_today() -> None:
    """The worker runs this, so that no player waits and a day without players has dailies too."""
    day = today()
    for slot in lineup():
        embargo.hold_daily(daily_for(day, slot), day_end(day))


def stock_up() -> None:
    """The worker runs this, so that the next days' puzzles are in stock before they are drawn."""
    recent = answers.of_dailies(today())
    days = [today() + timedelta(days=ahead) for ahead in range(1, DAYS_IN_STOCK + 1)]
    for kind, needed in Counter(slot.kind_on(day) for slot in lineup() for day in days).items():
        ready = drawable(kind).exclude(answer_key__in=recent).values("answer_key").distinct()
        for _try in range(needed - ready.count()):
            _restock(kind, recent)


def drawable(kind: stock.Kind) -> QuerySet[Puzzle]:
    """The symmetric puzzles in stock that nobody has seen, not even turned or mirrored."""
    twin = Puzzle.objects.filter(fingerprint=OuterRef("fingerprint")).exclude(pk=OuterRef("pk"))
    return stock.playable(kind).filter(~Exists(twin), status=Puzzle.Status.STOCK, symmetric=True)


def _stored_daily(day: date, slot: LineupSlot) -> Daily | None:
    return Daily.objects.select_related("puzzle").filter(day=day, slot=slot.name).first()


def _draw(day: date, slot: LineupSlot, choose: _Chooser) -> Daily | None:
    try:
        with transaction.atomic():
            puzzle = choose(slot.kind_on(day), answers.of_dailies(day))
            return _create_daily(day, slot, puzzle, drawn=True) if puzzle else None
    except IntegrityError:  # another process drew first, and our puzzle is back in stock
        return _stored_daily(day, slot)


def _unplayed_with_new_answer(kind: stock.Kind, recent: answers.Recent) -> Puzzle | None:
    return answers.first_new(drawable(kind).select_for_update(skip_locked=True), recent)


def _any_unplayed(kind: stock.Kind, recent: answers.Recent) -> Puzzle | None:
    return answers.least_recent(drawable(kind).select_for_update(skip_locked=True), recent)


def _longest_unused(kind: stock.Kind, recent: answers.Recent) -> Puzzle | None:
    """The fallback for a kind so small that the generator can make no new puzzle of it."""
    used = stock.playable(kind).filter(symmetric=True).annotate(last=Max("dailies__day"))
    return answers.least_recent(used.order_by(F("last").asc(nulls_first=True), "pk"), recent)


def _restock(kind: stock.Kind, recent: answers.Recent) -> None:
    """Generate one symmetric puzzle, and keep it if it is better than those in stock.

    It is better if its answer is new, or was a daily's longer ago than any of theirs.
    """
    seed = secrets.randbits(128)
    try:
        made = pool.DAILIES.submit(generate, *kind, seed=seed, symmetric=True).result()
    except (GenerationError, pool.BusyError):
        return
    key, stocked = answer_key(made.solution), drawable(kind).values_list("answer_key", flat=True)
    if key in stocked or stock.is_stored(made):
        return
    if key not in recent or all(recent[key] < recent.get(other, 0) for other in stocked):
        stock.add(made)


def _create_daily(day: date, slot: LineupSlot, puzzle: Puzzle, *, drawn: bool) -> Daily:
    daily = Daily.objects.create(day=day, slot=slot.name, puzzle=puzzle, drawn=drawn)
    if puzzle.status == Puzzle.Status.STOCK:
        puzzle.status = Puzzle.Status.UNLISTED
        puzzle.save(update_fields=["status"])
    embargo.hold_daily(daily, day_end(day))
    return daily


# Scheduling


class ScheduleError(ValueError):
    """The message tells the curator why."""


def schedule(day: date, slot: LineupSlot, puzzle: Puzzle) -> Daily:
    """Put a puzzle in a slot, today or later. It replaces a drawn one that nobody has started."""
    if day < today():
        raise ScheduleError(_("That day is over."))
    if day == date.max:
        raise ScheduleError(_("That day is too far ahead."))
    try:
        with transaction.atomic():
            puzzle = Puzzle.objects.select_for_update().get(pk=puzzle.pk)
            _check_can_schedule(slot, puzzle)
            if (taken := _stored_daily(day, slot)) and taken.drawn:
                unschedule(taken)
            return _create_daily(day, slot, puzzle, drawn=False)
    except IntegrityError:
        message = _("That day already has a puzzle in this slot. Remove it first.")
        raise ScheduleError(message) from None


@transaction.atomic
def unschedule(daily: Daily) -> None:
    """Empty a slot, so that its puzzle will be drawn."""
    if daily.day < today():
        raise ScheduleError(_("That day is over."))
    locked = Daily.objects.select_for_update().filter(pk=daily.pk).first()
    if locked and playing.usage.has_attempts(daily.pk):
        raise ScheduleError(_("Players have started this daily, so it must stay."))
    embargo.lift(embargo.holder_of(daily))
    Daily.objects.filter(pk=daily.pk).delete()


def _check_can_schedule(slot: LineupSlot, puzzle: Puzzle) -> None:
    if not puzzle.solution:
        raise ScheduleError(_("Only a puzzle proved to have one solution can be a daily."))
    if puzzle.status == Puzzle.Status.RETIRED:
        raise ScheduleError(_("This puzzle is retired."))
    if not slot.takes(puzzle):
        message = _("The slot “{slot}” takes {variant} {size}×{size}.")
        variant = get_text_list([labels.VARIANTS[kind.variant] for kind in slot.kinds])
        raise ScheduleError(
            message.format(slot=slot.title, variant=variant, size=slot.kinds[0].size)
        )
    if other := Daily.objects.filter(puzzle__fingerprint=puzzle.fingerprint).first():
        message = _("This puzzle, or a turned or mirrored copy, is the daily of {day}.")
        raise ScheduleError(message.format(day=other.day.isoformat()))
    if embargo.is_set_aside(puzzle.fingerprint):
        raise ScheduleError(_("This puzzle is in homework or a contest that has not closed."))
    # A solo game is no obstacle, because its player has a sighting and so will not rank. But the
    # replay of a shared room shows the puzzle to anyone who has the link.
    if playing.usage.was_in_a_shared_room(puzzle.fingerprint):
        message = _("This puzzle has been played in a shared room, where anyone could look at it.")
        raise ScheduleError(message)
