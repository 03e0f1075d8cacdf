import re
from urllib.robotparser import RobotFileParser

from play.web import branding
from puzzles.models import Daily, Embargo
from tests import curators


def listed(client):
    return re.findall(r"<loc>http://testserver(.*?)</loc>", client.get("/sitemap.xml").text)


def preview(client, path):
    return dict(re.findall(r'property="og:(\w+)" content="(.*?)"', client.get(path).text))


def test_the_sitemap_has_what_a_stranger_can_open_even_when_a_curator_asks(player):
    public, kept_back, daily = (curators.kept() for _ in range(3))
    curators.kept(status="draft")
    curators.kept(status="retired")
    shown = curators.collected("Open", public)
    curators.collected("Club", kept_back, group="Club")
    curators.collected("Empty")
    player().start_daily()
    Daily.objects.update(puzzle=daily)
    Embargo.objects.update(fingerprint=daily.fingerprint)
    player().named("Ada").deal("race")

    paths = listed(curators.signed_in("Curators"))
    assert [path for path in paths if re.match("/(p|g|u|collections)/.", path)] == [
        shown.get_absolute_url(),
        public.get_absolute_url(),
    ]
    robots = RobotFileParser()
    robots.parse(player().get("/robots.txt").text.splitlines())
    assert robots.site_maps() == ["http://testserver/sitemap.xml"]
    for path in paths:
        answer = player().get(path)
        assert (answer.status_code, answer.get("X-Robots-Tag")) == (200, None), path
        assert robots.can_fetch("*", path)
    assert not robots.can_fetch("*", "/g/ABCD/")


def test_any_other_page_tells_search_engines_to_leave_it_out(player):
    ada = player().named("Ada")
    draft = curators.kept(status="draft")
    for path in [ada.deal("coop").get_absolute_url(), draft.keyed_url, "/u/Ada/", "/leaderboards/"]:
        answer = player().get(path)
        assert answer.status_code == 200
        assert "noindex" in answer["X-Robots-Tag"]


def test_a_site_can_stay_out_of_search_engines(player):
    branding.install(branding.Branding(searchable=False))
    assert player().get("/robots.txt").text == "User-agent: *\nDisallow: /\n"
    assert player().get("/sitemap.xml").status_code == 404
    assert "noindex" in player().get("/")["X-Robots-Tag"]


def test_a_preview_names_only_what_is_public(player):
    robot = player()
    usual = preview(robot, "/")
    assert re.fullmatch(r"http://testserver/.*\.png", usual["image"])
    assert preview(robot, curators.kept(title="Spire").get_absolute_url())["title"] == "Spire"
    assert preview(robot, curators.kept(status="draft", title="Secret").keyed_url) == usual
    closed = curators.collected("Secret", curators.kept(), group="Club")
    assert preview(robot, closed.get_absolute_url()) == usual
    room = player().named("Ada").deal("race")
    invitation = preview(robot, room.get_absolute_url())
    assert invitation == usual | {"title": "You are invited to play", "description": "Race"}
    assert not room.members.exclude(user__username="Ada")
