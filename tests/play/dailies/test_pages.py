import re
from datetime import UTC, date, datetime, timedelta

import pytest

from play.game import commands
from play.game.refusal import Refusal
from play.models import Attempt, Room, Solve
from play.ranking import leaderboards
from puzzles.library import dailies
from puzzles.models import AccessRule, Daily, Embargo, Puzzle
from tests import counted, samples

DAY = timedelta(days=1)


def board(day, assisted=False):
    table = counted.leaderboard(leaderboards.daily(day, "mini", assisted=assisted))
    return [(row.players[0].name, row.value) for row in table.rows]


def share_text(page):
    return re.search(r'<pre id="share">(.*?)</pre>', page.text, re.S)[1]


def test_looking_draws_nothing_and_makes_no_guest(player, settings):
    settings.DAILY_LINEUP = ""
    visitor = player()
    page = visitor.get("/daily/").text
    assert page.count(">Start</button>") == 4
    for kind in ("Skyscrapers 5×5, Easy", "Skyscrapers 6×6, Hard", "Skyscraper Sudoku 6×6"):
        assert kind in page
    assert visitor.get(f"/daily/{dailies.today()}/easy/start/").status_code == 405
    assert visitor.user.is_anonymous
    assert not Daily.objects.exists()


def test_everyone_gets_one_puzzle_and_start_resumes(player):
    ada, bo = player(), player()
    room = ada.start_daily()
    assert ada.start_daily() == room
    assert "the clock is running" in ada.get("/daily/").text
    assert bo.start_daily().games.get().puzzle == room.games.get().puzzle
    assert (Room.objects.count(), Attempt.objects.count()) == (2, 2)


def test_the_server_times_the_first_attempt_with_no_pause_and_no_second(player, time):
    ada = player().named("Ada")
    room, began = ada.start_daily(), time.now
    with pytest.raises(Refusal):
        ada.act(room, commands.Pause, True)
    time.skip(minutes=10)
    ada.solve(room)
    first = [("Ada", (time.now - began) // timedelta(milliseconds=1))]
    ada.solve(ada.start_daily(), seconds=1)
    assert Solve.objects.count() == 2
    assert board(dailies.today()) == first
    assert "Place 1 of 1" in ada.get("/daily/").text


def test_a_hint_ranks_apart(player):
    ada = player().named("Ada")
    ada.solve(ada.hint(ada.start_daily()))
    assert board(dailies.today()) == []
    assert len(board(dailies.today(), assisted=True)) == 1
    page = ada.get("/daily/")
    assert "Assisted" in page.text
    assert ", 1 hint\n" in share_text(page)


def test_who_saw_a_scheduled_puzzle_before_does_not_rank_and_is_told(player):
    ada, made = player().named("Ada"), samples.fresh()
    puzzle = ada.open(made).games.get().puzzle
    dailies.schedule(dailies.today(), dailies.lineup()[0], puzzle)
    room = ada.start_daily()
    assert "a practice game" in ada.get("/daily/").text
    ada.solve(room)
    assert board(dailies.today()) == []


def test_the_share_holds_pace_and_time_alone(player, time):
    guest = player()
    guest.solve(guest.start_daily())
    time.skip(days=1)
    room = guest.start_daily()
    time.skip(minutes=10)
    guest.solve(room, seconds=1)
    page = guest.get("/daily/")
    assert re.fullmatch(
        f"Skyscrapers daily, {dailies.today()}\n▁▁▁▁▁▁▁▇ Mini 4×4 10:\\d\\d\n"
        "2 days in a row\nhttp://testserver/daily/",
        share_text(page),
    )
    assert "With an account: place 1 of 1" in page.text


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("UTC", date(2031, 3, 30), 24),
        ("Europe/Vienna", date(2031, 3, 30), 23),
        ("Europe/Vienna", date(2031, 10, 26), 25),
        ("Pacific/Auckland", date(2031, 4, 6), 25),
    ],
)
def test_a_solve_begun_before_midnight_counts_for_its_day(player, time, settings, zone, day, hours):
    settings.TIME_ZONE = zone
    time.now = dailies.day_end(day - DAY)
    ada = player().named("Ada")
    assert f'data-left="{hours * 3_600_000}"' in ada.get("/daily/").text
    time.skip(hours=hours, seconds=-1)
    room = ada.start_daily()
    ada.solve(room)
    assert dailies.today() == day + DAY
    assert (len(board(day)), board(day + DAY)) == (1, [])
    assert Embargo.objects.holds(room.games.get().puzzle.fingerprint)
    ada.solve(ada.start_daily())
    assert counted.streak(ada.user).current == 2


