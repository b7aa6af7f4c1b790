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
_LOSSES = {
    "appendonly": ("yes", "every move since its last snapshot"),
    "appendfsync": ("always", "the last seconds of moves if its machine fails"),
    "no-appendfsync-on-rewrite": ("no", "moves while it compacts its log"),
    "aof-load-truncated": ("no", "the moves that follow a torn write"),
    "maxmemory-policy": ("noeviction", "whole games when it is full"),
}
"""By setting: its safe value, and what any other can lose."""


class _Loss(str):
    """A warning of a way to lose an acknowledged move, as against a doubt or a nuisance."""


def check_servers(
    events_url: str | None, queue_url: str | None, prefix: str = "fourcures", may_lose: bool = True
) -> list[str]:
    """Raises unless the given servers can be used; returns warnings about the events' safety."""
    warnings = _warnings(events_url, queue_url, prefix)
    if not may_lose and (losses := [each for each in warnings if isinstance(each, _Loss)]):
        way_out = "Or accept the risk with --lossy-store (FOURCURES_LOSSY_STORE=1)."
        raise LaunchError("\n".join([*losses, way_out]))
    return warnings


def _warnings(events_url: str | None, queue_url: str | None, prefix: str) -> list[str]:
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
    config: dict[Any, Any] = {
        "appendonly": "yes" if info.get("aof_enabled") else "no",
        "maxmemory-policy": info.get("maxmemory_policy", "noeviction"),
    }
    with contextlib.suppress(redis.ResponseError):  # Hosted servers often forbid CONFIG.
        config |= client.config_get(*_LOSSES)
    who, risks = f"the Redis at {place}", []
    for name, (safe, loss) in _LOSSES.items():
        if (value := config.get(name, safe)).startswith("volatile-"):  # No game has an expiry.
            risks.append(f"{who} may evict jobs ({name} {value}). Set `{name} {safe}`.")
        elif value != safe:
            risks.append(_Loss(f"{who} can lose {loss} ({name} {value}). Set `{name} {safe}`."))
    if hidden := [f"`{name} {safe}`" for name, (safe, _) in _LOSSES.items() if name not in config]:
        risks.append(f"{who} does not tell whether it can lose moves. Check {', '.join(hidden)}.")
    return risks
