from datetime import UTC, date, datetime, timedelta
from random import Random

import pytest
from django.utils import timezone

from play import attempts
from play.dailies.context import DailyContext
from play.game import commands as c
from play.game.modes import Mode
from play.models import ScoreCount, Solve, Standing, Teammate
from play.models.users import User
from play.ranking import history, leaderboards, score_counts, standing_store, tables, updates
from puzzles.library import dailies
from skyscrapers_site.accounts.deletion import delete_user
from tests import counted
from tests.play.ranking import kit
from tests.play.ranking.kit import KIND, Table, account, listing, solved

pytestmark = pytest.mark.django_db

TIMES, TEAMS = leaderboards.times(KIND), leaderboards.teams(KIND)
DAY = timedelta(days=1)


def test_a_played_game_reaches_its_boards_once(clock):
    ann = account("ann")
    table = Table(clock, [ann])
    time = table.solve(ann).time // 100 * 100
    for board in (TIMES, leaderboards.times(KIND, leaderboards.week_of(table.game.starts_at))):
        assert listing(board) == [(1, "ann", time)]
        assert tables.read(board).total == 1


def test_only_a_players_best_is_listed_and_ties_share_a_rank_in_order_of_arrival():
    ann, ben, cy, di = map(account, ["ann", "ben", "cy", "di"])
    earlier = timezone.now() - timedelta(minutes=5)
    solved(ann, time=50_000)
    solved(ben, time=20_010)
    updates.catch_up()
    solved(cy, time=20_090, began=earlier)
    solved(ann, time=19_999)
    solved(ben, time=90_000)
    solved(di, time=20_100)
    expected = [(1, "ann", 19_900), (2, "cy", 20_000), (2, "ben", 20_000), (4, "di", 20_100)]
    assert listing(TIMES) == expected


@pytest.mark.parametrize(
    "flaw",
    [
        {"hints": 1},
        {"paused": True},
        {"first_sight": False},
        {"dealt": False},
        {"level": ""},
        {"mode": "coop"},
        {"day": date(2025, 3, 1)},
    ],
    ids=lambda flaw: next(iter(flaw)),
)
def test_times_count_only_first_unpaused_unassisted_solves_of_dealt_puzzles(flaw):
    solved(account("ann"), time=10_000, **flaw)
    solved(account("ben"), time=20_000, mode="race")
    assert listing(TIMES) == [(1, "ben", 20_000)]


def test_a_pause_in_a_real_game_keeps_it_off(clock):
    ann = account()
    table = Table(clock, [ann])
    table.do(ann, c.Pause(id=None, on=True))
    table.solve(ann)
    assert listing(TIMES) == []


def test_a_week_is_the_sites_and_a_game_belongs_to_the_one_it_began_in(settings):
    settings.TIME_ZONE = "Pacific/Auckland"
    midnight = datetime(2024, 12, 29, 11, tzinfo=UTC)  # as Monday 30 December begins there
    solved(account("ann"), began=midnight - timedelta(seconds=1))
    solved(account("ben"), began=midnight, time=40_000)
    assert listing(leaderboards.times(KIND, "2024-W52")) == [(1, "ann", 30_000)]
    assert listing(leaderboards.times(KIND, "2025-W01")) == [(1, "ben", 40_000)]


def test_assisted_dailies_rank_apart():
    day, ann, ben = dailies.today(), account("ann"), account("ben")
    solved(ann, day=day, hints=2, time=10_000)
    solved(ben, day=day)
    solved(ben, day=day, slot="hard", time=5_000)
    assert listing(leaderboards.daily(day, "easy")) == [(1, "ben", 30_000)]
    assert listing(leaderboards.daily(day, "easy", assisted=True)) == [(1, "ann", 10_000)]
    standing = counted.daily_standing(ann, kit.daily(day))
    assert (standing.rank, standing.total, standing.listed) == (1, 1, True)
    assert standing.leaderboard.url.endswith("/easy/assisted/")
    assert counted.daily_standing(ann, kit.daily(day, "hard")) is None


