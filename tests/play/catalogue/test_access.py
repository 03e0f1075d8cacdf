"""No route or socket gets around a closed collection, or a closed variant and size."""

import json
import re

import pytest
from django.contrib.auth import get_user_model
from django.contrib.auth.models import AnonymousUser, Group
from django.urls import URLResolver, get_resolver

from play.models import Game, Member, Room
from puzzles import access, dailies, formats, stock
from puzzles.engine import orientations
from puzzles.models import AccessRule, Puzzle
from tests import bench, samples
from tests.players import Player, Time

KIND = {"variant": "skyscrapers", "size": 5, "level": "easy"}


def close_shape():
    group = Group.objects.get_or_create(name="Premium")[0]
    AccessRule.objects.create(variant="skyscrapers", size=5, audience="group", group=group)


def close(by, puzzle):
    """Keep a 5×5 for the group Premium, and give its collection. One number fills both routes."""
    if by == "rule":
        close_shape()
    group = "Premium" if by == "collection" else None
    return bench.collected("Winter", puzzle, group=group, pk=puzzle.pk)


@pytest.mark.django_db
def test_each_audience_takes_in_whom_it_should():
    banned = bench.member("Premium")
    banned.is_active = False
    viewers = {
        "stranger": AnonymousUser(),
        "guest": get_user_model().objects.create_guest(),
        "account": bench.member("Other"),
        "premium": bench.member("Premium"),
        "curator": bench.member("Curators"),
        "banned": banned,
    }

    def allowed(puzzle):
        names = {name for name, user in viewers.items() if access.may_play(user, puzzle)}
        assert names == {n for n, user in viewers.items() if puzzle in access.published_for(user)}
        return names

    small, large = bench.kept(), bench.kept(samples.fresh(5).puzzle)
    everyone = viewers.keys() - {"banned"}
    assert allowed(small) == allowed(large) == everyone
    bench.collected("Closed", small, group="Premium")
    assert allowed(small) == {"premium", "curator"}
    bench.collected("Members", small, audience="accounts")
    assert allowed(small) == {"account", "premium", "curator"}
    bench.collected("Free", small, large)
    close_shape()
    assert (allowed(small), allowed(large)) == (everyone, {"premium", "curator"})
    listing = Player().get("/collections/").text
    assert ("Closed" in listing, "Members" in listing) == (False, True)


