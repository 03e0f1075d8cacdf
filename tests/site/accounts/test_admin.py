import re
from html import unescape

import pytest
from django.contrib.admin.models import LogEntry
from django.contrib.auth.models import Group, Permission

from play.models import Eviction, Room
from skyscrapers_site.accounts.models import User
from tests.players import HOSTILE, PASSWORD

LIST = "/admin/accounts/user/"


@pytest.fixture
def moderator(player):
    mod = player().named("Mod")
    mod.user.groups.add(Group.objects.get(name="Moderators"))
    return mod


@pytest.fixture
def root(player):
    User.objects.create_superuser("root", password=PASSWORD)
    root = player()
    root.sign_in("root")
    return root


def change(actor, user, **fields):
    return actor.post(f"{LIST}{user.pk}/change/", fields)


def act(actor, action, *users, **more):
    fields = {"action": action, "_selected_action": [user.pk for user in users]}
    return actor.post(LIST, fields | more, follow=True)


def log():
    return [(each.user.username, each.change_message) for each in LogEntry.objects.order_by("pk")]


def test_a_moderator_renames_and_it_is_logged(player, moderator):
    rude, guest = player().named("Rude"), player()
    guest.deal()
    guest.post("/accounts/", {"nickname": HOSTILE})
    assert "taken" in change(moderator, rude.user, username="MOD").text
    assert "begins with" in change(moderator, rude.user, username="-x").text
    change(moderator, rude.user, username="Polite")
    change(moderator, guest.user, nickname="Calm Owl", username="ignored")
    assert (rude.user.username, guest.user.display_name) == ("Polite", "Calm Owl")
    assert log() == [("Mod", "Name: Rude → Polite."), ("Mod", f"Nickname: {HOSTILE} → Calm Owl.")]
    assert HOSTILE not in moderator.get(f"{LIST}{guest.user.pk}/history/").text


def test_a_moderator_bans_and_lifts_the_ban(player, moderator):
    rude = player().named("Rude")
    rude.solve(rude.start_daily())
    user, board = rude.user, "/api/v1/leaderboards/streaks"
    assert "Rude" in player().get(board).text
    change(moderator, user, username="Rude", banned="on")
    assert rude.user.is_anonymous
    assert Eviction.objects.filter(user_id=user.pk, session_key="").exists()
    assert "Rude" not in player().get(board).text
    act(moderator, "lift_ban", user)
    assert "Rude" in player().get(board).text
    act(moderator, "ban", user)
    assert player().sign_in("Rude").url == "/accounts/inactive/"
    states = ["False → True", "True → False", "False → True"]
    assert log() == [("Mod", f"Banned: {state}.") for state in states]


def test_a_moderator_cannot_raise_rights_or_touch_staff(player, moderator, root):
    moderator.user.user_permissions.set(Permission.objects.filter(codename__endswith="_user"))
    friend, curator = player().named("Friend").user, player().named("Curator").user
    curators = Group.objects.get(name="Curators")
    curator.groups.add(curators)
    rights = {"is_superuser": "on", "is_staff": "on", "groups": curators.pk, "password": "x"}
    assert change(moderator, friend, username="Friend", **rights).status_code == 302
    friend.refresh_from_db()
    assert not friend.has_rights
    assert friend.check_password(PASSWORD)

    for staff in (moderator.user, curator, root.user):
        assert change(moderator, staff, username="Mine", **rights).status_code == 403
        assert "may not" in act(moderator, "ban", staff).text
    assert "/reset/key/" not in act(moderator, "make_reset_link", friend).text
    assert moderator.post(f"{LIST}{friend.pk}/delete/", {"post": "yes"}).status_code == 403
    assert moderator.get(f"{LIST}add/").status_code == 403
    assert moderator.get(f"{LIST}?password__startswith=a").status_code == 400
    assert moderator.get(f"/admin/auth/group/{curators.pk}/change/").status_code == 403
    assert not User.objects.filter(is_active=False).exists()


