"""Practice, teams and the watching host, as rules."""

import random
from contextlib import suppress

import msgspec
import pytest

from play.game import commands as c
from play.game import standings, view, watching, ways
from play.game.fold import fold
from play.game.refusal import Reason, Refusal
from play.game.rounds import TIME_TO_RETURN
from play.game.state import PRACTICE_LASTS
from play.game.values import Position
from tests import samples
from tests.play.game.table import Table

TEACHER = 1


def classroom(mode, pupils=4):
    table = Table(mode, players=0)
    table.join(watch=True)
    for _ in range(pupils):
        table.join()
    return table


def state_of(table, seat):
    names = dict.fromkeys(table.room.members, "")
    return view.state(table.room, "CODE", names, seat, table.now)


def teams_of(table):
    return [member.team for member in state_of(table, TEACHER).members[1:]]


def statuses(table):
    boards = [sight.frame(None, table.now) for sight in view.boards(table.room, TEACHER)]
    return {pupil.seat: pupil.status for board in boards for pupil in board.pupils}


def test_a_practice_has_private_boards_hints_and_no_places():
    table = classroom("practice", 2).start()
    game = table.room.game
    assert (game.deadline, game.seats) == (None, {2: 1, 3: 2})
    assert state_of(table, TEACHER).board is None
    assert state_of(table, 2).progress == {}
    table.do(2, c.AskHint)
    table.do(2, c.Reset)
    assert table.refused(2, c.GiveUp) == Reason.NOT_ALLOWED
    assert table.refused(2, c.Undo, board=2) == Reason.NOT_YOUR_BOARD
    table.solve(3)
    assert (game.results[3].place, game.results[3].points) == (None, 0)


def test_a_practice_waits_for_latecomers_and_times_them_from_their_own_start():
    table = classroom("practice", 1).start()
    table.solve(2)
    table.wait(600_000)
    late = table.join()
    table.wait(45_000)
    table.solve(late)
    assert table.room.game.results[late].time == 45_000
    assert table.room.running
    table.wait(PRACTICE_LASTS)
    assert table.room.game.ended_at == table.room.game.starts_at + PRACTICE_LASTS


def test_a_practice_starts_before_anyone_has_come():
    table = classroom("practice", 0).start()
    assert state_of(table, table.join()).board.stream == 1


def test_teams_are_even_until_the_host_moves_a_pupil():
    table = classroom("teams", 5)
    assert teams_of(table) == [1, 2, 1, 2, 1]
    table.do(TEACHER, c.Configure, teams=3)
    assert teams_of(table) == [1, 2, 3, 1, 2]
    table.do(TEACHER, c.MoveToTeam, seat=2, team=2)
    table.join()
    assert teams_of(table) == [2, 2, 3, 1, 2, 1]
    assert table.refused(3, c.MoveToTeam, seat=3, team=1) == Reason.NOT_HOST
    assert table.refused(TEACHER, c.MoveToTeam, seat=3, team=4) == Reason.OUT_OF_RANGE
    assert table.refused(TEACHER, c.Configure, teams=11) == Reason.OUT_OF_RANGE


def test_a_team_finishes_together_and_keeps_its_place_without_a_kicked_member():
    table = classroom("teams").start()
    table.solve(3)
    late = table.join()
    assert table.board(late) is table.board(2)
    assert table.refused(TEACHER, c.MoveToTeam, seat=2, team=2) == Reason.NOT_NOW
    table.solve(late)
    results = table.room.game.results
    assert {seat: (r.place, r.points) for seat, r in results.items()} == {
        **dict.fromkeys([3, 5], (1, 2)),
        **dict.fromkeys([2, 4, late], (2, 1)),
    }
    table.do(TEACHER, c.Kick, seat=3)
    assert standings.of_game(table.room, results)[2].place == 2
    table.do(TEACHER, c.Kick, seat=5)
    assert standings.of_game(table.room, results)[2].place == 1


def test_a_team_that_finished_in_an_outage_is_placed_as_one():
    table = classroom("teams").start()
    since = table.now
    table.now += 60_000
    table.do(TEACHER, c.Interrupt, since=since)
    table.solve(2, elapsed=50_000)
    table.solve(3, elapsed=20_000)
    table.wait(TIME_TO_RETURN)
    placed = {seat: (r.place, r.time) for seat, r in table.room.game.results.items()}
    assert placed == {3: (1, 20_000), 5: (1, 20_000), 2: (2, 50_000), 4: (2, 50_000)}


