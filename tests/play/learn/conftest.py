from concurrent.futures import Future
from unittest import mock

import pytest

from play.learn import examples
from puzzles.workers import pool
from tests.samples import one_position


@pytest.fixture
def submit(monkeypatch):
    """The engine in this process, with one position for each technique, to save time."""

    def run(work, *args):
        future = Future()
        future.set_result(work(*args))
        return future

    monkeypatch.setattr(examples, "position_needing", lambda name, _seed: one_position(name))
    monkeypatch.setattr(pool.PAGES, "submit", spy := mock.Mock(side_effect=run))
    return spy
