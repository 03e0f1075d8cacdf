"""What any release stored opens whole in this one."""

import gzip
import json
from pathlib import Path

import pytest

from play.game.fold import fold
from play.models import Game, RatingChange, Solve, Standing
from play.models.users import User
from play.ranking import updates
from play.rooms import log
from puzzles.engine import VERSION, answer_key, grade
from puzzles.library import stock
from puzzles.models import Collection, Daily, Puzzle
from tests.sites import Site

HERE = Path(__file__).parent
RELEASES = sorted(path.stem for path in HERE.glob("*.jsonl"))


def test_the_first_release_is_among_them():
    assert "0.1.0" in RELEASES


@pytest.fixture(params=RELEASES)
def release(request):
    return request.param


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path, release):
    """That release's site: migrated on SQLite, and restored from a backup on PostgreSQL."""
    stored = tmp_path / "skyscrapers.sqlite3"
    stored.write_bytes(gzip.decompress((HERE / f"{release}.sqlite3.gz").read_bytes()))
    if request.param == "sqlite":
        site = Site(tmp_path)
        site.run("migrate", check=True)
    else:
        postgres = request.getfixturevalue("postgres")
        site = Site(
            tmp_path, {"DATABASE_URL": postgres.url(postgres.new_database(postgres.template))}
        )
        site.run("restore", stored, check=True)
    return site


def earned():
    """All that regrading must leave as it is, with the leaderboards worked out afresh."""
    for user in User.objects.all():
        updates.rebuild_player(user)
    return [
        set(Standing.objects.values_list("board", "holder", "order", "listed", "solve")),
        *(list(model.objects.order_by("pk").values()) for model in (Solve, Game, Daily)),
    ]


def test_regrading_leaves_what_was_earned(site, release, django_db_blocker):
    with django_db_blocker.unblock(), site.database():
        levels = dict(Puzzle.objects.values_list("pk", "level"))
        assert all(game.level == levels[game.puzzle_id] for game in Game.objects.all())
        before = earned()
        assert before[0]
        site.run("regrade", check=True)
        assert earned() == before
        for puzzle in Puzzle.objects.all():
            assert (puzzle.level, puzzle.rating_version) == (grade(puzzle.value).level, VERSION)
            assert puzzle.answer_key == answer_key(puzzle.solution_grid)
        if release == "0.1.0":  # its ladder put one of the dailies a level higher
            assert dict(Puzzle.objects.values_list("pk", "level")) != levels
        played = Solve.objects.filter(dealt=True, game__daily=False).first().puzzle
        assert played in stock.unseen(stock.Kind.of(played), [])


def test_every_game_solve_and_replay_opens(site, running, bot, release):
    site.run("run_schedule", "--once", check=True)
    running(site)
    assert Puzzle.objects.filter(games__isnull=False, rating_version=VERSION).exists()

    unfinished = []
    for sight in map(json.loads, (HERE / f"{release}.jsonl").read_text().splitlines()):
        player = bot(site).sign_in(sight["user"]).join(sight["code"])
        if hint := sight["board"]["hint"]:
            hint.setdefault("stages", None)  # a hint stored as text alone has none
            if hint["stages"]:  # one stored as data is worded afresh
                assert player.board["hint"]["stages"]["argument"]
                hint |= {key: player.board["hint"][key] for key in ("text", "stages")}
        assert {key: player.board[key] for key in sight["board"]} == sight["board"]
        assert player.state["chat"] == sight["chat"]
        for game in Game.objects.filter(room__code=player.code):
            if game.ended_at:
                replay = f"/g/{player.code}/{game.number}/"
                assert player.get(replay).status == 200
                assert player.get(f"{replay}review.json").status == 200
            else:
                unfinished.append(player)
    assert {p.move("note", cell=0, height=1, on=True)["type"] for p in unfinished} == {"edited"}

    assert Solve.objects.count() == {"0.1.0": 6, "0.2.0": 11}[release]
    for solve in Solve.objects.all():
        records = log.read(solve.game.room_id)
        assert fold(records) == log.load(solve.game.room_id)[0]
        finishes = [r.event for r in records if type(r.event).__name__ == "Finished"]
        assert (solve.seat.member.seat, solve.time) in [(f.who, f.time) for f in finishes]
        history = bot(site).sign_in(solve.user.username).get("/me/")
        assert f"/g/{solve.game.room.code}/{solve.game.number}/" in history.text
    assert RatingChange.objects.filter(number=1).count() == 2
    assert "First light" in bot(site).get(f"/collections/{Collection.objects.get().pk}/").text
    assert "Traceback" not in site.log


@pytest.mark.parametrize("release", RELEASES[1:])  # the first had none of these
def test_groups_sets_challenges_and_the_sites_own_pages_open(site, running, bot, release):
    organised = json.loads((HERE / f"{release}.organised.json").read_text())
    running(site)
    for user, path, text in organised["pages"]:
        assert text in bot(site).sign_in(user).get(path).text, path
    assert bot(site).post("/card/", code=organised["card"]).url.endswith(organised["group"])
    assert "Traceback" not in site.log
