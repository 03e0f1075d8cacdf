"""Background work is done exactly once, whatever happens to the worker."""

import os
import shutil
import signal
import subprocess
from collections import Counter
from datetime import timedelta

import pytest
from django.utils import timezone
from django_tasks_db.models import DBTaskResult

from puzzles import formats
from puzzles.curating import jobs
from puzzles.engine import Level, Variant
from puzzles.library import stock
from puzzles.models import Change, Finding, Job, Placement, Puzzle, Upload
from puzzles.workers.analysis import analyse
from tests import curators, samples
from tests.sites import Site, wait_for

EASY = stock.Kind(Variant.SKYSCRAPERS, 5, Level.EASY)


@pytest.fixture
def nothing_is_small(monkeypatch):
    monkeypatch.setattr(jobs, "SMALL_BYTES", 0)
    monkeypatch.setattr(jobs, "SMALL_COUNT", 0)


def import_of(count):
    text = formats.write_all([samples.fresh(5).puzzle for _ in range(count)], "towers")
    return jobs.start_import("many.txt", text.encode(), "", None)


def kill_task():
    """As a worker leaves it that dies: claimed for ever."""
    long_ago = timezone.now() - timedelta(hours=1)
    assert DBTaskResult.objects.ready().update(status="RUNNING", started_at=long_ago)


def test_jobs_finish_after_their_worker_is_killed(
    migrated_sqlite, tmp_path, django_db_blocker, nothing_is_small
):
    site, started = Site(tmp_path), []
    shutil.copy(migrated_sqlite, tmp_path)

    def start(*command):
        started.append(subprocess.Popen([*site.command, *command], env=site.env))
        return started[-1]

    def stages():
        return set(Job.objects.values_list("stage", flat=True))

    with django_db_blocker.unblock(), site.database():
        try:
            collection = curators.collected("Winter")
            made = jobs.start_generating(EASY, 40, None, publish=True, collection=collection)
            imported = import_of(30)
            worker = start("db_worker", "--no-reload", "--no-startup-delay")
            wait_for(lambda: Job.objects.get(pk=made.pk).done, 60)
            os.kill(worker.pid, signal.SIGKILL)
            worker.wait()
            made.refresh_from_db()
            assert 0 < made.done == Puzzle.objects.count() < 40
            start("db_worker", "--no-reload", "--no-startup-delay", "--interval", "0.1")
            start("chores")
            wait_for(lambda: "preview" in stages(), 60)
            jobs.accept(imported, publish=False, collection=collection)
            wait_for(lambda: stages() == {"done"}, 90)
        finally:
            for process in started:
                process.kill()
                process.wait()
        # A made puzzle may, very rarely, be one of the file's.
        added = 40 + imported.findings.filter(added=True).count()
        assert Puzzle.objects.in_library().count() == Placement.objects.count() == added >= 69
        assert Puzzle.objects.filter(status="published", level="easy", size=5).count() == 40
        assert set(Counter(Change.objects.values_list("puzzle", flat=True)).values()) == {2}


@pytest.mark.django_db
@pytest.mark.usefixtures("nothing_is_small")
class TestSteps:
    def test_of_two_workers_at_one_step_only_one_writes(self):
        job = jobs.start_generating(EASY, 2, None)
        slow = Job.objects.get(pk=job.pk)
        curators.work()
        jobs._work(slow, analyse)
        assert Puzzle.objects.count() == Job.objects.get().done == 2

    @pytest.mark.parametrize("stage", ["reading", "checking", "storing"])
    def test_an_import_that_dies_inside_a_step_leaves_no_half_of_it(self, stage, monkeypatch):
        job, save = import_of(12), Job.save

        def die(self, **options):
            if Job.objects.get().stage == stage:
                monkeypatch.setattr(Job, "save", save)
                raise KeyboardInterrupt
            save(self, **options)

        def work_and_accept():
            curators.work()
            jobs.accept(job, publish=True, collection=None)
            curators.work()

        monkeypatch.setattr(Job, "save", die)
        with pytest.raises(KeyboardInterrupt):
            work_and_accept()
        assert not Puzzle.objects.exists()
        DBTaskResult.objects.update(started_at=timezone.now() - timedelta(minutes=1))
        jobs.resume_stalled()
        work_and_accept()
        assert Finding.objects.filter(added=True).count() == Change.objects.count() == 12
        assert not Upload.objects.exists()

    def test_a_task_that_waits_or_has_just_begun_is_left_alone(self):
        jobs.start_generating(EASY, 1, None)
        jobs.resume_stalled()
        DBTaskResult.objects.get().claim("a worker")
        jobs.resume_stalled()
        assert DBTaskResult.objects.count() == 1

    def test_a_job_that_kills_every_worker_is_given_up(self):
        jobs.start_generating(EASY, 1, None)
        for _ in range(jobs.MAX_RETRIES + 1):
            kill_task()
            jobs.resume_stalled()
        assert Job.objects.get().stage == "failed"

    def test_a_job_queued_by_the_first_release_runs(self):
        job = jobs.start_generating(EASY, 1, None)
        del job.options["symmetric"]
        job.save(update_fields=["options"])
        curators.work()
        assert (Job.objects.get().stage, Puzzle.objects.count()) == ("done", 1)

    def test_a_stopped_job_adds_no_more(self):
        job = jobs.start_generating(EASY, 5, None)
        jobs.stop(job)
        jobs._work(job, analyse)
        curators.work()
        assert (Job.objects.get().stage, Puzzle.objects.count()) == ("stopped", 0)

    def test_a_kind_that_cannot_be_made_fails_with_the_cause(self):
        jobs.start_generating(EASY._replace(size=8), 1, None, givens="none")
        curators.work()
        assert "need givens" in Job.objects.get(stage="failed").error

    def test_a_kind_that_has_run_out_fails_with_the_cause(self, monkeypatch):
        monkeypatch.setattr(jobs, "generate", lambda *_, **__: samples.sample())
        jobs.start_generating(EASY, 2, None)
        curators.work()
        assert "has already" in Job.objects.get(stage="failed", done=1).error

    def test_a_missing_worker_is_noticed(self):
        job = Job.objects.get(pk=jobs.start_generating(EASY, 1, None).pk)
        assert not jobs.lacks_worker(job)
        DBTaskResult.objects.update(enqueued_at=timezone.now() - timedelta(minutes=1))
        assert jobs.lacks_worker(job)

    def test_old_jobs_go_and_their_puzzles_stay(self):
        jobs.start_generating(EASY, 1, None)
        curators.work()
        Job.objects.update(created_at=timezone.now() - timedelta(days=31))
        recent = import_of(1)
        jobs.prune()
        assert (Job.objects.get(), Puzzle.objects.count()) == (recent, 1)
