"""Every ruleset, from the lobby or a paste to the leaderboards and the API."""

from dataclasses import replace

import pytest

from play.game import commands
from play.game.refusal import Refusal
from play.models import Solve
from play.ranking import leaderboards
from puzzles import formats
from puzzles.engine import Generated, Level, Puzzle, Variant, count_solutions, grade
from puzzles.engine.rules import clues_of
from puzzles.engine.ruleset import ruleset
from puzzles.library import dailies, stock
from puzzles.models import AccessRule, Daily
from puzzles.models import Puzzle as StoredPuzzle
from tests import counted, samples

SMALLEST_OF_EACH = [stock.nearest(variant, 3, Level.EASY) for variant in Variant if variant.sizes]


def combined():
    """A sudoku with a park in place of its sixes, and sums for clues."""
    rules, solution = (
        ruleset(6, (2, 3), parks=1, clue="sum"),
        samples.sample(6, "easy", "sudoku").solution,
    )
    givens = [symbol * (cell % 6 > 1) for cell, symbol in enumerate(solution)]
    puzzle = Puzzle.of(rules, clues_of(solution, rules), givens)
    assert count_solutions(puzzle).solutions == (solution,)
    return Generated(puzzle, solution, grade(puzzle))


@pytest.mark.parametrize("kind", SMALLEST_OF_EACH, ids=lambda kind: kind.variant.value)
def test_a_variant_is_dealt_solved_and_ranked(player, kind):
    made = samples.sample(kind.size, kind.level, kind.variant)
    assert samples.stored(made).value == made.puzzle
    ada = player().named("Ada")
    room = ada.post("/", {"mode": "solo", **kind._asdict()}).url.split("/")[2]
    ada.solve(ada.user.memberships.get(room__code=room).room)

    (row,) = counted.leaderboard(leaderboards.times(kind, None)).rows
    assert Solve.objects.get().variant == kind.variant
    board = f"times/{kind.variant}/{kind.size}/{kind.level}"
    assert ada.get(f"/api/v1/leaderboards/{board}").json()["items"][0]["rank"] == row.rank == 1
    assert "Ada" in ada.get(leaderboards.times(kind, None).url).text
    assert ada.get("/u/Ada/").status_code == 200


def test_a_combination_is_played_unranked_and_its_room_goes_on(player):
    made, ada = combined(), player().named("Ada")
    room = ada.open(made, "coop")
    assert room.games.get().puzzle.value == made.puzzle
    ada.act(room, commands.Configure, locked=True)
    ada.solve(room)
    assert (Solve.objects.get().variant, Solve.objects.get().dealt) == ("other", False)
    assert ada.get("/u/Ada/").status_code == 200
    assert ada.get("/api/v1/players/Ada/solves").json()["items"][0]["variant"] == "other"
    following = samples.stored(samples.fresh(5))
    assert ada.act(room, commands.Again).games.last().puzzle == following


def test_the_api_gives_a_puzzles_rules_in_the_form_that_open_reads(player):
    made = combined()
    row = samples.stored(made, StoredPuzzle.Status.PUBLISHED, StoredPuzzle.Origin.IMPORTED)
    answer = player().get(f"/api/v1/puzzles/{row.pk}")
    assert (answer.json()["rules"]["parks"], answer.json()["rules"]["clue"]) == (1, "sum")
    assert (
        -1 in answer.json()["givens"][0] + answer.json()["givens"][1] + answer.json()["givens"][2]
    )
    assert formats.read_one(answer.text).puzzle == made.puzzle


@pytest.mark.django_db
def test_the_same_numbers_under_other_rules_are_another_puzzle():
    plain = samples.sample()
    rules = [
        {},
        {"diagonals": True},
        {"diagonals": True, "clue": "mixed"},
        {"diagonals": True, "parks": 0, "regions": tuple(cell // 4 for cell in range(16))},
    ]
    rows = [samples.stored(replace(plain, puzzle=replace(plain.puzzle, **each))) for each in rules]
    assert len({row.pk for row in rows}) == len({row.fingerprint for row in rows}) == 4


def test_a_shelf_that_cannot_exist_is_refused_with_the_cause(player):
    ada = player()
    for fields, cause in [
        (("parks", 9, "easy"), "comes in 4×4, 5×5, 6×6, 7×7 and 8×8"),
        (("skyscrapers", 3, "expert"), "no such puzzle exists"),
        (("other", 5, "easy"), "Select a valid choice"),
    ]:
        assert cause in ada.post("/", {"mode": "solo", **stock.Kind(*fields)._asdict()}).text
    with pytest.raises(Refusal, match="out_of_range"):
        ada.act(ada.deal("race"), commands.Configure, size=3, level=Level.EXPERT)


def test_an_access_rule_closes_one_variant_and_size(player):
    AccessRule.objects.create(variant="parks", size=4, audience="accounts")
    text = samples.text_of(samples.sample(4, "easy", "parks"))
    refused = player().post("/open/", {"puzzle": text, "mode": "solo"})
    assert "Skyscrapers with Parks 4×4 is for players with an account" in refused.text
    assert player().open(samples.sample())


def test_a_park_is_the_last_symbol_that_a_move_may_enter(player):
    solution = tuple(min(height, 4) for height in samples.sample(5).solution)
    puzzle = Puzzle.of(ruleset(5, parks=2), [0] * 20, (0, *solution[1:]))
    ada = player()
    room = ada.open(Generated(puzzle, solution, None))
    with pytest.raises(Refusal, match="out_of_range"):
        ada.act(room, commands.Set, 0, 5)
    assert ada.act(room, commands.Set, 0, solution[0]).games.get().ended_at


def test_a_rotating_daily_has_another_variant_each_day(player, settings, time):
    settings.DAILY_LINEUP = "variant:rotating:4:easy"
    ada, played = player(), []
    for _ in range(4):
        kind = dailies.lineup()[0].kind_on(dailies.today())
        made = samples.stored(samples.fresh(kind.size, kind.level, kind.variant, symmetric=True))
        assert made.description in ada.get("/daily/").text
        ada.post(f"/daily/{dailies.today()}/variant/start/")
        assert Daily.objects.get(day=dailies.today()).puzzle == made
        played.append(made.variant)
        time.skip(days=1)
    assert sorted(played) == ["diagonal", "mixed", "parks", "sum"]
