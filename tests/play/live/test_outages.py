"""A race on a server that is killed, and started again."""

import time

from play.models import Game, RatingChange, Solve, Standing
from tests import samples
from tests.sites import wait_for

TIMES = "/leaderboards/times/skyscrapers/4/easy/"


def test_a_race_survives_an_outage(new_site, bot):
    site = new_site()
    samples.stored(made := samples.fresh())
    host = bot(site).sign_in("host").deal("race")
    early, first, second = (bot(site).sign_in(n).join(host.code) for n in ("early", "one", "two"))
    host.ask("start")
    racers, (*most, (cell, height)) = [host, early, first, second], samples.blanks(made)
    for racer in racers:
        racer.until_phase("playing")
        racer.fill(most)
    starts_at, deadline = (host.state["game"][key] for key in ("starts_at", "deadline"))

    def clock():
        return round(time.time() * 1000) - starts_at

    time.sleep(3)  # a quicker solve would be held as no person's
    early.fill([(cell, height)])
    wait_for(lambda: "early" in host.get(TIMES).text)

    site.kill()
    finished = {}
    for racer in (first, second, host):
        time.sleep(0.6)
        finished[racer] = clock()
    site.start()
    for racer in (host, second, first):
        assert racer.connect().state["game"]["interrupted"]
        assert racer.me["result"] is None
        racer.move("set", cell=cell, height=height, elapsed=finished[racer])
    host.until_phase("over")

    results = [member["result"] for member in host.state["members"]]
    assert [result["place"] for result in results] == [4, 1, 2, 3]
    assert [results[n]["time"] for n in (2, 3, 0)] == list(finished.values())
    assert host.state["game"]["deadline"] >= deadline + 1800
    wait_for(lambda: "early" not in host.get(TIMES).text)
    assert Game.objects.get().interrupted
    assert Solve.objects.filter(interrupted=True).count() == 4
    assert not RatingChange.objects.exists()
    wait_for(lambda: not Standing.objects.exists())


def test_a_quiet_race_is_not_an_outage(site, bot):
    host = bot(site).open(made := samples.fresh(), "race")
    host.ask("start")
    host.until_phase("playing")
    time.sleep(6)
    for cell, height in samples.blanks(made):
        host.move("set", cell=cell, height=height, elapsed=1)
    host.until_phase("over")
    assert not host.state["game"]["interrupted"]
    assert host.me["result"]["time"] >= 6000
