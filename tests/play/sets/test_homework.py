"""Homework allows hints, and ranks nobody."""

import pytest

from play.game import commands
from play.models import PuzzleSet
from play.sets import filling
from play.sets.bounds import SetError
from play.sets.homework import practice_homework
from puzzles.curating import practice
from puzzles.engine import Technique, grade
from puzzles.library import stock
from tests.play.sets.club import HOMEWORK


def test_the_owner_sees_every_pupil_by_real_name_with_times_hints_and_lateness(club):
    homework = club.set(HOMEWORK)
    ada, ben = club.member("Ada", real_name="Zoe"), club.member("Ben", real_name="Yan")
    club.member("Cy", real_name="Xi")
    room = ada.act(ada.hint(club.start(ada, homework, 1)), commands.Pause, True)
    ada.solve(room)
    late = club.start(ben, homework, 2)
    club.solve(club.owner, homework, 1, seconds=5)
    club.close(homework)
    ben.solve(late)

    page = club.owner.get(f"/sets/{homework.code}/results/")
    found = [
        (row.real_name, row.place, [each and (each.outcome, each.hints) for each in row.results])
        for row in page.context["rows"]
    ]
    assert found == [
        ("Xi", None, [None, None]),
        ("Yan", None, [None, ("late", 0)]),
        ("Zoe", None, [("solved", 1), None]),
    ]
    assert "1 hint" in page.text
    assert "Xi,0,not_started" in club.owner.get(f"/sets/{homework.code}/results.csv").text


def test_classmates_see_no_time_hint_or_order_but_that_of_public_names(club):
    homework = club.set(HOMEWORK)
    ada, ben = club.member("Ada", real_name="Zoe"), club.member("Ben", real_name="Yan")
    club.member("Cy")
    club.solve(ben, homework, 1, seconds=83)
    ada.solve(ada.hint(club.start(ada, homework, 1)))
    club.close(homework)
    page = ada.get(f"/sets/{homework.code}/results/")
    assert [row.person.name for row in page.context["rows"]] == ["Ada", "Ben"]
    assert not [word for word in ("1:23", "hint", "Place", "Points") if word in page.text]


def test_a_link_opened_while_signed_out_leads_to_signing_in_and_back(club, player):
    for path in club.set(HOMEWORK).get_absolute_url(), "/sets/0123456789/":
        assert player().get(path).url == f"/accounts/login/?next={path}"


def test_a_techniques_practice_is_set_once_needs_it_and_links_to_its_lesson(club):
    ada, owner = club.member("Ada"), club.owner.user
    homework = practice_homework(club.group, owner, Technique.TOO_CLOSE)
    assert practice_homework(club.group, owner, Technique.TOO_CLOSE) == homework
    with pytest.raises(SetError):
        practice_homework(club.group, ada.user, Technique.TOO_CLOSE)
    assert "being made" in ada.get(homework.get_absolute_url()).text

    for place in homework.puzzles.all():
        filling.make_practice.call(place.pk)
    puzzles = [place.puzzle for place in homework.puzzles.all()]
    assert len(puzzles) == 3
    assert all(Technique.TOO_CLOSE in grade(each.value).techniques for each in puzzles)
    page = ada.get(homework.get_absolute_url()).text
    assert '"/learn/too-close/"' in page
    assert page.count("Needs Too close") == 3
    club.solve(ada, homework, 1, seconds=30)
    assert PuzzleSet.objects.filter(group=club.group).games().get().solves.get().user == ada.user

    club.close(homework)
    assert not stock.playable(stock.Kind.of(puzzles[0])).exists()


def test_a_task_that_was_lost_is_asked_for_again(club):
    homework = practice_homework(club.group, club.owner.user, Technique.TOO_CLOSE)
    asked = club.time.now
    club.skip(minutes=1)
    assert homework.puzzles.first().queued_at == asked
    club.skip(minutes=5)
    assert homework.puzzles.first().queued_at == club.time.now


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("technique", "variant"), [("sum-allows", "sum"), ("hidden-pair", "skyscrapers")]
)
def test_a_technique_off_the_starter_path_gets_a_puzzle_that_needs_it(technique, variant):
    puzzle = practice.puzzle_for(Technique(technique))
    assert (puzzle.variant, technique in puzzle.techniques) == (variant, True)
