import re
from datetime import timedelta

import pytest
from django.utils import timezone
from django.utils.html import escape

from play.game.modes import Mode
from play.models import Member, Room, Solve
from play.models.users import User
from play.ranking import charts, history, leaderboards, people, updates
from play.ranking.ratings import Rating
from puzzles.library import dailies
from puzzles.models import Daily
from puzzles.models.labels import clock_text
from tests import counted
from tests.play.ranking import kit
from tests.play.ranking.kit import KIND, Table, account, solved

pytestmark = pytest.mark.django_db

DAY = timedelta(days=1)


def words(response):
    assert response.status_code == 200
    return " ".join(re.sub(r"<[^>]*>", " ", response.text).split())


def every_board():
    today = dailies.today()
    week = leaderboards.week_of(today)
    return [
        *(leaderboards.daily(today, "easy", assisted=assisted) for assisted in (False, True)),
        *(
            of(KIND, period)
            for of in (leaderboards.times, leaderboards.teams)
            for period in (None, week)
        ),
        leaderboards.current_streaks(today),
        leaderboards.LONGEST_STREAKS,
        leaderboards.RATING,
    ]


def play_everything(clock, player, other):
    solved(player), solved(player, other), solved(player, day=dailies.today())
    table = Table(clock, [player, other], Mode.RACE)
    table.leave(other), table.solve(player)
    Table(clock, [player])


# Leaderboards


def test_every_link_between_the_boards_leads_to_one(client):
    solved(account(), day=dailies.today() - DAY, slot="retired")
    pages = ["/leaderboards/", f"/leaderboards/daily/{dailies.today() - DAY}/"]
    pages += ["/leaderboards/teams/sudoku/9/expert/", "/leaderboards/times/skyscrapers/5/easy/"]
    pages += [board.url for board in every_board()]
    texts = "".join(client.get(page).text for page in pages)
    links = set(re.findall(r'href="(/leaderboards/[^"]*)"', texts))
    assert any("/retired/" in link for link in links)
    assert {client.get(link).status_code for link in {*links, *pages}} == {200}


def test_i_see_my_rank_deep_in_a_board(client):
    players = [account(f"p{n}") for n in range(1, 41)]
    for n, player in enumerate(players, 1):
        solved(player, time=n * 1_000, day=dailies.today())
    client.force_login(players[32])
    for page in ("/leaderboards/", leaderboards.daily(dailies.today(), "easy").url):
        text = words(client.get(page))
        assert "You are 33rd of 40." in text
        assert "31 p31 0:31.0 32 p32 0:32.0 33 p33 You 0:33.0 34 p34 0:34.0 35 p35 0:35.0" in text
        assert "p30" not in text
        assert "share a rank" in text


def test_a_guest_is_told_where_they_would_stand(client):
    guest = User.objects.create_guest()
    solved(account(), time=10_000, day=dailies.today())
    solve = solved(guest, day=dailies.today())
    solved(guest, day=dailies.today(), slot="hard", hints=1)
    assert guest.nickname not in words(client.get("/leaderboards/"))
    client.force_login(guest)
    text = words(client.get("/leaderboards/"))
    assert "You would be 2nd of 2, not counting others who are unlisted. Sign up" in text
    assert "you would stand 1st among the assisted" in text
    notes = client.get(f"/g/{solve.game.room.code}/1/standing.json").json()["notes"]
    assert notes[-1]["text"] == "2nd of 2 on this daily, if you sign up"


def test_the_boards_draw_no_daily_and_reach_no_future_one(client):
    tomorrow = dailies.today() + DAY
    kit.daily(tomorrow)
    assert client.get("/leaderboards/").status_code == 200
    assert Daily.objects.count() == 1
    for page in (f"daily/{tomorrow}/", f"daily/{tomorrow}/easy/"):
        assert client.get(f"/leaderboards/{page}").status_code == 404


def test_bad_addresses_are_refused(client):
    account("ann")
    times = "times/skyscrapers/4/easy"
    missing = ["daily/2025-02-30/", "daily/0001-01-01/", "daily/2025-02-03/none/", "daily/%00/"]
    missing += [
        "times/sudoku/5/easy/",
        "teams/x/4/easy/",
        f"{times}/2025-W53/",
        f"{times}/2025-01/",
    ]
    missing += [f"{times}/9999-W52/"]
    for page in [*(f"/leaderboards/{page}" for page in missing), "/u/%00/", "/u/nobody/"]:
        assert client.get(page).status_code == 404, page
    for value in ("x", "-1", "9" * 19 + "-1", "1-" + "9" * 30, "١-١", "%00"):
        assert client.get(f"/leaderboards/rating/?after={value}").status_code == 400
        assert client.get(f"/u/ann/?before={value}").status_code == 400
    assert client.get("/u/ann/?times=nonsense").status_code == 200


