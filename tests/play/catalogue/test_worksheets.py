"""Fresh puzzles on paper, and their answers apart."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from play.catalogue.worksheets import WORKSHEETS
from play.models import Solve
from puzzles.library import embargo, stock
from puzzles.models import AccessRule, Audience, Puzzle, Shelf, Sighting
from tests import curators, samples

ORDER = {"variant": "skyscrapers", "size": 4, "level": "easy", "per_page": 2, "paper": "a4"}


def order(teacher, count=3, **fields):
    return teacher.post("/worksheet/", ORDER | {"count": count} | fields)


def stocked(count):
    return [samples.stored(samples.fresh()) for _ in range(count)]


def digits_in(text):
    return len(re.findall(r"\b[1-4]\b", text))


def test_a_guest_gets_a_sheet_with_a_name_line_and_a_separate_key(player):
    puzzles, teacher = stocked(3), player()
    page = order(teacher).url
    title = teacher.get(page).context["worksheet"].title
    sheet, key = (
        curators.text_of(teacher.get(page + name).content)
        for name in ("puzzles.pdf", "answers.pdf")
    )
    assert sheet.count("Name") == sheet.count(title) == 2
    assert "Answers" not in sheet
    assert key.count("Answers") == key.count(title) == 1
    assert "Name" not in key
    assert digits_in(key) >= 16 * len(puzzles)
    assert curators.links_in(teacher.get(f"{page}puzzles.pdf").content) == []


def test_its_puzzles_are_new_and_never_rank_for_its_maker(player):
    teacher = player()
    played = teacher.deal().games.get().puzzle
    printed = stocked(3)
    assert set(teacher.get(order(teacher).url).context["puzzles"]) == set(printed)
    assert not stock.unseen(stock.Kind.of(played), [teacher.user.pk])
    Shelf.objects.update(repeats=stock.EXHAUSTED_AFTER)
    Puzzle.objects.exclude(pk=printed[0].pk).update(withdrawn=True)
    again = teacher.post("/", ORDER | {"mode": "solo"})
    teacher.solve(printed[0].games.get(room__code=again.url.split("/")[2]).room)
    assert not Solve.objects.get().is_fair


def test_it_waits_for_the_generator_and_deals_nothing_meanwhile(player):
    stocked(2)
    teacher = player()
    waiting = order(teacher)
    assert (waiting.status_code, "2 of 3" in waiting.text) == (202, True)
    assert Shelf.objects.get().wanted_since
    assert not Sighting.objects.exists()
    stocked(1)
    assert order(teacher).status_code == 302


def test_it_never_holds_the_answer_to_a_game_in_hand(player):
    teacher = player()
    teacher.deal()
    other = stocked(1)
    Shelf.objects.update(repeats=stock.EXHAUSTED_AFTER)
    assert teacher.get(order(teacher, 12).url).context["puzzles"] == other


def test_only_its_maker_opens_it_even_after_signing_in(player):
    stocked(3)
    teacher, pupil = player(), player().named("Pupil")
    page = order(teacher).url
    for name in ("", "puzzles.pdf", "answers.pdf"):
        assert pupil.get(page + name).status_code == player().get(page + name).status_code == 403
    assert teacher.get(f"{page[:-2]}/answers.pdf").status_code == 404
    player().named("Ada")
    teacher.sign_in("Ada")
    assert teacher.get(f"{page}answers.pdf").status_code == 200


def test_embargoes_and_access_rules_hold(player):
    (puzzle,), teacher = stocked(1), player()
    page = order(teacher, 1).url
    embargo.hold("race:1", puzzle.fingerprint, timezone.now() + timedelta(minutes=5))
    assert teacher.get(f"{page}answers.pdf").status_code == 403
    embargo.lift("race:1")
    AccessRule.objects.create(variant="skyscrapers", size=4, audience=Audience.ACCOUNTS)
    assert teacher.get(f"{page}answers.pdf").status_code == order(teacher).status_code == 403


@pytest.mark.parametrize("wrong", [{"count": 13}, {"count": 0}, {"per_page": 3}, {"size": 12}])
def test_an_order_past_the_limits_is_sent_back(player, wrong):
    assert order(player(), **wrong).context["form"].errors.keys() == wrong.keys()


def test_a_player_makes_only_so_many(player):
    teacher = player()
    stocked(WORKSHEETS.per_player)
    for _ in range(WORKSHEETS.per_player):
        assert order(teacher, 1).status_code == 302
    assert order(teacher, 1).status_code == 429
    assert not Shelf.objects.get().wanted_since
