"""What an upgrade that changes the ladder does to the puzzles that a site has stored."""

from dataclasses import replace

import pytest
from django.core.management import call_command

from play.game.modes import Mode
from play.models import Solve
from play.rooms import recordings
from puzzles.curating import changes
from puzzles.curating.statistics import with_statistics
from puzzles.engine import VERSION, Level, Variant, grade, is_argued
from puzzles.library import dailies, regrading, stock
from puzzles.models import Daily, Puzzle, Shelf
from puzzles.workers.analysis import analyse
from skyscrapers_site.maintenance.schedule import SCHEDULE
from tests import curators, samples
from tests.players import player, time  # noqa: F401

pytestmark = pytest.mark.django_db

EASY = stock.Kind(Variant.SKYSCRAPERS, 4, Level.EASY)
MEDIUM = EASY._replace(level=Level.MEDIUM)


def old(made=None, status=Puzzle.Status.UNLISTED):
    """By default an easy 4×4, that the last ladder called medium."""
    made = made or samples.fresh(symmetric=True)
    rating = replace(made.rating, level=Level.MEDIUM, effort=1, version=VERSION - 1)
    return samples.stored(replace(made, rating=rating), status)


def misgraded():
    """An easy 4×4 in stock as medium, to be played before `upgrade`."""
    made = samples.fresh(symmetric=True)
    return samples.stored(replace(made, rating=replace(made.rating, level=Level.MEDIUM)))


def upgrade():
    Puzzle.objects.update(rating_version=VERSION - 1)
    regrading.regrade_all()


def start_medium(someone):
    kind = {"variant": "skyscrapers", "size": 4, "level": "medium"}
    assert someone.post("/", {"mode": Mode.SOLO, **kind}).status_code == 302
    return someone.user.memberships.last().room


def test_the_command_regrades_everything_once(capsys, monkeypatch):
    monkeypatch.setattr(regrading, "BATCH_SIZE", 2)
    rows = [old() for _ in range(5)]
    curators.kept(curators.NO_SOLUTION, status="draft")
    Puzzle.objects.update(rating_version=VERSION - 1)
    for expected in (5, 0):
        call_command("regrade")
        assert capsys.readouterr().out == f"Puzzles regraded: {expected}\n"
    for row in rows:
        assert Puzzle.objects.get(pk=row.pk, **Puzzle.rating_fields(grade(row.value)))


def test_the_schedule_regrades_a_bounded_batch_at_a_time(monkeypatch):
    assert regrading.regrade_batch in [work.run for work in SCHEDULE]
    monkeypatch.setattr(regrading, "BATCH_SECONDS", 0)
    first, second, _newest = old(), old(), old()
    assert regrading.regrade_batch() == 1
    assert set(regrading.outdated()) == {first, second}


def test_old_stock_is_replaced_as_on_a_new_site():
    stale = [old(status=Puzzle.Status.STOCK) for _ in range(stock.LEAST)]
    assert (stock.counts(), stock.neediest()) == ({}, stock.DEFAULT)
    assert not dailies.drawable(MEDIUM)
    assert stock.deal(MEDIUM, []) is None
    new = stock.make(MEDIUM)
    regrading.regrade_all()
    assert list(Puzzle.objects.all()) == [new]
    assert new not in stale


def test_old_stock_that_somebody_has_just_pasted_is_kept():
    as_read = old(status=Puzzle.Status.STOCK)
    Puzzle.objects.update(status=Puzzle.Status.UNLISTED)
    regrading._discard(as_read)
    assert regrading.regrade_all() == 1


def test_an_exhausted_shelf_gets_one_new_chance():
    Shelf.objects.create(**EASY._asdict(), repeats=stock.EXHAUSTED_AFTER)
    Shelf.objects.filter(pk=MEDIUM.shelf.pk).update(repeats=stock.EXHAUSTED_AFTER)
    regrading.regrade_batch()
    assert (EASY.shelf.repeats, MEDIUM.shelf.repeats) == (0, stock.EXHAUSTED_AFTER)
    Shelf.objects.update(repeats=7)
    regrading.regrade_batch()
    assert EASY.shelf.repeats == 7


