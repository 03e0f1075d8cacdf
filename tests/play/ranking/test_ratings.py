from datetime import timedelta

import pytest
from django.db import IntegrityError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from openskill.models import PlackettLuce

from play.game import commands as c
from play.game.modes import Mode
from play.models import Member, RatingChange, Solve
from play.models.users import User
from play.ranking import leaderboards, ratings, tables, updates
from play.rooms import results
from tests import counted
from tests.play.ranking.kit import Table, account, listing

pytestmark = pytest.mark.django_db


def race(clock, *players, **options):
    return Table(clock, players, Mode.RACE, **options)


def duel(clock, winner, leaver):
    table = race(clock, winner, leaver)
    table.leave(leaver)
    table.do(winner, c.Stop(id=None))
    return table


def values(*players):
    return [(rating := counted.rating(player)) and rating.value for player in players]


def test_a_race_changes_each_rating_once_as_openskill_says(clock):
    ann, ben, cy = players = [account() for _ in range(3)]
    table = race(clock, *players)
    table.solve(ben), table.leave(cy)
    assert values(*players) == [None] * 3
    table.solve(ann)
    model = PlackettLuce()
    rated = model.rate([[model.rating()] for _ in players], ranks=[2, 1, 3])
    expected = [round(1500 + 40 * (each.mu - 25)) for (each,) in rated]
    assert expected[1] > expected[0] > expected[2]
    for _ in range(2):
        assert values(*players) == expected
        updates.rebuild_player(ann)
    assert RatingChange.objects.count() == 3
    with pytest.raises(IntegrityError):
        results.record_end(table.game, table.played, clock.now)


def test_leaving_is_a_loss_however_it_is_done(clock):
    _stayed, gone, gave_up, first_out = players = [account() for _ in range(4)]
    table = race(clock, *players)
    table.leave(first_out), table.leave(gave_up)
    Member.objects.update(seen_at=timezone.now() + timedelta(minutes=10))
    Member.objects.filter(user=gone).update(seen_at=timezone.now())
    table.wait(10 * 60_000)
    winner, *leavers = values(*players)
    assert winner > 1500 >= max(leavers)
    assert leavers[-1] == min(leavers) < 1500


def test_the_last_of_many_to_leave_gains_nothing(clock):
    players = [account() for _ in range(8)]
    table = race(clock, *players)
    for player in players:
        table.leave(player)
    assert max(values(*players)) == 1500


def test_a_rating_is_provisional_and_unlisted_at_first(clock):
    ann, ben = account("ann"), account("ben")
    for _ in range(ratings.PROVISIONAL_RACES):
        assert listing(leaderboards.RATING) == []
        duel(clock, ann, ben)
        rating = counted.rating(ann)
        assert rating.change > 0
        assert tables.read(leaderboards.RATING, ann.pk).mine.listed != rating.provisional
    high, low = values(ann, ben)
    assert listing(leaderboards.RATING) == [(1, "ann", high), (2, "ben", low)]


def test_races_that_rate_nobody(clock):
    ann, ben = account(), account()
    duel(clock, ann, User.objects.create_guest())

    pasted = race(clock, ann, ben, dealt=False)
    pasted.leave(ben), pasted.solve(ann)

    recorded = race(clock, ann, ben)
    recorded.room.games.update(against_recording=True)
    recorded.leave(ben), recorded.solve(ann)

    race(clock, ann, ben).do(ann, c.Stop(id=None))  # nobody finished, and nobody left

    kicked = race(clock, ann, ben)
    kicked.do(ann, c.Kick(id=None, seat=2)), kicked.solve(ann)

    assert not ann.memberships.filter(room__games__ended_at=None).exists()
    assert not RatingChange.objects.exists()


def test_accounts_are_rated_as_if_the_guests_were_not_there(clock, client):
    ann, ben, guest = account(), account(), User.objects.create_guest()
    table = race(clock, ann, ben, guest)
    table.solve(guest, [1]), table.solve(ann), table.leave(ben)
    client.force_login(ann)
    answer = client.get(f"/g/{table.room.code}/1/standing.json").json()
    assert answer["rating"] == "rated"
    assert answer["ratings"] == {
        "1": {"rating": 1605, "change": 105, "provisional": True},
        "2": {"rating": 1395, "change": -105, "provisional": True},
    }
    notes = [note["text"] for note in answer["notes"]]
    assert notes == ["A personal best", "1st of 1 this week", "Provisional rating 1605 (+105)"]


@pytest.mark.parametrize(("status", "after"), [("counted", [1605, 1395]), ("void", [1395, 1605])])
def test_a_race_with_a_held_solve_waits_for_the_moderator(clock, client, status, after):
    script, ann = account(), account()
    table = race(clock, script, ann)
    held = table.solve(script, [1])
    table.solve(ann)
    client.force_login(ann)
    assert client.get(f"/g/{table.room.code}/1/standing.json").json()["rating"] == "waiting"
    assert values(script, ann) == [None, None]
    updates.decide(held, status)
    assert values(script, ann) == after


def test_voiding_a_rated_win_corrects_both_ratings_and_releasing_restores_them(clock):
    cheat, ann, ben = account(), account(), account()
    table = race(clock, cheat, ann)
    won = table.solve(cheat)
    table.solve(ann)
    duel(clock, ann, ben)
    before = values(cheat, ann, ben)
    updates.decide(won, Solve.Status.VOID)
    assert values(cheat, ann, ben) == pytest.approx([1395, before[1] + 211, before[2]], abs=1)
    assert tables.read(leaderboards.RATING, ann.pk).mine.value == values(ann)[0]
    updates.decide(won, Solve.Status.COUNTED)
    assert values(cheat, ann, ben) == before
    assert RatingChange.objects.count() == 4


def test_a_racer_who_deletes_their_account_still_lost(clock):
    ann, ben = account(), account()
    duel(clock, ann, ben)
    ben.delete()
    assert values(ann) == [1605]


def test_results_take_few_queries_even_in_a_race_of_a_hundred(clock):
    def queries(racers):
        players = User.objects.bulk_create(User(username=f"{racers}-{n}") for n in range(racers))
        table = race(clock, *players)
        with CaptureQueriesContext(connection) as finishing:
            table.solve(players[0])
        with CaptureQueriesContext(connection) as ending:
            table.do(players[0], c.Stop(id=None))
        on_the_path = " ".join(query["sql"] for query in [*finishing, *ending])
        assert "play_standing" not in on_the_path
        with CaptureQueriesContext(connection) as rating:
            updates.catch_up()
        assert RatingChange.objects.filter(game=table.game, number=1).count() == racers
        return len(finishing), len(ending), len(rating)

    few, many = queries(2), queries(100)
    assert many[0] == few[0]
    # SQLite takes at most 999 values a statement, so its bulk writes come in two or three parts.
    assert many[1] <= few[1] + 2 <= 16
    assert many[2] <= few[2] + 2
