"""Neither a player nor the dailies get a recent answer while there is another."""

from dataclasses import replace
from datetime import timedelta
from types import SimpleNamespace

import pytest

from play.models.users import User
from play.rooms import recordings
from puzzles.engine import Level, Variant, answer_key, count_solutions, fingerprint, orientations
from puzzles.library import answers, dailies, stock
from puzzles.models import Daily, Puzzle, Shelf, Sighting
from tests import samples
from tests.players import player, time  # noqa: F401

pytestmark = pytest.mark.django_db

KIND = stock.Kind(Variant.SKYSCRAPERS, 4, Level.EASY)
DAY = timedelta(days=1)


def twins():
    """Two different symmetric puzzles, whose answers are turned or mirrored copies."""
    made = samples.fresh(symmetric=True)
    # The same answer with every clue is symmetric too, and no harder.
    lines = made.puzzle.geometry.sightlines
    heights = [[made.solution[cell] for cell in line] for line in lines]
    clues = tuple(len({max(line[: end + 1]) for end in range(4)}) for line in heights)
    other = orientations(replace(made.puzzle, clues=clues))[1]
    assert fingerprint(other) != fingerprint(made.puzzle)
    return made, replace(made, puzzle=other, solution=count_solutions(other).solutions[0])


def had(user, made=None):
    puzzle = samples.stored(made, Puzzle.Status.UNLISTED)
    Sighting.objects.create(user=user, fingerprint=puzzle.fingerprint)
    return puzzle


def was_daily(made, days_ago):
    puzzle = samples.stored(made, Puzzle.Status.UNLISTED)
    Daily.objects.create(day=dailies.today() - days_ago * DAY, slot="other", puzzle=puzzle)


@pytest.fixture
def user():
    return User.objects.create_guest()


@pytest.fixture
def slot(settings):
    settings.DAILY_LINEUP = "mini:skyscrapers:4:easy"
    return dailies.lineup()[0]


@pytest.fixture
def to_generate(monkeypatch):
    """The dailies' generator gives these in turn, and then the last for ever."""
    queue = []

    def submit(*_, **__):
        return SimpleNamespace(result=lambda: queue.pop(0) if queue[1:] else queue[0])

    monkeypatch.setattr(dailies.pool.DAILIES, "submit", submit)
    return queue


@pytest.mark.parametrize("status", ["stock", "unlisted"])
def test_an_answer_that_any_entrant_had_lately_is_passed_over(user, status):
    first, twin = twins()
    had(user, first)
    samples.stored(twin)
    other, rival = samples.stored(status=status), User.objects.create_guest()
    assert stock.deal(KIND, [rival.pk, user.pk]) == other


def test_each_entrant_has_a_memory_of_their_own(user, monkeypatch, django_assert_num_queries):
    monkeypatch.setattr(answers, "LATELY", 2)
    busy, own = User.objects.create_guest(), had(user)
    _forgotten, *latest = (had(busy) for _ in range(3))
    with django_assert_num_queries(1):
        recent = answers.of_players([user.pk, busy.pk])
    assert set(recent) == {puzzle.answer_key for puzzle in (own, *latest)}


def test_with_only_recent_answers_nobody_waits_and_the_oldest_returns(user):
    (earlier, earlier_twin), (later, later_twin) = twins(), twins()
    had(user, earlier)
    had(user, later)
    samples.stored(later_twin)
    expected = samples.stored(earlier_twin)
    assert stock.is_ready(KIND, [user.pk])
    assert stock.deal(KIND, [user.pk]) == expected
    assert KIND.shelf.wanted_since is None


def test_an_exhausted_shelf_goes_round_its_answers(user):
    puzzles = [had(user) for _ in range(3)]
    Shelf.objects.filter(pk=KIND.shelf.pk).update(repeats=stock.EXHAUSTED_AFTER)
    assert [stock.deal(KIND, [user.pk]) for _ in range(6)] == puzzles * 2
    assert Sighting.objects.filter(user=user).count() == 3


def test_the_generator_looks_for_a_new_answer_unless_somebody_waits(monkeypatch):
    (first, twin), (second, second_twin) = twins(), twins()
    samples.stored(first)
    samples.stored(second)
    monkeypatch.setattr(stock, "generate", lambda *_, **__: twin)
    assert not any(stock.make(KIND) for _ in range(stock.TRIES_FOR_A_NEW_ANSWER))
    assert stock.make(KIND).value == twin.puzzle
    monkeypatch.setattr(stock, "generate", lambda *_, **__: second_twin)
    stock.want(KIND)
    assert stock.make(KIND).value == second_twin.puzzle


def test_a_recording_with_a_recent_answer_is_the_last_resort(player, user):  # noqa: F811
    (first, twin), ada = twins(), player()
    other = ada.solve(ada.deal()).games.get().puzzle
    repeat = samples.stored(twin)
    assert ada.solve(ada.deal()).games.get().puzzle == repeat
    assert recordings.find(KIND, [user.pk])[0].puzzle_id == repeat.pk
    had(user, first)
    assert recordings.find(KIND, [user.pk])[0].puzzle_id == other.pk
    Sighting.objects.create(user=user, fingerprint=other.fingerprint)
    assert recordings.find(KIND, [user.pk])[0].puzzle_id == repeat.pk


@pytest.mark.parametrize(("days_ago", "is_drawn"), [(365, False), (-3, False), (400, True)])
def test_a_daily_avoids_the_answers_of_the_last_year(slot, days_ago, is_drawn):
    first, twin = twins()
    was_daily(first, days_ago)
    repeat, other = samples.stored(twin), samples.stored()
    assert dailies.daily_for(dailies.today(), slot).puzzle == (repeat if is_drawn else other)


@pytest.mark.parametrize("hurry", [False, True])
def test_only_the_worker_waits_for_a_new_answer(slot, to_generate, hurry):
    (first, twin), new = twins(), samples.fresh(symmetric=True)
    was_daily(first, 1)
    samples.stored(twin)
    to_generate += [twin, new]
    drawn = dailies.daily_for(dailies.today(), slot, hurry=hurry)
    assert drawn.puzzle.value == (twin if hurry else new).puzzle


def test_with_no_new_answer_the_daily_has_the_oldest(slot, to_generate):
    (earlier, earlier_twin), (later, later_twin) = twins(), twins()
    was_daily(earlier, 9)
    was_daily(later, 2)
    to_generate += [later_twin, earlier_twin]
    drawn = dailies.daily_for(dailies.today(), slot).puzzle
    assert (drawn.value, drawn.answer_key) == (earlier_twin.puzzle, answer_key(earlier.solution))


def test_the_worker_keeps_new_answers_ready_for_the_next_days(slot, to_generate):
    first, twin = twins()
    was_daily(first, 1)
    new = [samples.fresh(symmetric=True) for _ in range(dailies.DAYS_IN_STOCK + 1)]
    to_generate += [new[0], twin, *new[1:]]
    for _ in range(3):
        dailies.stock_up()
    assert {row.value for row in dailies.drawable(KIND)} == {made.puzzle for made in new[:-1]}