def test_nobody_else_sees_the_users(player):
    curator = player().named("Curator")
    curator.user.groups.add(Group.objects.get(name="Curators"))
    for visitor in (player(), player().named("Ada"), curator):
        assert visitor.get(LIST).status_code in (302, 403)


def test_an_administrator_gives_and_takes_groups(player, root):
    ada = player().named("Ada")
    change(root, ada.user, username="Ada", groups=Group.objects.get(name="Moderators").pk)
    assert ada.get(LIST).status_code == 200
    assert "take away your rights" in ada.post("/accounts/delete/", {"password": PASSWORD}).text
    change(root, ada.user, username="Ada")
    assert ada.get(LIST).status_code != 200
    assert [text for _, text in log()] == [
        "Groups: [] → [Moderators].",
        "Groups: [Moderators] → [].",
    ]


def test_an_administrator_adds_an_account(player, root):
    assert f'href="{LIST}add/"' in root.get(LIST).text
    fields = {"password1": PASSWORD, "password2": PASSWORD}
    for name, cause in [
        ("ROOT", "taken"),
        ("guest-1", "without an account"),
        ("a b", "any script"),
    ]:
        assert cause in root.post(f"{LIST}add/", fields | {"username": name}).text
    weak = {"username": "Ada", "password1": "password1", "password2": "password1"}
    assert "too common" in root.post(f"{LIST}add/", weak).text
    group = Group.objects.get(name="Moderators")
    root.post(f"{LIST}add/", fields | {"username": "Ada", "groups": group.pk})
    ada = player()
    ada.sign_in("Ada")
    assert ada.get(LIST).status_code == 200
    assert not ada.user.is_superuser
    assert log() == [("root", "Added. Groups: [Moderators].")]


def test_the_bench_signs_out_and_changes_a_password_on_the_sites_own_pages(root):
    assert root.get("/admin/password_change/").url == "/accounts/password/change/"
    on_the_page = re.search(r'action="([^"]*logout/)"', root.get("/admin/").text)[1]
    for path in (on_the_page, "/admin/logout/"):
        root.sign_in("root")
        assert root.post(path).url == "/"
        assert root.user.is_anonymous


def test_an_administrator_cannot_lock_themselves_out(root):
    change(root, root.user, username="root", banned="on")
    act(root, "ban", root.user)
    act(root, "delete_selected", root.user, post="yes")
    assert root.user.is_superuser


def test_an_administrator_makes_a_reset_link_that_works_once(player, root):
    user, ada, new = player().named("Ada").user, player(), "another horse 10"
    link = re.search(r"<code>(.*?)</code>", act(root, "make_reset_link", user).text)[1]
    ada.post(ada.get(link).url, {"password1": new, "password2": new})
    assert ada.sign_in("Ada", new).status_code == 302
    assert "already been used" in player().get(link).text
    assert log() == [("root", "Made a link that resets the password.")]


def test_an_administrator_deletes_as_the_player_would(player, root):
    ada = player().named("Lovelace")
    ada.solve(ada.deal())
    user = ada.user
    change(root, user, username="Lovelace2")
    assert root.get(f"{LIST}{user.pk}/delete/").status_code == 200
    root.post(f"{LIST}{user.pk}/delete/", {"post": "yes"})
    assert not Room.objects.exists()
    assert "Lovelace" not in str(LogEntry.objects.values())


def test_a_rename_from_an_old_page_lifts_no_ban(player, moderator, root):
    rude = player().named("Rude").user
    page = moderator.get(f"{LIST}{rude.pk}/change/").text
    opened = unescape(re.search(r'name="opened" value="([^"]*)"', page)[1])
    act(root, "ban", rude)
    change(moderator, rude, username="Polite", opened=opened)
    rude.refresh_from_db()
    assert (rude.username, rude.is_active) == ("Polite", False)
