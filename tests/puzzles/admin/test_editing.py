"""The editor, and the rules of draft, published and retired."""

from dataclasses import replace

import pytest
from django.contrib.admin.models import LogEntry

from play.models import Solve
from puzzles.engine import count_solutions, explain, solving_path
from puzzles.library import dailies, storing
from puzzles.models import Puzzle
from tests import curators, samples
from tests.curators import PUZZLES
from tests.players import Player, Time


def save(curator, puzzle, value, **fields):
    address = f"{PUZZLES}{puzzle.pk}/change/" if puzzle else f"{PUZZLES}add/"
    return curator.post(address, curators.as_form(value, **fields), follow=True)


def set_status(curator, puzzle, status):
    page = curator.post(f"{PUZZLES}{puzzle.pk}/status/", {"status": status}, follow=True).text
    puzzle.refresh_from_db()
    return page


def notes(puzzle):
    return [(change.user, change.note) for change in puzzle.changes.order_by("pk")]


def with_a_given(puzzle):
    return replace(puzzle.value, givens=puzzle.solution_grid[:1] + puzzle.value.givens[1:])


def test_the_report_counts_grades_and_explains(curator):
    def report(value):
        return curator.get(f"{PUZZLES}inspect/", curators.as_form(value)).json()

    made = samples.sample(5, "medium")
    found = report(made.puzzle)
    assert found["detail"] == f"Medium, effort {made.rating.effort}."
    assert found["solutions"] == [list(made.solution)]
    _start, *scenes = found["path"]["scenes"]
    shown = [" ".join(screen["text"] for screen in scene["screens"]) for scene in scenes]
    assert shown == [explain(made.puzzle, step) for step in solving_path(made.puzzle)]
    assert len(report(curators.ambiguous())["solutions"]) == 2
    assert report(curators.NO_SOLUTION)["verdict"] == "none"
    assert report(curators.PAST_THE_LADDER)["verdict"] == "past"


def test_redundant_clues_are_exactly_those_that_can_go(curator):
    value = with_a_given(curators.kept(samples.sample().puzzle))

    def spare(field):
        numbers = getattr(value, field)
        return [
            index
            for index, number in enumerate(numbers)
            if number
            if count_solutions(
                replace(value, **{field: (*numbers[:index], 0, *numbers[index + 1 :])})
            ).count
            == 1
        ]

    found = curator.get(f"{PUZZLES}spares/", curators.as_form(value)).json()
    assert found == {"slots": spare("clues"), "cells": [0], "undecided": 0}
    minimal = curator.get(f"{PUZZLES}spares/", curators.as_form(curators.PAST_THE_LADDER)).json()
    assert minimal == {"slots": [], "cells": [], "undecided": 0}


@pytest.mark.parametrize(
    ("fields", "cause"),
    [
        ({"clues": "9" * 16}, "Clues run from 1 to 4"),
        ({"givens": "0"}, "has 16 cells"),
        ({"shape": "sudoku-4"}, "valid choice"),
        ({"clues": "٣" * 16}, "valid value"),
    ],
)
def test_a_malformed_grid_is_refused_with_the_cause(curator, fields, cause):
    form = curators.as_form(samples.sample().puzzle, **fields)
    assert cause in curator.get(f"{PUZZLES}inspect/", form).json()["error"]
    assert cause in curator.post(f"{PUZZLES}add/", form).text


def test_only_a_puzzle_proved_unique_is_published(curator):
    page = save(curator, None, curators.ambiguous(), publish="").text
    assert "Only a puzzle proved to have one solution" in page
    puzzle = Puzzle.objects.get(status="draft")
    solution = count_solutions(puzzle.value).solutions[0]
    save(curator, puzzle, replace(puzzle.value, givens=solution[:12] + (0,) * 4), publish="")
    assert Puzzle.objects.get(pk=puzzle.pk, status="published").solution_grid == solution
    save(curator, puzzle, curators.ambiguous())
    assert Puzzle.objects.get().status == "draft"


def test_changes_are_logged_with_who_made_them(curator):
    puzzle = curators.kept(status="draft", title="Old")
    save(curator, puzzle, with_a_given(puzzle), title="New", publish="")
    set_status(curator, puzzle, "retired")
    assert notes(puzzle)[1:] == [
        (curator.user, "Title changed from “Old” to “New”."),
        (curator.user, f"Grid changed: row 1, column 1 from blank to {puzzle.solution[0]}."),
        (curator.user, "Published."),
        (curator.user, "Retired."),
    ]


