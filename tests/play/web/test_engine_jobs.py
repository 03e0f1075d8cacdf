"""Engine work for pages."""

from concurrent.futures import Future, ThreadPoolExecutor
from threading import Barrier
from unittest import mock

import pytest

from play import limits
from play.web import engine_jobs
from puzzles.workers import pool

VISITORS = 5


@pytest.fixture
def submit():
    with (
        mock.patch.object(limits, "ENGINE_JOBS"),
        mock.patch.object(pool.PAGES, "submit") as submit,
    ):
        yield submit


def test_those_who_wait_for_the_same_thing_share_one_job(submit):
    everyone_waits = Barrier(VISITORS, timeout=30)
    submit.return_value.result.side_effect = everyone_waits.wait
    with ThreadPoolExecutor(VISITORS) as threads:
        list(
            threads.map(
                lambda _: engine_jobs.run_shared_job(mock.MagicMock(), "key", int), range(VISITORS)
            )
        )
    assert submit.call_count == 1


def test_a_job_that_failed_is_tried_afresh(submit):
    submit.side_effect = failed, made = Future(), Future()
    failed.set_exception(KeyError())
    made.set_result(7)
    with pytest.raises(KeyError):
        engine_jobs.run_shared_job(mock.MagicMock(), "key", int)
    assert engine_jobs.run_shared_job(mock.MagicMock(), "key", int) == 7
