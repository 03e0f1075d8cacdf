"""A group's rooms, the strangers whom pupils never meet, and what a room calls its members."""

import pytest

from play.game import commands as c
from play.game.refusal import Refusal
from play.models import Eviction, Room
from play.offline import stored_games
from play.rooms import log, recordings
from play.rooms.loaded import LoadedRoom
from puzzles.library import stock
from tests import samples
from tests.play.groups.kit import invite, make_class, make_group, page_of

KIND = {"variant": "skyscrapers", "size": 4, "level": "easy"}


def open_for(group, host, mode="race"):
    samples.stored()
    response = host.post(f"/groups/{group.code}/rooms/new/", {"mode": mode, **KIND})
    return Room.objects.get(code=response.url.split("/")[2])


def options(room):
    found = log.load(room.pk)[0].options
    return found.generated_names, found.chat


def names(room):
    return list(LoadedRoom(room.pk).names.values())


def refusal(browser, room, *command, **fields):
    with pytest.raises(Refusal) as caught:
        browser.act(room, *command, **fields)
    return caught.value.reason


@pytest.mark.parametrize("mode", ["race", "coop", "practice", "teams"])
def test_a_classs_room_starts_with_generated_names_and_no_chat_or_stranger(player, mode):
    teacher, group, ada, _ = make_class(player)
    room = ada.join(open_for(group, teacher, mode))
    assert options(room) == (True, False)
    assert names(room)[0] != "teacher"
    assert names(room)[1] == ada.user.username
    assert room.code in ada.get(group.get_absolute_url()).text
    assert room.code in ada.get("/").text
    stranger = player().named("stranger")
    for page in ("", "projector/", "results.csv", "qr.svg", "1/"):
        assert stranger.get(f"/g/{room.code}/{page}").status_code in (403, 404)
    assert "I have a login card" in player().get(room.get_absolute_url()).text
    assert refusal(stranger, room, c.Join) == "private"
    assert refusal(teacher, room, c.Configure, listed=True) == "not_allowed"


def test_a_clubs_room_keeps_names_and_chat_and_shuts_out_who_was_removed(player):
    owner = player().named("owner")
    group = make_group(owner)
    member = invite(group, player().named("member"))
    room = member.join(open_for(group, owner))
    assert (options(room), names(room)) == ((False, True), ["owner", "member"])
    coop = member.join(open_for(group, owner, "coop"))
    assert stored_games.refresh(member.user, {coop.code: "old"})
    owner.post(f"{page_of(group, member)}remove/")
    evicted = Eviction.objects.filter(user_id=member.user.pk).values_list("room_id", flat=True)
    assert set(evicted) == {room.pk, coop.pk}
    assert not stored_games.refresh(member.user, {coop.code: "old"})
    assert member.get(room.get_absolute_url()).status_code == 403
    assert refusal(member, room, c.Join) == "private"


def test_a_pupil_meets_no_stranger(player):
    _, group, ada, alan = make_class(player)
    stranger = player().named("stranger")
    theirs = stranger.act(stranger.deal("coop"), c.Configure, listed=True)
    assert theirs.code not in ada.get("/").text + ada.get("/rooms/").text
    assert ada.get(theirs.get_absolute_url()).status_code == 403
    assert refusal(ada, theirs, c.Join) == "private"
    assert "Quick race" not in ada.get("/").text
    assert ada.post("/", {"mode": "quick", **KIND}).status_code == 403

    own = alan.join(ada.deal("coop"))
    assert (own.group, options(own)) == (group, (True, False))
    assert refusal(stranger, own, c.Join) == "private"
    assert refusal(ada, own, c.Configure, chat=True) == "not_allowed"
    assert refusal(ada, own, c.Configure, generated_names=False) == "not_allowed"


def test_a_pupils_solve_is_never_a_strangers_recording(player):
    teacher, _, ada, _ = make_class(player)
    ada.solve(ada.deal())
    kind = next(kind for kind in stock.KINDS if kind == tuple(KIND.values()))
    stranger = player().named("stranger").user
    assert recordings.find(kind, [stranger.pk]) is None
    teacher.solve(teacher.deal())
    assert recordings.find(kind, [stranger.pk])


def test_a_teachers_room_from_the_front_page_becomes_the_classs_unless_a_stranger_is_in_it(player):
    teacher, group, ada, _ = make_class(player)
    mixed = player().join(teacher.deal("race"))
    assert ada.get(mixed.get_absolute_url()).status_code == 403
    room = ada.join(teacher.deal("race"))
    room.refresh_from_db()
    assert (room.group, options(room)) == (group, (True, False))
    assert player().get(room.get_absolute_url()).status_code == 403


def test_generated_names_hide_chosen_ones_everywhere_until_the_host_switches_back(player, time):
    host, guest = player().named("hostess"), player()
    room = guest.act(guest.join(host.deal("coop")), c.Rename, "Rude word")
    host.act(room, c.Configure, generated_names=True)
    late = player().named("latecomer")
    host.solve(late.join(room))
    generated = names(room)
    assert len(set(generated)) == 3
    assert refusal(guest, room, c.Rename, "Ruder") == "names_generated"
    guest.post("/accounts/", {"nickname": "Rude again"})
    for path in (f"/g/{room.code}/results.csv", f"/g/{room.code}/1/", "/me/"):
        page = host.get(path, follow=True).text
        assert generated[1] in page
        assert generated[2] in page
        assert "Rude" not in page
        assert "latecomer" not in page
    host.act(room, c.Configure, generated_names=False)
    assert names(room) == ["hostess", "Rude again", "latecomer"]
    assert names(host.act(room, c.Configure, generated_names=True)) == generated


@pytest.mark.parametrize(
    "name",
    [
        *(
            "Ms Lee",
            "MS LEE",
            "MsLee",
            "Ms\u00a0\u2009Lee",
            "Ms_Lee",
            "Ms Le\u200be",
            "Ｍｓ Lee\u3164",
        ),
        *("\N{CYRILLIC CAPITAL LETTER EM}s Lee", "Ms Le\N{CYRILLIC SMALL LETTER IE}", "Ms Iee"),
    ],
)
def test_nobody_takes_a_name_that_is_in_use(player, name):
    host, guest = player(), player()
    room = guest.join(host.act(host.deal("coop"), c.Rename, "Ms Lee"))
    assert refusal(guest, room, c.Rename, name) == "name_taken"
    assert refusal(host, room, c.Rename, name, seat=2) == "name_taken"
    host.act(room, c.Rename, name)


def test_nor_by_a_way_round(player):
    host = player()
    room = host.act(host.deal("coop"), c.Rename, "Ms Lee")
    before, by_account_page, by_other_room, kicked = player(), player(), player(), player()
    before.join(before.act(before.deal("coop"), c.Rename, "ms lee") and room)
    by_account_page.join(room)
    by_account_page.post("/accounts/", {"nickname": "Ms  Lee"})
    by_other_room.join(room)
    by_other_room.act(by_other_room.deal("coop"), c.Rename, "MS LEE")
    kicked.act(kicked.join(room), c.Rename, "Sam")
    host.act(room, c.Kick, 5)
    before.act(room, c.Rename, "Sam")
    host.act(room, c.Readmit, 5)
    first, second, *others = names(room)
    assert (first, second) == ("Ms Lee", "Sam")
    assert not any("lee" in name.lower() or name == "Sam" for name in others)