def test_only_an_owner_outside_the_race_moves_a_pupil_during_it():
    table = classroom("teams").start()
    table.do(2, c.ReplaceHost, absent=TEACHER)
    assert table.refused(2, c.MoveToTeam, seat=2, team=2) == Reason.NOT_OWNER
    table.do(TEACHER, c.Join)
    table.do(TEACHER, c.MoveToTeam, seat=2, team=2)
    assert table.board(2) is table.board(3)
    assert table.refused(2, c.Undo, board=1) == Reason.NOT_YOUR_BOARD
    table.do(TEACHER, c.Role, playing=True)
    assert table.refused(TEACHER, c.MoveToTeam, seat=TEACHER, team=2) == Reason.HOST_PLAYS


@pytest.mark.parametrize("mode", ["race", "teams"])
def test_a_host_who_looked_gets_no_board_in_that_race(mode):
    table = classroom(mode).start()
    assert not view.boards(table.room, TEACHER)
    assert not state_of(table, 2).game.watched
    table.do(TEACHER, c.WatchBoards, on=True)
    assert view.boards(table.room, TEACHER)
    table.do(TEACHER, c.Role, playing=True)
    table.do(TEACHER, c.Join)
    assert TEACHER not in table.room.game.seats
    assert not view.boards(table.room, TEACHER)
    told = state_of(table, 2)
    assert (told.room.watched, told.game.watched) == (False, True)


def test_a_host_who_races_sees_nothing_even_after_giving_up():
    table = Table("race", players=2).start()
    table.do(1, c.GiveUp)
    table.do(1, c.Role, playing=False)
    assert table.refused(1, c.WatchBoards, on=True) == Reason.HOST_PLAYS


def test_a_stand_in_or_a_new_owner_does_not_inherit_the_boards():
    table = classroom("practice").start()
    table.do(TEACHER, c.WatchBoards, on=True)
    other = table.join(watch=True)
    table.do(other, c.ReplaceHost, absent=TEACHER)
    assert not view.boards(table.room, other)
    for kind, fields in [(c.WatchBoards, {"on": True}), (c.Project, {"stream": 1})]:
        assert table.refused(other, kind, **fields) == Reason.NOT_OWNER
    table.do(TEACHER, c.Join)
    table.do(TEACHER, c.PassHost, seat=other)
    assert not any(view.boards(table.room, seat) for seat in table.room.members)


def test_the_live_view_is_bounded(monkeypatch):
    monkeypatch.setattr(watching, "MOST_BOARDS", 4)
    table = classroom("race")
    table.do(TEACHER, c.WatchBoards, on=True)
    table.join()
    assert len(view.boards(table.start().room, TEACHER)) == 4
    table.do(TEACHER, c.WatchBoards, on=False)
    assert table.refused(TEACHER, c.WatchBoards, on=True) == Reason.TOO_MANY_BOARDS


def test_statuses_follow_the_stored_times():
    table = classroom("practice", 6).start()
    table.do(TEACHER, c.WatchBoards, on=True)
    (cell, height), (other, its_height), *_ = samples.blanks(table.made)
    table.set(3, cell, height % 5 + 1)
    table.do(4, c.Try)
    table.set(4, cell, height % 5 + 1)
    table.solve(5)
    table.do(6, c.Role, playing=False)
    assert statuses(table) == {**dict.fromkeys([2, 3, 4, 7], "moving"), 5: "solved", 6: "out"}
    table.wait(watching.WRONG_AFTER)
    assert [statuses(table)[seat] for seat in (2, 3, 4)] == ["moving", "wrong", "moving"]
    table.wait(watching.STUCK_WITHOUT_A_MOVE)
    table.do(7, c.Note, cell=cell, height=1, on=True)
    table.set(3, cell, 0)
    assert [statuses(table)[seat] for seat in (2, 3, 7)] == ["stuck", "moving", "moving"]
    table.wait(watching.STUCK_WITHOUT_A_HEIGHT)
    table.do(7, c.Note, cell=cell, height=2, on=True)
    table.set(2, other, its_height)
    assert [statuses(table)[seat] for seat in (2, 7)] == ["moving", "stuck"]


def test_in_a_team_a_wrong_height_is_put_down_to_whoever_entered_it():
    table = classroom("teams").start()
    table.do(TEACHER, c.WatchBoards, on=True)
    cell, height = samples.blanks(table.made)[0]
    table.set(4, cell, height % 5 + 1)
    table.wait(watching.WRONG_AFTER)
    assert [statuses(table)[seat] for seat in (2, 4)] == ["moving", "wrong"]


