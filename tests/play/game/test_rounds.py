import pytest

from play.game import commands as c
from play.game.fold import fold
from play.game.refusal import TooLate
from play.game.rounds import COUNTDOWN, GATHER_ALONE, GATHER_MORE, GATHER_REMATCH
from play.game.state import Result
from play.game.values import Recording
from tests.play.game.table import Table

MINUTE = 60_000


def test_a_pause_stops_the_clock_and_is_remembered():
    solo = Table("solo")
    solo.wait(2000)
    solo.do(1, c.Pause, on=True)
    solo.wait(MINUTE)
    solo.set(1, 0, 1)  # resumes
    solo.wait(500)
    solo.solve(1)
    assert (solo.room.game.results[1].time, solo.room.game.was_paused) == (2500, True)


@pytest.mark.parametrize("table", [Table("solo", daily=True), Table("coop")], ids=["daily", "coop"])
def test_only_an_ordinary_solo_game_pauses(table):
    assert table.refused(1, c.Pause, on=True) == "not_allowed"


def test_play_again_takes_the_room_along_and_keeps_the_score():
    coop = Table("coop", players=3)
    assert coop.refused(1, c.Again) == "not_now"
    coop.solve(2)
    coop.absent = {3}
    coop.do(1, c.Again)
    assert (coop.room.game.number, set(coop.room.game.seats)) == (2, {1, 2})
    coop.do(3, c.Join)
    coop.solve(3)
    assert [member.score for member in coop.room.members.values()] == [0, 25, 25]
    assert coop.room.solved == 2
    assert fold(coop.log) == coop.room


def test_an_empty_shelf_is_a_refusal():
    race = Table("race")
    race.next = None
    assert race.refused(1, c.Start) == "no_puzzle"


def test_a_race_starts_without_every_ready_mark_and_without_its_host():
    race = Table("race", players=3)
    race.do(1, c.Role, playing=False)
    race.do(2, c.Ready, on=True)
    race.do(1, c.Start)
    assert set(race.room.game.seats) == {2, 3}
    assert race.refused(2, c.Set, cell=0, height=1) == "not_now"
    race.wait(COUNTDOWN)
    assert race.room.game.phase == "playing"


def test_a_race_needs_a_racer():
    race = Table("race")
    race.do(1, c.Role, playing=False)
    assert race.refused(1, c.Start) == "no_racers"


def test_a_latecomer_watches_and_enters_the_next_race():
    race = Table("race").start()
    late = race.join()
    assert race.refused(late, c.Set, cell=0, height=1, board=1) == "not_your_board"
    race.solve(1)
    assert late in race.start().room.game.seats


@pytest.mark.parametrize("kind", [c.AskHint, c.ApplyHint, c.Rewind])
def test_racers_get_no_help(kind):
    assert Table("race").start().refused(1, kind) == "not_allowed"


def test_a_racer_cannot_touch_a_rivals_board():
    race = Table("race", players=2).start()
    assert race.refused(1, c.Set, cell=0, height=1, board=2) == "not_your_board"
    assert race.refused(1, c.Check, board=2) == "not_your_board"


def test_a_race_ends_when_all_have_finished_given_up_or_been_kicked():
    race = Table("race", players=4).start()
    race.wait(5000)
    race.solve(3)
    race.solve(1)
    race.do(2, c.GiveUp)
    assert race.room.running
    race.do(1, c.Kick, seat=4)
    assert race.room.game.results == {
        3: Result(5000, 1, cells=25, points=4),
        1: Result(5000, 2, cells=25, points=3),
        2: Result(gave_up=True),
        4: Result(removed=True),
    }
    assert [member.score for member in race.room.members.values()] == [3, 0, 4, 0]
    assert race.room.game.phase == "over"


def test_a_deadline_that_passed_unseen_ends_the_race_at_the_deadline():
    race = Table("race", players=2)
    race.do(1, c.Start)
    deadline = race.room.game.deadline
    race.wait(600 * MINUTE)
    assert (race.room.game.ended_at, race.room.due_at) == (deadline, None)


