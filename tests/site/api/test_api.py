import json
import subprocess
import sys
from dataclasses import replace
from datetime import timedelta

import pytest

from play.game import commands
from puzzles import formats
from puzzles.library import dailies
from puzzles.models import AccessRule, Collection, Daily, Placement, Puzzle
from skyscrapers_site.api import urls
from tests import samples
from tests.players import HOSTILE, Player, Time

DAY = timedelta(days=1)


def published(made=None):
    return samples.stored(made, Puzzle.Status.PUBLISHED, Puzzle.Origin.IMPORTED)


@pytest.fixture
def get(player):
    def ask(path, status=200):
        answer = player().get(path if "://" in path else f"/api/v1/{path}")
        assert answer.status_code == status, answer.text
        assert answer["Access-Control-Allow-Origin"] == "*"
        assert not answer.cookies
        return answer.json()

    return ask


def walk(get, path):
    """Every page's items."""
    pages = [get(path)]
    while pages[-1]["next"]:
        pages.append(get(pages[-1]["next"]))
    return [page["items"] for page in pages]


def test_puzzles_are_paged_and_filtered_and_open_reads_them(get, django_assert_max_num_queries):
    small = [published() for _ in range(4)]
    sudoku = published(samples.sample(6, variant="sudoku"))
    Puzzle.objects.update(title=HOSTILE, source="for curators")
    pages = walk(get, "puzzles?limit=2&size=4")
    assert [[item["id"] for item in page] for page in pages] == [
        [puzzle.pk for puzzle in pair] for pair in (small[:2], small[2:])
    ]
    [item] = get("puzzles?variant=sudoku&level=easy")["items"]
    assert item == get(f"puzzles/{sudoku.pk}")
    entry = formats.read_one(json.dumps(item))
    assert (entry.puzzle, entry.title, entry.source) == (sudoku.value, HOSTILE, "")
    assert set(item) == {
        *("id", "url", "title", "author", "variant", "level", "size", "box", "rules"),
        *("top", "bottom", "left", "right", "givens"),
    }
    with django_assert_max_num_queries(1):
        get("puzzles")


def test_only_what_a_stranger_may_play_is_listed_even_to_staff(get, player):
    hidden = [samples.stored(status=each) for each in Puzzle.Status if each != "published"]
    today, tomorrow, members_only = (published() for _ in range(3))
    dailies.schedule(dailies.today(), dailies.lineup()[0], today)
    dailies.schedule(dailies.today() + DAY, dailies.lineup()[0], tomorrow)
    club = Collection.objects.create(title="Club", audience="accounts")
    Placement.objects.create(collection=club, puzzle=members_only, position=1)
    AccessRule.objects.create(variant="skyscrapers", size=5, audience="accounts")
    raced = samples.fresh()
    hidden += [today, tomorrow, members_only, published(samples.sample(5)), published(raced)]
    host = player().named("Root")
    type(host.user).objects.update(is_superuser=True)
    host.act(host.open(raced, "race"), commands.Start)

    shown = published()
    assert [item["id"] for item in host.get("/api/v1/puzzles").json()["items"]] == [shown.pk]
    for puzzle in hidden:
        assert get(f"puzzles/{puzzle.pk}", 404) == get("puzzles/999999", 404)


def test_a_daily_gives_its_clues_only_after_its_day(get, time, django_assert_max_num_queries):
    first, slot = dailies.today(), dailies.lineup()[0]
    [undrawn] = get(f"dailies/{first}")["dailies"]
    assert (undrawn["slot"], undrawn["size"], undrawn["puzzle"]) == ("mini", 4, None)
    assert not Daily.objects.exists()
    puzzles = [dailies.schedule(first + n * DAY, slot, samples.stored()).puzzle for n in range(5)]
    Puzzle.objects.filter(pk=puzzles[1].pk).update(status="retired")
    time.skip(days=3)

    days = [day for page in walk(get, "dailies?limit=3") for day in page]
    assert [day["day"] for day in days] == [str(first + n * DAY) for n in (3, 2, 1, 0)]
    grids = [day["dailies"][0]["puzzle"] for day in days]
    values = [grid and formats.read_one(json.dumps(grid)).puzzle for grid in grids]
    assert values == [None, puzzles[2].value, None, puzzles[0].value]
    assert get("dailies?after=9999-12-31")["items"] == days
    for day in (first + 4 * DAY, first - DAY):
        get(f"dailies/{day}", 404)
        get(f"leaderboards/daily/{day}/mini", 404)
    AccessRule.objects.create(variant="skyscrapers", size=4, audience="accounts")
    with django_assert_max_num_queries(3):
        assert not any(day["dailies"][0]["puzzle"] for day in get("dailies")["items"])