def test_share_after_midnight_leads_to_the_day_that_the_solve_counts_for(player, time):
    ada, day = player(), dailies.today()
    room = ada.start_daily()
    time.skip(days=1)
    finish = ada.get(ada.solve(room).get_absolute_url()).text
    shared = share_text(ada.get(re.search(r'id="share"[^>]* href="(.*?)#', finish)[1]))
    assert shared.startswith(f"Skyscrapers daily, {day}")
    assert shared.endswith(f"/daily/{day}/")
    assert 'id="share"' not in ada.get(ada.start_daily(day=day).get_absolute_url()).text


def test_start_in_a_tab_left_overnight_shows_the_new_day_and_spends_nothing(player, time):
    player().start_daily()
    ada = player()
    form = re.search(r'action="([^"]*/start/)".*?name="(today)"', ada.get("/daily/").text, re.S)
    time.skip(days=1)
    assert "A new day has begun" in ada.post(form[1], {form[2]: "1"}, follow=True).text
    assert Room.objects.count() == 1


def test_the_archive_marks_what_was_solved_and_its_games_do_not_rank(player, time):
    time.now = datetime(2031, 1, 30, tzinfo=UTC)
    ada = player().named("Ada")
    ada.solve(ada.start_daily())
    for _ in range(2):
        time.skip(days=1)
        player().start_daily()
    dailies.schedule(date(2031, 2, 2), dailies.lineup()[0], samples.stored())
    ada.solve(ada.start_daily(day="2031-01-31"))
    assert board(date(2031, 1, 31)) == []
    assert "Practice" in ada.get("/daily/2031-01-31/").text

    def marks(path):
        return re.findall(r'(\d+)<span class="marks"><i class="mark (\w+)"', ada.get(path).text)

    assert marks("/daily/archive/2031-01/") == [("30", "first"), ("31", "later")]
    assert marks("/daily/archive/") == [("1", "open")]


def test_a_slot_that_left_the_lineup_stays_in_the_archive(player, time, settings):
    day = dailies.today()
    player().start_daily()
    settings.DAILY_LINEUP = "other:skyscrapers:5:easy"
    time.skip(days=1)
    assert ">Mini</h2>" in player().get(f"/daily/{day}/").text
    player().start_daily(day=day)


def test_a_day_to_come_and_a_day_that_never_was_are_not_found(player):
    today, visitor = dailies.today(), player()
    dailies.schedule(today + DAY, dailies.lineup()[0], samples.stored())
    for day in (today + DAY, today - DAY, "0001-01-01", "9999-12-31", "2031-02-30", "x", "%00"):
        assert visitor.get(f"/daily/{day}/").status_code == 404
        assert visitor.post(f"/daily/{day}/mini/start/").status_code == 404
    for month in ("0001-01", "9999-12", "2031-13", "2026-W01", f"{today + 31 * DAY:%Y-%m}"):
        assert visitor.get(f"/daily/archive/{month}/").status_code == 404
    assert visitor.post(f"/daily/{today}/other/start/").status_code == 404
    assert Daily.objects.count() == 1


def test_access_rules_hold_before_and_after_the_draw(player):
    AccessRule.objects.create(variant="skyscrapers", size=4, audience="accounts")
    ada = player().named("Ada")
    for _ in range(2):
        refused = player().post(f"/daily/{dailies.today()}/mini/start/")
        assert refused.status_code == 403
        for page in (refused, player().get("/daily/")):
            assert "Skyscrapers 4×4 is for players with an account." in page.text
            assert '"/accounts/signup/?next=/daily/"' in page.text
        ada.start_daily()


def test_the_archive_is_no_way_to_a_raced_or_retired_puzzle(player, time):
    day = dailies.today()
    puzzle = player().start_daily().games.get().puzzle
    time.skip(days=1)
    Embargo.objects.create(holder="race:1", fingerprint=puzzle.fingerprint, until=time.now + DAY)
    assert player().post(f"/daily/{day}/mini/start/").status_code == 403
    assert "set aside for a race" in player().get(f"/daily/{day}/").text
    time.skip(days=1)
    player().start_daily(day=day)
    Puzzle.objects.update(status="retired")
    assert player().post(f"/daily/{day}/mini/start/").status_code == 403
    assert "has been retired" in player().get(f"/daily/{day}/").text