def test_a_daily_begun_before_midnight_counts_for_that_day_and_a_second_try_for_none(
    clock, monkeypatch
):
    day, ann = dailies.today(), account("ann")
    clock.now = round(dailies.day_end(day).timestamp() * 1000) - 5_000
    monkeypatch.setattr(timezone, "now", lambda: datetime.fromtimestamp(clock.now / 1000, UTC))
    first = Table(clock, [ann], room=attempts.start(ann, DailyContext(kit.daily(day)))).solve(ann)
    assert dailies.today() == day + DAY
    Table(clock, [ann], room=attempts.start(ann, DailyContext(kit.daily(day)))).solve(
        ann, [200, 600, 300]
    )
    assert listing(leaderboards.daily(day, "easy")) == [(1, "ann", first.time // 100 * 100)]
    assert listing(leaderboards.daily(day + DAY, "easy")) == []
    assert counted.streak(ann).current == 1


def test_a_guest_sees_where_they_would_stand_and_displaces_nobody():
    guest = User.objects.create_guest()
    for player, time in ((account("ann"), 10_000), (guest, 20_000), (account("ben"), 30_000)):
        solved(player, time=time)
    assert listing(TIMES) == [(1, "ann", 10_000), (2, "ben", 30_000)]
    assert listing(TIMES, guest)[1:] == [(2, guest.nickname, 20_000), (2, "ben", 30_000)]
    assert not tables.read(TIMES, guest.pk).mine.listed


def test_my_neighbours_are_shown_on_every_page_and_paging_misses_nobody():
    began = timezone.now()
    players = [account(f"p{n:02}") for n in range(20)]
    for n, player in enumerate(players):
        solved(player, time=10_000 + n // 3 * 1_000, began=began)  # tied in threes, to the moment
    updates.catch_up()

    def names(rows):
        return [row.players[0].name for row in rows]

    order = names(tables.read(TIMES).rows)
    for place, name in enumerate(order):
        viewer, after, paged = players[int(name[1:])].pk, "", []
        while after is not None:
            table = tables.read(TIMES, viewer, after, limit=7)
            shown = [name for run in table.runs for name in names(run)]
            assert shown == [name for name in order if name in shown]
            assert set(order[max(0, place - 2) : place + 3]) <= set(shown)
            assert all(" ".join(names(run)) in " ".join(order) for run in table.runs)
            assert (table.mine.rank, names([table.mine])) == (place // 3 * 3 + 1, [name])
            paged, after = paged + shown, table.next
        assert set(paged) == set(order)


def test_the_tree_agrees_with_counting():
    random, scores = Random(1), []
    edges = [0, 1, 255, 256, score_counts.SCORES // 2, score_counts.SCORES - 1]
    for _ in range(150):
        if scores and random.random() < 0.3:
            score_counts.add({("b", scores.pop(random.randrange(len(scores)))): -1})
        else:
            scores.append(random.choice([random.choice(edges), random.randrange(2_000)]))
            score_counts.add({("b", scores[-1]): 1, ("another", 3): 1})
    asked = {*edges, *scores, score_counts.SCORES}
    assert score_counts.better_than("b", asked) == {a: sum(s < a for s in scores) for a in asked}


def test_a_game_left_for_a_year_still_ranks():
    solved(account("ann"), time=365 * 86_400_000)
    assert [row[:2] for row in listing(TIMES)] == [(1, "ann")]


# Streaks


def test_streaks_live_through_the_next_day_and_then_lapse():
    today, (ann, ben, cy) = dailies.today(), map(account, ["ann", "ben", "cy"])
    for player, days_ago in ((ann, [0, 1, 3, 4, 5]), (ben, [1]), (cy, [2, 3])):
        for ago in days_ago:
            solved(player, day=today - ago * DAY, hints=ago % 2)
            updates.catch_up()
    solved(ann, day=today, slot="hard")
    assert listing(leaderboards.current_streaks(today)) == [(1, "ann", 2), (2, "ben", 1)]
    assert listing(leaderboards.LONGEST_STREAKS) == [(1, "ann", 3), (2, "cy", 2), (3, "ben", 1)]
    assert [counted.streak(each).current for each in (ann, ben, cy)] == [2, 1, 0]

    gap = solved(ann, day=today - 2 * DAY)  # begun then, and finished only now
    assert counted.streak(ann) == history.Streak(current=6, longest=6)
    updates.decide(gap, Solve.Status.VOID)
    assert counted.streak(ann) == history.Streak(current=2, longest=3)


# Teams


def test_a_team_is_everyone_at_the_board(clock):
    ann, ben, cy = map(account, ["ann", "ben", "cy"])
    time = Table(clock, [ben, ann], Mode.COOP).solve(ann).time // 100 * 100
    solved(ann, ben, time=500_000)
    solved(ann, ben, cy, time=400_000)
    solved(ann, cy, time=1_000, hints=1)
    Solve.objects.filter(pk=solved(cy, ben, time=1_000).pk).update(first_sight=False)
    assert listing(TEAMS) == [(1, "ann ben", time), (2, "ann ben cy", 400_000)]
    assert [tables.read(TEAMS, each.pk).mine.rank for each in (ann, cy)] == [1, 2]
    assert listing(TIMES) == []


def test_a_team_with_a_guest_is_listed_once_the_guest_has_an_account():
    ann, guest = account("ann"), User.objects.create_guest()
    solved(ann, guest)
    assert listing(TEAMS) == []
    assert listing(TEAMS, ann) == [(1, f"ann {guest.nickname}", 30_000)]
    ben = account("ben")
    standing_store.lock()
    Solve.objects.filter(user=guest).update(user=ben)
    guest.delete()
    updates.rebuild_player(ben)
    assert listing(TEAMS) == [(1, "ann ben", 30_000)]


# Players who go


def test_a_ban_unlists_a_player_and_their_teams_until_it_is_lifted():
    ann, ben = account("ann"), account("ben")
    solved(ann, time=10_000), solved(ben), solved(ann, ben)
    before = listing(TIMES), listing(TEAMS)
    ann.is_active = False
    ann.save(update_fields=["is_active"])
    assert (listing(TIMES), listing(TEAMS)) == ([(1, "ben", 30_000)], [])
    ann.is_active = True
    ann.save()
    assert (listing(TIMES), listing(TEAMS)) == before


def test_a_team_record_outlives_a_deleted_account_and_a_rebuild():
    ann, ben, cy = account("ann"), account("ben"), account("cy")
    best = solved(ann, ben, time=20_000)
    solved(ann, ben), solved(ann, ben, cy, time=40_000)
    updates.catch_up()
    delete_user(ann)
    kept = [(1, "Anonymous ben", 20_000), (2, "Anonymous ben cy", 40_000)]
    assert listing(TEAMS) == kept
    updates.rebuild_player(ben), updates.rebuild_player(cy)
    assert listing(TEAMS) == kept
    assert tables.read(TEAMS, ben.pk).mine.value == 20_000
    delete_user(cy)
    best.refresh_from_db()
    updates.decide(best, Solve.Status.VOID)
    assert listing(TEAMS) == [(1, "Anonymous ben", 30_000), (2, "Anonymous Anonymous ben", 40_000)]
    delete_user(ben)
    assert listing(TEAMS) == []
    kit.assert_counts_match_the_standings()


def test_a_team_solve_that_was_not_yet_checked_outlives_a_deleted_account(monkeypatch):
    monkeypatch.setattr(updates, "SOLVES_PER_BATCH", 1)
    ann, ben = account("ann"), account("ben")
    solved(ben, ann)
    delete_user(ann)
    assert listing(TEAMS) == [(1, "Anonymous ben", 30_000)]


def test_deleting_a_guest_or_a_banned_player_lists_no_team():
    ann = account("ann")
    for partner in (User.objects.create_guest(), account(is_active=False)):
        solved(ann, partner)
        updates.catch_up()
        delete_user(partner)
        updates.rebuild_player(ann)
        assert listing(TEAMS) == []


def test_deleting_players_leaves_nothing_of_them_on_the_boards():
    ann, ben = account("ann"), account("ben")
    solved(ann, time=10_000), solved(ben), solved(ann, ben), solved(ann, day=dailies.today())
    updates.catch_up()
    solved(ann, time=5_000), solved(ann, day=dailies.today() - DAY)  # still to be caught up with
    ann.delete()
    assert listing(TIMES) == [(1, "ben", 30_000)]
    assert listing(TEAMS) == [(1, "Anonymous ben", 30_000)]
    User.objects.all().delete()
    assert not Standing.objects.exists()
    assert not Teammate.objects.exists()
    assert not ScoreCount.objects.exclude(count=0).exists()


def test_whatever_happens_the_boards_equal_a_rebuild(monkeypatch):
    monkeypatch.setattr(updates, "SOLVES_PER_BATCH", 3)  # so that batches part a team's solves
    random, today = Random(7), dailies.today()
    players = [*(account() for _ in range(4)), User.objects.create_guest()]
    days = [(player, today - n * DAY) for player in players for n in range(4)]
    random.shuffle(days)
    for _ in range(70):
        time, roll = random.randrange(10_000, 11_000), random.random()
        if roll < 0.2 and days:
            player, day = days.pop()
            solved(player, day=day, time=time, hints=random.randrange(2))
        elif roll < 0.7:
            began = timezone.now() - random.randrange(15) * DAY
            solved(*random.sample(players, random.choice([1, 1, 2, 3])), time=time, began=began)
        elif roll < 0.8 and (solves := list(Solve.objects.all())):
            updates.decide(random.choice(solves), random.choice(["void", "void", "counted"]))
        elif roll < 0.85:
            player = random.choice(players)
            player.is_active = not player.is_active
            player.save()
        else:
            updates.catch_up()
    updates.catch_up_fully()
    assert not Solve.objects.filter(status="new").exists()
    kit.assert_counts_match_the_standings()
    standings = Standing.objects.values_list("board", "holder", "order", "listed", "solve")
    kept = set(standings.all())
    Standing.objects.all().delete()
    for player in players:
        updates.rebuild_player(player)
    assert len(kept) > 30
    assert set(standings.all()) == kept
