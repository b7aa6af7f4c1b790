"""Connections to Redis that fail fast, follow a failover and never repeat a write by themselves."""

import threading
from contextlib import suppress
from functools import cached_property
from typing import Any, cast

from redis import BlockingConnectionPool, Connection, Redis, RedisCluster
from redis.backoff import NoBackoff
from redis.cluster import PRIMARY, ClusterNode
from redis.exceptions import ReadOnlyError, RedisClusterException, RedisError
from redis.retry import Retry

from .sentinel import read_url

STORE_ERRORS = (RedisError, RedisClusterException)
"""What is raised while a server is away, loading, read-only or full."""

REPLY_SECONDS = 3
_CONNECT_SECONDS = 1.0
_CONNECTIONS = 200


def open_server(url: str, reply_seconds: float = REPLY_SECONDS) -> Redis:
    """A client of one server, or of the primary that Sentinels name. It connects on first use."""
    options, find_primary = read_url(url, **_timing(min(_CONNECT_SECONDS, reply_seconds)))
    base: Any = options.pop("connection_class", Connection)

    class Following(base):  # type: ignore[misc]
        if "path" in options:
            host = port = None  # redis-py 8.1 reads these when a unix socket's connect times out.

        def _connect(self) -> Any:
            if find_primary:
                self.host, self.port = find_primary()
            return super()._connect()

        def read_response(self, *args: Any, **kwargs: Any) -> Any:
            try:
                return super().read_response(*args, **kwargs)
            except ReadOnlyError:
                # The server was demoted, and only a new connection finds its successor.
                pool.update_active_connections_for_reconnect()
                pool.disconnect_free_connections()
                raise

    defaults = {"max_connections": _CONNECTIONS, "timeout": reply_seconds, **_timing(reply_seconds)}
    options = defaults | options | {"connection_class": Following}
    pool = BlockingConnectionPool(**options)  # type: ignore[no-untyped-call]
    return Redis(connection_pool=pool)


def open_cluster(url: str) -> RedisCluster:
    """It connects at once, and serves what it can while a primary is away."""
    return _Cluster.from_url(
        url,
        max_connections=10 * _CONNECTIONS,
        require_full_coverage=False,
        **_timing(REPLY_SECONDS),
    )


def open_store(url: str) -> Redis:
    """A client of a server or of a cluster; which it is, is asked on first use.

    A process can so start, and answer 503, while the store is away.
    """
    return cast(Redis, _Store(url))


def is_cluster(server: Redis) -> bool:
    return bool(server.info("cluster").get("cluster_enabled"))


def as_cluster(redis: Redis) -> Any:
    """The `RedisCluster` behind a store, or None if it is one server."""
    client = redis.client if isinstance(redis, _Store) else redis
    return client if isinstance(client, RedisCluster) else None


def _timing(reply_seconds: float) -> dict[str, Any]:
    return {
        "socket_connect_timeout": min(_CONNECT_SECONDS, reply_seconds),
        "socket_timeout": reply_seconds,
        "retry": Retry(NoBackoff(), 0),
    }


class _Cluster(RedisCluster):
    @cached_property
    def _newcomers(self) -> dict[str, Any]:
        return {}

    def get_node(self, host: Any = None, port: Any = None, node_name: Any = None) -> Any:
        """redis-py knows no primary that has no slot yet, and crashes when it is sent to one."""
        if known := self.nodes_manager.get_node(host, port, node_name):
            return known
        host, _, port = (name := node_name or f"{host}:{port}").rpartition(":")
        node = ClusterNode(host, int(port), PRIMARY)  # type: ignore[no-untyped-call]
        return self._newcomers.setdefault(name, node)

    def close(self) -> None:
        """redis-py's own leaves the connections to the collector."""
        for node in (*self.nodes_manager.nodes_cache.values(), *self._newcomers.values()):
            if node.redis_connection:
                node.redis_connection.connection_pool.disconnect()
        super().close()

    def command(self, **options: Any) -> Any:
        """redis-py asks this of the first primary as it connects, and that one may be dead."""
        *others, last = self.get_nodes()  # type: ignore[no-untyped-call]
        for node in others:
            with suppress(RedisError):
                return super().command(**options | {"target_nodes": node})
        return super().command(**options | {"target_nodes": last})


class _Store:
    def __init__(self, url: str) -> None:
        self._url = url
        self._server = open_server(url)
        self._client: Redis | RedisCluster | None = None
        self._choosing = threading.Lock()

    @property
    def client(self) -> Redis | RedisCluster:
        if self._client is None:
            clustered = is_cluster(self._server)
            with self._choosing:
                if self._client is None:
                    self._client = open_cluster(self._url) if clustered else self._server
        return self._client

    def __getattr__(self, name: str) -> Any:
        value = getattr(self.client, name)
        if callable(value):
            setattr(self, name, value)
        return value

    def close(self) -> None:
        self._server.connection_pool.disconnect()
        if self._client is not None:
            self._client.close()
