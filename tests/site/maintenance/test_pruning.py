import itertools
from datetime import timedelta

import pytest
from django.core.management import call_command
from django.utils import timezone

from play import rooms
from play.game import commands as c
from play.game.modes import Mode
from play.models import Board, Eviction, Member, RateCount, Review, Room, Solve
from play.models.users import User
from play.rooms import log
from play.rooms.deals import deal_of
from tests import samples

pytestmark = pytest.mark.django_db
ids = map(str, itertools.count())


def game(user, cells):
    made = samples.sample()
    room = rooms.create(user, Mode.SOLO, deal_of(samples.stored(made)))
    for cell, height in samples.blanks(made)[:cells]:
        rooms.act(room, user, c.Set(cell, height, id=next(ids), board=1, seen=0))
    return room


def after(days):
    then = timezone.now() - timedelta(days=days)
    User.objects.update(date_joined=then)
    Room.objects.update(created_at=then)
    Member.objects.update(seen_at=then)
    call_command("chores", "--once")
    return set(User.objects.all()), set(Room.objects.all())


def test_what_goes_when_and_what_never_does():
    idler, starter, solver = (User.objects.create_guest() for _ in range(3))
    account = User.objects.create(username="ada")
    empty, begun, solved, kept = (
        game(idler, 0),
        game(starter, 2),
        game(solver, 16),
        game(account, 2),
    )
    events = log.read(solved.pk)

    assert after(6) == ({idler, starter, solver, account}, {empty, begun, solved, kept})
    assert after(8) == ({idler, starter, solver, account}, {begun, solved, kept})
    assert after(91) == ({solver, account}, {solved, kept})
    assert after(401) == ({account}, {solved, kept})
    assert Solve.objects.get().user is None
    assert log.read(solved.pk) == events


def test_a_guest_who_keeps_playing_stays():
    guest = User.objects.create_guest()
    room = game(guest, 0)
    long_ago = timezone.now() - timedelta(days=999)
    User.objects.update(date_joined=long_ago)
    Room.objects.update(created_at=long_ago)
    call_command("chores", "--once")
    assert (User.objects.get(), Room.objects.get()) == (guest, room)


def test_an_old_analysis_goes():
    for days in (29, 31):
        board = Board.objects.get(game__room=game(User.objects.create_guest(), 16))
        Review.objects.create(board=board, version=str(days))
        Review.objects.filter(board=board).update(created_at=timezone.now() - timedelta(days=days))
    call_command("chores", "--once")
    assert Review.objects.get().version == "29"


def test_short_lived_rows_go_once_they_have_expired():
    for hours in (-2, 2):
        moment = timezone.now() + timedelta(hours=hours)
        RateCount.objects.create(key=str(hours), expires_at=moment)
        Eviction.objects.create(user_id=hours, at=moment)
    call_command("chores", "--once")
    assert (RateCount.objects.get().key, Eviction.objects.get().user_id) == ("2", 2)
