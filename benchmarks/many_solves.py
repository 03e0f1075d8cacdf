"""Fills an empty database with solves and all that follows from them, in bulk SQL.

There is a player for each 20 solves, and one in ten is a guest. Each has solved today's daily, so
that board and the others hold nearly everyone. Events are left out, since no page here reads them.
"""

from collections import Counter
from datetime import timedelta

from django.db import connection, models, transaction

from play.models import (
    Attempt,
    Board,
    Game,
    Member,
    RatingChange,
    Room,
    Seat,
    Solve,
    Standing,
    Teammate,
    TechniqueCost,
)
from play.models.users import User
from play.ranking import leaderboards, score_counts
from puzzles.engine import Technique
from puzzles.library import dailies, stock
from puzzles.models import Daily, Puzzle
from tests import samples

# What each of a player's solves is, by its turn. The rest are solo, in earlier weeks.
TURNS = 20
DAILIES, RACES, COOP, THIS_WEEK = "turn < 2", "turn BETWEEN 2 AND 6", "turn = 7", "turn < 10"
DEVOTED = 1  # this player has one solve in 200, so their history grows with the site

_MIDDLE = leaderboards.Measure.DAYS.score_of(0)


def fill(solves: int) -> None:
    postgres = connection.vendor == "postgresql"
    if postgres:
        _run("SET session_replication_role = replica")  # no foreign key checks
    else:
        _run("PRAGMA cache_size = -1000000")
        connection.disable_constraint_checking()
    with transaction.atomic():
        _plan(solves)
        _games()
        _standings()
        _run("DROP TABLE plan")
    if postgres:
        _run("VACUUM ANALYZE")  # as autovacuum would
    connection.close()  # and with it those settings


def _plan(solves: int) -> None:
    """A row for each solve. Neighbours share a race or a co-op game."""
    players, today, kind = solves // TURNS, dailies.today(), stock.DEFAULT
    noon = int(dailies.day_end(today).timestamp()) - 12 * 3600
    weeks = " ".join(
        f"WHEN {n} THEN '{leaderboards.week_of(today - timedelta(weeks=n))}'" for n in range(TURNS)
    )
    _run(f"""
        CREATE TEMPORARY TABLE plan AS
        WITH RECURSIVE numbers(n) AS (
            SELECT CAST(0 AS BIGINT) UNION ALL SELECT n + 1 FROM numbers WHERE n < {solves - 1}
        ), turns AS (SELECT n, n / {players} AS turn FROM numbers
        ), seats AS (
            SELECT n, turn,
                CASE WHEN {RACES} OR {COOP} THEN n % 2 ELSE 0 END AS seat,
                CASE WHEN NOT {THIS_WEEK} AND n % 100 = 0 THEN {DEVOTED}
                    ELSE n % {players} + 1 END AS player,
                CASE WHEN {THIS_WEEK} THEN 0 ELSE turn - 9 END AS weeks,
                CASE WHEN turn = 1 THEN 1 + n % 3 / 2 ELSE 0 END AS days
            FROM turns
        )
        SELECT n + 1 AS id, n + 1 - seat AS game, seat + 1 AS seat, player, turn, days,
            player % 10 > 0 AS account,
            CASE WHEN {RACES} THEN 'race' WHEN {COOP} THEN 'coop' ELSE 'solo' END AS mode,
            CASE WHEN {THIS_WEEK} THEN {kind.size} ELSE 4 + turn % 4 END AS size,
            CASE weeks {weeks} END AS week,
            {noon} - (weeks * 7 + days) * 86400 + (n - seat) % 3600 AS began,
            15000 + (n - seat) * 2654435761 % 599999 + CASE WHEN {RACES} THEN seat * 900 ELSE 0 END
                AS time,
            n * 40503 % 801 - 400 AS rating
        FROM seats
    """)


def _games() -> None:
    puzzle = samples.stored(samples.sample(), Puzzle.Status.UNLISTED)
    first_daily = Daily.objects.bulk_create(
        Daily(day=dailies.today() - timedelta(days), slot="easy", puzzle=puzzle)
        for days in range(3)
    )[0]
    kind = {"variant": "'skyscrapers'", "size": "size", "level": "'easy'"}
    began, ended = _moment("began"), _moment("began + 900")
    place = f"CASE WHEN {RACES} THEN seat END"
    name = dict.fromkeys(("username", "folded_name", "skeleton"), "'player' || player")
    _insert(User, "turn = 0", id="player", is_guest="NOT account", **name)
    _insert(Room, "seat = 1", id="game", code="'R' || game", mode="mode", **kind)
    game = {"number": "1", "puzzle": str(puzzle.pk), "dealt": "TRUE", "daily": DAILIES}
    _insert(Game, "seat = 1", id="game", room="game", starts_at=began, ended_at=ended, **game)
    _insert(Board, "seat = 1", id="game", game="game", stream="1")
    _insert(Member, "TRUE", id="id", room="game", seat="seat", user="player")
    result = {"id": "id", "game": "game", "first_sight": "TRUE", "time": "time", "place": place}
    _insert(Seat, "TRUE", member="id", board="game", **result)
    facts = {"hints": "0", "paused": "FALSE", "dealt": "TRUE", "status": "'counted'", **kind}
    facts |= {"puzzle": str(puzzle.pk), "mode": "mode", "finished_at": ended}
    _insert(Solve, "TRUE", seat="id", user="player", **result, **facts)
    names = " ".join(f"WHEN {n} THEN '{name}'" for n, name in enumerate(Technique))
    cost = {"technique": f"CASE time % {len(Technique)} {names} END", "time": "time / 4"}
    _insert(TechniqueCost, f"NOT {COOP}", solve="id", stalls="1", **cost)
    daily = f"({first_daily.pk} + days)"
    _insert(
        Attempt, DAILIES, user="player", game="game", daily=daily, context=f"'daily:' || {daily}"
    )
    racer = {"game": "game", "seat": "id", "user": "player", "place": "seat", "left": "FALSE"}
    figures = {"mu_before": "25", "sigma_before": "8", "mu": "25 + rating / 40.0", "sigma": "7"}
    _insert(RatingChange, f"{RACES} AND account", at=ended, number="turn - 1", **racer, **figures)
    _insert(Teammate, COOP, user="player", team="(player - seat + 1) || ',' || (player - seat + 2)")

    left, new = f"turn = {TURNS - 1}", "id + 1000000000"  # and each leaves a game unfinished
    _insert(Room, left, id=new, code="'U' || game", mode="mode", **kind)
    _insert(Game, left, id=new, room=new, starts_at=began, **game)
    _insert(Board, left, id=new, game=new, stream="1")
    _insert(Member, left, id=new, room=new, seat="1", user="player")
    _insert(Seat, left, id=new, game=new, member=new, board=new, first_sight="TRUE")