def test_a_projected_position_has_its_mistake_or_its_way_on():
    table = classroom("practice").start()
    puzzle, solution = table.made.puzzle, table.made.solution
    cell, height = samples.blanks(table.made)[0]
    table.set(2, cell, height % 5 + 1)
    cells = table.board(2).cells
    assert ways.position(puzzle, solution, cells, mistakes=True).hint.kind == "wrong-height"
    clean = ways.position(puzzle, solution, cells, mistakes=False)
    way = ways.find(puzzle, [puzzle.givens], 1)[puzzle.givens]
    assert (clean.heights, clean.hint.technique) == (puzzle.givens, ways.needed(way, clean.notes))
    assert all(solution[cell] == height for cell, height, _ in clean.hint.edits)


def test_notes_excuse_the_steps_that_they_show():
    made = samples.sample(5, "hard")
    grid = list(made.puzzle.givens)
    while len(way := ways.find(made.puzzle, [tuple(grid)], 1)[tuple(grid)]) < 2:
        for cell, height in way[0].placements:
            grid[cell] = height
    notes = [31] * 25
    for cell, height in (removal for step in way[:-1] for removal in step.removals):
        notes[cell] &= ~(1 << height - 1)
    assert ways.needed(way, notes) == way[-1].technique != ways.needed(way, [0] * 25)


def random_command(rng, table):
    seats = list(table.room.members)
    on, other = rng.random() < 0.7, rng.choice(seats)
    stream = rng.randint(1, table.room.streams or 1)
    cell, height = rng.choice(samples.blanks(table.made))
    position = Position(table.made.puzzle.givens, (0,) * 16, None)
    host_only = [
        *((kind, {}) for kind in (c.Start, c.Start, c.Start, c.Again)),
        (rng.choice([c.Stop, c.Kick, c.Readmit, c.PassHost]), None),
        (c.Configure, {"teams": rng.randint(1, 4)}),
        (c.MoveToTeam, {"seat": other, "team": rng.randint(1, 3)}),
        (c.WatchBoards, {"on": on}),
        (c.ShowPosition, {"stream": stream, "position": position}),
        (c.Project, {"stream": None}),
    ]
    anyones = [
        *[(c.Set, {"cell": cell, "height": height if on else 1})] * 4,
        *((kind, {}) for kind in (c.Undo, c.Try, c.Discard, c.Reset, c.Join)),
        (c.Role, {"playing": rng.random() < 0.5}),
        rng.choice([(c.GiveUp, {}), (c.ReplaceHost, {"absent": table.room.host})]),
    ]
    if rng.random() < 0.5:
        return rng.choice(seats), *rng.choice(anyones)
    kind, fields = rng.choice(host_only)
    if fields is None:
        fields = {} if kind is c.Stop else {"seat": other}
    return rng.choice([table.room.host, table.room.owner, other]), kind, fields


@pytest.mark.parametrize("mode", ["practice", "teams", "race"])
@pytest.mark.parametrize("seed", range(4))
def test_whatever_a_class_does_no_board_reaches_the_wrong_person(mode, seed):
    rng, table = random.Random(seed), Table(mode, players=0, made=samples.sample(4, "easy"))
    room, looked = table.room, set()
    table.join(watch=True)
    for _ in range(400):
        roll = rng.random()
        with suppress(Refusal):
            if roll < 0.05 and len(room.members) < 8:
                table.join(watch=roll < 0.01)
            elif roll < 0.15:
                table.wait(rng.choice([3_000, 90_000]))
            elif roll < 0.18:
                table.solve(rng.choice(list(room.members)))
            elif roll < 0.22:
                table.do(room.owner, c.Role, playing=False)
                table.do(room.owner, c.WatchBoards, on=True)
            else:
                seat, kind, fields = random_command(rng, table)
                table.do(seat, kind, **fields)
        if not (game := room.game):
            continue
        for seat in room.members:
            state = state_of(table, seat)
            assert state.board is None or state.board.stream == game.seats[seat]
            if view.boards(room, seat):
                assert (seat, room.members[seat].playing) == (room.owner, False)
                assert state.room.watched
                if room.running:
                    assert state.game.watched
                    looked.add((game.number, seat))
            if room.mode.rules.race:
                assert not (seat in game.seats and (game.number, seat) in looked)
        assert mode == "teams" or len(set(game.seats.values())) == len(game.seats)
        places = {(game.seats[seat], r.place) for seat, r in game.results.items() if r.place}
        assert sorted(place for _, place in places) == list(range(1, len(places) + 1))
    assert room.games > 1
    assert looked
    assert msgspec.to_builtins(fold(table.log)) == msgspec.to_builtins(room)
