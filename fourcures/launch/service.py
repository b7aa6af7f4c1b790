"""A whole service on one machine, from its start to an orderly end."""

import contextlib
import logging
import signal
import socket
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from fourcures_bots.planner.compiling import is_compiled

from .children import api_child, compiler_child, worker_child
from .errors import LaunchError
from .listener import allow_many_connections, health, listen, local_url
from .log_relay import stderr_that_never_blocks
from .private_redis import private_redis
from .supervisor import Child, Supervisor

_START_SECONDS = 120
_MOST_REFUSALS = 10
_log = logging.getLogger(__name__)
_STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM, signal.SIGHUP)


@dataclass(frozen=True)
class Plan:
    host: str
    port: int
    data: Path
    redis: str | None
    queue_redis: str | None
    workers: int
    api_processes: int
    precompile: bool


def run_service(plan: Plan, announce: Callable[[str], None]) -> None:
    """Calls `announce` with the address once games can be played, and runs until a signal."""
    allow_many_connections()
    with (
        _until_signalled(),
        stderr_that_never_blocks(),
        listen(plan.host, plan.port) as listener,
        Supervisor() as supervisor,
        _redis_environment(plan, supervisor) as env,
    ):
        env = {**env, "FOURCURES_HOST": listener.getsockname()[0]}
        children = [api_child(listener, plan.api_processes, supervisor.scratch, env)]
        children += [worker_child(f"worker {n + 1}", env) for n in range(plan.workers)]
        try:
            for child in children:
                supervisor.start(child)
            _wait_until_playable(listener, children)
            announce(local_url(listener))
            if plan.precompile and plan.workers and not is_compiled():
                supervisor.start(compiler_child())
            while True:
                time.sleep(60)
        finally:
            listener.close()
            supervisor.stop(*children)  # Redis goes last, so that they can finish their moves.


@contextlib.contextmanager
def _redis_environment(plan: Plan, supervisor: Supervisor) -> Iterator[Mapping[str, str]]:
    with contextlib.ExitStack() as stack:
        if plan.redis:
            events = queue = plan.redis
        else:
            private = stack.enter_context(private_redis(plan.data, supervisor))
            events, queue = private.events, private.queue
        yield {"FOURCURES_REDIS": events, "FOURCURES_QUEUE_REDIS": plan.queue_redis or queue}


def _wait_until_playable(listener: socket.socket, children: list[Child]) -> None:
    deadline = time.monotonic() + _START_SECONDS
    refusals = 0
    while (status := health(listener)) != 200:
        # A full store or a cluster that lacks a primary still serves much, and may be mended here.
        if (refusals := refusals + (status == 503)) >= _MOST_REFUSALS:
            _log.warning("the store does not take every write; /healthz says why")
            return
        for child in children:
            if child.deaths > 1:
                raise LaunchError(f"{child.name} cannot start; its own message is above.")
        if time.monotonic() > deadline:
            raise LaunchError(f"/healthz did not answer within {_START_SECONDS} seconds.")
        time.sleep(0.05)


@contextlib.contextmanager
def _until_signalled() -> Iterator[None]:
    """The first signal ends the block. Later ones are ignored, so that its clean-up is whole."""

    def stop(*_: object) -> None:
        for number in handled:
            signal.signal(number, lambda *_: None)
        raise KeyboardInterrupt

    under_nohup = signal.getsignal(signal.SIGHUP) == signal.SIG_IGN
    handled = [n for n in _STOP_SIGNALS if not (n == signal.SIGHUP and under_nohup)]
    for number in handled:
        signal.signal(number, stop)
    with contextlib.suppress(KeyboardInterrupt):
        yield
