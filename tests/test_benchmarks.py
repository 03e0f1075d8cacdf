"""The benchmark that fills tables with SQL of its own still fits the models. Nothing is timed."""

import shutil

from benchmarks import leaderboards
from play.models import Solve
from tests.sites import Site


def test_the_leaderboards_benchmark_can_do_its_work(migrated_sqlite, tmp_path, django_db_blocker):
    shutil.copy(migrated_sqlite, tmp_path)
    with django_db_blocker.unblock(), Site(tmp_path).database():
        for _name, work in leaderboards.cases(2000):
            work()  # each checks its own answer
        assert Solve.objects.count() == 2000
