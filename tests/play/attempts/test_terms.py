"""A game keeps to its context's terms."""

from unittest import mock

import pytest

from play import attempts, rooms
from play.game import commands as c
from play.game import view
from play.game.refusal import Refusal
from play.game.values import Recording, Terms
from play.models import Attempt, clock
from play.models.users import User
from play.offline import stored_games
from play.rooms import log
from play.rooms.store import Request, Store
from puzzles.models import Embargo
from tests import samples

pytestmark = pytest.mark.django_db


class Trial(attempts.Context):
    kind, title, url, closed = "trial", "A trial", "/trial/", ""

    def __init__(self, terms):
        super().__init__(1, samples.stored(status="unlisted"))
        self._terms = terms

    @classmethod
    def load(cls, pk):
        return cls(Terms())

    def why_closed(self, viewer):
        return self.closed

    def terms(self, user):
        return self._terms


@pytest.fixture
def user():
    return User.objects.create_guest()


def seen_by_player(room, later=0):
    now = clock.now() + later
    with mock.patch.object(clock, "now", return_value=now):
        Store().commit([Request(room.pk)])
    return view.state(log.load(room.pk)[0], room.code, {1: ""}, 1, now)


def test_a_second_start_resumes_and_a_second_go_does_not_count(user):
    context = Trial(Terms(time_limit=1000))
    room = attempts.start(user, context)
    assert attempts.start(user, context) == room
    assert seen_by_player(room, later=2000).game.ending == "time_up"
    assert attempts.start(user, context) != room
    assert Attempt.objects.get().game.room == room


def test_a_closed_context_starts_nothing(user):
    context = Trial(Terms())
    context.closed = "Not yet."
    with pytest.raises(Refusal):
        attempts.start(user, context)


@pytest.mark.parametrize("allowed", [True, False])
def test_hints_and_pauses_need_the_terms_to_allow_them(user, allowed):
    room = attempts.start(user, Trial(Terms(hints=allowed, pause=allowed)))
    rules = seen_by_player(room).room.rules
    assert (rules.hints, rules.pause) == (allowed, allowed)
    for command in c.AskHint(id="a", board=1, seen=0), c.Pause(id="b", on=True):
        request = Request(room.pk, user.pk, command)
        Store().commit([request])
        assert (request.refusal is None) == allowed


def test_the_deadline_is_the_earlier_of_the_limit_and_the_end():
    assert Terms().deadline(5) is None
    assert Terms(time_limit=10, ends_at=99).deadline(5) == 15
    assert Terms(time_limit=10, ends_at=12).deadline(5) == 12


def test_the_player_gets_the_recording_and_no_device_stores_the_game(user):
    recording = Recording(9000, ((0, 0), (9000, 16)))
    room = attempts.start(user, Trial(Terms(time_limit=60_000, recording=recording)))
    assert seen_by_player(room).game.recording == recording
    assert not Embargo.objects.exists()
    assert not stored_games.may_be_stored(room)
    assert stored_games.refresh(user, {room.code: "made-up"}) == {}


def test_the_next_game_in_the_room_is_free_of_the_terms(user):
    room = attempts.start(user, Trial(Terms(time_limit=1)))
    seen_by_player(room, later=50)
    kind = room.variant, room.size, room.level
    samples.stored(samples.fresh(kind[1], kind[2]))
    rooms.act(room, user, c.Again(id="again"))
    state = seen_by_player(room)
    assert (state.room.rules.hints, state.game.deadline) == (True, None)
