"""A worker process: RQ on the live queues, beside the sweeper and the other threads.

Run as a module, it takes its settings from the environment.
"""

import logging
import os
import signal
import threading
from collections.abc import Sequence
from functools import partial
from time import monotonic
from typing import Any

from rq import Queue
from rq.serializers import JSONSerializer

from fourcures_service import logs
from fourcures_service.competitions.tending import TENDING_MS
from fourcures_service.wiring import Service
from fourcures_storage.chores import QuietWorker, start_chore
from fourcures_storage.connection import STORE_ERRORS, open_server
from fourcures_tournaments.jobs.tournament_worker import tournament_worker

from . import jobs
from .housekeeper import Housekeeper
from .reviews import review_next
from .sweeper import TICK_SECONDS, Sweeper

_GRACE_SECONDS = 4
_PASSED_OVER_SECONDS = 2
_REVIEW_PAUSE_SECONDS = 0.1
_log = logging.getLogger("fourcures_workers.worker")


class _LiveWorker(QuietWorker):
    stopping: threading.Event
    _passed_over_since: float | None = None

    def reorder_queues(self, reference_queue: Queue) -> None:
        """People go first, but however much they ask, games of bots alone get a turn."""
        if reference_queue.name != self.queues[0].name:
            self._passed_over_since = None
        elif self._passed_over_since is None:
            self._passed_over_since = monotonic()
        is_due = monotonic() - (self._passed_over_since or monotonic()) > _PASSED_OVER_SECONDS
        self._ordered_queues = self.queues[::-1] if is_due else self.queues[:]

    def dequeue_job_and_maintain_ttl(self, timeout: int | None, max_idle_time: Any = None) -> Any:
        while not self.stopping.is_set():
            if taken := super().dequeue_job_and_maintain_ttl(1, max_idle_time=1):
                return taken
        return None


def work(service: Service, stopping: threading.Event) -> None:
    """Takes jobs until told to stop, through any outage of Redis."""
    while not stopping.is_set():
        connection = open_server(service.servers.queue_url)
        try:
            worker = _LiveWorker(
                [lane.queue.name for lane in service.queues.lanes],
                connection=connection,
                serializer=JSONSerializer,
            )
            worker.stopping = stopping
            worker.work(logging_level="WARNING")
        except STORE_ERRORS as error:
            _log.warning("the queue is away: %s", error)
        finally:
            connection.connection_pool.disconnect()
        stopping.wait(0.5)


def main(allowed_bots: Sequence[str] = ()) -> None:
    """`allowed_bots` are the files and programs that it may run for a tournament."""
    service, stopping = jobs.service(), threading.Event()
    logs.configure()

    def stop(*_: object) -> None:
        stopping.set()
        # A job that will not end in time is only a wake-up, which the sweeper repeats.
        last_resort = threading.Timer(_GRACE_SECONDS, os._exit, [0])
        last_resort.daemon = True
        last_resort.start()

    signal.signal(signal.SIGTERM, stop)
    signal.signal(signal.SIGINT, stop)
    housekeeper = Housekeeper(service)
    start_chore("the sweeper", Sweeper(service).tick, TICK_SECONDS, stopping)
    start_chore("housekeeping", housekeeper.take_turn, housekeeper.pause, stopping)
    start_chore("work on competitions", service.tending.tend_all, TENDING_MS / 1000, stopping)
    reviewer = start_chore(
        "reviewing", partial(review_next, service, stopping), _REVIEW_PAUSE_SECONDS, stopping
    )
    with tournament_worker(service.servers, allowed_bots):
        _log.info("the worker is ready")
        work(service, stopping)
    reviewer.join(1)  # It ends its child first.


if __name__ == "__main__":
    main()