# Profiles


def test_my_history_has_everything(clock, client):
    ann, ben = account("ann"), account("ben")
    play_everything(clock, ann, ben)
    solved(ann, time=3_723_400, hints=2, paused=True)
    client.force_login(ann)
    response = client.get("/me/", follow=True)
    assert response.redirect_chain == [("/u/ann/", 302)]
    text = words(response)
    for part in (
        "Solved 5 Daily streak 1 Longest streak 1 Provisional rating 1605",
        "Games to resume Skyscrapers 4×4, Easy Solo",
        "Personal bests Skyscrapers 4×4, Easy 0:1",
        "Solo 1:02:03.4 2 hints, paused",
        "Race 1st of 2, rating +105",
        "Co-op with ben 0:30.0 no hints",
        "Daily 0:30.0",
    ):
        assert part in text
    assert response.text.count('<svg role="img"') == 2
    for room in Room.objects.filter(games__solves__user=ann):
        assert f'href="/g/{room.code}/1/"' in response.text
    assert len(re.findall(r'href="/g/\w+/"', response.text)) == 1


def test_a_race_that_is_still_on_is_resumed_by_some_and_watched_by_others(clock):
    ann, ben, cy = account(), account(), account()
    table = Table(clock, [ann, ben, cy], Mode.RACE)
    table.solve(ann), table.leave(cy)
    assert [history.unfinished(each) for each in (ann, ben, cy)] == [[], [table.game], []]
    assert history.page(ann, ann.pk).rows[0].url == table.room.get_absolute_url()


def test_a_guest_has_a_history_that_only_they_see(client):
    assert "You need no account" in words(client.get("/me/"))
    assert not User.objects.exists()
    guest = User.objects.create_guest()
    solved(guest)
    assert client.get(f"/u/{guest.username}/").status_code == 404
    client.force_login(guest)
    assert "Personal bests Skyscrapers 4×4, Easy 0:30.0" in words(client.get("/me/"))


def test_solves_are_paged_without_a_gap(client):
    ann = account("Ann")
    for seconds in range(history.PAGE * 2 + 1):
        solved(ann, time=seconds * 1_000)
    query, times = [""], []
    while query:
        text = client.get(f"/u/aNN/{query[0]}").text.partition('class="solves"')[2]
        times += re.findall(r"<strong>0:(\d\d)\.0", text)
        query = re.findall(r'href="(\?before=\d+)"', text)
    assert list(map(int, times)) == list(reversed(range(history.PAGE * 2 + 1)))


def test_private_and_banned_profiles_look_like_no_profile(client):
    private, banned = account("ann", is_private=True), account("ben", is_active=False)
    solved(private), solved(account("cy"), private, banned)
    answers = [client.get(f"/u/{name}/") for name in ("ann", "ben", "nobody")]
    assert [answer.status_code for answer in answers] == [404] * 3
    assert all("keep their profile private" in answer.text for answer in answers)
    assert people.find("ann") is None
    assert "with 2 others" in words(client.get("/u/cy/"))
    board = client.get(leaderboards.times(KIND).url)
    assert "1 ann" in words(board)
    assert "/u/ann/" not in board.text
    client.force_login(private)
    assert "only you see this page" in words(client.get("/u/ann/"))


def test_strangers_learn_no_room_code_and_no_name_used_in_a_room(clock, client):
    ann, ben = account("ann"), account("ben")
    play_everything(clock, ann, ben)
    Member.objects.filter(user=ben).update(nickname="Benjamin of 7b")
    listed = solved(ann, User.objects.create_guest()).game.room
    Room.objects.filter(pk=listed.pk).update(listed=True)

    def codes():
        pages = ["/u/ann/", "/leaderboards/", *(board.url for board in every_board())]
        text = "".join(client.get(page).text for page in pages)
        rooms = {room for room in Room.objects.all() if room.code in text}
        return rooms, "Benjamin" in text

    assert codes() == ({listed}, False)
    client.force_login(account())
    assert codes() == ({listed}, False)
    assert client.get(f"/g/{listed.code}/1/standing.json").status_code == 404
    assert [line.url for line in counted.public_solves(ann).rows].count(None) == 4
    client.force_login(ben)
    assert codes() == ({listed, *Room.objects.filter(members__user=ben)}, True)


def test_hostile_names_stay_text(clock, client, settings):
    name = '<script>"/&x</script>'
    settings.DAILY_LINEUP = f"easy:skyscrapers:4:easy:{name}"
    hostile, guest = account(name), User.objects.create_guest()
    User.objects.filter(pk=guest.pk).update(nickname=name)
    play_everything(clock, hostile, guest)
    for viewer in (hostile, guest):
        client.force_login(viewer)
        pages = ["/me/", people.profile_url(hostile), "/leaderboards/"]
        for page in [*pages, *(board.url for board in every_board())]:
            text = client.get(page, follow=True).text
            assert "<script>" not in text
            assert page not in pages or f"<bdi>{escape(name)}</bdi>" in text


