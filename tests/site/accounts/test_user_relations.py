"""Merging a guest, downloading, and deleting."""

import json

import pytest
from django.db import models

from play.game import commands
from play.models import Attempt, Event, Member, Room, Solve
from play.ranking import leaderboards
from puzzles.library import dailies
from puzzles.models import Daily, Sighting, Vote
from skyscrapers_site.accounts.merging import merge
from skyscrapers_site.accounts.models import User
from skyscrapers_site.accounts.user_relations import USER_RELATIONS
from tests import counted, samples
from tests.players import PASSWORD

RELATIONS = {
    f"{relation.related_model._meta.label}.{relation.field.name}": relation
    for relation in User._meta.get_fields(include_hidden=True)
    if relation.auto_created and not relation.concrete and not relation.many_to_many
}


def daily_board():
    table = counted.leaderboard(leaderboards.daily(dailies.today(), "mini"))
    return [(row.players[0].name, row.value) for row in table.rows]


def test_every_relation_to_a_user_is_merged_exported_and_deleted():
    listed = {relation.path for relation in USER_RELATIONS}
    assert set(RELATIONS) == listed, "list it in skyscrapers_site/accounts/user_relations.py"
    assert {each.on_delete for each in RELATIONS.values()} <= {models.CASCADE, models.SET_NULL}
    assert len({relation.heading for relation in USER_RELATIONS}) == len(USER_RELATIONS)


def test_no_move_can_break_a_unique_constraint():
    for relation in USER_RELATIONS:
        for constraint in RELATIONS[relation.path].related_model._meta.constraints:
            fields = set(getattr(constraint, "fields", ()))
            if relation.field in fields and relation.unique_by is not None:
                assert fields - {relation.field} == set(relation.unique_by)


@pytest.mark.parametrize("existing", [False, True])
def test_games_solves_votes_and_streak_follow_a_guest(player, time, existing):
    guest = player()
    guest.solve(guest.start_daily())
    time.skip(days=1)
    solved = guest.solve(guest.start_daily())
    running = guest.solve(guest.deal(), cells=2)
    Vote.objects.create(user=guest.user, puzzle=solved.games.get().puzzle, felt="right")
    assert daily_board() == []
    was = guest.user

    if existing:
        player().named("Ada")
        guest.sign_in("Ada")
    else:
        guest.sign_up("Ada")
    ada = User.objects.get()
    assert guest.user == ada
    assert (ada.memberships.count(), ada.solves.count(), ada.votes.count()) == (3, 2, 1)
    assert Sighting.objects.filter(user=ada).count() == 3
    assert counted.streak(ada).current == 2
    assert [name for name, _ in daily_board()] == ["Ada"]
    guest.solve(running)
    assert ada.solves.filter(first_sight=True).count() == 3
    merge(was, ada)  # as a double click would
    assert ada.solves.count() == 3


def test_two_streaks_join(player, time):
    ada, guest = player().named("Ada"), player()
    for each in (ada, guest, ada):
        time.skip(days=1)
        each.solve(each.start_daily())
    assert counted.streak(ada.user).current == 1
    guest.sign_in("Ada")
    assert counted.streak(ada.user).current == 3


@pytest.mark.parametrize("guest_first", [False, True])
def test_of_two_attempts_the_earlier_ranks_though_it_is_slower(player, guest_first):
    ada, guest = player().named("Ada"), player()
    first, second = (guest, ada) if guest_first else (ada, guest)
    slow = first.solve(first.start_daily(), seconds=9).games.get()
    second.solve(second.start_daily(), seconds=1)
    daily_board()
    merge(guest.user, ada.user)
    assert Attempt.objects.get().game == slow
    assert daily_board() == [("Ada", slow.solves.get().time)]
    assert list(ada.user.solves.values_list("first_sight", flat=True).order_by("pk")) == [1, 0]


def test_a_look_as_a_guest_is_the_first_attempt(player):
    ada, guest = player().named("Ada"), player()
    looked = guest.start_daily()
    guest.sign_in("Ada")
    assert ada.start_daily() == looked
    assert Attempt.objects.get().user == ada.user


def test_a_second_attempt_that_is_still_running_will_not_rank(player):
    ada, guest = player().named("Ada"), player()
    first, second = ada.start_daily(), guest.start_daily()
    guest.sign_in("Ada")
    assert ada.start_daily() == first
    guest.solve(second)
    assert daily_board() == []
    assert not Solve.objects.get().first_sight


