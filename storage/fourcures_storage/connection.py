"""Connections to Redis that fail fast and never repeat a write by themselves."""

import threading
from typing import Any, cast

from redis import BlockingConnectionPool, Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.exceptions import RedisClusterException, RedisError
from redis.retry import Retry

STORE_ERRORS = (RedisError, RedisClusterException)
"""What is raised while a server is away, loading, read-only or full."""

_CONNECT_SECONDS = 1.0
_REPLY_SECONDS = 3.0
_CONNECTIONS = 200


def open_server(url: str, reply_seconds: float | None = _REPLY_SECONDS) -> Redis:
    """A client of one server. It connects on first use."""
    pool = BlockingConnectionPool.from_url(
        url,
        max_connections=_CONNECTIONS,
        timeout=_REPLY_SECONDS,
        socket_connect_timeout=_CONNECT_SECONDS,
        socket_timeout=reply_seconds,
        retry=Retry(NoBackoff(), 0),
    )
    return Redis(connection_pool=pool)


def open_store(url: str) -> Redis:
    """A client of a server or of a cluster; which it is, is asked on first use.

    A process can so start, and answer 503, while the store is away.
    """
    return cast(Redis, _Store(url))


def is_cluster(server: Redis) -> bool:
    return bool(server.info("cluster").get("cluster_enabled"))


class _Store:
    def __init__(self, url: str) -> None:
        self._url = url
        self._server = open_server(url)
        self._client: Redis | RedisCluster | None = None
        self._choosing = threading.Lock()

    def __getattr__(self, name: str) -> Any:
        if self._client is None:
            clustered = is_cluster(self._server)
            with self._choosing:
                self._client = self._client or (self._cluster() if clustered else self._server)
        value = getattr(self._client, name)
        if callable(value):
            setattr(self, name, value)
        return value

    def close(self) -> None:
        self._server.connection_pool.disconnect()
        if self._client is not None:
            self._client.close()

    def _cluster(self) -> RedisCluster:
        return RedisCluster.from_url(
            self._url,
            socket_connect_timeout=_CONNECT_SECONDS,
            socket_timeout=_REPLY_SECONDS,
            max_connections=10 * _CONNECTIONS,
            retry=Retry(NoBackoff(), 0),
        )
