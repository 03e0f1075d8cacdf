"""Two owners act at the same moment. Only PostgreSQL lets their transactions overlap."""

from concurrent.futures import ThreadPoolExecutor

from play.models import Group
from play.models.users import User
from tests.sites import Site


def test_no_race_doubles_a_class_or_leaves_it_without_an_owner(postgres, running, bot, tmp_path):
    env = {"DATABASE_URL": postgres.url(postgres.new_database(postgres.template))}
    sites = running(Site(tmp_path / "a", env), Site(tmp_path / "b", env))
    group, owners = Group.objects.create(name="7b"), []
    for site, name in zip(sites, ("ada", "alan"), strict=True):
        group.memberships.create(user=User.objects.create_user(name), is_owner=True)
        owners.append(bot(site).sign_in(name))

    def both(path, **fields):
        with ThreadPoolExecutor() as pool:
            answers = list(pool.map(lambda owner: owner.post(path, **fields), owners))
        assert all(answer.status < 500 for answer in answers)

    address = group.get_absolute_url()
    for owner in owners:
        owner.get(f"{address}roster/")
    both(f"{address}roster/", roster="\n".join(f"Pupil {number}" for number in range(30)))
    assert User.objects.filter(is_pupil=True).count() == 30
    both(f"{address}cards/replace/")
    both(f"{address}leave/")
    assert group.memberships.filter(is_owner=True).count() == 1

    gone = User.objects.get(is_pupil=False, group_memberships=None)
    group.memberships.create(user=gone, is_owner=True)
    both("/accounts/delete/", sure="on")
    assert not Group.objects.exists()
    assert not User.objects.exists()
