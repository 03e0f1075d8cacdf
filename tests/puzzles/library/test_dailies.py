from datetime import UTC, date, datetime, timedelta

import pytest
from django.utils import timezone

from play import attempts, rooms
from play.dailies.context import DailyContext
from play.game.modes import Mode
from play.models.users import User
from play.rooms.deals import deal_of
from puzzles.engine import count_solutions, orientations
from puzzles.library import dailies, pasting, stock, storing
from puzzles.models import Daily, Embargo, Puzzle
from tests import samples

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)


@pytest.fixture
def slot(settings):
    settings.DAILY_LINEUP = "mini:skyscrapers:4:easy"
    return dailies.lineup()[0]


def turned(made):
    """The same puzzle in another orientation, as a player would paste it."""
    other = next(each for each in orientations(made.puzzle) if each != made.puzzle)
    solution = count_solutions(other).solutions[0]
    status, origin = Puzzle.Status.UNLISTED, Puzzle.Origin.PASTED
    return storing.store(other, solution, made.rating, status=status, origin=origin)[0]


def test_the_default_lineup():
    assert [slot.kinds for slot in dailies.lineup()] == [
        (("skyscrapers", 5, "easy"),),
        (("skyscrapers", 6, "hard"),),
        (("sudoku", 6, "medium"),),
        tuple((name, 5, "medium") for name in ("parks", "diagonal", "irregular", "sum", "mixed")),
    ]
    assert dailies.check_lineup() == []


def test_a_configured_lineup(settings):
    settings.DAILY_LINEUP = " Tea-break:skyscrapers:4:Easy , big:sudoku:9:hard:Big: the test,"
    assert [(slot.name, slot.title, *slot.kinds[0]) for slot in dailies.lineup()] == [
        ("tea-break", "Tea break", "skyscrapers", 4, "easy"),
        ("big", "Big: the test", "sudoku", 9, "hard"),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("easy", "fewer than four"),
        ("a b:skyscrapers:5:easy", "the name"),
        ("a:towers:5:easy", "skyscrapers, sudoku"),
        ("a:sudoku:5:easy", "comes in the sizes"),
        ("a:sudoku:6:evil", "easy, medium"),
        ("a:sudoku:6:easy,a:sudoku:9:easy", "same name"),
    ],
)
def test_a_bad_lineup_names_its_cause_and_remedy(settings, text, cause):
    settings.DAILY_LINEUP = text
    [error] = dailies.check_lineup()
    assert cause in error.msg
    assert "name:variant:size:level" in error.hint


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("UTC", date(2026, 3, 29), 24),
        ("Europe/Vienna", date(2026, 3, 29), 23),
        ("Europe/Vienna", date(2026, 10, 25), 25),
        ("America/Havana", date(2026, 3, 8), 23),  # it has no midnight
        ("America/Havana", date(2026, 11, 1), 25),  # it has two
        ("America/Santiago", date(2026, 4, 4), 25),
        ("Australia/Lord_Howe", date(2026, 4, 5), 24.5),
    ],
)
def test_a_day_ends_when_the_date_changes(settings, monkeypatch, zone, day, hours):
    settings.TIME_ZONE = zone
    end = dailies.day_end(day)
    assert end - dailies.day_end(day - DAY) == timedelta(hours=hours)
    for moment, expected in [
        (dailies.day_end(day - DAY), day),
        (end - timedelta(microseconds=1), day),
        (end, day + DAY),
    ]:
        monkeypatch.setattr(timezone, "now", lambda moment=moment: moment)
        with timezone.override("Pacific/Kiritimati"):  # a visitor's own zone changes nothing
            assert dailies.today() == expected


def test_a_daily_is_drawn_once_from_puzzles_that_nobody_has_seen(slot):
    samples.stored(status=Puzzle.Status.UNLISTED)
    pasted_too = samples.fresh(symmetric=True)
    samples.stored(pasted_too)
    turned(pasted_too)
    unplayed, spare = samples.stored(), samples.stored()
    daily = dailies.daily_for(dailies.today(), slot)
    assert (daily.puzzle, daily.drawn) == (unplayed, True)
    assert dailies.daily_for(dailies.today(), slot) == daily
    assert Embargo.objects.get().until == dailies.day_end(daily.day)
    assert spare in stock.playable(slot.kinds[0])
    assert unplayed not in stock.playable(slot.kinds[0])


def test_with_no_stock_and_no_worker_one_is_made(slot):
    dailies.draw_today()
    puzzle = Daily.objects.get().puzzle
    assert stock.Kind.of(puzzle) == slot.kinds[0]
    assert count_solutions(puzzle.value).solutions == (puzzle.solution_grid,)