def test_an_old_puzzle_is_dealt_again_only_once_regraded_and_under_its_new_level():
    puzzle = old()
    assert (stock.deal(MEDIUM, []), stock.deal(EASY, [])) == (None, None)
    regrading.regrade_all()
    assert (stock.deal(MEDIUM, []), stock.deal(EASY, [])) == (None, puzzle)


def test_an_old_puzzle_that_argued_steps_do_not_finish_is_never_dealt_again(monkeypatch):
    kept, dropped = old(), old()

    def argued(value, *more):
        return value != dropped.value and is_argued(value, *more)

    monkeypatch.setattr(regrading, "is_argued", argued)
    regrading.regrade_all()
    assert list(stock.playable(EASY)) == [kept]


def test_a_puzzle_that_loses_its_level_is_kept_and_withdrawn():
    found = analyse(curators.PAST_THE_LADDER)
    old(replace(samples.sample(), puzzle=curators.PAST_THE_LADDER, solution=found.solutions[0]))
    regrading.regrade_all()
    assert Puzzle.objects.values_list("level", "withdrawn").get() == ("", True)


def test_two_processes_log_a_new_level_once():
    as_read = old(status=Puzzle.Status.PUBLISHED)
    columns = regrading._new_columns(as_read)
    assert regrading.regrade_all() == 1
    assert not regrading._write(as_read, columns)
    assert "from “Medium” to “Easy”" in as_read.changes.get().note


def test_a_grid_edited_meanwhile_keeps_its_own_rating():
    as_read, made = old(status=Puzzle.Status.DRAFT), samples.sample(4, "hard")
    columns = regrading._new_columns(as_read)
    facts = changes.solution_columns(analyse(made.puzzle))
    changes.edit(as_read, made.puzzle, facts, changes.Credits(), None)
    regrading._write(as_read, columns)
    assert Puzzle.objects.get().level == "hard"


def test_a_game_under_way_ends_at_the_level_at_which_it_began(player):  # noqa: F811
    misgraded()
    ada = player().named("ada")
    room = start_medium(ada)
    upgrade()
    assert Puzzle.objects.get().level == "easy"
    for page in ("/", "/u/ada/"):
        assert "4×4, Medium" in ada.get(page).text
    ada.solve(room)
    assert Solve.objects.get().level == "medium"
    for page in ("/u/ada/", f"/g/{room.code}/1/"):
        assert "4×4, Medium" in ada.get(page).text
        assert "4×4, Easy" not in ada.get(page).text
    boards = {standing.board for standing in Solve.objects.get().standings.all()}
    assert boards
    assert all("medium" in board for board in boards)


def test_a_recording_is_raced_under_the_new_level_and_a_vote_on_the_old_one_lapses(player):  # noqa: F811
    misgraded()
    ada = player()
    room = ada.solve(start_medium(ada))
    ada.post(f"/g/{room.code}/1/vote/", {"felt": "easier"})
    assert with_statistics(Puzzle.objects.all()).get().easier == 1
    upgrade()
    assert with_statistics(Puzzle.objects.all()).get().easier == 0
    assert recordings.find(MEDIUM, []) is None
    assert recordings.find(EASY, [])[0].level is Level.EASY
    Puzzle.objects.update(withdrawn=True)
    assert recordings.find(EASY, []) is None


def test_dailies_keep_their_places_and_a_solvers_card_its_level(player, settings):  # noqa: F811
    settings.DAILY_LINEUP = "mini:skyscrapers:4:medium"
    misgraded()
    dailies.draw_today()
    ada = player().named("ada")
    ada.solve(ada.start_daily())
    tomorrow = dailies.day_end(dailies.today()).date()
    dailies.schedule(tomorrow, dailies.lineup()[0], misgraded())
    places = set(Daily.objects.values_list("day", "slot", "puzzle"))
    upgrade()
    dailies.draw_today()
    assert set(Daily.objects.values_list("day", "slot", "puzzle")) == places
    assert "4×4, Medium" in ada.get("/daily/").text
    assert "Place 1 of 1" in ada.get("/daily/").text
    assert "4×4, Easy" in player().get("/daily/").text
