"""The profile's totals."""

from datetime import timedelta

import pytest
from django.template import Context, Template
from django.test import Client, RequestFactory
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from play.game import commands as c
from play.models import Review
from play.models.users import User
from play.review.costs import Total, costliest
from puzzles.engine import Technique
from puzzles.models import Embargo
from tests.play.review.test_analysis import MEDIUM as MADE
from tests.play.review.test_analysis import SECOND_TALLEST
from tests.solvers import Table, steady

pytestmark = pytest.mark.django_db
STALLED = steady(MADE, delays={SECOND_TALLEST: 50_000})


def work():
    for queued in DBTaskResult.objects.all():
        queued.task.call(*queued.args_kwargs["args"])


def section(player, viewer):
    request = RequestFactory().get("/")
    request.user = viewer
    context = Context({"request": request, "player": player})
    return Template("{% load review %}{% technique_costs player %}").render(context)


def test_solo_games_and_races_are_totalled_without_any_review_being_opened():
    me, rival = User.objects.create_guest(), User.objects.create_guest()
    Table(MADE, users=[me]).enter(steady(MADE, delays={SECOND_TALLEST: 30_000}))
    Table(MADE, "race", users=[me, rival]).enter(STALLED, STALLED[:-1]).do(200_000, c.Stop)
    Table(MADE, "coop", users=[me]).enter(STALLED)
    work()
    work()  # a task that runs again adds nothing
    assert costliest(me.pk, with_embargoed=True) == [Total(Technique.SECOND_TALLEST, 80_000, 2, 2)]
    assert costliest(rival.pk, with_embargoed=True) == []
    assert not Review.objects.exists()


def test_opening_a_review_counts_its_solve_once_whether_or_not_the_task_has_run():
    table, client = Table(MADE).enter(STALLED), Client()
    client.force_login(table.users[0])
    client.get(f"{table.url}review.json")
    expected = [Total(Technique.SECOND_TALLEST, 50_000, 1, 1)]
    assert costliest(table.users[0].pk, with_embargoed=True) == expected
    work()
    assert costliest(table.users[0].pk, with_embargoed=True) == expected


def test_the_tag_takes_one_query_however_many_solves(django_assert_num_queries):
    me = User.objects.create_guest()
    with django_assert_num_queries(1):
        assert "Nothing to show yet" in section(me, me)
    for _ in range(3):
        Table(MADE, users=[me]).enter(STALLED)
    work()
    with django_assert_num_queries(1):
        html = section(me, me)
    for part in ("2 min 30 s", "3 stalls", 'href="/learn/second-tallest/practice/"'):
        assert part in html


def test_old_solves_fade(monkeypatch):
    me = Table(MADE).enter(STALLED).users[0]
    Table(MADE, users=[me]).enter(steady(MADE))
    work()
    assert costliest(me.pk, with_embargoed=True)
    monkeypatch.setattr("play.review.costs.RECENT", 1)
    assert costliest(me.pk, with_embargoed=True) == []


def test_others_learn_nothing_of_an_embargoed_puzzle_from_a_profile():
    table, other = Table(MADE).enter(STALLED), User.objects.create_guest()
    me = table.users[0]
    work()
    assert "Second tallest" in section(me, other)
    until = timezone.now() + timedelta(hours=1)
    Embargo.objects.create(holder="x", fingerprint=table.puzzle.fingerprint, until=until)
    assert "Second tallest" not in section(me, other)
    assert "Second tallest" in section(me, me)
