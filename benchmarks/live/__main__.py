"""python -m benchmarks.live [NAME…] [sqlite | postgresql]. It exits with 1 on a missed target."""

import asyncio
import os
import sys
from collections.abc import Callable, Coroutine

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
django.setup()

from benchmarks.live import (  # noqa: E402
    classroom,
    contention,
    fallback,
    field,
    processes,
    report,
    restart,
    soak,
    sockets,
    throughput,
)
from skyscrapers_site.serving.capacity import raise_open_file_limit  # noqa: E402

BENCHMARKS: dict[str, Callable[..., Coroutine[None, None, None]]] = {
    "coop": throughput.coop,
    "race": throughput.race,
    "bare": throughput.bare,
    "processes": processes.two,
    "thousand": field.thousand,
    "restart": restart.restart,
    "sockets": sockets.many,
    "rejoin": sockets.rejoin,
    "engine": contention.engine,
    "class": classroom.live_view,
    "flood": contention.worst_client,
    "fallback": fallback.fallback,
    "soak": soak.soak,
}
ON_EACH_DATABASE = ("coop", "race", "sockets", "engine")
DATABASES = ("sqlite", "postgresql")

if unknown := set(sys.argv[1:]) - {*BENCHMARKS, *DATABASES}:
    sys.exit(f"There is no {unknown.pop()}. Choose from: {' '.join([*BENCHMARKS, *DATABASES])}")
raise_open_file_limit()
print("| Work | Measured | Target | Met |\n|---|---|---|---|")
for name in [name for name in sys.argv[1:] if name in BENCHMARKS] or BENCHMARKS:
    if name in ON_EACH_DATABASE:
        for database in [each for each in DATABASES if each in sys.argv] or DATABASES:
            asyncio.run(BENCHMARKS[name](database))
    else:
        asyncio.run(BENCHMARKS[name]())
sys.exit(bool(report.missed))
