"""Login cards, and what can become of a pupil's account."""

import re

import pytest
from django.db import connection

from play.models import Eviction, Group, LoginCode, Solve
from play.models.users import User
from puzzles.models import Embargo
from skyscrapers_site.maintenance import pruning
from tests.play.groups.kit import codes_of, codes_on, make_class, make_group, page_of, with_card
from tests.play.sets.club import Club
from tests.players import PASSWORD


def test_cards_survive_a_reload_in_that_browser_alone_and_are_stored_nowhere(player, time):
    teacher = player().named("teacher")
    token = re.search(r'token" value="(\w+)"', teacher.get("/groups/new/").text)[1]
    fields = {"name": "7b", "roster": "Ada\nAlan", "csrfmiddlewaretoken": token}
    codes = codes_on(teacher.post("/groups/new/", fields, follow=True))
    assert codes_on(teacher.post("/groups/new/", fields, follow=True)) == codes  # a double tap
    group = Group.objects.get()
    assert len(set(codes)) == 2
    assert codes_of(teacher, group) == codes
    with_card(player(), codes[0])
    database = "".join(connection.connection.iterdump())
    for secret in (
        *codes,
        *(code.replace("-", "") for code in codes),
        teacher.cookies["card_key"].value,
    ):
        assert secret not in database

    elsewhere = player()
    elsewhere.sign_in("teacher")
    assert codes_of(elsewhere, group) == []
    time.skip(hours=25)
    assert "2 cards were made earlier" in teacher.get(f"/groups/{group.code}/cards/").text
    with_card(player(), codes[1])


def test_a_code_signs_in_as_a_child_types_it(player):
    teacher, group, ada, _ = make_class(player)
    code = codes_of(teacher, group)[0]
    wide = "".join(chr(ord(character) + 0xFEE0) for character in code)
    for typed in (code.lower(), f" {code.replace('-', ' ')} ", f"http://a.test/card/#{code}", wide):
        assert with_card(player(), typed).user == ada.user
    assert ada.session.get_expire_at_browser_close()
    assert "has 12 letters and digits" in player().post("/card/", {"code": code[1:]}).text


def test_a_new_card_ends_the_old_one_and_its_sessions(player):
    teacher, group, ada, alan = make_class(player)
    (old, kept), user = codes_of(teacher, group), ada.user
    (new,) = codes_on(teacher.post(f"{page_of(group, ada)}card/replace/", follow=True))
    assert ada.user.is_anonymous
    assert Eviction.objects.filter(user_id=user.pk).exists()
    assert "does not work" in ada.post("/card/", {"code": old}).text
    assert with_card(ada, new).user == user
    assert alan.user.is_authenticated
    newest = codes_on(teacher.post(f"/groups/{group.code}/cards/replace/", follow=True))
    assert len({*newest, old, kept, new}) == 5
    assert alan.user.is_anonymous


def test_one_browsers_guessing_does_not_shut_out_the_class(player, settings):
    teacher = player().named("teacher")
    (code,) = codes_of(teacher, make_group(teacher, roster="Ada"))

    def guesses(count):
        browser = player()
        browser.get("/card/")
        return browser, {
            browser.post("/card/", {"code": "2" * 12}).status_code for _ in range(count)
        }

    guesser, statuses = guesses(10)
    assert statuses == {200}
    assert guesser.post("/card/", {"code": code}).status_code == 429
    with_card(player(), code)
    for _ in range(29):
        guesses(10)
    assert player().post("/card/", {"code": code}).status_code == 429
    with_card(player(REMOTE_ADDR="192.0.2.7"), code)


def test_a_card_takes_nothing_from_whoever_used_the_computer_before(player):
    teacher = player().named("teacher")
    first, second = codes_of(teacher, make_group(teacher, roster="Ada\nAlan"))
    computer = player()
    room = computer.solve(computer.deal())
    assert "left behind" in computer.get("/card/").text
    ada = with_card(computer, first).user
    assert not Solve.objects.filter(user=ada).exists()
    assert computer.get(room.get_absolute_url()).status_code == 403
    assert with_card(computer, second).user != ada


@pytest.mark.parametrize("path", ["password/set/", "email/", "oidc/", "delete/"])
def test_a_card_gives_no_other_way_in_and_cannot_delete_the_account(player, path):
    _, _, ada, _ = make_class(player)
    fields = {"password1": PASSWORD, "password2": PASSWORD, "sure": "on"}
    assert ada.post(f"/accounts/{path}", fields).status_code == 403
    assert f"/accounts/{path}" not in ada.get("/accounts/").text


