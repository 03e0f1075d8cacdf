"""A contest's clocks, points and results."""

import pytest
from django.contrib.auth.models import Group as StaffGroup

from play import rooms
from play.game import commands
from play.game.refusal import Refusal
from play.models import Attempt, Entry, PuzzleSet, Solve, Standing, clock
from play.models.users import User
from play.ranking import updates
from play.rooms import log
from puzzles.models import Sighting
from skyscrapers_site.accounts.merging import merge
from tests import samples
from tests.play.sets.club import CONTEST, KIND
from tests.players import HOSTILE

MINUTE = 60_000


def time_left(room):
    return log.load(room.pk)[0].game.deadline - clock.now()


def test_each_solved_puzzle_earns_its_points_and_a_bonus_for_full_minutes_left(club):
    contest, ada, ben = club.set(bonus=2), club.member("Ada"), club.member("Ben")
    club.solve(ada, contest, 1, seconds=60)  # nine full minutes left
    club.solve(ada, contest, 2, seconds=541)  # none
    club.solve(ben, contest, 2, seconds=61)  # eight
    assert club.table(contest) == [(1, "Ada", 30 + 18), (2, "Ben", 20 + 16)]
    updates.catch_up_fully()
    assert not Standing.objects.exists()


def test_a_tie_goes_to_the_shorter_time_and_is_otherwise_shared(club):
    contest = club.set(points=[10])
    for name, seconds in [("Ada", 50.09), ("Ben", 40), ("Cy", 50.01), ("Di", 50.1)]:
        club.solve(club.member(name), contest, 1, seconds)
    assert [row[:2] for row in club.table(contest)] == [
        (1, "Ben"),
        (2, "Ada"),
        (2, "Cy"),
        (4, "Di"),
    ]


def test_a_round_has_one_clock_from_each_players_own_start(club):
    contest = club.set(clock="round", bonus=3, points=(10, 20, 30))
    ada, ben = club.member("Ada"), club.member("Ben")
    club.solve(ada, contest, 2, seconds=100)
    club.skip(seconds=20)
    assert time_left(club.start(ada, contest, 1)) == 8 * MINUTE
    assert time_left(club.start(ben, contest, 1)) == 10 * MINUTE
    club.solve(ada, contest, 1, seconds=60)
    assert Entry.objects.get(user=ada.user).bonus == 0
    club.solve(ada, contest, 3, seconds=30)
    assert Entry.objects.values_list("points", "time").get(user=ada.user) == (60 + 6 * 3, 210_000)

    club.skip(minutes=10)
    assert "Your time for this round is up" in club.press_start(ben, contest, 2).text
    assert "Time ran out" in ben.get(contest.get_absolute_url()).text


def test_an_outages_time_is_given_back_to_the_round_and_delays_the_close(club):
    contest, ada = club.set(clock="round"), club.member("Ada")
    club.skip(days=7, minutes=-30)
    room, since = club.start(ada, contest, 1), clock.now()
    club.time.skip(minutes=15)
    rooms.act(room, None, commands.Interrupt(since, id=None))
    club.solve(ada, contest, 1, seconds=60)
    second = club.start(ada, contest, 2)
    assert time_left(second) == 9 * MINUTE

    since = clock.now()
    club.time.skip(hours=1)
    rooms.act(second, None, commands.Interrupt(since, id=None))
    club.skip(seconds=30)
    assert PuzzleSet.objects.get().stage == "closing"
    club.solve(ada, contest, 2, seconds=5)
    club.skip(seconds=1)
    assert PuzzleSet.objects.get().stage == "closed"
    assert club.table(contest) == [(1, "Ada", 30)]


def test_no_clock_outlasts_the_window(club):
    contest, ada = club.set(), club.member("Ada")
    club.skip(days=7, minutes=-2)
    assert time_left(club.start(ada, contest, 1)) == 2 * MINUTE
    club.time.skip(minutes=2)
    assert "window is over" in club.press_start(ada, contest, 2).text


def test_there_is_one_go_with_no_hint_or_pause(club):
    contest, ada = club.set(), club.member("Ada")
    room = club.start(ada, contest, 1)
    assert club.start(ada, contest, 1) == room
    for refused in lambda: ada.hint(room), lambda: ada.act(room, commands.Pause, True):
        with pytest.raises(Refusal):
            refused()
    club.skip(minutes=10)
    assert "You have had your go" in club.press_start(ada, contest, 1).text


