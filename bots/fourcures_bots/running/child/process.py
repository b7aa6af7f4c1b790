"""A child process that answers each line with a line, and that cannot block or flood us."""

import fcntl
import os
import select
import signal
import subprocess
import termios
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from ...errors import LONGEST_DETAILS, BotFault
from .guarded import GuardedProcess

LONGEST_ANSWER = 64 * 1024
_CHUNK = 64 * 1024
_TICK_SECONDS = 0.1
_PAUSE_SECONDS = 0.5
"""A tick that takes longer shows that we were paused, and the child perhaps with us."""

Start = Callable[..., GuardedProcess]
"""Starts a command line, given `Popen`'s options: `GuardedProcess`, or a sandbox's."""


class _Timer:
    """Counts the time that passes while this process runs."""

    def __init__(self) -> None:
        self.seconds, self._last = 0.0, time.monotonic()

    def tick(self) -> float:
        last, self._last = self._last, time.monotonic()
        if self._last - last < _PAUSE_SECONDS:
            self.seconds += self._last - last
        return self.seconds


class LineProcess:
    def __init__(
        self,
        argv: Sequence[str],
        on_log: Callable[[bytes], object],
        start: Start = GuardedProcess,
        **options: Any,
    ) -> None:
        pipe = subprocess.PIPE
        # We keep the far end too: only there does every system tell how much is unread.
        self._unread, self._stdin = os.pipe()
        try:
            self._child = start(argv, stdin=self._unread, stdout=pipe, stderr=pipe, **options)
        except OSError as error:
            self._close_input()
            raise BotFault("exited", f"could not be started: {error.strerror}") from error
        assert self._child.stdout and self._child.stderr
        self._stdout, self._stderr = self._child.stdout.fileno(), self._child.stderr.fileno()
        for stream in (self._stdin, self._stdout, self._stderr):
            os.set_blocking(stream, False)
        self._poll = select.poll()
        self._poll.register(self._stdout, select.POLLIN)
        self._poll.register(self._stderr, select.POLLIN)
        self._on_log = on_log
        self._output = self._stderr_tail = self._sent_ahead = b""
        self.seconds = 0.0
        """How long the latest exchange took, less any pause of ours."""

    def await_reading(self, opening: bytes, seconds: float) -> None:
        """Sends the first line's opening, and waits until that is read. Raises `BotFault`."""
        self._sent_ahead, timer = opening, _Timer()
        os.write(self._stdin, opening)
        while any(fcntl.ioctl(self._unread, termios.FIONREAD, bytes(4))) and not self._output:
            if timer.tick() > seconds:
                raise BotFault("timeout", f"did not begin to read its input within {seconds:g} s")
            self._listen(0.005)

    def exchange(
        self, question: bytes, seconds: float | None, longest: int = LONGEST_ANSWER
    ) -> bytes:
        """Sends a line, and gives the next line that is not blank. Raises `BotFault`."""
        self.seconds, timer = 0.0, _Timer()
        if not self._sent_ahead:
            if self._output.strip():
                cause = "wrote more than one line for a view; a log goes to stderr"
                raise BotFault("flooded", cause)
            self._output = b""
        unsent, self._sent_ahead = question.removeprefix(self._sent_ahead) + b"\n", b""
        while unsent or b"\n" not in self._output.lstrip():
            if seconds is not None and self.seconds >= seconds:
                raise BotFault("timeout", f"ran out of time: no answer within {seconds:g} s")
            if unsent:
                with suppress(BlockingIOError):
                    unsent = unsent[os.write(self._stdin, unsent) :]
            left = _TICK_SECONDS if seconds is None else seconds - self.seconds
            try:
                self._listen(0.001 if unsent else min(left, _TICK_SECONDS))
            finally:
                self.seconds = timer.tick()
            if len(self._output) > longest:
                cause = f"flooded its output: over {longest // 1024} KB for one answer"
                raise BotFault("flooded", cause)
        line, _, self._output = self._output.lstrip().partition(b"\n")
        return line

    def cpu_seconds(self) -> float:
        return self._child.cpu_seconds()

    def ask_for_traceback(self) -> None:
        """For a child that answers SIGUSR1 by writing where it is, and ending."""
        self._child.signal_program(signal.SIGUSR1)

    def close(self, patience: float = 1) -> str:
        """Closes its input, soon kills it with all that it started, and gives its last stderr."""
        # Half a line would only make it fail.
        deadline = time.monotonic() + (0 if self._sent_ahead else patience)
        try:
            if self._sent_ahead:
                self._child.kill_group()
            self._close_input()
            while self._child.poll() is None and time.monotonic() < deadline:
                if not self._read_log():
                    time.sleep(0.005)
        finally:
            self._child.kill_group()
        self._read_log()
        assert self._child.stdout and self._child.stderr
        self._child.stdout.close()
        self._child.stderr.close()
        return self._stderr_tail.decode(errors="replace").rstrip()

    def _close_input(self) -> None:
        os.close(self._stdin)
        os.close(self._unread)

    def _listen(self, seconds: float) -> None:
        ready = dict(self._poll.poll(1000 * seconds))
        if self._stderr in ready and self._read_log() == b"":
            self._poll.unregister(self._stderr)
        if self._stdout in ready:
            if not (chunk := os.read(self._stdout, _CHUNK)):
                raise self._gone()
            self._output += chunk

    def _read_log(self) -> bytes | None:
        """None if there is nothing yet."""
        try:
            chunk = os.read(self._stderr, _CHUNK)
        except BlockingIOError:
            return None
        if chunk:
            self._stderr_tail = (self._stderr_tail + chunk)[-LONGEST_DETAILS:]
            self._on_log(chunk)
        return chunk

    def _gone(self) -> BotFault:
        self._child.cpu_seconds()
        try:
            self._child.wait(1)
        except subprocess.TimeoutExpired:
            return BotFault("exited", "closed its output")
        return BotFault("exited", self._child.ending())
