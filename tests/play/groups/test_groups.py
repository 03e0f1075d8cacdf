"""Making a group, and who is in it."""

import pytest
from django.contrib.auth import models as auth

from play.groups import limits
from play.models import Group, Membership
from play.models.users import User
from tests.play.groups.kit import invite, make_class, make_group, page_of
from tests.players import HOSTILE, PASSWORD


def test_an_account_makes_a_group_that_others_join_by_its_link(player):
    owner, friend = player().named("ada"), player()
    group = make_group(owner, HOSTILE)
    link = f"/groups/join/{group.invitation}/"
    assert link in owner.get(group.get_absolute_url()).text
    page = friend.get(link).text
    assert "Joining takes an account" in page
    assert HOSTILE not in page
    invite(group, invite(group, friend.named("alan")))
    assert group.memberships.count() == 2
    assert group.get_absolute_url() in friend.get("/groups/").text
    assert group.get_absolute_url() in friend.get("/").text

    owner.post(f"/groups/{group.code}/invitation/")
    assert player().named("late").post(link).status_code == 404
    friend.post(f"/groups/{group.code}/leave/")
    assert friend.get(group.get_absolute_url()).status_code == 404


def test_the_operator_can_keep_new_groups_for_an_admin_group(player, settings):
    settings.GROUP_MAKERS = "Teachers"
    ada = player().named("ada")
    assert "/groups/new/" not in ada.get("/groups/").text
    assert ada.post("/groups/new/", {"name": "Club"}).status_code == 403
    ada.user.groups.add(auth.Group.objects.create(name="Teachers"))
    make_group(ada)


def test_a_group_always_keeps_an_owner(player):
    ada, alan = player().named("ada"), player().named("alan")
    group = make_group(ada)
    invite(group, alan)
    own = page_of(group, ada)
    for path in (f"/groups/{group.code}/leave/", f"{own}remove/", f"{own}owner/"):
        assert "A group needs an owner" in ada.post(path, {"owner": 0}, follow=True).text
    ada.post(f"{page_of(group, alan)}owner/", {"owner": 1})
    alan.post(f"{own}remove/")
    assert list(group.memberships.values_list("user__username", "is_owner")) == [("alan", True)]


def test_the_last_owner_takes_their_groups_with_them_and_is_told_so(player):
    teacher, lost, pupil, _ = make_class(player)
    shared, colleague = make_group(teacher, "Shared", "Grace"), player().named("colleague")
    member = invite(lost, player().named("member"))
    teacher.post(f"{page_of(shared, invite(shared, colleague))}owner/", {"owner": 1})
    warning = teacher.get("/accounts/delete/").text
    assert lost.name in warning
    assert shared.name not in warning
    teacher.post("/accounts/delete/", {"password": PASSWORD})
    assert list(Group.objects.all()) == [shared]
    assert shared.real_names(colleague.user).popitem()[1] == "Grace"
    assert pupil.user.is_anonymous
    assert member.user.is_authenticated


def test_an_administrator_is_told_which_groups_go_with_an_account(player, admin_client):
    teacher, *_ = make_class(player)
    page = admin_client.get(f"/admin/accounts/user/{teacher.user.pk}/delete/").text
    assert "The group Class 7b, with its pupils" in page
    assert "Lovelace" not in page


def test_a_roster_sent_again_does_not_double_the_class(player):
    teacher = player().named("teacher")
    fields = {"name": "7b", "roster": "Ada Lovelace\nEmma\nemma"}
    assert (
        "Listed more than once, and added once: emma"
        in teacher.post("/groups/new/", fields, follow=True).text
    )
    assert "already own a group of that name" in teacher.post("/groups/new/", fields).text
    group = Group.objects.get()
    page = teacher.post(
        f"/groups/{group.code}/roster/", {"roster": "Lovelace, Ada\nEmma B."}, follow=True
    )
    assert "1 pupil was added" in page.text
    assert "not added again: Lovelace, Ada" in page.text
    assert sorted(group.real_names(teacher.user).values()) == ["Ada Lovelace", "Emma", "Emma B."]
    for pupil in User.objects.filter(is_pupil=True):
        assert (pupil.email, pupil.is_private, pupil.has_usable_password()) == ("", True, False)
        assert not {"ada", "emma"} & set(pupil.username.lower().split("-"))