def test_leaderboards_list_accounts_page_by_page(get, player):
    ada, bo, cy = (player().named(name) for name in ("Ada", "Bo", "Cy"))
    bo.post("/accounts/", {"is_private": "on"})
    for seconds, each in enumerate([player(), ada, bo], 1):
        each.solve(each.start_daily(), seconds)
    cy.solve(cy.hint(cy.start_daily()))
    ada.solve(ada.deal())
    ada.solve(bo.join(ada.deal("coop")))

    board = f"leaderboards/daily/{dailies.today()}/mini"
    [[first], [second]] = walk(get, f"{board}?limit=1")
    assert (first["rank"], first["value"]) == (1, ada.user.solves.first().time)
    assert first["players"] == [{"name": "Ada", "url": "http://testserver/u/Ada/"}]
    assert second["players"] == [{"name": "Bo", "url": None}]
    week = "{}-W{:02}".format(*dailies.today().isocalendar())
    for path, names in {
        f"{board}?assisted=true": ["Cy"],
        f"leaderboards/times/skyscrapers/4/easy?week={week}": ["Ada"],
        "leaderboards/times/skyscrapers/4/easy?week=2001-W01": [],
        "leaderboards/teams/skyscrapers/4/easy": ["Ada", "Bo"],
        "leaderboards/streaks": ["Ada", "Bo", "Cy"],
        "leaderboards/streaks/longest": ["Ada", "Bo", "Cy"],
        "leaderboards/rating": [],
    }.items():
        assert [each["name"] for row in get(path)["items"] for each in row["players"]] == names


def test_a_profile_holds_no_room_code_address_or_private_partner(get, player):
    ada, bo, cy, guest = (*(player().named(name) for name in ("Ada", "Bo", "Cy")), player())
    bo.post("/accounts/", {"is_private": "on"})
    ada.solve(ada.start_daily())
    room = ada.solve(guest.join(cy.join(bo.join(ada.deal("coop")))))
    profile = get("players/aDA")
    assert set(profile) == {"name", "url", "solves", "streak", "rating", "bests"}
    assert (profile["name"], profile["solves"], profile["streak"]["current"]) == ("Ada", 2, 1)
    [[together], [daily]] = walk(get, "players/Ada/solves?limit=1")
    assert (together["partners"], daily["day"]) == (["Cy"], str(dailies.today()))
    assert room.code not in json.dumps(together)
    for name in ("Bo", guest.user.username):
        for tail in ("", "/solves"):
            assert get(f"players/{name}{tail}", 404) == get("players/nobody", 404)


@pytest.mark.parametrize(
    ("path", "parameter"),
    [
        ("puzzles?limit=101", "limit"),
        (f"puzzles?after={2**70}", "after"),
        ("dailies/2026-02-30", "day"),
        ("leaderboards/rating?after=x", "after"),
        ("leaderboards/times/sudoku/6/easy?week=2026-W60", "week"),
    ],
)
def test_a_bad_parameter_is_named(get, path, parameter):
    assert get(path, 422)["detail"][0]["loc"][-1] == parameter


def test_it_is_read_only_and_its_page_lists_every_route(get, player):
    assert get("nowhere", 404) == {"detail": "Not Found"}
    page = player().get("/api/v1/", follow=True).text
    for path, methods in get("openapi.json")["paths"].items():
        assert list(methods) == ["get"]
        assert f"<code>{path}</code>" in page
    assert player().post("/api/v1/puzzles").status_code == 405


def test_schemathesis_finds_no_server_error_and_no_answer_off_its_schema(
    site, monkeypatch, tmp_path
):
    published()
    with monkeypatch.context() as patch:
        ada = Player(Time(patch)).named("Fuzzed")
        ada.solve(ada.deal())
    # It must also get past "not found".
    real = {"name": "Fuzzed", "day": dailies.today(), "slot": "easy"}
    config = [f'dictionaries.{key}.values = ["{value}"]' for key, value in real.items()]
    config += [
        f'parameters."path.{key}" = {{ dictionary = "{key}", probability = 0.6 }}' for key in real
    ]
    (tmp_path / "schemathesis.toml").write_text("\n".join(config))
    command = [
        *(sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()"),
        *("run", f"{site.url}/api/v1/openapi.json", "--phases=fuzzing"),
        *("--checks=not_a_server_error,response_schema_conformance", "--max-examples=15"),
        *("--seed=1", "--generation-database=none", "--suppress-health-check=all"),
        "--request-timeout=60",
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout + run.stderr
    assert "Tested: 13" in run.stdout


def test_one_address_is_held_to_its_rate_and_others_are_not(player, monkeypatch):
    monkeypatch.setattr(urls, "REQUESTS", replace(urls.REQUESTS, per_address=3, seconds=3600))
    greedy = player(REMOTE_ADDR="192.0.2.77")
    paths = ["puzzles", "nothing", "openapi.json", "dailies"]
    answers = [greedy.get(f"/api/v1/{path}") for path in paths]
    assert [answer.status_code for answer in answers] == [200, 404, 200, 429]
    assert answers[-1].json() == {"detail": "Too Many Requests"}
    assert (answers[-1]["Retry-After"], answers[-1]["Access-Control-Allow-Origin"]) == ("10", "*")
    assert player(REMOTE_ADDR="192.0.2.78").get("/api/v1/puzzles").status_code == 200
