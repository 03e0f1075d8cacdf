import pytest

from play.game import commands as c
from play.game import decide
from play.game.membership import CHAT_WINDOW
from play.game.refusal import Refusal
from play.game.text import clean
from tests.play.game.table import Table


@pytest.mark.parametrize(("mode", "places"), [("coop", 16), ("race", 1000)])
def test_past_the_last_place_people_watch(mode, places):
    table = Table(mode, players=places + 1)
    assert len(table.room.players) == places
    assert table.refused(places + 1, c.Role, playing=True) == "full"
    table.do(2, c.Role, playing=False)
    table.do(places + 1, c.Role, playing=True)
    assert places + 1 in table.room.players


def test_a_solo_game_is_private():
    assert Table("solo").refused(2, c.Join) == "private"


def test_a_locked_room_can_only_be_watched():
    coop = Table("coop")
    coop.do(1, c.Configure, locked=True)
    seat = coop.join()
    assert coop.refused(seat, c.Role, playing=True) == "locked"
    assert coop.refused(seat, c.Say, text="hello") == "not_allowed"


def test_a_kick_sticks():
    coop = Table("coop", players=2)
    coop.do(1, c.Kick, seat=2)
    assert coop.refused(2, c.Join) == coop.refused(2, c.Set, cell=0, height=1) == "kicked"
    assert coop.refused(1, c.PassHost, seat=2) == "out_of_range"
    coop.solve(1)
    assert coop.room.game.results[2].time is None


def test_a_name_that_the_host_gave_stays():
    coop = Table("coop", players=2)
    coop.do(1, c.Rename, seat=2, name="Pupil 2")
    assert coop.refused(2, c.Rename, name="Rude") == "not_allowed"


def test_only_the_absent_host_is_replaced():
    coop = Table("coop", players=3)
    coop.do(2, c.ReplaceHost, absent=1)
    coop.do(3, c.ReplaceHost, absent=1)  # another process had the same idea
    assert coop.room.host == 2


def test_the_maker_is_safe_from_a_stand_in_and_gets_the_role_back():
    coop = Table("coop", players=3)
    coop.do(2, c.ReplaceHost, absent=1)
    assert coop.refused(2, c.Kick, seat=1) == "room_maker"
    assert coop.refused(2, c.Rename, seat=1, name="Rude") == "room_maker"
    coop.do(2, c.PassHost, seat=3)
    coop.do(1, c.Join)
    assert coop.room.host == 1


def test_a_room_that_was_handed_on_stays_so_and_its_maker_stays_in_it():
    coop = Table("coop", players=3)
    coop.do(1, c.PassHost, seat=2)
    coop.do(1, c.Join)
    assert (coop.room.host, coop.refused(2, c.Kick, seat=1)) == (2, "room_maker")
    coop.do(3, c.ReplaceHost, absent=2)
    coop.do(2, c.Join)
    assert coop.room.host == 2


def test_a_kick_can_be_undone():
    coop = Table("coop", players=3)
    coop.do(1, c.Kick, seat=2)
    assert coop.refused(3, c.Readmit, seat=2) == "not_host"
    coop.do(1, c.Readmit, seat=2)
    assert coop.set(2, 0, 1).changes


def test_chat_is_rate_limited_and_can_be_switched_off():
    coop = Table("coop")
    for _ in range(5):
        coop.do(1, c.Say, text="hi")
    assert coop.refused(1, c.Say, text="hi") == "chat_too_fast"
    coop.wait(CHAT_WINDOW)
    assert coop.do(1, c.Say, text=" a\nb ").text == "a b"
    coop.do(1, c.Configure, chat=False)
    assert coop.refused(1, c.Say, text="hi") == "chat_off"


@pytest.mark.parametrize(
    "fields", [{"size": 3}, {"variant": c.Variant.SUDOKU}, {"rounds": 11}, {"minutes": 0}]
)
def test_options_out_of_range(fields):
    assert Table("race").refused(1, c.Configure, **fields) == "out_of_range"


def test_a_room_holds_a_bounded_number_of_events(monkeypatch):
    race = Table("race")
    monkeypatch.setattr(decide, "MAX_ROOM_EVENTS", race.room.seq)
    assert race.refused(1, c.Ready, on=True) == "too_many_events"


def test_one_member_cannot_use_up_a_room(monkeypatch):
    race = Table("race", players=3)
    monkeypatch.setattr(decide, "MAX_COMMANDS_A_MEMBER", 2)
    for seat in (1, 2):
        for playing in (False, True):
            race.do(seat, c.Role, playing=playing)
    assert race.refused(2, c.Role, playing=False) == "too_many_events"
    assert race.do(1, c.Ready, on=True)
    assert race.do(3, c.Ready, on=True)


@pytest.mark.parametrize("text", ["", "  ", "\x00", "\u200b", "\u3164", "x" * 25])
def test_text_that_shows_nothing_or_is_long(text):
    with pytest.raises(Refusal):
        clean(text, 24)


def test_text_loses_controls_and_keeps_everything_else():
    assert clean("\u202e<b>Zoë\x00</b> 塔👩\u200d🏫", 24) == "<b>Zoë</b> 塔👩\u200d🏫"