def test_a_pupil_stays_private_and_in_one_class(player):
    teacher, group, ada, _ = make_class(player)
    ada.post("/accounts/", {})
    assert ada.user.is_private
    assert ada.post(f"/groups/join/{make_group(teacher, 'Club').invitation}/").status_code == 403
    for path in (f"/groups/{group.code}/leave/", f"{page_of(group, ada)}remove/"):
        ada.post(path), teacher.post(path)
    teacher.post(f"{page_of(group, ada)}owner/", {"owner": 1})
    assert not group.memberships.get(user=ada.user).is_owner


def test_a_released_pupil_keeps_their_games_and_takes_over_with_a_password(player):
    teacher, group, ada, _ = make_class(player)
    code = codes_of(teacher, group)[0]
    ada.solve(ada.deal())
    teacher.post(f"{page_of(group, ada)}release/")
    assert list(group.real_names(teacher.user).values()) == ["Alan Turing"]
    assert teacher.post(f"{page_of(group, ada)}card/replace/").status_code == 404
    assert "Set a password" in player().post("/card/", {"code": code}, follow=True).text
    ada.post("/accounts/password/set/", {"password1": PASSWORD, "password2": PASSWORD})
    assert "does not work" in player().post("/card/", {"code": code}).text
    assert player().sign_in(ada.user.username).status_code == 302
    assert ada.user.solves.count() == 1


def test_the_download_holds_each_pupils_data_and_no_other_members(player):
    teacher, group, ada, _ = make_class(player)
    ada.solve(ada.deal())
    members = teacher.get(f"/groups/{group.code}/data/").json()["members"]
    assert [each["real_name"] for each in members] == ["", "Ada Lovelace", "Alan Turing"]
    assert members[0]["data"] is None
    assert len(members[1]["data"]["solves"]) == 1
    assert len(teacher.get(f"{page_of(group, ada)}data/").json()["members"]) == 1
    assert "Lovelace" not in ada.get("/accounts/data/").text


@pytest.mark.parametrize(("choice", "left"), [("delete", 0), ("release", 2)])
def test_deleting_a_group_deletes_or_releases_its_pupils(player, choice, left):
    teacher, group, ada, _ = make_class(player)
    ada.solve(ada.deal())
    ada.deal("coop")
    path = f"/groups/{group.code}/delete/"
    assert "Choose what becomes" in teacher.post(path, {"sure": "on"}).text
    teacher.post(path, {"sure": "on", "pupils": choice})
    assert not Group.objects.exists()
    assert not User.objects.filter(is_pupil=True).exists()
    assert User.objects.count() - 1 == LoginCode.objects.count() == left
    assert Solve.objects.exists() == bool(left)
    assert "Lovelace" not in "".join(connection.connection.iterdump())


def test_a_message_that_names_a_pupil_does_not_linger_in_the_cache(player, time):
    teacher = player().named("teacher")
    token = re.search(r'token" value="(\w+)"', teacher.get("/groups/new/").text)[1]
    teacher.post("/groups/new/", {"name": "7b", "roster": "Ada\nAda", "csrfmiddlewaretoken": token})

    def remembered():
        return connection.cursor().execute("SELECT * FROM cache").fetchall()

    assert remembered()
    time.skip(days=2)
    pruning.prune_expired()
    assert not remembered()


def test_a_class_can_be_deleted_in_the_middle_of_a_contest(player, time):
    club = Club(player, time)
    club.owner.post(f"/groups/{club.group.code}/roster/", {"roster": "Ada"})
    pupil = with_card(player(), *codes_of(club.owner, club.group))
    contest, member = club.set(), club.member("Max")
    for entrant in (pupil, member):
        entrant.solve(club.start(entrant, contest, 1))
        running = club.start(entrant, contest, 2)
    club.owner.post(f"/groups/{club.group.code}/delete/", {"sure": "on", "pupils": "delete"})
    assert pupil.user.is_anonymous
    assert not Embargo.objects.in_force().filter(holder__startswith="set:").exists()
    for path in ("/", "/u/Max/", running.get_absolute_url()):
        assert member.get(path).status_code == 200