def is_symmetric(puzzle):
    """Half a turn swaps top with bottom and left with right, and reverses each."""
    n, printed = puzzle.size, [bool(clue) for clue in puzzle.clues]
    return all(half == half[::-1] for half in (printed[: 2 * n], printed[2 * n :]))


def lopsided():
    made = (samples.fresh() for _ in range(50))
    return samples.stored(next(each for each in made if not is_symmetric(each.puzzle)))


def test_a_drawn_daily_is_symmetric_whatever_is_in_stock(slot):
    lopsided()
    assert is_symmetric(dailies.daily_for(dailies.today(), slot, hurry=True).puzzle.value)


def test_the_first_visitor_of_a_day_finds_the_daily_in_stock(slot, monkeypatch):
    dailies.stock_up()
    other = lopsided()
    assert stock.deal(slot.kinds[0], []) == other
    monkeypatch.setattr(dailies, "_restock", None)
    assert is_symmetric(dailies.daily_for(dailies.today(), slot, hurry=True).puzzle.value)


def test_when_no_new_puzzle_exists_the_longest_unused_returns(slot, monkeypatch):
    monkeypatch.setattr(dailies, "_restock", lambda kind, recent: None)
    samples.stored()
    samples.stored()
    recent, old = (dailies.daily_for(dailies.today() - n * DAY, slot) for n in (1, 2))
    assert dailies.daily_for(dailies.today(), slot).puzzle == old.puzzle != recent.puzzle


def test_a_future_daily_is_neither_given_nor_dealt_nor_opened(slot):
    made = samples.fresh()
    tomorrow = dailies.today() + DAY
    dailies.schedule(tomorrow, slot, samples.stored(made))
    with pytest.raises(Daily.DoesNotExist):
        dailies.daily_for(tomorrow, slot)
    assert stock.deal(slot.kinds[0], []) is None
    for each in orientations(made.puzzle):
        with pytest.raises(pasting.UnplayableError, match="daily"):
            pasting.prove(each)


def test_a_scheduled_puzzle_is_that_days_daily(slot, monkeypatch):
    puzzle = samples.stored(status=Puzzle.Status.DRAFT, origin=Puzzle.Origin.IMPORTED)
    dailies.schedule(date(2200, 1, 2), slot, puzzle)
    monkeypatch.setattr(timezone, "now", lambda: datetime(2200, 1, 2, tzinfo=UTC))
    assert dailies.daily_for(dailies.today(), slot).puzzle == puzzle


def test_scheduling_replaces_a_drawn_daily_until_somebody_starts_it(slot):
    samples.stored()
    today = dailies.today()
    dailies.daily_for(today, slot)
    chosen = dailies.schedule(today, slot, samples.stored())
    assert Embargo.objects.get().fingerprint == chosen.puzzle.fingerprint
    dailies.unschedule(chosen)
    assert not Embargo.objects.exists()

    samples.stored()
    drawn = dailies.daily_for(today, slot)
    attempts.start(User.objects.create_guest(), DailyContext(drawn))
    with pytest.raises(dailies.ScheduleError, match="have started"):
        dailies.schedule(today, slot, samples.stored())
    assert Daily.objects.get() == drawn


def test_each_refusal_to_schedule_names_its_cause(slot):
    tomorrow, made = dailies.today() + DAY, samples.fresh()
    dailies.schedule(tomorrow, slot, samples.stored(made))
    unproved = samples.stored(status=Puzzle.Status.DRAFT)
    Puzzle.objects.filter(pk=unproved.pk).update(solution="")
    shared = samples.stored(status=Puzzle.Status.PUBLISHED)
    rooms.create(User.objects.create_guest(), Mode.COOP, deal_of(shared))
    for day, puzzle, cause in [
        (tomorrow - 2 * DAY, samples.stored(), "day is over"),
        (date.max, samples.stored(), "too far"),
        (tomorrow, samples.stored(), "already has"),
        (tomorrow + DAY, unproved, "one solution"),
        (tomorrow + DAY, samples.stored(status=Puzzle.Status.RETIRED), "retired"),
        (tomorrow + DAY, samples.stored(samples.sample(5)), "takes Skyscrapers 4×4"),
        (tomorrow + DAY, turned(made), f"daily of {tomorrow}"),
        (tomorrow + DAY, shared, "shared room"),
    ]:
        with pytest.raises(dailies.ScheduleError, match=cause):
            dailies.schedule(day, slot, puzzle)
    assert Daily.objects.count() == Embargo.objects.count() == 1
