"""A race too large to list: a racer on a phone, the projector, the results and the replay."""

import itertools
import re

from playwright.sync_api import expect

from play import rooms
from play.game import commands as c
from play.models import Room, Seat
from play.models.users import User
from play.rooms.store import Request, Store
from tests import samples
from tests.browser.axe import assert_accessible
from tests.browser.room import Member, assert_fits

OTHERS = 148


def test_a_large_race_from_the_lobby_to_the_replay(site, visitor):
    made, ids = samples.fresh(), itertools.count()
    host = Member(visitor(site)).open(samples.text_of(made), "race").rename("Ada")
    room = Room.objects.get(code=host.code)
    crowd = [User.objects.create_guest() for _ in range(OTHERS)]
    Store().commit([Request(room.pk, user.pk, c.Join(id=None)) for user in crowd])
    rooms.act(room, crowd[70], c.Rename("Zq Ümit", id="name"))
    racer = Member(visitor(site, phone=True, color_scheme="dark"), phone=True)
    racer.visit(f"/g/{room.code}/")
    wall = host.page.context.new_page()
    wall.goto(f"/g/{room.code}/projector/")
    racer.press("Ready")
    expect(wall.get_by_text("150 racers, 1 ready")).to_be_visible()
    expect(racer.stage.get_by_text(re.compile(r"and 14\d more"))).to_be_visible()

    host.panel.get_by_label("Find someone").fill("zq ü")
    expect(host.panel.locator(".people li")).to_have_count(1)
    expect(host.person("Zq Ümit")).to_be_visible()
    assert_accessible(host.page)
    host.panel.get_by_label("Find someone").fill("")

    host.press("Start")
    expect(racer.key(1)).to_be_visible()
    streams = dict(
        Seat.objects.filter(game__room=room).values_list("member__user", "board__stream")
    )
    Store().commit(
        [
            Request(
                room.pk, user.pk, c.Set(*pair, id=f"m{next(ids)}", board=streams[user.pk], seen=0)
            )
            for number, user in enumerate(crowd)
            for pair in samples.blanks(made)[: None if number < 20 else 1 + number % 12]
        ]
    )
    expect(wall.get_by_text("20 of 150 finished")).to_be_visible()
    expect(wall.get_by_role("list", name="Racers").get_by_role("listitem")).to_have_count(30)
    expect(racer.page.locator("#room-strip [aria-current] b")).to_have_text("150")
    assert_accessible(wall)

    racer.solve()
    expect(racer.headline).to_have_text("Your place: 21 of 150")
    rooms.act(room, room.members.get(seat=1).user, c.Stop(id="stop"))
    places = racer.scores("Results").locator("b")
    expect(places).to_have_text(["1", "2", "3", "4", "5", "19", "20", "21", "", ""])
    assert_fits(racer.page)

    racer.page.get_by_role("link", name="All results").click()
    expect(racer.page.locator("tr.you td").first).to_have_text("21")
    expect(racer.page.locator("tbody tr")).to_have_count(50)
    assert_accessible(racer.page)
    assert_fits(racer.page)
    racer.page.get_by_label("Find a racer").fill("ÜMIT")
    racer.page.keyboard.press("Enter")
    expect(racer.page.locator("tbody tr")).to_have_count(1)

    host.page.goto(f"/g/{room.code}/1/?seat=150")
    tiles = host.page.locator(".wall li > a")
    expect(tiles).to_have_text([re.compile(rf"^{n}\. ") for n in (1, 2, 3, *range(13, 22))])
    expect(host.page.get_by_text("The leaders, and boards 13 to 21 of 150")).to_be_visible()
