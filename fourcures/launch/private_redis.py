"""Two Redis servers of our own under a folder: a durable one for events, and the queue's."""

import contextlib
import os
import time
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from urllib.parse import quote

import redis

from . import torn_log
from .data_folder import DataFolder
from .errors import LaunchError
from .redis_program import find_redis
from .supervisor import Child, Supervisor

_LONGEST_SOCKET_PATH = 100  # The kernel's limit is 104 bytes on macOS and 108 on Linux.
_START_SECONDS = 60.0  # Time spent loading games does not count.
_COMMON = {"port": "0", "unixsocketperm": "700", "save": "", "maxmemory-policy": "noeviction"}
_SERVERS = {
    "events": {
        "appendonly": "yes",
        "appendfsync": "always",
        "aof-load-truncated": "no",  # `torn_log` says why.
        # Events are tiny, so a stream's blocks are best filled by size and not by count.
        "stream-node-max-entries": "0",
    },
    # RQ writes many times a job, and syncing those writes would make it fifteen times slower.
    "queue": {"appendonly": "no"},
}


@dataclass(frozen=True)
class RedisUrls:
    events: str
    queue: str


@contextlib.contextmanager
def private_redis(folder: Path, supervisor: Supervisor | None = None) -> Iterator[RedisUrls]:
    """Runs both servers for the length of the block, restarting one that dies."""
    data = DataFolder(folder)
    with contextlib.ExitStack() as stack:
        lock = stack.enter_context(data.claim())
        program = find_redis(data.made_by())
        supervisor = supervisor or stack.enter_context(Supervisor())
        sockets = data.path if _can_hold_sockets(data.path) else supervisor.scratch
        urls = {name: "unix://" + quote(bytes(sockets / f"{name}.sock")) for name in _SERVERS}
        data.remember(program.release, urls)
        servers = {}
        for name, durability in _SERVERS.items():
            home = data.path / name
            home.mkdir(mode=0o700, exist_ok=True)  # It holds the server's secret.
            config = {"dir": str(home), "unixsocket": str(sockets / f"{name}.sock")}
            argv = [str(program.path)]
            for key, value in (_COMMON | config | durability).items():
                argv += [f"--{key}", value]
            # Redis 8 will not start under a locale that is not installed.
            server = Child(f"the {name} Redis", argv, os.environ | {"LC_ALL": "C"}, [lock])
            server.output, server.prepare = home / "redis.log", partial(torn_log.mend, home)
            servers[name] = supervisor.start(server)
            stack.callback(supervisor.stop, server)
        for name, server in servers.items():
            _wait_until_ready(server, urls[name])
        yield RedisUrls(**urls)


def _can_hold_sockets(folder: Path) -> bool:
    short = len(os.fsencode(folder / "events.sock")) <= _LONGEST_SOCKET_PATH
    return short and str(folder).isprintable()  # Bytes that are not text do not survive a URL.


def _wait_until_ready(server: Child, url: str) -> None:
    deadline = time.monotonic() + _START_SECONDS
    with redis.Redis.from_url(url) as client:
        # Its first death may be over a torn log, which is mended before its next start.
        while server.deaths < 2 and time.monotonic() < deadline:
            try:
                client.ping()
                return
            except redis.BusyLoadingError:
                deadline = time.monotonic() + _START_SECONDS
            except redis.RedisError:
                pass
            time.sleep(0.01)
    assert server.output
    last_lines = server.output.read_text(errors="replace").splitlines()[-5:]
    raise LaunchError("\n".join([f"{server.name} did not start; {server.output}:", *last_lines]))
