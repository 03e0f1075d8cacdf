import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Permission
from django.urls import reverse

from play import recordings
from play.game.modes import Mode
from play.models import Solve
from play.ranking import leaderboards, updates
from tests.play.ranking.kit import HUMAN, KIND, Table, account, listing, solved

pytestmark = pytest.mark.django_db

TIMES = leaderboards.times(KIND)
AFTER_A_WHILE = [60_000, *[1] * 15]


def verdict(solve):
    updates.catch_up()
    solve.refresh_from_db()
    return solve.status, solve.suspicion


@pytest.mark.parametrize(
    ("gaps", "made", "why"),
    [
        ([5], None, "too_quick"),
        ([5], HUMAN, "too_quick"),  # what the device claims cannot excuse the server's clock
        (AFTER_A_WHILE, True, "burst"),
        ([500, 503, 498], None, "metronome"),
        ([4_000], True, "metronome"),
    ],
)
def test_a_scripts_timing_is_held(clock, gaps, made, why):
    ann = account()
    assert verdict(Table(clock, [ann]).solve(ann, gaps, made)) == ("held", why)
    assert listing(TIMES, ann) == []


@pytest.mark.parametrize(
    ("gaps", "made"),
    [
        pytest.param(HUMAN, True, id="a person"),
        pytest.param([700, 120, 180, 95, 240, 130, 160], True, id="a very quick person"),
        pytest.param(AFTER_A_WHILE, HUMAN, id="a reconnect"),
        pytest.param(AFTER_A_WHILE, None, id="a reconnect with no clock"),
        pytest.param(AFTER_A_WHILE, [0], id="a reconnect with a stopped clock"),
        pytest.param([2_500, *[0] * 15], [130, 180], id="a moment's stall"),
        pytest.param([60_000, *[1_000] * 15], HUMAN, id="a queue sent from a background tab"),
        pytest.param([60_000, *[250] * 15], None, id="a queue sent evenly with no clock"),
        pytest.param([900, 60_000, *[30] * 14], None, id="a drop after the first move"),
        pytest.param([900, 60_000, *[250] * 14], None, id="the same, sent slowly"),
        pytest.param([900, 60_000, *[1_000] * 14], HUMAN, id="the same, in the background"),
    ],
)
def test_people_and_bad_connections_are_not_held(clock, gaps, made):
    ann = account()
    assert verdict(Table(clock, [ann]).solve(ann, gaps, made)) == ("counted", "")
    assert len(listing(TIMES)) == 1


def test_a_pasted_puzzle_is_on_no_board_so_never_held(clock):
    ann = account()
    assert verdict(Table(clock, [ann], dealt=False).solve(ann, [1])) == ("counted", "")
    assert listing(TIMES, ann) == []


def test_a_team_shares_the_work_but_one_script_keeps_it_off(clock):
    players = [account() for _ in range(4)]
    table = Table(clock, players, Mode.COOP)
    deal = table.played.deal
    for cell, height in enumerate(deal.solution):
        clock.now += 100  # too quick for one, and not for four
        if not deal.puzzle.givens[cell]:
            table.do(players[cell % 4], table.set(players[cell % 4], cell, height))
    assert len(listing(leaderboards.teams(KIND))) == 1
    assert verdict(Table(clock, players[:2], Mode.COOP).solve(players[0], [1]))[0] == "held"
    assert len(listing(leaderboards.teams(KIND))) == 1


def test_a_held_or_void_solve_is_never_a_recording(clock):
    ann, script, rival = account(), account(), account()
    honest = Table(clock, [ann]).solve(ann)
    quick = Table(clock, [script]).solve(script, [1])
    assert recordings.find(KIND, [rival.pk])[1].time == honest.time  # before either is checked
    assert verdict(quick)[0] == "held"
    assert recordings.find(KIND, [rival.pk])[1].time == honest.time
    updates.decide(honest, Solve.Status.VOID)
    assert recordings.find(KIND, [rival.pk]) is None
    updates.decide(quick, Solve.Status.COUNTED)
    assert recordings.find(KIND, [rival.pk])[1].time == quick.time


def test_the_player_is_told_and_nobody_else(clock, client):
    ann = account("ann")
    table = Table(clock, [ann])
    table.solve(ann, [1])
    assert "Held" not in client.get("/u/ann/").text
    client.force_login(ann)
    assert ">Held<" in client.get("/u/ann/").text
    assert "is held off the boards" in client.get("/leaderboards/").text
    (note,) = client.get(f"/g/{table.room.code}/1/standing.json").json()["notes"]
    assert note["warning"]
    assert note["text"].startswith("Held")


# Moderating

LIST = "admin:play_solve_changelist"


@pytest.fixture
def moderator(client):
    user = account("mod", is_staff=True)
    user.user_permissions.add(Permission.objects.get(codename="moderate_solve"))
    client.force_login(user)
    return user


def act(client, action, solve):
    fields = {"action": action, "_selected_action": [solve.pk]}
    return client.post(reverse(LIST, query={"status": "all"}), fields, follow=True)


def test_a_moderator_releases_and_voids_and_it_is_logged(clock, client, moderator):
    ann, ben = account("ann"), account("ben")
    solved(ann, time=40_000), solved(ben)
    held = Table(clock, [ann]).solve(ann, [100])
    waiting = client.get(reverse(LIST))
    assert list(waiting.context["cl"].result_list) == [held]
    assert client.get(reverse(LIST, query={"q": "ann"})).context["cl"].result_count == 2
    assert "100, 100, 100" in client.get(reverse("admin:play_solve_change", args=[held.pk])).text

    assert "Released 1 solve." in act(client, "release", held).text
    assert listing(TIMES) == [(1, "ann", held.time), (2, "ben", 30_000)]
    assert "Voided 1 solve." in act(client, "void", held).text
    assert listing(TIMES) == [(1, "ben", 30_000), (2, "ann", 40_000)]
    assert "Voided 0 solves." in act(client, "void", held).text
    log = LogEntry.objects.filter(user=moderator, object_id=held.pk).order_by("pk")
    assert [entry.change_message for entry in log] == ["Released.", "Voided."]
    assert "ann" not in log[0].object_repr


def test_staff_without_the_permission_cannot_moderate(client):
    solve, staff = solved(account()), account(is_staff=True)
    staff.user_permissions.set(
        Permission.objects.filter(codename__in=["view_solve", "change_solve"])
    )
    client.force_login(staff)
    assert client.get(reverse(LIST)).status_code == 403
    assert act(client, "void", solve).status_code == 403
    assert verdict(solve) == ("counted", "")
