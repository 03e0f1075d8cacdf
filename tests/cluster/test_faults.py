"""Faults on real processes, under steady play. `Crowd.verify` says what must hold after each."""

import sqlite3
import subprocess
import time
from contextlib import ExitStack, closing

import psutil
import pytest
from django.db import connection
from redis import Redis

from play.models import Room, Solve
from puzzles.curating import jobs
from puzzles.engine import Level, Variant
from puzzles.library import dailies, stock
from puzzles.models import Daily, Job, Puzzle, Shelf
from tests import samples
from tests.sites import freeze, wait_for


@pytest.fixture
def playing(new_cluster, crowd):
    return crowd(new_cluster())


def sql(statement):
    with connection.cursor() as cursor:
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


def expect_moves_to_wait(playing):
    """Everyone is told, and nothing is acknowledged that cannot be stored."""
    everyone = playing.players
    playing.wait(lambda: all(p.told_of_storage[-1:] == [False] for p in everyone), "the warning")
    answered, made = [p.answered for p in everyone], [len(p.made) for p in everyone]
    playing.wait(
        lambda: all(len(p.made) > n + 5 for p, n in zip(everyone, made, strict=True)), "moves"
    )
    assert [player.answered for player in everyone] == answered


def test_one_process_is_killed_and_then_all(playing):
    first, second = playing.sites
    first.kill()
    playing.plays_on()
    first.start()
    playing.plays_on()
    first.kill()
    second.kill()
    second.start()
    playing.verify(after_outage=True)


def test_the_only_process_on_sqlite_is_killed(new_site, crowd):
    site = new_site()
    playing = crowd([site])
    site.kill()
    site.start()
    playing.verify(after_outage=True)


def test_redis_restarts_and_then_stops_for_thirty_seconds(playing, redis):
    redis.stop()
    redis.start()
    playing.plays_on()
    here, there = playing.team[:2]
    redis.stop()
    stopped = time.monotonic()
    while time.monotonic() - stopped < 30:
        playing.plays_on()
        seq = here.bot.board["seq"]  # the other process hears of it too
        playing.wait(lambda seq=seq: there.bot.board["seq"] >= seq, "a partner's move")
    returns = {site: site.log.count("Redis is back") for site in playing.sites}
    redis.start()
    playing.wait(lambda: all(s.log.count("Redis is back") > n for s, n in returns.items()), "Redis")
    playing.verify()
    # An HTTP socket reconnects if Redis stops with one of its requests on the way.
    on_websockets = [player for player in playing.team if not player.bot.over_http]
    assert [sum(f["type"] == "state" for f in p.bot.frames) for p in on_websockets] == [1, 1, 1]


@pytest.mark.parametrize("manner", ["fast", "immediate"])
def test_postgresql_restarts(playing, postgres, bot, manner):
    postgres.stop(manner)
    try:
        expect_moves_to_wait(playing)
        if manner == "fast":
            assert bot(playing.sites[0]).get("/healthz").status == 503
    finally:
        postgres.start()
    playing.verify(after_outage=True)
    assert all(player.told_of_storage[-1] for player in playing.players)


def test_postgresql_refuses_writes(playing, postgres):
    name = connection.settings_dict["NAME"]
    postgres.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    postgres.execute(
        f"SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = '{name}'"
    )
    connection.close()
    playing.wait(lambda: all(p.told_of_storage for p in playing.players), "the warning")
    expect_moves_to_wait(playing)
    postgres.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    playing.verify()


