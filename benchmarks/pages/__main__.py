"""python -m benchmarks.pages [NAME…] [sqlite | postgresql]. It exits with 1 on a missed target."""

import asyncio
import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from benchmarks.live import report  # noqa: E402
from benchmarks.pages import beside, cold, finishes, rush, throughput  # noqa: E402
from skyscrapers_site.serving.capacity import raise_open_file_limit  # noqa: E402

BENCHMARKS = {
    "cold": cold.game_pages,
    "throughput": throughput.main_pages,
    "readers": beside.readers,
    "class": beside.a_class_joining,
    "finishes": finishes.of_a_race,
    "rush": rush.at_the_daily,
}
DATABASES = ("sqlite", "postgresql")

if unknown := set(sys.argv[1:]) - {*BENCHMARKS, *DATABASES}:
    sys.exit(f"There is no {unknown.pop()}. Choose from: {' '.join([*BENCHMARKS, *DATABASES])}")
raise_open_file_limit()
print("| Work | Measured | Target | Met |\n|---|---|---|---|")
for name in [name for name in BENCHMARKS if name in sys.argv] or BENCHMARKS:
    usual = DATABASES if name == "rush" else DATABASES[:1]
    for database in [each for each in DATABASES if each in sys.argv] or usual:
        asyncio.run(BENCHMARKS[name](database))
sys.exit(bool(report.missed))