def chart_of_times(times):
    return charts.of_times(
        [Solve(time=t, hints=0, finished_at=timezone.now()) for t in times], None
    )


def assert_drawn_truly(chart, values, value_of_label):
    """Each point is above the ticks that are less than it, and below those that are more."""
    assert 2 <= len(chart.ticks) <= 6
    for point, value in zip(chart.points, values, strict=True):
        depth = float(point.y[:-1])
        assert 0 <= depth <= 100
        for y, label in chart.ticks:
            tick, tick_depth = value_of_label(label), float(y[:-1])
            assert (value > tick, value < tick) == (depth < tick_depth, depth > tick_depth)


def milliseconds(label):
    return 1000 * sum(int(part) * 60**n for n, part in enumerate(label.split(":")[::-1]))


@pytest.mark.parametrize(
    "times", [[0], [60_000], [1500, 1500], [8_300, 80_800], [59_000, 300, 10**10]], ids=str
)
def test_a_time_is_drawn_where_the_axis_says(times):
    assert_drawn_truly(chart_of_times(times), times, milliseconds)


@pytest.mark.parametrize("values", [[0], [1500], [1500, 1500], [-20, 2875]], ids=str)
def test_a_rating_is_drawn_where_the_axis_says(values):
    chart = charts.of_ratings([Rating(value, 0, 1, timezone.now()) for value in values])
    assert_drawn_truly(chart, values, int)


def test_a_game_left_overnight_does_not_flatten_the_chart():
    quick, overnight, slow = chart_of_times([30_000, 30_000_000, 60_000]).points
    assert float(quick.y[:-1]) - float(slow.y[:-1]) > 5
    assert overnight.text == "8:20:00.0"


@pytest.mark.parametrize("unfair", [{"hints": 2}, {"paused": True}, {"first_sight": False}])
def test_the_chart_marks_the_personal_best_and_no_quicker_solve(client, unfair):
    ann = account("ann")
    solved(ann, time=22_100, **unfair)
    chart = client.get("/u/ann/").context["time_chart"]
    assert (chart.has_best, chart.summary) == (False, "A chart from 0:22.1 to 0:22.1.")
    solved(ann, time=38_700)
    chart = client.get("/u/ann/").context["time_chart"]
    assert [(p.best, p.hinted) for p in chart.points] == [(False, "hints" in unfair), (True, False)]
    assert chart.summary.endswith("The personal best is 0:38.7.")


def test_the_loser_of_an_only_race_is_promised_no_rank(clock, client):
    winner, loser = account(), account("loser")
    table = Table(clock, [winner, loser], Mode.RACE)
    table.leave(loser), table.solve(winner)
    client.force_login(loser)
    text = words(client.get(leaderboards.RATING.url))
    assert "It has no rank until your 5th rated race." in text
    assert "– loser You, unlisted" in text
    assert "1st" not in text


def test_an_account_whose_partner_is_a_guest_is_not_told_to_sign_up(client):
    ann = account()
    solve = solved(ann, User.objects.create_guest())
    client.force_login(ann)
    notes = client.get(f"/g/{solve.game.room.code}/1/standing.json").json()["notes"]
    assert notes[-1]["text"] == "1st of 1 this week, once the whole team has accounts"


def test_a_history_does_not_name_a_partner_who_was_removed():
    ann, rude = account(), account()
    solved(ann, rude)
    Member.objects.filter(user=rude).update(kicked=True)
    (line,) = history.page(ann, ann.pk).rows
    assert (line.partners, line.unnamed_partners) == ([], 1)


def test_figures():
    assert [clock_text(time, tenths=True) for time in (99, 59_999, 3_600_000)] == [
        "0:00.0",
        "0:59.9",
        "1:00:00.0",
    ]


# Query counts: the same for one player with one game as for many with many.


@pytest.mark.parametrize("others", [1, 30])
def test_query_counts(clock, client, django_assert_num_queries, others):
    ann = account("ann")
    for number in range(others):
        other = account()
        solved(other, time=number, day=dailies.today())
        solved(other, time=number), solved(ann, other), solved(ann)
    play_everything(clock, ann, other)
    updates.catch_up()
    client.force_login(ann)
    pinned = {
        "/leaderboards/": 14,
        leaderboards.daily(dailies.today(), "easy").url: 10,
        leaderboards.times(KIND).url: 9,
        leaderboards.teams(KIND).url: 9,
        leaderboards.current_streaks(dailies.today()).url: 9,
        leaderboards.RATING.url: 9,
        "/u/ann/": 15,
    }
    for page, queries in pinned.items():
        with django_assert_num_queries(queries):
            client.get(page)