def test_in_a_room_where_both_sat_the_account_keeps_its_seat(player):
    ada, guest, bo = player().named("Ada"), player(), player().named("Bo")
    room = bo.join(guest.join(ada.deal("coop")))
    guest.solve(room)
    for each, felt in ((ada, "easier"), (guest, "harder")):
        Vote.objects.create(user=each.user, puzzle=room.games.get().puzzle, felt=felt)
    events = Event.objects.count()
    guest.sign_in("Ada")
    assert [member.name for member in room.members.order_by("seat")] == ["Ada", "Anonymous", "Bo"]
    assert (ada.user.solves.count(), ada.user.votes.get().felt) == (1, "easier")
    assert Event.objects.count() == events
    assert bo.get(f"/g/{room.code}/1/").status_code == 200
    guest.act(guest.join(room), commands.Say, "back again")


def test_a_guest_who_was_removed_stays_out(player):
    host, guest = player(), player()
    room = guest.join(host.deal("coop"))
    host.act(room, commands.Kick, 2)
    assert guest.named("Ada").get(room.get_absolute_url()).status_code == 403


def test_one_account_never_takes_anothers_games(player):
    shared_computer = player().named("Ada")
    shared_computer.deal()
    player().named("Bo")
    shared_computer.post("/accounts/logout/")
    shared_computer.sign_in("Bo")
    assert Member.objects.get().user.username == "Ada"


def test_the_download_has_all_of_ones_own_and_nothing_of_others(player):
    ada, bo = player().named("Ada"), player().named("Bo")
    room = bo.join(ada.deal("coop"))
    ada.act(room, commands.Say, "mine")
    bo.act(room, commands.Say, "theirs")
    ada.solve(room, cells=3)
    bo.solve(room)
    answer = ada.get("/accounts/data/")
    data, puzzle = json.loads(answer.content), room.games.get().puzzle
    assert "attachment" in answer["Content-Disposition"]
    assert {relation.heading for relation in USER_RELATIONS} < set(data)
    assert data["profile"]["username"] == "Ada"
    assert [solve["room_code"] for solve in data["solves"]] == [room.code]
    assert [line["text"] for line in data["chat"]] == ["mine"]
    [game] = data["games"]
    assert (game["puzzle"]["clues"], len(game["moves"])) == (puzzle.clues, 3)
    for secret in ("theirs", "Bo", "argon2", "solution", puzzle.solution):
        assert secret not in answer.text
    assert player().get("/accounts/data/").status_code == 302
    assert [ada.get("/accounts/data/").status_code for _ in range(5)] == [200] * 4 + [429]


def test_the_download_withholds_todays_daily_and_a_race_in_its_countdown(player, time):
    ada = player().named("Ada")
    ada.solve(ada.start_daily())
    ada.act(ada.deal("race"), commands.Start)
    games = ada.get("/accounts/data/").json()["games"]
    assert [("puzzle" in game, "moves" in game) for game in games] == [(False, False)] * 2
    time.skip(days=1)
    game = ada.get("/accounts/data/").json()["games"][0]
    assert game["puzzle"]["clues"] == Daily.objects.get().puzzle.clues


def test_deleting_leaves_shared_games_whole_and_anonymous(player):
    ada, bo = player().named("Lovelace"), player().named("Bo")
    ada.solve(ada.start_daily())
    ada.open(samples.sample())
    shared = ada.join(bo.deal("coop"))
    bo.act(shared, commands.Rename, "Lovelace K", 2)
    ada.solve(shared)
    events = list(shared.events.values_list("data"))
    assert len(daily_board()) == 1

    assert "not your password" in ada.post("/accounts/delete/", {"password": "wrong"}).text
    assert ada.post("/accounts/delete/", {"sure": "on"}).status_code == 200
    gone = ada.user
    ada.post("/accounts/delete/", {"password": PASSWORD})
    assert ada.user.is_anonymous
    assert not any(relation.rows_of(gone).exists() for relation in USER_RELATIONS)
    assert list(Room.objects.all()) == [shared]
    assert list(shared.events.values_list("data")) == events
    assert list(Solve.objects.values_list("user", flat=True).order_by("pk")) == [bo.user.pk, None]
    assert not Member.objects.exclude(nickname="").exists()
    assert daily_board() == []
    for path in (f"/g/{shared.code}/1/", f"/g/{shared.code}/results.csv", "/u/Bo/"):
        page = bo.get(path)
        assert page.status_code == 200
        assert "Lovelace" not in page.text
    player().named("Lovelace")


def test_a_guest_deletes_their_data_too(player):
    guest = player()
    guest.deal()
    assert guest.post("/accounts/delete/").status_code == 200
    guest.post("/accounts/delete/", {"sure": "on"})
    assert not User.objects.exists()
    assert not Room.objects.exists()
