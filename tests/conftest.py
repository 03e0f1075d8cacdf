"""Fixtures for real servers. With any of them, the test's ORM calls go to the site's database."""

import os
import shutil
import sys
from contextlib import ExitStack
from unittest import mock

import pytest
from django.core.cache import caches
from django.core.signals import request_started
from django.db import connections

from play.ranking import updates
from tests import services
from tests.bots import Bot
from tests.sites import ROOT, Site


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """With `SKYSCRAPERS_NO_SKIPS`, as in CI, a missing tool fails its tests.

    The corpus cannot be installed, so a test may still skip with a reason that names it.
    """
    report = yield
    if report.skipped and os.environ.get("SKYSCRAPERS_NO_SKIPS"):
        reason = report.longrepr[-1] if isinstance(report.longrepr, tuple) else ""
        if "corpus" not in reason.lower():
            report.outcome = "failed"
    return report


@pytest.fixture(autouse=True)
def counted_before_each_request(request):
    """For Django's test client, this stands in for the thread that a server counts results in."""

    def count(**_):
        # A test that counts a page's queries must not see these.
        with mock.patch.object(connections["default"], "force_debug_cursor", False):
            updates.catch_up_fully()

    if request.node.get_closest_marker("django_db") or "db" in request.fixturenames:
        request_started.connect(count)
    yield
    request_started.disconnect(count)


@pytest.fixture(autouse=True)
def no_cached_fragments():
    """Tests change settings that a running site cannot, such as its languages."""
    caches["template_fragments"].clear()


@pytest.fixture(scope="session")
def migrated_sqlite(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("migrated"))
    site.run("migrate", check=True)
    return site.folder / "skyscrapers.sqlite3"


@pytest.fixture(scope="session")
def shared_site(tmp_path_factory, migrated_sqlite):
    site = Site(tmp_path_factory.mktemp("site"), {"SKYSCRAPERS_ADDRESS_LIMIT_SCALE": "100"})
    shutil.copy(migrated_sqlite, site.folder)
    yield site.start()
    site.kill()


@pytest.fixture
def site(shared_site, django_db_blocker):
    """One Daphne on SQLite, with no background work, that many tests share. It is not emptied."""
    logged = len(shared_site.log)
    with django_db_blocker.unblock(), shared_site.database():
        yield shared_site
    assert "Traceback" not in shared_site.log[logged:], shared_site.log[logged:]


@pytest.fixture
def running(django_db_blocker):
    """Starts sites that share a database, and kills them after the test."""
    with ExitStack() as stack:
        stack.enter_context(django_db_blocker.unblock())

        def run(*sites):
            for site in sites:
                stack.callback(site.kill)
                site.start(wait=False)
            stack.enter_context(sites[0].database())
            return [site.wait() for site in sites]

        yield run


@pytest.fixture
def new_site(running, migrated_sqlite, tmp_path_factory):
    """`new_site(worker=False, **env)`: an empty site of the test's own, which it may kill."""

    def start(worker=False, **env):
        site = Site(tmp_path_factory.mktemp("site"), env, worker)
        shutil.copy(migrated_sqlite, site.folder)
        return running(site)[0]

    return start


@pytest.fixture
def site_with_limits(running, migrated_sqlite, tmp_path):
    """`site_with_limits(PAGES_WAITING=3)`: a site with other values in serving/limits.py."""

    def start(**limits):
        shutil.copy(migrated_sqlite, tmp_path)
        pairs = ",".join(f"{name}={number}" for name, number in limits.items())
        command = [sys.executable, str(ROOT / "tests/site/with_limits.py"), pairs]
        return running(Site(tmp_path, command=command))[0]

    return start


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """A server with a migrated database named in `.template`."""
    if not services.postgres_programs():
        pytest.skip("PostgreSQL is not installed")
    server = services.Postgres().start()
    try:
        server.template = server.new_database()
        env = {"DATABASE_URL": server.url(server.template)}
        Site(tmp_path_factory.mktemp("migrated"), env).run("migrate", check=True)
        yield server
    finally:
        server.remove()


@pytest.fixture
def redis():
    if not shutil.which("redis-server"):
        pytest.skip("Redis is not installed")
    server = services.Redis().start()
    yield server
    server.stop()


@pytest.fixture
def new_cluster(postgres, redis, running, tmp_path):
    """`new_cluster(**env)`: two Daphne processes on one PostgreSQL database and one Redis."""

    def start(**env):
        database = postgres.url(postgres.new_database(postgres.template))
        env |= {"DATABASE_URL": database, "REDIS_URL": redis.url}
        return running(Site(tmp_path / "a", env), Site(tmp_path / "b", env))

    return start


@pytest.fixture
def bot():
    """`bot(site)`: a new visitor without a browser."""
    made = []

    def make(site, **options):
        made.append(Bot(site, **options))
        return made[-1]

    yield make
    for each in made:
        each.close()