def test_after_the_close_a_game_is_practice_and_an_old_page_says_so(club):
    contest, ada = club.set(), club.member("Ada")
    club.close(contest)
    assert club.press_start(ada, contest, 1, open="1").url == contest.get_absolute_url()
    ada.solve(ada.hint(club.start(ada, contest, 1)))
    assert not Attempt.objects.exists()
    assert club.table(contest) == []


def test_a_setter_ranks_only_on_puzzles_that_they_did_not_choose_or_see(club):
    draft, ada = club.draft(), club.member("Ada")
    club.owner.post(f"/sets/{draft.code}/puzzles/", {"text": samples.text_of(samples.fresh())})
    club.generate(draft, points=20)
    contest = club.publish(draft)
    Sighting.objects.create(user=ada.user, fingerprint=contest.puzzles.last().puzzle.fingerprint)
    assert "You set this puzzle" in club.owner.get(contest.get_absolute_url()).text
    assert "You have seen this puzzle before" in ada.get(contest.get_absolute_url()).text
    for who in club.owner, ada:
        for number in 1, 2:
            club.solve(who, contest, number, seconds=30)
    assert club.table(contest) == [(1, "Olga", 20), (2, "Ada", 10)]


def test_a_moderators_void_takes_the_points_away_and_a_release_returns_them(club):
    contest = club.set()
    club.solve(club.member("Ada"), contest, 2, seconds=30)
    club.close(contest)
    for status, points in [(Solve.Status.VOID, 0), (Solve.Status.COUNTED, 20)]:
        updates.decide(Solve.objects.get(), status)
        assert club.table(contest) == [(1, "Ada", points)]


def test_a_merge_with_a_guest_who_saw_the_puzzle_first_buys_no_second_go(club, player):

    draft, ada, made = club.draft(), club.member("Ada"), samples.fresh()
    (guest := player()).open(made)
    club.owner.post(f"/sets/{draft.code}/puzzles/", {"text": samples.text_of(made)})
    contest = club.publish(draft)
    club.solve(ada, contest, 1, seconds=30)
    merge(guest.user, ada.user)
    assert club.press_start(ada, contest, 1).status_code == 403
    assert club.table(contest) == [(1, "Ada", 0)]


def test_places_run_on_across_pages_and_the_reader_always_sees_their_own(club):
    contest, ada = club.set(), club.member("Ada")
    club.solve(ada, contest, 1, seconds=30)
    for number in range(60):
        points = 100 - min(number, 48)  # twelve share the 49th place
        user = User.objects.create_user(f"p{number}")
        contest.entries.create(user=user, started_at=club.time.now, points=points)
    club.close(contest)
    assert [row[0] for row in club.table(contest, ada)][-5:] == [47, 48, 49, 49, 61]
    assert [row[0] for row in club.table(contest, ada, page=2)] == [49] * 10 + [61]


def test_the_spreadsheet_has_every_result_and_keeps_names_as_text(club):
    contest = club.set(bonus=1, title=HOSTILE)
    ada = club.member("Ada", real_name="=cmd()|Lovelace, Ada")
    club.solve(ada, contest, 1, seconds=61.5)
    club.start(ada, contest, 2)
    club.close(contest)
    text = club.owner.get(f"/sets/{contest.code}/results.csv").content.decode("utf-8-sig")
    assert text.splitlines() == [
        "place,name,real_name,solved,points,bonus,seconds,outcome_1,seconds_1,outcome_2,seconds_2",
        """1,Ada,"'=cmd()|Lovelace, Ada",1,18,8,61.5,solved,61.500,time_up,""",
    ]
    for path in "", "results/", "delete/":
        assert HOSTILE not in club.owner.get(f"/sets/{contest.code}/{path}").text


def test_a_curator_runs_one_for_every_account(club, player):
    curator, stranger = club.account("Cora"), club.account("Sam")
    curator.user.groups.add(StaffGroup.objects.get(name="Curators"))
    assert curator.post("/sets/new/", CONTEST).status_code == 302
    contest = PuzzleSet.objects.get(group=None)
    samples.stored(samples.fresh())
    curator.post(f"/sets/{contest.code}/puzzles/", KIND | {"count": 1, "points": 7})
    assert contest.code not in player().get("/sets/").text + player().get("/daily/").text
    curator.post(f"/sets/{contest.code}/publish/")
    assert all(contest.code in player().get(path).text for path in ("/sets/", "/daily/"))
    assert "need an account" in club.press_start(player(), contest, 1).text
    club.solve(stranger, contest, 1, seconds=30)
    assert "1 of 1 solved" in stranger.get("/daily/").text
    assert "1 puzzle" in curator.get("/daily/").text
    club.close(contest)
    assert club.table(contest, player()) == [(1, "Sam", 7)]
