"""Lets the requests of one turn of gevent's loop share a round trip to the store, and a sync."""

from typing import Any

import gevent
from gevent.event import AsyncResult
from redis import Redis

from fourcures_storage.connection import as_cluster
from fourcures_storage.trips import Request, in_one_trip


class SharedTrips:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._waiting: list[tuple[Request, AsyncResult]] = []

    def send(self, request: Request) -> Any:
        if as_cluster(self._redis):  # A server that hangs would hold up the others' requests.
            return request.alone(self._redis)
        if not self._waiting:
            gevent.spawn_raw(
                self._set_out
            )  # It starts once all that are awake have had their turn.
        self._waiting.append((request, reply := AsyncResult()))
        return reply.get()

    def _set_out(self) -> None:
        batch, self._waiting = self._waiting, []
        try:
            replies = in_one_trip(self._redis, [request for request, _ in batch])
        except Exception as error:
            replies = [error] * len(batch)
        for (_, result), reply in zip(batch, replies, strict=True):
            (result.set_exception if isinstance(reply, Exception) else result.set)(reply)