def test_once_played_editing_makes_a_copy_and_retiring_keeps_history(curator, monkeypatch):
    made, player = samples.fresh(), Player(Time(monkeypatch))
    puzzle = curators.kept(made.puzzle)
    room = player.solve(player.open(made))
    copy = save(curator, puzzle, with_a_given(puzzle)).context["puzzle"]
    assert (copy.status, copy.value) == ("draft", with_a_given(puzzle))
    assert Puzzle.objects.get(pk=puzzle.pk).value == made.puzzle
    assert "Copied to" in notes(puzzle)[-1][1]
    set_status(curator, puzzle, "retired")
    assert Solve.objects.get().puzzle.status == "retired"
    assert player.get(f"/g/{room.code}/1/").status_code == 200
    assert player.get(f"/p/{puzzle.pk}/").status_code == 410


def test_deleting_takes_only_what_nobody_has_played(curator):
    played, unplayed, dealt = curators.kept(), curators.kept(), samples.stored(status="unlisted")
    Player().post(played.get_absolute_url(), {"mode": "solo"})
    fields = {"action": "delete_selected", "_selected_action": [played.pk], "select_across": "1"}
    address = curator.post(f"{PUZZLES}?status=any", fields).url
    assert "3 puzzles" in curator.get(address).text
    assert "played or scheduled: 2." in curator.post(address, follow=True).text
    assert set(Puzzle.objects.all()) == {played, dealt}
    assert LogEntry.objects.get(user=curator.user).object_id == str(unplayed.pk)
    assert curator.post(f"{PUZZLES}{played.pk}/delete/", {"post": "yes"}).status_code == 403


def test_a_race_that_has_not_begun_freezes_its_puzzle(curator):
    pasted, picked = samples.fresh(), curators.kept()
    puzzles = [curators.kept(pasted.puzzle), picked]
    Player().open(pasted, "race")
    Player().post(f"/p/{picked.pk}/", {"mode": "race"})
    for puzzle in puzzles:
        assert save(curator, puzzle, with_a_given(puzzle)).context["puzzle"] != puzzle


def test_a_grid_that_changed_since_it_was_read_is_not_handed_out(curator):
    puzzle = curators.kept()
    save(curator, puzzle, with_a_given(puzzle))
    assert not storing.hand_out(puzzle)


def test_a_scheduled_daily_is_frozen_and_cannot_retire(curator):
    puzzle = curators.kept(samples.fresh(5).puzzle, "draft")
    dailies.schedule(dailies.today(), dailies.slot_named("easy"), puzzle)
    assert "must leave the calendar first" in set_status(curator, puzzle, "retired")
    assert save(curator, puzzle, with_a_given(puzzle)).context["puzzle"] != puzzle


def test_a_turned_copy_of_another_puzzle_is_refused_and_the_work_is_kept(curator):
    known, mine = curators.kept(title="Known"), curators.kept()
    for puzzle in (None, mine):
        response = save(curator, puzzle, curators.turned(known.value), title="Typed")
        assert "has this puzzle already" in response.text
        assert response.context["form"]["title"].value() == "Typed"
    assert not Puzzle.objects.filter(title="Typed")


def test_editing_into_a_grid_that_was_dealt_keeps_both_histories(curator):
    dealt, draft = samples.stored(status="unlisted"), curators.kept(status="draft")
    collection = curators.collected("Winter", draft)
    assert save(curator, draft, dealt.value, title="Mine").context["puzzle"] == dealt
    assert collection.placements.get().puzzle == Puzzle.objects.get(title="Mine", status="draft")
    assert notes(dealt)[0] == (None, "Kept.")


def test_a_dealt_puzzle_joins_the_library_in_one_orientation(curator):
    made = samples.fresh()
    value = curators.turned(made.puzzle)
    twin = replace(made, puzzle=value, solution=count_solutions(value).solutions[0])
    ids = [samples.stored(each, "unlisted").pk for each in (made, twin)]
    fields = {"action": "publish", "_selected_action": ids}
    assert "turned or mirrored" in curator.post(f"{PUZZLES}?status=any", fields, follow=True).text
    assert Puzzle.objects.get(status="published").is_frozen
