"""Hosting, over real sockets."""

import csv
import io

import pytest
from websockets.exceptions import ConnectionClosed

from play import rooms
from play.models import Member, Room
from play.models.users import User
from skyscrapers_site.accounts.deletion import delete_user
from skyscrapers_site.accounts.merging import merge
from tests import samples
from tests.sites import wait_for


@pytest.fixture
def pair(site, bot):
    host = bot(site).open(samples.sample(), "coop")
    return host, bot(site).join(host.code)


def closed_with(client):
    with pytest.raises(ConnectionClosed) as closed:
        client.until(lambda: False)
    return client.frames[-1]["code"], closed.value.rcvd.code


HOST_ACTIONS = [
    *({"kind": kind} for kind in ("start", "stop", "again")),
    *({"kind": kind, "seat": 1} for kind in ("kick", "readmit", "pass_host")),
    {"kind": "rename", "seat": 1, "name": "Not you"},
    *({"kind": "configure", name: True} for name in ("locked", "listed", "chat")),
    *({"kind": "configure", name: 6} for name in ("size", "rounds", "minutes")),
    {"kind": "configure", "level": "hard"},
    {"kind": "configure", "variant": "sudoku", "size": 6},
]


@pytest.mark.parametrize("mode", ["coop", "race"])
@pytest.mark.parametrize("watch", [False, True])
def test_every_host_action_is_refused_to_others(site, bot, mode, watch):
    host = bot(site).open(samples.sample(), mode)
    other = bot(site).join(host.code, watch)
    before = other.state["seq"]

    assert {other.ask(**action)["code"] for action in HOST_ACTIONS} == {"not_host"}
    assert other.connect().state["seq"] == before


def test_a_second_tab_and_a_reload_return_to_the_same_seat(site, bot, pair):
    _, partner = pair
    partner.fill([(5, 2)])
    tab = bot(site)
    tab.jar._cookies = partner.jar._cookies
    tab.join(partner.code)
    assert (tab.seat, tab.heights[5], len(tab.state["members"])) == (2, 2, 2)
    assert tab.state["game"]["starts_at"] == partner.state["game"]["starts_at"]


def test_a_guests_name_follows_them_but_the_hosts_choice_stays_in_the_room(pair):
    host, partner = pair
    partner.ask("rename", name="  Ada  L ")
    host.until(lambda: [m["name"] for m in host.state["members"]][1:] == ["Ada L"])
    assert host.ask("rename", seat=2, name="Table 3")["member"]["name"] == "Table 3"
    assert partner.open(samples.sample(), "solo").me["name"] == "Ada L"


def test_a_kicked_player_is_sent_away_from_socket_and_pages(pair):
    host, partner = pair
    host.ask("kick", seat=2)
    assert closed_with(partner) == ("kicked", 4403)
    assert closed_with(partner.dial(host.code)) == ("kicked", 4403)
    assert partner.get(f"/g/{host.code}/").status == 403


def test_a_solo_game_is_closed_to_others(site, bot, pair):
    _, stranger = pair
    code = bot(site).open(samples.sample(), "solo").code
    assert stranger.get(f"/g/{code}/").status == 403
    assert closed_with(stranger.dial(code)) == ("private", 4403)


def test_closing_a_room_from_another_process_reaches_its_sockets(pair):
    host, _ = pair
    rooms.close(Room.objects.get(code=host.code))
    assert closed_with(host) == ("closed", 4403)


def test_an_eviction_ends_only_that_users_sockets(pair):
    host, partner = pair
    rooms.evict(Member.objects.get(room__code=host.code, seat=2).user_id)
    assert closed_with(partner) == ("signed_out", 4401)
    assert host.move("set", cell=0, height=1)["type"] == "edited"


def test_one_who_leaves_a_group_is_told_so_and_keeps_their_other_games(site, bot, pair):
    host, partner = pair
    member = Member.objects.get(room__code=host.code, seat=2)
    elsewhere = bot(site).sign_in(member.user.username).open(samples.sample(), "solo")
    rooms.evict(member.user_id, room_id=member.room_id)
    assert closed_with(partner) == ("private", 4403)
    assert elsewhere.move("set", cell=0, height=1)["type"] == "edited"


def test_a_room_is_in_the_lobby_only_while_listed(pair):
    host, partner = pair
    assert host.code not in partner.get("/rooms/").text
    host.ask("configure", listed=True)
    assert host.code in partner.get("/rooms/").text
    host.ask("configure", listed=False)
    assert host.code not in partner.get("/rooms/").text


def test_a_code_is_found_however_it_is_typed(pair):
    host, partner = pair
    typed = f"{host.code[:3]}-{host.code[3:]}".lower()
    assert partner.get(f"/join/?code=+{typed}").url.endswith(f"/g/{host.code}/")


