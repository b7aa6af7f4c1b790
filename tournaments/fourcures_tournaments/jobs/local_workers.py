"""The command's own workers: each is an RQ worker in a thread, with a child process that plays."""

import threading
from collections.abc import Callable, Iterator, Mapping
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from importlib import import_module
from pathlib import Path
from typing import Any, BinaryIO

from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.servers import Servers

from ..running.runner import Entrant, Runner
from ..schedule.plan import Plan
from ..store.events import Started
from .batch_worker import BatchWorker

_LOG_BYTES = 10 << 20
_TURN_SECONDS = 60


class BotsLog:
    """What the bots print, up to a size. The file is made when one first does."""

    def __init__(self, path: Path) -> None:
        self._path, self._room = path, _LOG_BYTES
        self._file: BinaryIO | None = None
        self._lock = threading.Lock()

    def write(self, data: bytes) -> None:
        with self._lock:
            if self._room > 0:
                self._file = self._file or self._path.open("wb")
                self._room -= len(data)
                self._file.write(data if self._room > 0 else data + b"\n[The rest is not kept.]\n")
                self._file.flush()

    def close(self) -> None:
        with self._lock:
            self._room = 0
            if self._file:
                self._file.close()


class _Stopped(Exception):
    pass


class LocalWorkers:
    def __init__(self, size: int, plan: Plan, manifest: Mapping[str, Any]) -> None:
        self._size, self._plan = size, plan
        self._entrants = {
            entry["bot"]: Entrant(entry["bot"], entry["identity"]) for entry in manifest["bots"]
        }
        self.on_output: Callable[[bytes], None] = lambda _: None
        # Even with no workers, one child tries the bots.
        self._runners = [Runner(lambda data: self.on_output(data)) for _ in range(max(1, size))]
        self._stopping = threading.Event()
        self._tasks: list[Future[None]] = []

    def load(self) -> None:
        """Has every child load every bot. Raises `BotLoadError`."""
        with ThreadPoolExecutor(len(self._runners)) as pool:
            try:
                loading = pool.map(self._load, self._runners)
                import_module(
                    "fourcures_tournaments.statistics.standings"
                )  # SciPy, while there is time.
                list(loading)
            except BaseException:
                self._stopping.set()
                raise
        if not self._size:
            self._runners.pop().close()

    @contextmanager
    def playing(self, servers: Servers, started: Started) -> Iterator[None]:
        with ExitStack() as stack:
            pool = stack.enter_context(ThreadPoolExecutor(max(1, self._size)))
            stack.callback(self._stopping.set)
            for runner in self._runners:
                worker = BatchWorker(servers, started, self._entrants, runner, self._stopping)
                self._tasks.append(pool.submit(self._play, worker))
            yield

    def check(self) -> None:
        """Raises what a worker could not get over."""
        for task in self._tasks:
            if task.done():
                task.result()

    def close(self) -> None:
        with ThreadPoolExecutor(max(1, self._size)) as pool:
            list(pool.map(Runner.close, self._runners))

    def _load(self, runner: Runner) -> None:
        def heartbeat() -> None:
            if self._stopping.is_set():
                raise _Stopped

        runner.load(self._plan, self._entrants, heartbeat)

    def _play(self, worker: BatchWorker) -> None:
        while not self._stopping.is_set():
            worked = False
            with suppress(*STORE_ERRORS):  # The main thread tells of an outage.
                worked = worker.work(_TURN_SECONDS)
            if not worked:
                self._stopping.wait(0.2)
