"""Who gets into the admin, and to which of its pages."""

import pytest
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command

from play.models import Room
from puzzles.curating import jobs
from puzzles.models import Puzzle
from skyscrapers_site.bench.groups import GROUPS
from tests import bench, samples
from tests.players import Player

pytestmark = pytest.mark.django_db

MODERATING = ["/admin/accounts/user/", "/admin/play/solve/", "/admin/play/room/"]


@pytest.fixture
def curating():
    puzzle = bench.kept()
    collection = bench.collected("Winter", puzzle)
    job = jobs.start_import("empty", b"", "", None)
    grid = "&".join(f"{name}={value}" for name, value in bench.as_form(puzzle.value).items())
    pages = ["", "add/", "export/", "print/", "collect/", f"inspect/?{grid}", f"spares/?{grid}"]
    pages += [f"{puzzle.pk}/change/", "delete/"]
    return [
        *(f"puzzle/{page}" for page in pages),
        *(f"job/{page}" for page in ("", "import/", "generate/")),
        *(f"job/{job.pk}/{page}/" for page in ("change", "progress")),
        *(f"collection/{collection.pk}/{page}/" for page in ("change", "delete", "history")),
        *("daily/", "daily/add/", "collection/", "collection/add/", "accessrule/add/"),
    ]


def statuses(client, addresses):
    return {client.get(address).status_code for address in addresses}


def test_migrating_makes_the_groups_and_keeps_what_an_administrator_added():
    Group.objects.get(name="Curators").delete()
    moderators = Group.objects.get(name="Moderators")
    moderators.permissions.set(Permission.objects.filter(codename="view_puzzle"))
    call_command("migrate", verbosity=0)
    assert bench.member("Curators").get_all_permissions() == set(GROUPS["Curators"])
    rights = {*GROUPS["Moderators"], "puzzles.view_puzzle"}
    assert bench.member("Moderators").get_all_permissions() == rights


def test_each_group_reaches_its_own_pages_and_no_others(curating):
    curating = [f"/admin/puzzles/{page}" for page in curating]
    curator, moderator = bench.signed_in("Curators"), bench.signed_in("Moderators")
    assert statuses(curator, ["/admin/", *curating]) == {200}
    assert statuses(moderator, ["/admin/", *MODERATING]) == {200}
    assert statuses(curator, [*MODERATING, "/admin/auth/group/"]) == {403}
    assert statuses(moderator, [*curating, "/admin/auth/group/"]) == {403}
    assert statuses(bench.signed_in(), curating + MODERATING) == {302}


def test_the_right_to_look_is_not_the_right_to_change():
    puzzle, client = bench.kept(), bench.signed_in("Moderators")
    client.user.user_permissions.set(Permission.objects.filter(codename="view_puzzle"))
    address = f"{bench.PUZZLES}{puzzle.pk}"
    assert client.get(f"{address}/change/").status_code == 200
    assert client.post(f"{address}/change/", bench.as_form(puzzle.value)).status_code == 403
    assert client.post(f"{address}/status/", {"status": "retired"}).status_code == 403
    assert Puzzle.objects.get().status == "published"


def test_signing_in_happens_at_the_sites_own_page():
    way = Player().get(bench.PUZZLES, follow=True).redirect_chain
    assert way[-1][0] == f"/accounts/login/?next={bench.PUZZLES}"
    assert bench.signed_in().get("/admin/", follow=True).status_code == 403
    assert bench.signed_in("Curators").get("/admin/login/?next=//example.org/").url == "/admin/"


def test_a_moderator_closes_a_room():
    host = Player()
    room, other = host.open(samples.fresh(), "coop"), Player().open(samples.fresh(), "coop")
    moderator = bench.signed_in("Moderators")
    head, tail, link = room.code[:3], room.code[3:], f"https://example.org/g/{room.code}/"
    for typed in (room.code.lower(), f"{head} {tail}", f"{head}-{tail}", link):
        found = moderator.get("/admin/play/room/", {"q": typed})
        assert list(found.context["cl"].result_list) == [room]
    fields = {"action": "close", "_selected_action": [room.pk]}
    bench.signed_in("Curators").post("/admin/play/room/", fields | {"_selected_action": [other.pk]})
    moderator.post("/admin/play/room/", fields)
    assert Room.objects.get(closed=True) == room
    assert host.get(room.get_absolute_url()).status_code == 403
