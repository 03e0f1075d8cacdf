"""Neither the editor nor a paste solves a secret puzzle, and the engine's work is bounded."""

from dataclasses import replace
from datetime import timedelta
from random import Random

import pytest
from django.utils import timezone

from play.limits.allowances import local_allowance
from play.setting import checking
from puzzles import formats
from puzzles.engine import orientations
from puzzles.engine.rules import clues_of
from puzzles.library import embargo, near_copies
from puzzles.models import Puzzle
from tests import curators, samples
from tests.play.setting.kit import inspect, save, saved

MADE = samples.sample(5, seed=16)
SECRET, ANSWER = MADE.puzzle, MADE.solution
ALL_CLUES = clues_of(ANSWER, SECRET.rules)
PRINTED = [slot for slot, clue in enumerate(SECRET.clues) if clue]
BLANK = [slot for slot, clue in enumerate(SECRET.clues) if not clue]


def with_clues(**changed):
    clues = [changed.get(f"s{slot}", clue) for slot, clue in enumerate(SECRET.clues)]
    return replace(SECRET, clues=tuple(clues))


COPIES = {
    "itself": SECRET,
    "a clue added": with_clues(**{f"s{BLANK[0]}": ALL_CLUES[BLANK[0]]}),
    "a clue dropped": with_clues(**{f"s{PRINTED[0]}": 0}),
    "two dropped": with_clues(**{f"s{slot}": 0 for slot in PRINTED[:2]}),
    "a clue changed": with_clues(**{f"s{PRINTED[0]}": SECRET.clues[PRINTED[0]] % 4 + 1}),
    "every clue": replace(SECRET, clues=ALL_CLUES),
    "givens added": replace(SECRET, givens=ANSWER[:7] + SECRET.givens[7:]),
    "other rules": replace(SECRET, clue="mixed"),
    "the same answer": replace(SECRET, clues=(0,) * 20, givens=(0,) * 5 + ANSWER[5:]),
}


def hold(puzzle):
    embargo.hold(f"set:{puzzle.pk}", puzzle.fingerprint, timezone.now() + timedelta(hours=1))
    return puzzle


def paste(player, value):
    return player.post("/open/", {"puzzle": formats.write(value, "json"), "mode": "solo"})


@pytest.fixture
def ada(player):
    local_allowance.cache_clear()
    return player().named("Ada")


@pytest.mark.parametrize("name", COPIES)
def test_a_near_copy_in_any_orientation_is_refused_until_the_embargo_ends(ada, time, name):
    hold(samples.stored(MADE, "unlisted"))
    for value in orientations(COPIES[name])[::3]:
        answer = inspect(ada, value)
        assert answer.status_code == 409
        assert answer.json() == {"error": str(near_copies.NearCopyError())}
        assert "opens when that is over" in save(ada, value).text
        assert "opens when that is over" in paste(ada, value).text
    assert Puzzle.objects.count() == 1
    time.skip(hours=2)
    assert inspect(ada, COPIES[name]).status_code == 200


def test_the_bench_keeps_a_drawn_secret_but_opens_the_librarys_own(ada):
    curator, address = curators.signed_in("Curators"), f"{curators.PUZZLES}inspect/"
    secret = hold(samples.stored(MADE, "unlisted"))
    assert inspect(curator, COPIES["a clue added"], address).status_code == 409
    Puzzle.objects.filter(pk=secret.pk).update(status="draft")
    assert inspect(curator, COPIES["a clue added"], address).status_code == 200
    assert inspect(ada, COPIES["a clue added"], "/editor/spares/").status_code == 409


def test_a_players_own_unfinished_game_is_a_secret_from_them_alone(ada, player):
    room = ada.deal()
    value = room.games.get().puzzle.value
    given = replace(value, givens=room.games.get().puzzle.solution_grid[:2] + value.givens[2:])
    assert inspect(ada, value).status_code == 409
    assert save(ada, value).status_code == paste(ada, given).status_code == 200
    assert inspect(player().named("Bo"), value).status_code == 200
    ada.solve(room)
    assert inspect(ada, value).status_code == 200


def test_a_setter_can_still_open_their_own_puzzle_while_a_set_holds_it(ada, player):
    own = saved(ada, SECRET)
    hold(own.puzzle)
    assert inspect(ada, SECRET).status_code == 200
    assert inspect(player().named("Bo"), SECRET).status_code == 409


def test_guessing_at_clues_tells_nothing(db):
    """No few clues are refused, right or wrong, so the rest cannot be found one by one."""
    hold(samples.stored(MADE, "unlisted"))
    rng, secrets = Random(1), near_copies.embargoed()
    for _ in range(150):
        right = rng.sample(PRINTED, len(PRINTED) // 2)
        guesses = [rng.choice([0, 0, 1, 2, 2, 3, 3, 4]) for _ in range(20)]
        for others in ([0] * 20, guesses):
            clues = [SECRET.clues[slot] if slot in right else others[slot] for slot in range(20)]
            near_copies.refuse_numbers(replace(SECRET, clues=tuple(clues)), secrets)


def test_a_small_puzzle_that_only_shares_an_answer_is_no_copy(ada):
    made = samples.sample()
    hold(samples.stored(made, "unlisted"))
    unrelated = replace(made.puzzle, clues=(0,) * 16, givens=(0,) * 4 + made.solution[4:])
    assert inspect(ada, unrelated).json()["verdict"] == "unique"
    assert inspect(ada, curators.turned(made.puzzle)).status_code == 409


def test_each_player_has_a_share_of_checks(ada, player, monkeypatch):
    monkeypatch.setitem(vars(checking.CHECKS), "per_player", 2)
    assert [inspect(ada, SECRET).status_code for _ in range(3)] == [200, 200, 429]
    assert inspect(player().named("Bo"), SECRET).status_code == 200


def test_each_player_has_a_share_of_the_engines_time(ada, player, monkeypatch):
    monkeypatch.setattr(checking, "wait_for", lambda job: (job.result()[0], 50.0))
    assert [inspect(ada, SECRET).status_code for _ in range(4)] == [200, 200, 200, 429]
    assert inspect(player().named("Bo"), SECRET).status_code == 200


def test_one_player_cannot_fill_the_queue(ada, player):
    with checking._place_in_queue(ada.user.pk), checking._place_in_queue(ada.user.pk):
        assert inspect(ada, SECRET).status_code == 503
        assert inspect(player().named("Bo"), SECRET).status_code == 200
    assert inspect(ada, SECRET).status_code == 200