def routes(patterns, prefix=""):
    for each in patterns:
        if isinstance(each, URLResolver):
            yield from routes(each.url_patterns, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def addresses(**values):
    """Every route of the site that these values can fill, so that a new one is tried too."""
    for route in routes(get_resolver().url_patterns):
        template = re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", route)
        fillable = set(re.findall(r"{(\w+)}", template)) <= values.keys()
        if fillable and "^" not in route and not route.startswith(("admin/", "accounts/")):
            yield "/" + template.format(**values)


def shows(response, puzzle):
    if response.get("Content-Type") == "application/pdf":
        return True
    text = response.content.decode()
    return 'class="thumbnail"' in text or puzzle.clues in re.sub(r"\D", "", text)


@pytest.mark.django_db
@pytest.mark.parametrize("by", ["collection", "rule"])
def test_no_page_shows_or_starts_a_closed_puzzle(by, monkeypatch, settings):
    settings.DAILY_LINEUP = "five:skyscrapers:5:easy"
    time, made = Time(monkeypatch), samples.fresh(5)
    puzzle, day = bench.kept(made.puzzle), dailies.today()
    dailies.schedule(day, dailies.slot_named("five"), puzzle)
    collection = close(by, puzzle)
    insider, outsider = bench.signed_in("Premium"), bench.signed_in("Other")
    insider.time = time
    assert outsider.post(f"/daily/{day}/five/start/").status_code == 403
    time.skip(days=1)
    samples.stored(samples.fresh(5))
    room = insider.solve(insider.open(made, "coop"))
    # As if they had come in before it was closed to them.
    Member.objects.create(room=room, seat=9, user=outsider.user)

    values = {"pk": puzzle.pk, "puzzle_id": puzzle.pk, "key": puzzle.key, "day": day}
    values |= {"code": room.code, "number": 1, "slot": "five", "name": insider.user.username}
    every = list(addresses(**values))
    assert {address for address in every if shows(insider.get(address), puzzle)} >= {
        f"/p/{puzzle.pk}/",
        f"/p/{puzzle.pk}/print/",
        puzzle.keyed_url,
        f"/collections/{collection.pk}/",
        f"/collections/{collection.pk}/print/",
        f"/g/{room.code}/1/",
        f"/g/{room.code}/1/print/",
    }
    assert f"/api/v1/puzzles/{puzzle.pk}" in every
    for visitor in (outsider, Player()):
        assert [address for address in every if shows(visitor.get(address), puzzle)] == []
        for address in every:
            visitor.post(address, {"mode": "solo"})
        for value in orientations(made.puzzle):
            fields = {"puzzle": formats.write(value, "towers"), "mode": "solo"}
            assert "members" in visitor.post("/open/", fields).text
    assert Room.objects.get() == room

    collection.delete()
    AccessRule.objects.all().delete()
    for address in (f"/api/v1/puzzles/{puzzle.pk}", f"/api/v1/dailies/{day}"):
        assert shows(outsider.get(address), puzzle)


@pytest.mark.django_db
@pytest.mark.parametrize("by", ["collection", "rule"])
def test_each_page_gives_the_reason_and_the_way_in(by, monkeypatch, settings):
    settings.CONTACT = "ada@example.org"
    made, insider = samples.fresh(5), bench.signed_in("Premium")
    insider.time, puzzle = Time(monkeypatch), bench.kept(made.puzzle)
    collection = close(by, puzzle)
    played = insider.solve(insider.open(made, "coop")).get_absolute_url()
    waiting = insider.open(made, "race").get_absolute_url()
    pages = [played, f"{played}1/", waiting, puzzle.get_absolute_url()]
    for address in [*pages, collection.get_absolute_url()]:
        for visitor, is_stranger in ((Player(), True), (bench.signed_in(), False)):
            text = visitor.get(address).text
            assert "is for members of “Premium”." in text, address
            assert 'ask <a href="mailto:ada@example.org">' in text
            assert (f'primary" href="/accounts/login/?next={address}"' in text) == is_stranger
        assert insider.get(address).status_code == 200


@pytest.mark.django_db
def test_the_lobby_deals_no_closed_shape_in_any_mode():
    samples.stored(samples.fresh(5))
    close_shape()
    for mode in ("solo", "coop", "race", "quick"):
        assert Player().post("/", {"mode": mode, **KIND}).status_code != 302
    assert not Room.objects.exists()
    host = Player()
    options = host.get(host.deal("race").get_absolute_url()).text
    assert "Skyscrapers 5×5 is for members of “Premium”. Sign in if you are a member." in options
    assert bench.signed_in("Premium").post("/", {"mode": "solo", **KIND}).status_code == 302


@pytest.mark.django_db
def test_a_turned_copy_of_a_collected_puzzle_is_never_dealt():
    dealt_before = samples.stored(status=Puzzle.Status.UNLISTED)
    kind = stock.Kind.of(dealt_before)
    assert stock.deal(kind, []) == dealt_before
    close("collection", bench.kept(bench.turned(dealt_before.value)))
    assert stock.deal(kind, []) is None


def test_no_socket_reaches_a_closed_puzzle(new_site, bot):
    site = new_site()
    insider, outsider = bot(site), bot(site)
    for each in (outsider, insider):
        each.open(samples.fresh(), "solo")
    premium = Group.objects.create(name="Premium")
    get_user_model().objects.latest("pk").groups.add(premium)

    def assert_shut_out(code):
        for watch in (False, True):
            outsider.frames.clear()
            refusal = outsider.dial(code, watch).next_frame("error")
            assert refusal["code"] == "private"
            assert "is for members of “Premium”. Sign in if" in refusal["message"]
            assert "clues" not in json.dumps(outsider.frames)

    made = samples.fresh(5)
    close("collection", bench.kept(made.puzzle))
    for mode in ("coop", "race"):
        assert_shut_out(insider.open(made, mode).code)

    # In a room of a shape that is closed later, nobody deals again while an outsider is there.
    for size in (4, 5, 5):
        samples.stored(samples.fresh(size))
    shared = samples.fresh(5)
    outsider.join(insider.open(shared, "coop").code)
    insider.fill(samples.blanks(shared))
    close_shape()
    assert insider.ask("again")["code"] == "not_allowed"
    assert Game.objects.filter(room__code=insider.code).count() == 1
    assert_shut_out(insider.code)

    # Nor do a race's options lead there, whoever hosts.
    name = get_user_model().objects.earliest("pk").display_name
    for host, watcher in ((insider, outsider), (outsider, insider)):
        watcher.join(host.deal("race").code, watch=True)
        refusal = host.ask("configure", size=5)
        assert refusal["code"] == "not_allowed"
        assert refusal["message"].startswith("Skyscrapers 5×5 is for members of “Premium”.")
        assert (f"{name} is not a member" in refusal["message"]) == (host is insider)
        assert ("Sign in if you are a member" in refusal["message"]) == (host is outsider)
    assert insider.deal("race").ask("configure", size=5)["type"] != "error"
    assert_shut_out(insider.code)
    assert_shut_out(insider.deal("quick", size=5).code)