def test_sqlite_is_locked_by_another_program(new_site, crowd):
    site = new_site()
    playing = crowd([site])
    with closing(sqlite3.connect(site.folder / "skyscrapers.sqlite3", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")
        expect_moves_to_wait(playing)
    playing.verify()


def test_the_worker_is_killed_in_mid_job(playing):
    def start_worker():
        worker = subprocess.Popen([*site.command, "worker"], env=site.env)
        stack.callback(worker.wait)
        stack.callback(worker.kill)
        return worker

    site, kind = playing.sites[0], stock.Kind(Variant.SKYSCRAPERS, 5, Level.MEDIUM)
    for other in stock.KINDS:  # so that the worker has the job alone to do
        Shelf.objects.filter(pk=other.shelf.pk).update(repeats=stock.EXHAUSTED_AFTER)
    for slot in dailies.lineup():
        Daily.objects.create(day=dailies.today(), slot=slot.name, puzzle=Puzzle.objects.first())
    job = Job.objects.filter(pk=jobs.start_generating(kind, 30, None).pk)
    with ExitStack() as stack:
        worker = start_worker()
        playing.wait(lambda: job.get().done, "the job to begin")
        for process in [*psutil.Process(worker.pid).children(), worker]:
            process.kill()
        assert job.get().stage == Job.Stage.GENERATING
        playing.plays_on()
        start_worker()
        # It generates at the lowest priority, so it gets little of a machine that runs other tests.
        playing.wait(lambda: job.get().stage == Job.Stage.DONE, "the job to end", 300)
        playing.verify()
    assert Puzzle.objects.in_library().count() == 30


def stall_writes(writes, *, timing="", only="true"):
    """Hold whoever makes these writes, until the test lets go of advisory lock 1."""
    # The hub waits only briefly for a lock, and might leave its transaction before the fault comes.
    sql(f"""
        CREATE FUNCTION stall() RETURNS trigger LANGUAGE plpgsql SET lock_timeout = 0
        AS 'BEGIN PERFORM pg_advisory_xact_lock_shared(1); RETURN NULL; END';
        CREATE CONSTRAINT TRIGGER stall AFTER {writes} {timing}
        FOR EACH ROW WHEN ({only}) EXECUTE FUNCTION stall()
    """)
    sql("SELECT pg_advisory_lock(1)")


# Processes also wait for one another, over heartbeats and the leaderboards' own advisory lock.
STALLED = "SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND objid = 1 AND NOT granted"


@pytest.mark.parametrize(
    ("when", "stored"),
    [("", 1), ("INITIALLY DEFERRED", 2)],
    ids=["before the commit", "between the commit and the answer"],
)
def test_a_crash_at_the_moment_a_race_finishes(playing, when, stored):
    winner, last = playing.racers
    playing.finish(winner)
    playing.rest([winner])
    stall_writes("INSERT ON play_solve", timing=when)
    playing.finish(last)
    ((writer,),) = wait_for(lambda: sql(STALLED), 60, "the finish to be written")
    for site in playing.sites:
        site.kill()
    sql("SELECT pg_advisory_unlock(1)")
    wait_for(lambda: not sql(f"SELECT 1 FROM pg_stat_activity WHERE pid = {writer}"))
    assert Solve.objects.count() == stored
    assert last.answered < len(last.made)
    playing.sites[0].start()
    playing.verify(after_outage=True)


def test_one_games_bad_command_fails_alone(new_site, crowd, bot):
    site = new_site()
    playing = crowd([site])
    unlucky = bot(site).open(samples.sample(), "solo")
    room = Room.objects.get(code=unlucky.code)
    sql(
        f"CREATE TRIGGER poison BEFORE INSERT ON play_event WHEN NEW.room_id = {room.pk} "
        "AND NEW.command LIKE 'bad_' BEGIN SELECT RAISE(ABORT, 'poisoned'); END"
    )
    ids = [f"{kind}{number}" for number in range(5) for kind in ("bad", "good")]
    with closing(sqlite3.connect(site.folder / "skyscrapers.sqlite3", timeout=30)) as other:
        other.execute("BEGIN IMMEDIATE")  # so that every game's moves gather into one batch
        for id_ in ids:
            unlucky.send("fill_notes", id=id_, board=1, seen=0)
        expect_moves_to_wait(playing)
    unlucky.until(lambda: ids[-1] in unlucky.answers)
    assert [unlucky.answers[id_].get("code") for id_ in ids] == ["internal", None] * 5
    site.forget_log()  # the fault is logged with its traceback, as it should be
    playing.verify()


def test_a_statement_that_always_fails_is_not_taken_for_an_outage(new_site, bot):
    site = new_site()
    player = bot(site).open(samples.sample(), "solo")
    # SQLite's "integer overflow" is of the same class as its "database is locked".
    sql(
        "CREATE TRIGGER poison BEFORE INSERT ON play_event WHEN NEW.command = 'bad' "
        "BEGIN SELECT abs(-9223372036854775807 - 1); END"
    )
    assert player.move("fill_notes", id="bad")["code"] == "internal"
    assert player.move("fill_notes")["type"] != "error"


def test_on_a_full_disk_a_member_still_gets_the_board_and_loses_no_move(new_site, bot):
    site, made = new_site(), samples.sample()
    player = bot(site).open(made, "coop")
    (cell, height), second = samples.blanks(made)[:2]
    player.move("set", cell=cell, height=height)
    server = psutil.Process(site.process.pid)
    usual = server.rlimit(psutil.RLIMIT_FSIZE)
    server.rlimit(psutil.RLIMIT_FSIZE, (1, usual[1]))

    assert player.connect().heights[cell] == height
    assert player.next_frame("storage") == {"type": "storage", "ok": False}  # after the state
    player.send("set", id="waits", board=1, seen=1, cell=second[0], height=second[1])
    server.rlimit(psutil.RLIMIT_FSIZE, usual)
    player.until(lambda: "waits" in player.answers and player.heights[second[0]] == second[1])


@pytest.mark.parametrize("table", ["play_event", "play_heartbeat"])
def test_a_frozen_process_stalls_no_room_of_another(new_cluster, bot, table):
    frozen, healthy = new_cluster()
    stuck = bot(frozen).open(samples.sample(), "coop")
    partner = bot(healthy).join(stuck.code)
    apart = bot(healthy).open(samples.sample(), "race")
    apart.ask("start")  # so that both processes write heartbeats
    apart.until_phase("playing")

    if table == "play_event":
        stall_writes("INSERT ON play_event", only="NEW.command = 'first'")
        stuck.send("fill_notes", id="first", board=1, seen=0)
        waiters, waiting = 1, STALLED
    else:
        stall_writes("INSERT OR UPDATE ON play_heartbeat")
        waiters, waiting = 2, "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
    wait_for(lambda: len(sql(waiting)) == waiters, 60, "the process to be in mid-write")
    process = psutil.Process(frozen.process.pid)
    freeze(process)
    sql("SELECT pg_advisory_unlock(1)")

    partner.send("fill_notes", id="second", board=1, seen=0)
    for number in range(15):
        time.sleep(0.1)
        apart.send("fill_notes", id=f"m{number}", board=1, seen=0)
    apart.until(lambda: "m14" in apart.answers, 10)
    # PostgreSQL ends a frozen transaction after 15 s, which must not be what freed them.
    held = sql("SELECT 1 FROM pg_stat_activity WHERE state = 'idle in transaction'")
    if table == "play_event":
        assert held
        partner.until(lambda: partner.frames[-1] == {"type": "storage", "ok": False})
        assert "second" not in partner.answers
    else:
        partner.until(lambda: "second" in partner.answers, 5)
    process.resume()
    assert partner.until(lambda: partner.answers.get("second"))["type"] != "error"
    stuck.until(lambda: stuck.board["seq"] == partner.board["seq"])


def test_redis_carries_a_rooms_moves_only_while_another_process_has_it(new_cluster, redis, bot):
    first, second = new_cluster()
    host = bot(first).open(samples.sample(), "coop")
    with Redis.from_url(redis.url) as client, client.pubsub() as overhearing:
        overhearing.psubscribe("*")

        def heads_for_a_move():
            host.move("fill_notes")
            return sum(b"head" in m["data"] for m in _heard(overhearing) if m["pattern"])

        assert heads_for_a_move() == 0
        partner = bot(second).join(host.code)
        host.until(lambda: host.presence.get("here") == [1, 2])
        partner.until(lambda: partner.presence.get("here") == [1, 2])
        heads_for_a_move()
        assert heads_for_a_move() == 1


def _heard(pubsub):
    while message := pubsub.get_message(timeout=0.5):
        yield message