def test_a_series_keeps_standings_and_then_starts_afresh():
    race = Table("race", players=2)
    race.do(1, c.Configure, rounds=2)
    standings = []
    for winner in (1, 1, 2):
        race.start().solve(winner)
        race.do(1, c.Stop)
        standings.append((race.room.round, [m.series_score for m in race.room.members.values()]))
        race.do(1, c.Again)
    assert standings == [(1, [2, 0]), (2, [4, 0]), (1, [0, 2])]
    assert [member.score for member in race.room.members.values()] == [4, 2]


def test_a_running_race_keeps_its_options_but_can_be_locked():
    race = Table("race").start()
    assert race.refused(1, c.Configure, minutes=1) == "not_now"
    assert race.do(1, c.Configure, locked=True).options.locked


def test_a_quick_race_starts_by_itself_soon_after_a_rival_comes():
    race = Table("race", players=1, quick=True)
    assert race.refused(1, c.Start) == "not_host"
    race.wait(1000)
    race.join()
    race.wait(GATHER_MORE)
    assert (set(race.room.game.seats), race.room.game.recording) == ({1, 2}, None)


def test_alone_a_quick_race_is_against_a_recording():
    race = Table("race", quick=True)
    race.recorded = Recording(4000, ((0, 0), (4000, 25)))
    race.wait(GATHER_ALONE)
    race.wait(COUNTDOWN + 4001)
    race.solve(1)
    assert race.room.game.results[1].place == 2


def test_with_no_recording_it_says_so_and_still_waits():
    race = Table("race", quick=True)
    race.wait(GATHER_ALONE)
    assert (race.room.unmatched, race.room.game, race.room.due_at) == (True, None, None)
    race.join()
    race.wait(GATHER_MORE)
    assert len(race.room.game.seats) == 2


def test_someone_who_left_is_no_rival():
    race = Table("race", players=2, quick=True)
    race.absent = {1}
    race.wait(GATHER_MORE)
    assert (race.room.unmatched, race.room.players) == (True, [2])


def test_closing_a_room_ends_its_game():
    coop = Table("coop")
    coop.do(0, c.Close)
    assert coop.room.game.phase == "over"
    assert coop.refused(2, c.Join) == "closed"


def test_a_coop_host_can_skip_a_puzzle_and_it_is_not_solved():
    coop = Table("coop", players=2)
    assert coop.refused(2, c.Stop) == "not_host"
    coop.do(1, c.Stop)
    coop.do(1, c.Again)
    assert (coop.room.game.number, coop.room.solved) == (2, 0)


ENDINGS = {
    "solved": ("coop", lambda table: table.solve(1)),
    "stopped": ("race", lambda table: table.do(1, c.Stop)),
    "time_up": ("race", lambda table: table.wait(600 * MINUTE)),
    "all_done": ("race", lambda table: [table.do(seat, c.GiveUp) for seat in (1, 2)]),
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_a_late_move_is_told_how_its_game_ended_even_after_play_again(ending):
    mode, end = ENDINGS[ending]
    table = Table(mode, players=2)
    board = (table.start() if mode == "race" else table).room.game.seats[2]
    end(table)
    for code in ("not_now", "not_your_board"):
        with pytest.raises(TooLate) as late:
            table.set(2, 0, 1, board=board)
        assert (late.value.why, late.value.ending) == (code, ending)
        if code == "not_now":
            table.do(1, c.Again)


def quick_race_run(players):
    race = Table("race", players=players, quick=True)
    race.wait(GATHER_MORE)
    race.wait(COUNTDOWN)
    for seat in range(1, players + 1):
        race.solve(seat)
    return race


def test_a_rematch_waits_for_the_rival():
    race = quick_race_run(2)
    race.do(1, c.Ready, on=True)
    race.wait(5 * MINUTE)
    assert race.room.game.number == 1
    race.do(2, c.Ready, on=True)
    assert (race.room.game.number, set(race.room.game.seats)) == (2, {1, 2})


def test_two_who_want_a_rematch_do_not_wait_for_ever_for_a_third():
    race = quick_race_run(3)
    for seat in (1, 3):
        race.do(seat, c.Ready, on=True)
    assert race.room.game.number == 1
    race.wait(GATHER_REMATCH)
    assert set(race.room.game.seats) == {1, 3}
