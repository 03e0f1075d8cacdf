"""One daily, however many ask for it at once."""

import shutil
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from play.models import Attempt, Game
from puzzles.library import dailies
from puzzles.models import Daily, Embargo, Puzzle
from tests import samples
from tests.sites import Site

LINEUP = "mini:skyscrapers:4:easy"
RIVALS = 4


@pytest.fixture(params=["sqlite", "postgresql"])
def database(request, tmp_path, django_db_blocker):
    """A site that does not run. Each thread that enters `.database()` has its own connection."""
    if request.param == "sqlite":
        site = Site(tmp_path)
        shutil.copy(request.getfixturevalue("migrated_sqlite"), tmp_path)
    else:
        server = request.getfixturevalue("postgres")
        site = Site(tmp_path, {"DATABASE_URL": server.url(server.new_database(server.template))})
    with django_db_blocker.unblock(), site.database():
        yield site


def test_rivals_who_all_found_the_slot_empty_draw_once(database, settings, monkeypatch):
    settings.DAILY_LINEUP = LINEUP
    for _ in range(RIVALS):
        samples.stored()
    together, draw = threading.Barrier(RIVALS), dailies._draw

    def draw_together(*args):
        together.wait(60)
        return draw(*args)

    def ask(_):
        with database.database():
            return dailies.daily_for(dailies.today(), dailies.lineup()[0]).pk

    monkeypatch.setattr(dailies, "_draw", draw_together)
    with ThreadPoolExecutor(RIVALS) as pool:
        assert set(pool.map(ask, range(RIVALS))) == {Daily.objects.get().pk}
    assert Embargo.objects.count() == 1
    assert Puzzle.objects.filter(status="stock").count() == RIVALS - 1


def test_double_clicks_in_two_processes_with_no_stock_make_one_daily(new_cluster, bot):
    sites = new_cluster(SKYSCRAPERS_DAILY_LINEUP=LINEUP)
    clicks = []
    for _ in range(3):
        tabs = [bot(site) for site in sites]
        tabs[0].open(samples.sample(), "solo")
        for cookie in tabs[0].jar:
            tabs[1].jar.set_cookie(cookie)
        clicks += tabs
    start = f"/daily/{dailies.today()}/mini/start/"
    with ThreadPoolExecutor(len(clicks)) as pool:
        paths = [
            page.url.split("/", 3)[3] for page in pool.map(lambda tab: tab.post(start), clicks)
        ]
    assert paths[::2] == paths[1::2]
    assert Attempt.objects.count() == len(set(paths)) == 3
    games = Game.objects.filter(daily=True)
    assert list(games.values_list("puzzle", flat=True)) == [Daily.objects.get().puzzle_id] * 3
