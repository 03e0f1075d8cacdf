import os
import time

import pytest

from puzzles.workers import pool


def test_a_hint_does_not_wait_behind_pastes():
    pastes = [pool.PASTES.submit(time.sleep, 1) for _ in range(30)]
    assert pool.HINTS.submit(os.getpid).result() != os.getpid()
    assert not pastes[-1].done()
    for paste in pastes:
        paste.cancel()


def test_a_full_queue_refuses_at_once():
    queue = pool.Queue(at_once=1, most_jobs=1)
    job = queue.submit(time.sleep, 0.3)
    with pytest.raises(pool.BusyError):
        queue.submit(int)
    job.result()


def test_a_process_that_dies_fails_its_job_and_is_replaced():
    with pytest.raises(pool.BusyError):
        pool.PAGES.submit(os._exit, 1).result()
    assert pool.PAGES.submit(int, "7").result() == 7
