"""Lets the requests of one turn of gevent's loop share a round trip to the store, and a sync."""

from collections.abc import Callable
from functools import partial
from typing import Any

import gevent
from gevent.event import AsyncResult

from fourcures_storage.connection import as_cluster
from fourcures_storage.log import EventLog
from fourcures_storage.trips import in_one_trip


def share_trips(log: EventLog) -> None:
    log.send = _Shared(log, log.send, partial(in_one_trip, log.redis)).send
    log.send_append = _Shared(log, log.send_append, log.outcomes).send


class _Shared:
    """`together` gives a reply or an error for each request."""

    def __init__(
        self, log: EventLog, alone: Callable[[Any], Any], together: Callable[[list[Any]], list[Any]]
    ) -> None:
        self._redis, self._alone, self._together = log.redis, alone, together
        self._waiting: list[tuple[Any, AsyncResult]] = []

    def send(self, request: Any) -> Any:
        if as_cluster(self._redis):  # A server that hangs would hold up the others' requests.
            return self._alone(request)
        if not self._waiting:
            gevent.spawn_raw(self._set_out)  # It starts once all that are awake have had a turn.
        self._waiting.append((request, reply := AsyncResult()))
        return reply.get()

    def _set_out(self) -> None:
        batch, self._waiting = self._waiting, []
        try:
            replies = self._together([request for request, _ in batch])
        except Exception as error:
            replies = [error] * len(batch)
        for (_, result), reply in zip(batch, replies, strict=True):
            (result.set_exception if isinstance(reply, Exception) else result.set)(reply)