def _standings() -> None:
    today, kind = dailies.today(), "'skyscrapers:' || size || ':easy'"
    alone, dealt = f"NOT {COOP}", f"NOT ({COOP} OR {DAILIES})"
    days = " ".join(f"WHEN {n} THEN '{today - timedelta(n)}'" for n in range(3))
    _best(f"'daily:' || CASE days {days} END || ':easy'", DAILIES)
    _best(f"'best:' || {kind}", alone, listed="FALSE")
    _best(f"'times:' || {kind}", dealt)
    _best(f"'times:' || {kind} || ':' || week", dealt)
    team = {"holder": "player || ',' || (player + 1)", "listed": "player % 10 < 9"}
    _best(f"'teams:' || {kind}", f"{COOP} AND seat = 1", **team)
    _best(f"'teams:' || {kind} || ':' || week", f"{COOP} AND seat = 1", **team)
    _best("'rating'", "turn = 6 AND account", score=f"{_MIDDLE} - 1500 - rating", solve="NULL")

    # Two in three played yesterday too, and the others the day before. So nearly everyone ties.
    _run("CREATE INDEX plan_player ON plan (player) WHERE turn = 1")
    second = "(SELECT {} FROM plan AS p WHERE p.player = plan.player AND p.turn = 1)".format
    streak = {"score": f"{_MIDDLE} - 3 + {second('days')}", "solve": "NULL"}
    for day in (today, today + timedelta(1)):
        _best(f"'{leaderboards.current_streaks(day).key}'", "turn = 0", **streak)
    since = f"CASE WHEN {second('days')} = 1 THEN began ELSE {second('began')} END"
    _best(f"'{leaderboards.LONGEST_STREAKS.key}'", "turn = 0", since=since, **streak)

    listed = Standing.objects.filter(listed=True).values_list("board", "order")
    score_counts.add(
        Counter((board, order >> Standing.TIE_BITS) for board, order in listed.iterator())
    )


def _best(
    board: str,
    where: str,
    holder: str = "CAST(player AS TEXT)",
    listed: str = "account",
    score: str = "time / 100",
    since: str = "began",
    solve: str = "id",
) -> None:
    order = f"CAST({score} AS BIGINT) * {1 << Standing.TIE_BITS} + ({since} + 900) * 100"
    _run(f"""
        INSERT INTO {Standing._meta.db_table} (board, holder, "order", listed, solve_id)
        SELECT board, holder, place, listed, solve FROM (
            SELECT {board} AS board, {holder} AS holder, {order} AS place, {listed} AS listed,
                CAST({solve} AS BIGINT) AS solve,
                ROW_NUMBER() OVER (PARTITION BY {holder}, {board} ORDER BY {order}, id) AS nth
            FROM plan WHERE {where}
        ) AS claims WHERE nth = 1
    """)


def _insert(model: type[models.Model], where: str, **sql: str) -> None:
    """A row for each of the plan's that match. Fields without SQL take their defaults."""
    fields = [each for each in model._meta.concrete_fields if each.name in sql or each.name != "id"]
    columns = ", ".join(connection.ops.quote_name(field.column) for field in fields)
    values = ", ".join(
        sql[field.name].replace("%", "%%") if field.name in sql else "%s" for field in fields
    )
    defaults = [
        field.get_db_prep_save(field.get_default(), connection)
        for field in fields
        if field.name not in sql
    ]
    table = model._meta.db_table
    with connection.cursor() as cursor:
        cursor.execute(
            f"INSERT INTO {table} ({columns}) SELECT {values} FROM plan WHERE {where}", defaults
        )


def _moment(seconds: str) -> str:
    sqlite = connection.vendor == "sqlite"
    return f"datetime({seconds}, 'unixepoch')" if sqlite else f"to_timestamp({seconds})"


def _run(sql: str) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql)
