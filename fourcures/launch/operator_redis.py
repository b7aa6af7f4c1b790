"""Checks a Redis that the operator runs: that it answers, and that it keeps what it is given."""

import contextlib
import time
from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

import redis

from fourcures_storage.connection import STORE_ERRORS, is_cluster, open_cluster, open_server
from fourcures_storage.keys import Keys

from .errors import LaunchError
from .permissions import require_queue_rights, require_store_rights

_SECONDS = 5
_OLDEST_MAJOR = 7
_NO_LOG = (
    "can lose every move since its last snapshot (appendonly no). "
    "Set `appendonly yes` and `appendfsync always`."
)


def check_servers(
    events_url: str | None, queue_url: str | None, prefix: str = "fourcures"
) -> list[str]:
    """Raises unless the given servers can be used; returns warnings about the events' safety."""
    if queue_url:
        with _connect(queue_url, "--queue-redis") as queue:
            if is_cluster(queue):
                raise LaunchError("--queue-redis is a Redis Cluster; the queue needs a plain one.")
            require_queue_rights(queue, Keys(prefix), "--queue-redis")
    if not events_url:
        return []
    with _connect(events_url, "--redis") as events:
        require_store_rights(events, Keys(prefix), "--redis")
        if not is_cluster(events):
            if not queue_url:
                require_queue_rights(events, Keys(prefix), "--redis")
            return _risks(events, _place(events_url))
        if not queue_url:
            raise LaunchError(
                "--redis is a Redis Cluster, which cannot hold the queue. "
                "Name a plain server for it with --queue-redis."
            )
        with open_cluster(events_url) as cluster:
            return [risk for node in cluster.get_primaries() for risk in _node_risks(cluster, node)]


def _node_risks(cluster: Any, node: Any) -> list[str]:
    try:
        return _risks(cluster.get_redis_connection(node), node.name)
    except (redis.ConnectionError, redis.TimeoutError):
        return [f"the Redis at {node.name} does not answer, so its games cannot be played."]


def check_store(events_url: str) -> None:
    """Raises unless the events' server answers."""
    with _connect(events_url, "--redis"):
        pass


@contextlib.contextmanager
def _connect(url: str, flag: str) -> Iterator[redis.Redis]:
    try:
        parts = urlsplit(url)
        # A raw `/`, `?` or `#` in a password would make its first half the port, and be printed.
        if parts.scheme != "unix" and "@" in parts.path + parts.query + parts.fragment:
            raise ValueError
        client = open_server(url, _SECONDS)
        client.connection_pool.make_connection()  # Fails on unknown options.
    except (ValueError, TypeError):
        raise LaunchError(
            f"{flag} must look like redis://[:PASSWORD@]HOST:PORT/0, rediss://..., unix:///PATH "
            "or redis+sentinel://[:PASSWORD@]HOST:PORT,HOST:PORT/NAME, with a password's special "
            "characters percent-encoded."
        ) from None
    try:
        with contextlib.closing(client.connection_pool):
            _wait_while_loading(client)
            version = str(client.info("server")["redis_version"])
            if int(version.split(".")[0]) < _OLDEST_MAJOR:
                raise LaunchError(f"{flag} is Redis {version}; {_OLDEST_MAJOR} or later is needed.")
            yield client
    except STORE_ERRORS as error:
        refused = isinstance(error, redis.AuthenticationError)
        cause = "the URL's password is missing or wrong" if refused else str(error).rstrip(".")
        raise LaunchError(f"cannot use the Redis at {_place(url)} ({flag}): {cause}.") from None


def _wait_while_loading(client: redis.Redis) -> None:
    while client.info("persistence").get("loading"):
        time.sleep(0.1)


def _place(url: str) -> str:
    """The URL without its credentials, which may also stand in its query."""
    parts = urlsplit(url)
    return f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"


def _risks(client: redis.Redis, place: str) -> list[str]:
    info: dict[str, Any] = client.info()
    if info.get("role") == "slave":
        raise LaunchError(f"the Redis at {place} is a read-only replica. Name its primary.")
    risks = list(_durability_risks(client)) if info.get("aof_enabled") else [_NO_LOG]
    if (policy := info.get("maxmemory_policy", "noeviction")) != "noeviction":
        risks.append(
            f"may evict data when it is full (maxmemory-policy {policy}). "
            "Set `maxmemory-policy noeviction`."
        )
    return [f"the Redis at {place} {risk}" for risk in risks]


def _durability_risks(client: redis.Redis) -> Iterator[str]:
    try:
        config = client.config_get("*appendfsync*")
    except redis.ResponseError:  # Hosted servers often forbid CONFIG.
        yield "does not tell whether it can lose moves. Check that it has `appendfsync always`."
        return
    if (when := config.get("appendfsync")) != "always":
        yield (
            f"can lose the last seconds of moves if its machine fails (appendfsync {when}). "
            "Set `appendfsync always`."
        )
    if config.get("no-appendfsync-on-rewrite") == "yes":
        yield "can lose moves while it compacts its log. Set `no-appendfsync-on-rewrite no`."
