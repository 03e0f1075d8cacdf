from play.game import commands as c
from play.game import standings
from tests.play.game.table import Table


def run(race, *finishers):
    race.start()
    for seat in finishers:
        race.solve(seat)
    if race.room.running:
        race.do(1, c.Stop)


def series(race):
    return [
        (s.seat, s.place, s.points) for s in standings.totals(race.room, series=race.room.series)
    ]


def test_equal_points_share_a_place_and_none_earn_none():
    race = Table("race", players=5)
    race.do(1, c.Configure, rounds=2)
    run(race, 1, 2, 3, 4)
    run(race, 1, 2, 4, 3)
    assert series(race) == [(1, 1, 10), (2, 2, 8), (3, 3, 5), (4, 3, 5), (5, None, 0)]


def test_those_behind_a_kicked_winner_move_up_until_the_kick_is_undone():
    race = Table("race", players=4)
    run(race, 2, 3, 4, 1)

    def places():
        shown = standings.of_game(race.room, race.room.game.results)
        return [(seat, result.place) for seat, result in shown.items()]

    race.do(1, c.Kick, seat=2)
    assert places() == [(3, 1), (4, 2), (1, 3), (2, None)]
    assert series(race) == [(3, 1, 3), (4, 2, 2), (1, 3, 1), (2, None, 4)]
    race.do(1, c.Readmit, seat=2)
    assert places() == [(2, 1), (3, 2), (4, 3), (1, 4)]


def test_shortening_a_series_to_the_races_run_shows_its_ending():
    race = Table("race", players=2)
    race.do(1, c.Configure, rounds=5)
    run(race, 2, 1)
    run(race, 2)
    race.do(1, c.Again)
    race.do(1, c.Configure, rounds=2)
    assert (race.room.game.phase, race.room.round) == ("over", 2)
    assert series(race) == [(2, 1, 4), (1, 2, 1)]
    run(race, 1)
    assert (race.room.round, series(race)) == (1, [(1, 1, 2), (2, None, 0)])
