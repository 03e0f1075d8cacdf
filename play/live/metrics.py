"""What this process reports at `/metrics`."""

from prometheus_client import Counter, Gauge, Histogram

from puzzles.library import stock

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

sockets = Gauge("skyscrapers_sockets", "Open sockets")
rooms = Gauge("skyscrapers_rooms_in_memory", "Rooms held in memory")
moves = Counter("skyscrapers_moves", "Moves stored")
refusals = Counter("skyscrapers_refusals", "Messages refused", ["code"])
commit_time = Histogram("skyscrapers_commit_seconds", "Time to store one batch", buckets=_SECONDS)
loop_lag = Histogram("skyscrapers_loop_lag_seconds", "How late a timer fires", buckets=_SECONDS)
redis_up = Gauge("skyscrapers_redis_up", "1 while other processes can be reached through Redis")
_stock = Gauge("skyscrapers_stock", "Unplayed puzzles ready", stock.Kind._fields)


def count_stock() -> None:
    counts = stock.counts()
    for kind in stock.KINDS:
        _stock.labels(*kind).set(counts[kind])
