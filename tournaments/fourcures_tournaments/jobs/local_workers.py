"""The command's own workers: each is an RQ worker in a thread, with a child process that plays."""

import threading
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO

from fourcures_bots.errors import BotLoadError
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.servers import Servers

from ..running.local_bots import LocalBot, local_bot
from ..running.runner import Runner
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
    def __init__(self, size: int, hidden: Sequence[str] = ()) -> None:
        self.size = size
        self.on_output: Callable[[bytes], None] = lambda _: None
        # Even with no workers, one tries the bots.
        self._runners = [
            Runner(lambda data: self.on_output(data), hidden=hidden) for _ in range(max(1, size))
        ]
        self._stopping, self._idle = threading.Event(), threading.Event()
        self._tasks: list[Future[None]] = []
        self.reads: defaultdict[str, dict[str, str]] = defaultdict(dict)
        """By bot, the files that it read as it loaded."""

    def load(self, plan: Plan, manifest: Mapping[str, Any]) -> dict[str, str]:
        """Has every worker load every bot, and gives the cause for each that cannot be."""
        local_bots, broken = _local_bots(manifest), {}

        def load(runner: Runner) -> None:
            for bot in local_bots:
                try:
                    if bot not in broken:
                        runner.load(plan, local_bots, bot, self._heartbeat, self._note_reads)
                except BotLoadError as error:
                    broken[bot] = str(error)

        with ThreadPoolExecutor(len(self._runners)) as pool:
            try:
                list(pool.map(load, self._runners))
            except BaseException:
                self._stopping.set()
                raise
        if not self.size:
            self._runners.pop().close()
        return {bot: broken[bot] for bot in local_bots if bot in broken}

    @contextmanager
    def playing(self, servers: Servers, started: Started) -> Iterator[None]:
        with ExitStack() as stack:
            pool = stack.enter_context(ThreadPoolExecutor(max(1, self.size)))
            stack.callback(self._stopping.set)
            local_bots = _local_bots(started.manifest)
            for runner in self._runners:
                worker = BatchWorker(servers, started, local_bots, runner, self._stopping)
                self._tasks.append(pool.submit(self._play, worker))
            yield

    def check(self) -> None:
        """Raises what a worker could not get over."""
        for task in self._tasks:
            if task.done():
                task.result()

    def wait(self, seconds: float) -> None:
        """Returns early when a worker runs out of games, which may be the end."""
        self._idle.wait(seconds)
        self._idle.clear()

    def close(self) -> None:
        with ThreadPoolExecutor(max(1, self.size)) as pool:
            list(pool.map(Runner.close, self._runners))

    def _heartbeat(self) -> None:
        if self._stopping.is_set():
            raise _Stopped

    def _note_reads(self, bot: str, files: Mapping[str, str]) -> None:
        known = self.reads[bot]
        known.update({name: hashed for name, hashed in files.items() if known.get(name) != ""})

    def _play(self, worker: BatchWorker) -> None:
        while not self._stopping.is_set():
            worked = False
            with suppress(*STORE_ERRORS):  # The main thread tells of an outage.
                worked = worker.work(_TURN_SECONDS)
            if not worked:
                self._idle.set()
                self._stopping.wait(0.2)


def _local_bots(manifest: Mapping[str, Any]) -> dict[str, LocalBot]:
    return {entry["bot"]: local_bot(manifest, entry, entry["bot"]) for entry in manifest["bots"]}
