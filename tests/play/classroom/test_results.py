"""What a class's games leave behind: leaderboards, replays, and each pupil's techniques."""

import pytest
from django_tasks_db.models import DBTaskResult

from play.classroom import tasks, techniques
from play.game import commands as c
from play.models import Group, RatingChange, Solve, Standing, TechniqueTally
from play.ranking import updates
from play.sets import bounds
from tests.play.sets.club import HOMEWORK, Club


@pytest.fixture
def lesson(player, time):
    def start(mode, watched=False, group=False):
        teacher, *pupils = (player().named(name) for name in ("teacher", "ann", "bo"))
        room = teacher.deal(mode)
        teacher.act(room, c.Role, playing=False)
        if group:
            room.group = Group.objects.create(name="7b")
            room.group.memberships.create(user=teacher.user, is_owner=True)
            for pupil, name in zip(pupils, ["Ann Lee", ""], strict=True):
                room.group.memberships.create(user=pupil.user, real_name=name)
            room.save()
        for pupil in pupils:
            pupil.join(room)
        teacher.act(room, c.WatchBoards, on=watched)
        teacher.act(room, c.Start)
        time.skip(seconds=3)
        return room, teacher, *pupils

    return start


@pytest.mark.parametrize(
    ("mode", "watched", "ranks"),
    [
        ("race", False, True),
        ("race", True, False),
        ("practice", False, False),
        ("teams", False, False),
    ],
)
def test_only_a_race_that_nobody_watched_ranks(lesson, mode, watched, ranks):
    room, teacher, ann, bo = lesson(mode, watched)
    assert teacher.get(f"/g/{room.code}/projector/").status_code == 200
    ann.solve(room)
    bo.solve(room)
    updates.catch_up()
    assert Solve.objects.filter(status="counted").count() == 2
    found = (Standing.objects, RatingChange.objects, Solve.objects.fair())
    assert [rows.exists() for rows in found] == [ranks] * 3
    history = ann.get("/me/", follow=True).text
    assert room.get_mode_display() in history
    assert ("watched by the host" in history) == watched


def test_a_team_of_two_is_not_on_the_co_op_leaderboard(lesson, player):
    room, teacher, ann, bo = lesson("teams")
    teacher.act(room, c.MoveToTeam, seat=3, team=1)
    ann.solve(room)
    updates.catch_up()
    assert Solve.objects.count() == 2
    assert not Standing.objects.exists()
    assert "1st of 1" in bo.get("/me/", follow=True).text


def test_a_practices_boards_stay_private_and_a_latecomer_has_their_own_clock(lesson, player, time):
    room, teacher, ann, _ = lesson("practice")
    time.skip(minutes=5)
    late = player().named("late")
    late.solve(late.join(room))
    teacher.act(room, c.Stop)
    replay = f"/g/{room.code}/1/"

    page = late.get(replay)
    ((*_, last),) = page.context["data"]["moves"].values()
    assert last["time"] == page.context["duration"] == Solve.objects.get().time < 60_000
    assert len(teacher.get(replay).context["tiles"]) == 3
    assert "Unfinished" not in teacher.get(replay).text
    for visitor in (ann, player()):
        for path in (replay, f"{replay}review.json"):
            assert visitor.get(path, {"seat": 4}).status_code == 403


def test_a_groups_game_queues_its_tally_and_another_does_not(lesson):
    room, teacher, *_ = lesson("practice", group=True)
    queued = DBTaskResult.objects.filter(task_path=tasks.tally_techniques.module_path)
    outside = teacher.act(teacher.deal("practice"), c.Start)
    teacher.act(outside, c.Stop)
    assert not queued.exists()
    teacher.act(room, c.Stop)
    assert queued.get().args_kwargs["args"] == [room.games.get().pk]


def test_homework_is_tallied_for_its_group(player, time):
    club = Club(player, time)
    room = club.solve(club.member("Ada"), club.set(HOMEWORK, points=[10]), 1, seconds=1)
    assert DBTaskResult.objects.filter(task_path=tasks.tally_techniques.module_path).exists()
    tasks.tally_techniques.call(room.games.get().pk)
    ((name, tallies),) = techniques.of_group(club.group, club.owner.user).rows
    assert (name, sum(tally.met for tally in tallies)) == (
        "Ada",
        room.games.get().seats.get().cells,
    )


def test_homework_that_cannot_be_set_says_why(lesson, monkeypatch):
    room, teacher, *_ = lesson("practice", group=True)
    address = f"/g/{room.code}/live/homework/"
    assert "no such technique" in teacher.post(address, {"technique": "guess"}).json()["message"]
    monkeypatch.setattr(bounds, "MAX_UNCLOSED", 0)
    refused = teacher.post(address, {"technique": "too-close"})
    assert (refused.status_code, refused.json().keys()) == (409, {"message"})
    assert not room.group.sets.exists()


def test_an_owner_sees_each_pupils_techniques_from_unfinished_boards_too(lesson, time):
    room, teacher, ann, bo = lesson("practice", group=True)
    ann.solve(room, cells=4)
    time.skip(minutes=2)
    teacher.act(room, c.Stop)
    for _ in range(2):  # a task may be run again
        tasks.tally_techniques.call(room.games.get().pk)

    table = techniques.of_group(room.group, teacher.user)
    totals = {
        name: [sum(t.met for t in row), sum(t.unaided for t in row)] for name, row in table.rows
    }
    assert totals == {"Ann Lee": [5, 4], "bo": [0, 0]}
    page = room.group.get_absolute_url()
    assert all(each.title in teacher.get(page).text for each in table.techniques)
    assert "Techniques" not in bo.get(page).text

    time.skip(weeks=17)
    assert techniques.of_group(room.group, room.members.get(seat=1).user).techniques == []
    room.group.delete()
    assert not TechniqueTally.objects.exists()
