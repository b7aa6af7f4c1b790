"""Keeps child processes running, and leaves none behind."""

import contextlib
import logging
import os
import shutil
import subprocess
import tempfile
import threading
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from fourcures_bots.running.child.guarded import GuardedProcess, Guardian

from .errors import LaunchError

log = logging.getLogger(__name__)

_POLL_SECONDS = 0.05
_STEADY_SECONDS = 3.0  # A child that lived this long is restarted at once.
_LONGEST_PAUSE = 5.0
_LONGEST_TEMP_PATH = 60


@dataclass(eq=False)
class Child:
    """A program to keep running. It leads a process group, so Ctrl-C reaches only its parent."""

    name: str
    argv: Sequence[str]
    env: Mapping[str, str] | None = None  # The whole environment; by default, ours.
    pass_fds: Sequence[int] = ()
    output: Path | None = None  # By default its output is ours.
    once: bool = False  # Not restarted when it ends.
    grace_seconds: float = 10.0  # Between SIGTERM and SIGKILL.
    prepare: Callable[[bool], None] | None = None  # Before each start: whether the last one failed.

    process: GuardedProcess | None = field(default=None, init=False)
    failed: bool = field(default=False, init=False)  # It exited by itself, with an error.
    deaths: int = field(default=0, init=False)
    started_at: float = field(default=0.0, init=False)
    restart_at: float = field(default=0.0, init=False)
    pause: float = field(default=0.0, init=False)


class Supervisor:
    """A context manager. A thread restarts what dies; leaving the block stops everything."""

    def __init__(self) -> None:
        self._children: list[Child] = []
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._watcher = threading.Thread(target=self._watch, name="supervisor", daemon=True)

    def __enter__(self) -> Self:
        # A private folder that goes when we do. Its path is short enough to hold sockets.
        short = len(os.fsencode(tempfile.gettempdir())) <= _LONGEST_TEMP_PATH
        self.scratch = Path(tempfile.mkdtemp(prefix="fourcures-", dir=None if short else "/tmp"))
        self._guardian = Guardian('rm -rf -- "$1"', str(self.scratch))
        self._watcher.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._closing.set()
        self._watcher.join()
        try:
            self.stop(*self._children)
        finally:
            shutil.rmtree(self.scratch, ignore_errors=True)
            self._guardian.close()

    def start(self, child: Child) -> Child:
        # Off the main thread, where Ctrl-C could come between starting a child and noting it.
        with ThreadPoolExecutor(1) as thread:
            thread.submit(self._add, child).result()
        return child

    def stop(self, *children: Child) -> None:
        """Asks these to end, all at once, and kills those that overstay their grace."""
        with self._lock:
            self._children = [child for child in self._children if child not in children]
        running = [(child, child.process) for child in children if child.process]
        asked_at = time.monotonic()
        try:
            for _, process in running:
                process.terminate()
            for child, process in running:
                with contextlib.suppress(subprocess.TimeoutExpired):
                    process.wait(max(0, asked_at + child.grace_seconds - time.monotonic()))
        finally:
            with self._lock:
                for child, process in running:
                    process.kill_group()  # Safe for Redis too: what it acknowledged is on disk.
                    child.process = None

    def _add(self, child: Child) -> None:
        with self._lock:
            try:
                self._spawn(child)
            except OSError as error:
                raise LaunchError(f"cannot start {child.name}: {error}") from error
            self._children.append(child)

    def _watch(self) -> None:
        while not self._closing.wait(_POLL_SECONDS):
            with self._lock:
                self._guardian.restart_if_dead()
                for child in self._children:
                    self._keep(child)

    def _keep(self, child: Child) -> None:
        now = time.monotonic()
        if child.process:
            child.process.guardian.restart_if_dead()
        if child.process and (status := child.process.poll()) is not None:
            child.process.kill_group()
            child.process = None
            child.deaths, child.failed = child.deaths + 1, status > 0
            if not child.once:
                log.warning("%s %s; starting it again", child.name, _describe_exit(status))
                steady = now - child.started_at >= _STEADY_SECONDS
                child.pause = 0 if steady else min(_LONGEST_PAUSE, 2 * child.pause or 0.1)
                child.restart_at = now + child.pause
        if not child.process and not child.once and now >= child.restart_at:
            try:
                self._spawn(child)
            except OSError as error:
                log.error("cannot start %s: %s", child.name, error)
                child.restart_at = now + _LONGEST_PAUSE

    def _spawn(self, child: Child) -> None:
        if child.prepare:
            child.prepare(child.failed)
        with child.output.open("ab") if child.output else contextlib.nullcontext() as output:
            child.process = GuardedProcess(
                child.argv,
                env=child.env,
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                pass_fds=child.pass_fds,
            )
        child.started_at = time.monotonic()


def _describe_exit(status: int) -> str:
    return f"was killed by signal {-status}" if status < 0 else f"exited with status {status}"
