"""Many commands in one round trip to each server, of which any may be away."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from redis import Redis
from redis.exceptions import AskError, ClusterDownError, NoScriptError, TryAgainError

from .connection import STORE_ERRORS, as_cluster
from .keys import SHARDS, Keys

# The server ran nothing, and the client knows what to do. MOVED is a kind of ASK.
_NOT_RUN = (NoScriptError, AskError, TryAgainError)


class Request(NamedTuple):
    key: str
    """Decides which server of a cluster is asked."""
    send: Callable[[Any], Any]
    """Makes the one call, on a pipeline or a client."""
    send_alone: Callable[[Any], Any] | None = None
    """The same on a client, if that differs."""

    def alone(self, redis: Redis) -> Any:
        return (self.send_alone or self.send)(redis)


def in_one_trip(redis: Redis, requests: Sequence[Request]) -> list[Any]:
    """The replies in order, with the error in the place of each request that failed.

    A server syncs its log once for the writes that reach it together.
    """
    cluster = as_cluster(redis)
    replies: list[Any] = [None] * len(requests)
    by_server: dict[Any, list[int]] = defaultdict(list)
    for index, request in enumerate(requests):
        try:
            by_server[_server_of(cluster, request.key) if cluster else redis].append(index)
        except STORE_ERRORS as error:
            replies[index] = ClusterDownError(str(error))
    for server, indexes in by_server.items():
        pipeline = server.pipeline(transaction=False)
        for index in indexes:
            requests[index].send(pipeline)
        try:
            answers = pipeline.execute(raise_on_error=False)
        except STORE_ERRORS as error:
            answers = [error] * len(indexes)
        for index, answer in zip(indexes, answers, strict=True):
            replies[index] = answer
    if cluster and any(isinstance(reply, Exception) for reply in replies):
        with suppress(*STORE_ERRORS):
            cluster.nodes_manager.initialize()  # A replica may have taken over.
    for index, reply in enumerate(replies):
        if isinstance(reply, _NOT_RUN):
            try:
                replies[index] = requests[index].alone(redis)
            except STORE_ERRORS as error:
                replies[index] = error
    return replies


def from_every_shard(
    redis: Redis, key_of: Callable[[int], str], send: Callable[[Any, str], Any]
) -> list[Any]:
    """The replies of the shards that answer. It raises only if none does."""

    def request(key: str) -> Request:
        return Request(key, lambda client: send(client, key))

    replies = in_one_trip(redis, [request(key_of(shard)) for shard in range(SHARDS)])
    if answers := [reply for reply in replies if not isinstance(reply, Exception)]:
        return answers
    raise replies[0]


def scan_pages(redis: Redis, pattern: str, kind: str | None) -> Iterator[list[Any]]:
    """The keys that match, a step of SCAN at a time. A cluster's dead server is passed over."""
    cluster = as_cluster(redis)
    for server in (
        map(cluster.get_redis_connection, cluster.get_primaries()) if cluster else [redis]
    ):
        with suppress(*STORE_ERRORS if cluster else ()):
            cursor = None
            while cursor != 0:
                cursor, keys = server.scan(cursor or 0, pattern, 1000, kind)
                yield keys


def require_writable(redis: Redis, keys: Keys) -> None:
    """The key never exists, so nothing is written; a server that could not write still refuses."""

    def trial(key: str) -> Request:
        return Request(key, lambda client: client.set(key, "", xx=True))

    shards = range(SHARDS if as_cluster(redis) else 1)
    for reply in in_one_trip(redis, [trial(keys.in_shard(n, "absent")) for n in shards]):
        if isinstance(reply, Exception):
            raise reply


def _server_of(cluster: Any, key: str) -> Any:
    return cluster.get_redis_connection(cluster.get_node_from_key(key))
