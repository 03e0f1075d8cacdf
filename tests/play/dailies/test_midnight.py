"""A running site, with its background work and real clocks, crosses midnight."""

import itertools
import struct
import time
from datetime import UTC, datetime, timedelta

from play.models import Attempt
from puzzles.models import Daily
from tests.sites import Site, wait_for

DAY = 24 * 3600
ZONE = "Etc/GMT+1"  # Django accepts only a name that the system knows


def zone_whose_midnight_is(midnight, folder):
    """Writes a time zone file that stands in for ZONE. Returns the day that ends at that moment."""
    offset = (-midnight + DAY // 2) % DAY - DAY // 2
    header = struct.pack(">4s16x6l", b"TZif", 0, 0, 0, 0, 1, 4)  # one offset, and no transitions
    (folder / ZONE).parent.mkdir(parents=True)
    (folder / ZONE).write_bytes(header + struct.pack(">lBB4s", offset, 0, 0, b"ODD"))
    return datetime.fromtimestamp(midnight + offset - 1, UTC).date()


def fill_like_a_person(player, pairs):
    """A solve that is too quick or too even is held, and adds nothing to a streak."""
    for pair, pause in zip(pairs, itertools.cycle([0.2, 0.6])):
        time.sleep(pause)
        player.fill([pair])


def test_a_site_crosses_midnight_during_a_daily(new_site, migrated_sqlite, bot, tmp_path):
    # Starting takes longer on a busy machine, so midnight waits in proportion.
    began = time.monotonic()
    Site(migrated_sqlite.parent).run("check", check=True)
    midnight = int(time.time() + 15 + 5 * (time.monotonic() - began))
    day = zone_whose_midnight_is(midnight, tmp_path)
    next_day = day + timedelta(days=1)
    site = new_site(
        worker=True,
        PYTHONTZPATH=str(tmp_path),
        SKYSCRAPERS_TIME_ZONE=ZONE,
        SKYSCRAPERS_DAILY_LINEUP="mini:skyscrapers:4:easy",
    )

    def drawn(day):
        return wait_for(Daily.objects.filter(day=day).first, 150, f"the daily of {day}").puzzle

    def blanks(puzzle):
        return [pair for pair in enumerate(puzzle.solution_grid) if puzzle.givens[pair[0]] == "0"]

    def start(player, day):
        address = player.post(f"/daily/{day}/mini/start/", today=1).url
        return player.connect(address.split("/")[-2])

    first = drawn(day)
    ada, late = start(bot(site).sign_in("Ada"), day), bot(site)
    early, *rest = blanks(first)
    ada.fill([early])
    assert time.time() < midnight, "the site was too slow to start"

    time.sleep(midnight + 1 - time.time())
    fill_like_a_person(ada, rest)
    ada.until_phase("over")
    assert f'href="/daily/{day}/#share"' in ada.get(f"/g/{ada.code}/").text
    assert f"Skyscrapers daily, {day}" in ada.get(f"/daily/{day}/").text
    assert "A new day has begun" in late.post(f"/daily/{day}/mini/start/", today=1).text

    second = drawn(next_day)  # by the worker, since nobody has pressed Start
    assert second != first
    fill_like_a_person(start(ada, next_day), blanks(second))
    ada.until_phase("over")
    solved = Attempt.objects.filter(game__solves__isnull=False)
    assert sorted(solved.values_list("daily__day", flat=True)) == [day, next_day]
    wait_for(lambda: "2 days in a row" in ada.get("/daily/").text)
    assert "Traceback" not in site.log
