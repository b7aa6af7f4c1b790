"""Prometheus metrics.

With `PROMETHEUS_MULTIPROC_DIR` set, each API process counts in files there, and a scrape of any
one of them adds them all up.
"""

import os
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, generate_latest
from prometheus_client.core import Metric
from prometheus_client.multiprocess import MultiProcessCollector, mark_process_dead
from prometheus_client.registry import Collector

_BUCKETS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10, 60)
_own = CollectorRegistry()
_latency = Histogram(
    "fourcures_request_seconds",
    "Time until a reply's first byte. A long poll's operation is wait_for_game.",
    ["operation", "status"],
    buckets=_BUCKETS,
    registry=_own,
)
refusals = Counter(
    "fourcures_refusals_total", "Error replies, by their code.", ["status", "code"], registry=_own
)
open_streams = Gauge(
    "fourcures_open_streams", "Open event streams.", multiprocess_mode="livesum", registry=_own
)
open_polls = Gauge(
    "fourcures_open_polls", "Long polls that wait.", multiprocess_mode="livesum", registry=_own
)


@cache
def latency(operation: str, status: str) -> Histogram:
    return _latency.labels(operation, status)


class _Readings(Collector):
    def __init__(self, read: Callable[[], Iterable[Metric]]) -> None:
        self._read = read

    def collect(self) -> Iterable[Metric]:
        return self._read()


def exposition(readings: Callable[[], Iterable[Metric]]) -> bytes:
    """The counts so far, and the `readings` that are taken at each scrape."""
    registry = CollectorRegistry()
    if folder := os.environ.get("PROMETHEUS_MULTIPROC_DIR"):
        _forget_dead_processes(Path(folder))
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        registry.register(_Readings(_own.collect))
    registry.register(_Readings(readings))
    return generate_latest(registry)


def _forget_dead_processes(folder: Path) -> None:
    for gauges in folder.glob("gauge_livesum_*.db"):
        pid = int(gauges.stem.rpartition("_")[2])
        try:
            os.kill(pid, 0)
        except OSError:
            mark_process_dead(pid)  # type: ignore[no-untyped-call]
