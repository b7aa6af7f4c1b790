"""A child process that answers each line with a line, and that cannot block or flood us."""

import fcntl
import os
import select
import signal
import subprocess
import sys
import termios
import time
from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from ...errors import LONGEST_DETAILS, BotFault
from .guarded import GuardedProcess

LONGEST_ANSWER = 64 * 1024
MOST_PRINTED = 16 << 20
"""To stderr, during one answer."""
_CHUNK = 64 * 1024
_TICK_SECONDS = 0.05
_FROM_OUTSIDE = (-signal.SIGKILL, -signal.SIGTERM, -signal.SIGINT, -signal.SIGHUP)

Start = Callable[..., GuardedProcess]
"""Starts a command line, given `Popen`'s options: `GuardedProcess`, or a sandbox's."""


def python_module(name: str) -> list[str]:
    """The command that runs one of our modules, whatever lies in the current folder."""
    return [sys.executable, "-P", "-m", name]


class LineProcess:
    def __init__(
        self,
        argv: Sequence[str],
        on_log: Callable[[bytes], object],
        start: Start = GuardedProcess,
        longest: int = LONGEST_ANSWER,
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
        self._on_log, self._longest = on_log, longest
        self._unsent = self._output = self._stderr_tail = self._sent_ahead = b""
        self._printed, self._looked = 0, 0.0
        self.seconds = 0.0
        """How long the latest answer took, less any pause of ours."""
        self.if_late = ""
        """Added to the reason of a timeout."""
        self.on_tick: Callable[[], None] = lambda: None
        """Called many times a second during a wait, which it ends by raising."""

    @property
    def was_killed(self) -> bool:
        """Whether it has ended by a signal of the kind that others send."""
        return self._child.returncode in _FROM_OUTSIDE

    def await_reading(self, opening: bytes, seconds: float) -> None:
        """Sends the first line's opening, and waits until that is read. Raises `BotFault`."""
        self._sent_ahead, self.seconds, self._looked = opening, 0.0, time.monotonic()
        os.write(self._stdin, opening)
        while any(fcntl.ioctl(self._unread, termios.FIONREAD, bytes(4))) and not self._output:
            if self.seconds > seconds:
                raise BotFault("timeout", f"did not begin to read its input within {seconds:g} s")
            self._listen(0.005, seconds)

    def exchange(self, question: bytes, seconds: float | None, extra: float = 0) -> bytes:
        """Sends a line, and gives the answer. Raises `BotFault`."""
        self.seconds, self._printed = 0.0, 0
        if not self._sent_ahead:
            if self._output.strip():
                cause = "wrote more than one line for a view; a log goes to stderr"
                raise BotFault("flooded", cause)
            self._output = b""
        self.send(question)
        return self.receive(seconds, extra, MOST_PRINTED)

    def send(self, line: bytes) -> None:
        """It goes out during the next `receive`."""
        self._unsent, self._sent_ahead = line.removeprefix(self._sent_ahead) + b"\n", b""

    def receive(self, seconds: float | None, extra: float = 0, most_printed: float = inf) -> bytes:
        """The next line that is not blank, within both times together. Raises `BotFault`."""
        self.seconds, self._looked = 0.0, time.monotonic()
        limit = inf if seconds is None else seconds + extra
        while self._unsent or b"\n" not in self._output.lstrip():
            if self.seconds >= limit:
                cause = f"ran out of time: no answer within {seconds:g} s{self.if_late}"
                raise BotFault("timeout", cause)
            if self._unsent:
                self._write()
            self._listen(0.001 if self._unsent else min(limit - self.seconds, _TICK_SECONDS), limit)
            if len(self._output) > self._longest:
                cause = f"flooded its output: over {self._longest // 1024} KB for one answer"
                raise BotFault("flooded", cause)
            if self._printed > most_printed:
                cause = f"flooded its output: it printed over {MOST_PRINTED >> 20} MB in one move"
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

    def _write(self) -> None:
        try:
            self._unsent = self._unsent[os.write(self._stdin, self._unsent) :]
        except BlockingIOError:
            return

    def _listen(self, seconds: float, limit: float) -> None:
        self.on_tick()
        ready = dict(self._poll.poll(1000 * seconds))
        before, self._looked = self._looked, time.monotonic()
        # A much longer wait shows that we were paused, and the child perhaps with us.
        if (took := self._looked - before) < _TICK_SECONDS + min(0.5, limit / 2):
            self.seconds += took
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
            self._printed += len(chunk)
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
