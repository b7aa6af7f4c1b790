"""Redis servers as an operator would run them: on TCP, plain or as a cluster."""

import contextlib
import os
import socket
from random import Random

import pytest
import redis

from fourcures.launch.redis_program import fetch_valkey, find_redis
from fourcures.launch.supervisor import Child, Supervisor

from .waiting import wait_until

EXHAUSTIVE = bool(os.environ.get("EXHAUSTIVE"))
"""Whether to try every case and wait out long pauses, which takes minutes."""
DURABLE = {"appendonly": "yes", "appendfsync": "always", "aof_load_truncated": "no"}
_SLOTS = 16384

_PORTS = iter(Random().sample(range(20_000, 32_000), 12_000))


def free_port():
    """Below those that the system hands to connections, which could take it before it is used."""
    for port in _PORTS:
        with contextlib.suppress(OSError), socket.create_server(("127.0.0.1", port)):
            return port
    raise OSError("no port is free")


def real_valkey():
    try:
        return fetch_valkey()
    except Exception as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"Valkey could not be fetched: {error}")


class RedisServer:
    """Keyword arguments are Redis settings, with `_` for `-`. Killed, it comes back by itself."""

    def __init__(self, folder, program=None, **config):
        folder.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"
        self.client = redis.Redis.from_url(
            self.url, password=config.get("requirepass"), decode_responses=True
        )
        config = {"bind": "127.0.0.1", "port": self.port, "dir": folder, "save": ""} | config
        argv = [str((program or find_redis()).path)]
        for key, value in config.items():
            argv += [f"--{key.replace('_', '-')}", str(value)]
        self.child = Child("redis", argv, output=folder / "redis.log", grace_seconds=0)

    def __enter__(self):
        with contextlib.ExitStack() as stack:
            self._supervisor = stack.enter_context(Supervisor())
            stack.enter_context(self.client)
            self.start()
            self._cleanup = stack.pop_all()
        return self

    def __exit__(self, *_):
        self._cleanup.close()

    def start(self):
        self._supervisor.start(self.child)
        wait_until(self.answers, f"Redis to start; see {self.child.output}")

    def stop(self):
        """Kills it, and keeps it away until `start`."""
        self._supervisor.stop(self.child)

    def answers(self):
        with contextlib.suppress(redis.RedisError):
            return self.client.ping()


@contextlib.contextmanager
def redis_cluster(folder, size=3):
    """Yields its nodes, which are all primaries."""
    with contextlib.ExitStack() as stack:
        nodes = []
        for n in range(size):
            bus = free_port()
            node = RedisServer(folder / str(n), cluster_enabled="yes", cluster_port=bus, **DURABLE)
            nodes.append(stack.enter_context(node))
            command = node.client.execute_command
            command("CLUSTER SET-CONFIG-EPOCH", n + 1)
            command("CLUSTER ADDSLOTSRANGE", n * _SLOTS // size, (n + 1) * _SLOTS // size - 1)
            for other in nodes[:-1]:
                other.client.execute_command("CLUSTER MEET", "127.0.0.1", node.port, bus)
        wait_until(
            lambda: all(n.client.cluster("info")["cluster_state"] == "ok" for n in nodes),
            "the cluster to form",
        )
        yield nodes