@pytest.mark.parametrize(
    ("roster", "cause"),
    [
        (
            "\n".join(f"Pupil {n}" for n in range(201)),
            "room for 200 pupils, and this would make 201",
        ),
        ("a\n" * 30_000, "at most 50000 characters"),
        ("Ada, Alan, Grace\nEmmy, Sofia, Mary", "one name or several"),
    ],
    ids=["many", "long", "ambiguous"],
)
def test_a_refused_roster_makes_nothing_and_stays_in_the_form(player, roster, cause):
    page = player().named("teacher").post("/groups/new/", {"name": "7b", "roster": roster}).text
    assert cause in page
    assert roster in page
    assert (Group.objects.count(), User.objects.count()) == (0, 1)


def test_the_limits_on_groups_and_members(player, monkeypatch):
    for name, most in {"MAX_GROUPS_OWNED": 2, "MAX_GROUPS_JOINED": 1, "MAX_MEMBERS": 2}.items():
        monkeypatch.setattr(limits, name, most)
    ada, alan, emmy = (player().named(name) for name in ("ada", "alan", "emmy"))
    first, second = make_group(ada, "One"), make_group(ada, "Two")
    assert "can own 2 groups" in ada.post("/groups/new/", {"name": "Three"}).text
    invite(first, alan)
    assert "can be in 1 groups" in alan.post(f"/groups/join/{second.invitation}/").text
    assert "room for 2 members" in emmy.post(f"/groups/join/{first.invitation}/").text
    assert "room for 2 members" in ada.post(f"/groups/{first.code}/roster/", {"roster": "X"}).text


def test_members_are_not_shown_the_rosters_order(player):
    teacher = player().named("teacher")
    group = make_group(teacher, roster="\n".join("ABCDEFGHIJKL"))
    page = invite(group, player().named("member")).get(f"/groups/{group.code}/members/").text
    names = sorted(User.objects.filter(is_pupil=True).values_list("username", flat=True))
    assert sorted(names, key=page.index) == names


def test_an_owner_corrects_a_real_name(player):
    teacher, group, ada, _ = make_class(player)
    assert "Another pupil" in teacher.post(page_of(group, ada), {"real_name": "alan turing"}).text
    teacher.post(page_of(group, ada), {"real_name": " Ada\u200b  King "})
    assert Membership.objects.get(user=ada.user).real_name == "Ada King"


def test_a_groups_leaderboards_hold_its_members_and_the_sites_no_pupil(player):
    teacher, group, ada, alan = make_class(player)
    stranger = player().named("stranger")
    for solver, seconds in [(stranger, 1), (alan, 2), (ada, 3), (teacher, 4)]:
        solver.solve(solver.deal(), seconds)
    pupils = [alan.user.username, ada.user.username]

    def rows(browser, path):
        ((*_, table),) = browser.get(f"/groups/{group.code}/{path}").context["cards"]
        return [(row.rank, row.players[0].name) for row in table.rows]

    assert rows(ada, "leaders/") == [(1, pupils[0]), (2, pupils[1]), (3, "teacher")]
    by_real_name = [(1, "Alan Turing"), (2, "Ada Lovelace"), (3, "teacher")]
    assert rows(teacher, "leaders/all-time/") == by_real_name
    assert rows(teacher, "leaders/all-time/?board=times:skyscrapers:4:easy") == by_real_name
    for path in (
        "/leaderboards/times/skyscrapers/4/easy/",
        "/api/v1/leaderboards/times/skyscrapers/4/easy",
    ):
        page = stranger.get(path, follow=True).text
        assert "teacher" in page
        assert not any(name in page for name in pupils)
    assert stranger.get(f"/u/{pupils[0]}/").status_code == 404
    assert stranger.get(f"/api/v1/players/{pupils[0]}").status_code == 404

    teacher.post(f"{page_of(group, alan)}release/")
    assert pupils[0] in stranger.get("/leaderboards/times/skyscrapers/4/easy/").text
