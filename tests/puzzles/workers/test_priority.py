import os
import sys

import pytest
from django.utils import translation

from puzzles.workers import priority


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux gives each thread a priority.")
def test_a_task_thinks_at_low_priority_and_keeps_its_own():
    before = os.nice(0)
    assert priority.run_at_low_priority(os.nice, 0) == min(before + priority.NICENESS, 19)
    assert os.nice(0) == before


def test_gentle_work_speaks_the_tasks_language_and_raises_to_it():
    with translation.override("fr"):
        assert priority.run_at_low_priority(translation.get_language) == "fr"
    with pytest.raises(ValueError, match="seven"):
        priority.run_at_low_priority(int, "seven")
