"""Make this release's small database, by playing on a real server. Never remake a released one."""

import gzip
import json
import os
import re
import tempfile
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from play.models import PuzzleSet  # noqa: E402
from play.models.users import User  # noqa: E402
from puzzles.library import dailies  # noqa: E402
from puzzles.models import Puzzle  # noqa: E402
from skyscrapers_site.branding.models import Page, SiteSettings  # noqa: E402
from tests import curators, samples  # noqa: E402
from tests.bots import Bot  # noqa: E402
from tests.pacing import paced  # noqa: E402
from tests.sites import ROOT, Site  # noqa: E402


def solve(player, share=slice(None)):
    row = Puzzle.objects.filter(games__room__code=player.code).latest("games__number")
    blanks = [(cell, h) for cell, h in enumerate(row.solution_grid) if not row.value.givens[cell]]
    player.fill(paced(blanks[share], row.size))


def play(site):
    """Give each player's last sight of each room."""
    for _ in range(4):
        samples.stored()
    seen = []

    def leave(*players):
        for player in players:
            name = User.objects.get(
                memberships__room__code=player.code, memberships__seat=player.seat
            ).username
            state = player.connect().state
            seen.append(
                {"user": name, "code": player.code, "board": state["board"], "chat": state["chat"]}
            )

    one, two = Bot(site).sign_in("one"), Bot(site).sign_in("two")
    guest = Bot(site)

    one.open(samples.sample(6, "easy", "sudoku"), "solo")
    for kind in ("fill_notes", "undo", "redo", "hint", "apply_hint", "reset", "rewind"):
        one.move(kind)
    one.move(
        "tick",
        slot=next(s for s, clue in enumerate(one.state["game"]["puzzle"]["clues"]) if clue),
        on=True,
    )
    one.ask("pause", on=True)
    solve(one)
    leave(one)

    for variant in ("parks", "irregular", "sum", "mixed"):
        two.open(samples.sample(5, "medium", variant), "solo")
        for kind in ("fill_notes", "hint", "apply_hint", "hint"):
            two.move(kind)
        if variant == "sum":
            two.move("try")
            two.move("colour", cells="0,1,5", colour=2)
            two.move("mark", cells="6,7", height=3, on=True, corner=True)
        if variant == "parks":
            solve(two)
        leave(two)

    guest.deal("solo")
    solve(guest, slice(5))
    guest.move("hint")
    leave(guest)

    one.deal("coop")
    two.join(one.code)
    guest.join(one.code).ask("rename", name="摩天楼")
    Bot(site).join(one.code, watch=True).close()
    one.ask("kick", seat=4)
    two.ask("say", text="Corners first")
    for number, player in enumerate((one, two, guest)):
        solve(player, slice(number, None, 3))
    one.ask("again")
    one.until(lambda: one.state["game"]["number"] == 2)
    one.move("note", cell=0, height=2, on=True)
    one.ask("pass_host", seat=2)
    leave(one, two, guest)

    one.deal("race").ask("configure", minutes=5)
    two.join(one.code).ask("ready", on=True)
    one.ask("start")
    for racer in (one, two):
        racer.until_phase("playing")
    solve(two, slice(3))
    solve(one)
    two.ask("give_up")
    leave(one, two)

    daily = f"/daily/{dailies.today()}/{dailies.lineup()[0].name}/start/"
    solve(two.connect(two.post(daily).url.split("/")[-2]))
    leave(two)
    return seen


def organise(site):
    """Give a login card's code, and the pages that should go on showing what was made."""
    teacher, friend, pupil = Bot(site).sign_in("teacher"), Bot(site).sign_in("friend"), Bot(site)

    def post(player, path, **fields):
        response = player.post(path, **fields)
        assert response.status == 200, response.text
        return urlsplit(response.url).path

    def start_and_solve(player, link):
        solve(player.connect(post(player, f"{link}start/").split("/")[-2]))

    cards = teacher.post("/groups/new/", name="Class 7b", roster="王小明\nAda")
    group = urlsplit(cards.url).path.removesuffix("cards/")
    card = re.search('data-login-link="[^"#]+#([^"]+)', cards.text)[1]
    assert post(pupil, "/card/", code=card) == group

    pages = []
    for kind, clock in (("contest", "round"), ("homework", "none")):
        post(
            teacher, f"{group}sets/new/", title=kind, kind=kind, zone="UTC", clock=clock, minutes=9
        )
        made = PuzzleSet.objects.get(title=kind)
        link = made.get_absolute_url()
        samples.stored(samples.fresh())
        shelf = {"variant": "skyscrapers", "size": 4, "level": "easy"}
        post(teacher, f"{link}puzzles/", **shelf, count=1, points=10)
        post(teacher, f"{link}publish/")
        start_and_solve(pupil, f"{link}{made.puzzles.get().pk}/")
        post(teacher, f"{link}close/")
        pages += [
            ("teacher", f"{link}results/", "王小明"),
            ("teacher", f"{link}results.csv", ",solved,"),
        ]

    own = post(teacher, "/editor/", **curators.as_form(samples.fresh().puzzle, title="My first"))
    start_and_solve(friend, own)
    post(friend, f"{own}rate/", stars=4)
    post(teacher, f"{own}offer/", credit="teacher")
    challenge = post(friend, f"/g/{friend.code}/1/challenge/")
    start_and_solve(Bot(site).sign_in("two"), challenge)

    SiteSettings.objects.create(name="Tower Club", accent="#0a7d55")
    Page.objects.create(title="Imprint", slug="imprint", text="**The club**", published=True)
    pages += [
        ("teacher", f"{group}members/", "王小明"),
        ("teacher", f"{group}season/", "王小明"),
        ("teacher", "/editor/saved/", "My first"),
        ("teacher", own, "friend"),
        ("friend", challenge, "Compare two"),
        ("friend", "/about/imprint/", "<strong>The club</strong>"),
        ("friend", "/", "Tower Club"),
    ]
    return {"card": card, "group": group, "pages": pages}


def main():
    version = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["version"]
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)
        site.run("migrate", check=True)
        entry = json.loads(samples.text_of(samples.sample(5))) | {
            "title": "First light",
            "collections": [{"title": "Openers"}],
        }
        site.run("import_puzzles", "-", "--publish", input=json.dumps(entry), check=True)
        try:
            with site.start().database():
                seen, organised = play(site), organise(site)
        finally:
            site.kill()
        site.run("chores", "--once", check=True)
        site.run("backup", f"{folder}/backup", check=True)
        packed = gzip.compress(Path(folder, "backup").read_bytes(), mtime=0)
    here = Path(__file__).parent
    (here / f"{version}.sqlite3.gz").write_bytes(packed)
    (here / f"{version}.jsonl").write_text("".join(f"{json.dumps(sight)}\n" for sight in seen))
    (here / f"{version}.organised.json").write_text(f"{json.dumps(organised, indent=1)}\n")


if __name__ == "__main__":
    main()
