"""python -m benchmarks.live [NAME…]. The exit status is 1 if a target is missed."""

import asyncio
import os
import resource
import sys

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

BENCHMARKS = {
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

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"There is no {unknown.pop()}. Choose from: {' '.join(BENCHMARKS)}")
_, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 10_000), most_files))
print("| Work | Measured | Target | Met |\n|---|---|---|---|")
for name in sys.argv[1:] or BENCHMARKS:
    asyncio.run(BENCHMARKS[name]())
sys.exit(bool(report.missed))