def test_the_role_passes_when_the_host_stays_away(new_site, bot):
    site = new_site(SKYSCRAPERS_HOST_AWAY_SECONDS="2")
    host = bot(site).open(samples.sample(), "coop")
    bot(site).join(host.code, watch=True)
    heir = bot(site).join(host.code)
    host.close()
    heir.until(lambda: heir.state["room"]["host"] == heir.seat)
    assert heir.ask("configure", locked=True)["type"] == "configured"
    assert heir.ask("kick", seat=1)["code"] == "room_maker"
    assert host.connect().state["room"]["host"] == 1


def test_a_watcher_stands_in_for_a_host_whose_tab_is_hidden(new_site, bot):
    site = new_site(SKYSCRAPERS_HOST_AWAY_SECONDS="1")
    host = bot(site).open(samples.sample(), "race")
    host.ask("configure", locked=True)
    watcher = bot(site).join(host.code)
    host.send("away", on=True)
    watcher.until(lambda: watcher.state["room"]["host"] == watcher.seat)
    assert watcher.ask("role", playing=True)["member"]["playing"]
    host.send("away", on=False)
    watcher.until(lambda: watcher.state["room"]["host"] == host.seat)


def test_a_rename_or_a_deletion_elsewhere_reaches_an_open_room(pair):
    host, _ = pair
    user = Member.objects.get(room__code=host.code, seat=2).user
    user.nickname = "Moderated"
    user.save()
    host.until(lambda: [m["name"] for m in host.state["members"]][1:] == ["Moderated"])
    delete_user(user)
    host.until(lambda: host.state["members"][1]["name"] == "Anonymous")


def test_a_guest_who_signs_in_is_renamed_in_an_open_room(pair):
    host, _ = pair
    guest = Member.objects.get(room__code=host.code, seat=2).user
    merge(guest, User.objects.create_user("Merged"))
    host.until(lambda: [m["name"] for m in host.state["members"]][1:] == ["Merged"])


def test_check_names_a_clue_that_can_no_longer_be_met(site, bot):
    player = bot(site)
    player._enter(player.post("/open/", puzzle="5:/3/4///2///3/4/2//3////2///", mode="solo"))
    player.fill([(2, 5)])
    (fault,) = player.move("check")["faults"]
    assert (fault["slots"], fault["text"][-29:]) == ([2], "wants 4 and can see at most 1")


def test_pages_and_the_results_file_agree_after_kicks(site, bot):
    host = bot(site).open(made := samples.fresh(), "race")
    winner, slow = bot(site).join(host.code), bot(site).join(host.code)
    host.ask("configure", rounds=2)
    host.ask("start")
    for racer in (winner, host):
        racer.until_phase("playing")
        racer.fill(samples.blanks(made))
    for racer in (winner, slow):
        host.ask("kick", seat=racer.seat)
    host.until_phase("over")

    text = host.get(f"/g/{host.code}/results.csv").text.removeprefix("\ufeff")
    columns = ("seat", "outcome", "place", "series", "series_total", "series_place")
    assert [[row[name] for name in columns] for row in csv.DictReader(io.StringIO(text))] == [
        ["1", "finished", "1", "1", "2", "1"],
        ["2", "removed", "", "1", "3", ""],
        ["3", "removed", "", "1", "0", ""],
    ]
    assert host.me["result"]["place"] == host.state["standings"]["series"][0]["place"] == 1
    host.ask("readmit", seat=winner.seat)
    assert winner.join(host.code).me["result"]["place"] == 1


def test_play_again_deals_everyone_a_new_puzzle(pair):
    host, partner = pair
    samples.stored()
    first = host.state["game"]["puzzle"]
    host.fill(samples.blanks(samples.sample()))
    host.until_phase("over")

    assert host.ask("again")["type"] == "ack"

    partner.until(lambda: partner.state["game"]["number"] == 2)
    assert partner.state["game"]["puzzle"] == host.state["game"]["puzzle"] != first
    assert (partner.state["room"]["solved"], host.me["score"]) == (1, 16)


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@A1", "x;=1+1"])
def test_a_name_stays_text_in_the_results(site, bot, name):
    host = bot(site).open(samples.sample(), "coop")
    host.ask("rename", name=name)
    host.fill(samples.blanks(samples.sample()))

    text = host.get(f"/g/{host.code}/results.csv").text

    (row,) = csv.DictReader(io.StringIO(text.removeprefix("\ufeff")))
    assert row["name"] == ("x;'=1+1" if ";" in name else f"'{name}")
    assert (row["outcome"], row["points"]) == ("finished", "16")


def test_idle_games_leave_memory(new_site, bot):
    token = "t" * 32
    site = new_site(SKYSCRAPERS_METRICS_TOKEN=token)
    host = bot(site).open(samples.sample(), "solo")
    host.fill([(0, 1)])

    def metrics():
        return host.get("/metrics", headers={"Authorization": f"Bearer {token}"}).text

    assert host.get("/metrics").status == 404
    assert "skyscrapers_moves_total 1.0" in metrics()
    wait_for(lambda: "skyscrapers_rooms_in_memory 1.0" in metrics())
    host.close()
    wait_for(lambda: "skyscrapers_rooms_in_memory 0.0" in metrics())
    assert "skyscrapers_sockets 0.0" in metrics()
