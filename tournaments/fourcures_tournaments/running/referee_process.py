"""The referee's process as its parent sees it: messages, output, and its end."""

import os
import signal
import subprocess
import sys
import tempfile
from collections.abc import Callable
from contextlib import ExitStack, suppress
from multiprocessing.connection import Pipe
from select import POLLIN, poll

import psutil

from fourcures_bots.errors import LONGEST_DETAILS
from fourcures_bots.running.child.guarded import GuardedProcess

from . import journal

_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class RefereeProcess:
    def __init__(self, on_output: Callable[[bytes], None], niceness: int) -> None:
        self._on_output = on_output
        self.written = 0
        """Bytes of stdout and stderr so far."""
        self.tail = b""
        self.has_ended = False
        self._resources = ExitStack()
        enter = self._resources.enter_context
        self._line, far_end = Pipe()
        enter(self._line)
        with far_end, tempfile.TemporaryFile() as shared:
            shared.truncate(journal.SIZE)
            self.journal = journal.Journal(shared.fileno())
            self._resources.callback(self.journal.close)
            descriptors = far_end.fileno(), shared.fileno()
            referee = GuardedProcess(
                [sys.executable, "-P", "-m", f"{__package__}.referee", *map(str, descriptors)],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                pass_fds=descriptors,
                # Without a fixed hash seed, a bot that walks a set plays differently each run.
                env=_ONE_THREAD | dict(os.environ) | {"PYTHONHASHSEED": "0"},
            )
        self._process = enter(referee)
        assert referee.stdout
        self._output = referee.stdout.fileno()
        self._poll = poll()
        self._poll.register(self._output, POLLIN)
        self._poll.register(self._line, POLLIN)
        self._watched = psutil.Process(referee.pid)
        if niceness:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, referee.pid, niceness)

    def send(self, message: bytes) -> None:
        with suppress(ConnectionError):  # `receive` will tell.
            self._line.send_bytes(message)

    def receive(self, seconds: float) -> bytes | None:
        """The next message, or None if there is none yet. Raises `EOFError` if none can come."""
        ready = dict(self._poll.poll(1000 * seconds))
        if self._output in ready:
            self._read_output()
        if self._line.fileno() in ready:
            try:
                return self._line.recv_bytes()
            except (OSError, EOFError):
                self.cpu_seconds()  # While it can still be read.
                raise EOFError from None
        if self._process.poll() is not None and not self._line.poll():
            raise EOFError
        return None

    def is_stopped(self) -> bool:
        """Whether a signal has paused it."""
        with suppress(psutil.Error):
            return self._watched.status() == psutil.STATUS_STOPPED
        return False

    def cpu_seconds(self) -> float:
        return self._process.cpu_seconds()

    def end(self, with_traceback: bool = False) -> int:
        """Waits a moment for its last output, kills its group, and gives its exit status."""
        self.cpu_seconds()
        self.has_ended = True
        if with_traceback:
            self._process.send_signal(signal.SIGUSR1)
        for _ in range(100):
            if self._process.poll() is not None:
                break
            if self._output in dict(self._poll.poll(0)):
                self._read_output()
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(0.01)
        status = self._process.kill_group()
        for _ in range(16):
            if self._output in dict(self._poll.poll(0)):
                self._read_output()
        return status

    def close(self) -> None:
        self._process.kill_group()
        self._resources.close()

    def _read_output(self) -> None:
        if data := os.read(self._output, 1 << 16):
            self.written += len(data)
            self.tail = (self.tail + data)[-LONGEST_DETAILS:]
            self._on_output(data)
        else:
            self._poll.unregister(self._output)
