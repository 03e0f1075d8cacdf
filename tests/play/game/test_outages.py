import pytest

from play.game import commands as c
from play.game.fold import fold
from play.game.rounds import TIME_TO_RETURN
from tests.play.game.table import Table

SECOND = 1000


def go_down(race, seconds):
    since = race.now
    race.now += seconds * SECOND
    race.do(0, c.Interrupt, since=since)


def placed(race):
    return {seat: (result.place, result.time) for seat, result in race.room.game.results.items()}


@pytest.fixture
def race():
    """Four racers. The server was down from 0:05 to 1:00."""
    race = Table("race", players=4).start()
    race.wait(5 * SECOND)
    go_down(race, 55)
    return race


def test_places_follow_the_racers_clocks_and_not_who_is_back_first(race):
    for seat, seconds in [(4, 35), (2, 20), (3, 28)]:
        race.solve(seat, elapsed=seconds * SECOND)
    assert placed(race) == {}
    assert race.refused(1, c.Stop) == "racers_returning"
    assert race.refused(4, c.Reset) == race.refused(4, c.GiveUp) == "not_now"
    race.solve(1, elapsed=12 * SECOND)
    assert placed(race) == {1: (1, 12_000), 2: (2, 20_000), 3: (3, 28_000), 4: (4, 35_000)}
    assert (race.room.game.phase, fold(race.log)) == ("over", race.room)


def test_a_racers_clock_is_believed_only_within_the_outage(race):
    race.wait(2 * SECOND)
    race.solve(1, elapsed=1)
    race.solve(2, elapsed=61 * SECOND)
    race.wait(SECOND)
    race.solve(3)
    assert race.room.due_at == race.room.game.outage.return_by
    race.wait(TIME_TO_RETURN)
    race.solve(4, elapsed=6 * SECOND)
    assert placed(race) == {1: (1, 5_000), 2: (2, 62_000), 3: (3, 63_000), 4: (4, 83_000)}


def test_a_second_outage_before_racers_return_counts_as_one_with_the_first(race):
    race.wait(2 * SECOND)
    go_down(race, 30)
    race.solve(1, elapsed=12 * SECOND)
    race.wait(TIME_TO_RETURN)
    assert placed(race) == {1: (1, 12_000)}


def test_the_limit_moves_back_by_the_outage_even_if_it_passed_meanwhile():
    race = Table("race", players=2).start()
    deadline = race.room.game.deadline
    go_down(race, 3600)
    assert (race.room.game.phase, race.room.game.deadline) == ("playing", deadline + 3_600_000)


def test_racers_get_time_to_return_however_little_was_left():
    race = Table("race", players=2).start()
    race.wait(race.room.game.deadline - race.now - 1)
    go_down(race, 10)
    assert race.room.game.deadline == race.now + TIME_TO_RETURN


def test_an_outage_that_a_countdown_outlasts_is_none():
    race = Table("race")
    race.do(1, c.Start)
    go_down(race, 2)
    assert race.room.game.outage is None


def test_closing_the_room_keeps_a_finish_that_was_waiting(race):
    race.solve(2, elapsed=20 * SECOND)
    race.do(0, c.Close)
    assert placed(race)[2] == (1, 20_000)
