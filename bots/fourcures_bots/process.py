"""A child process that answers each line with a line, and that cannot block or flood us."""

import logging
import os
import selectors
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress

from .errors import LONGEST_DETAILS, BotFault
from .guarded import GuardedProcess

START_UP_SECONDS = 3.0
"""Added to the time for a process's first answer."""
LONGEST_ANSWER = 64 * 1024
_MOST_LOGGED_PER_ANSWER = 64 * 1024
_CHUNK = 64 * 1024

log = logging.getLogger("fourcures.bots")


class LineProcess:
    def __init__(self, argv: Sequence[str], name: str) -> None:
        pipe = subprocess.PIPE
        try:
            self._child = GuardedProcess(argv, bufsize=0, stdin=pipe, stdout=pipe, stderr=pipe)
        except OSError as error:
            raise BotFault("exited", f"could not be started: {error.strerror}") from error
        assert self._child.stdin and self._child.stdout and self._child.stderr
        self._stdin, self._stdout = self._child.stdin, self._child.stdout
        self._stderr = self._child.stderr
        for stream in (self._stdin, self._stdout, self._stderr):
            os.set_blocking(stream.fileno(), False)
        self._name = name
        self._grace = START_UP_SECONDS
        self._output = self._stderr_tail = b""
        self._may_log = _MOST_LOGGED_PER_ANSWER

    def exchange(self, question: bytes, seconds: float | None) -> bytes:
        """Sends a line, and gives the next line that is not blank. Raises `BotFault`."""
        if self._output.strip():
            raise BotFault("flooded", "wrote more than one line for a view; a log goes to stderr")
        deadline = time.monotonic() + (float("inf") if seconds is None else seconds + self._grace)
        self._grace, self._may_log = 0, _MOST_LOGGED_PER_ANSWER
        unsent = question + b"\n"
        self._output = b""
        with selectors.PollSelector() as selector:
            selector.register(self._stdin, selectors.EVENT_WRITE)
            selector.register(self._stdout, selectors.EVENT_READ)
            selector.register(self._stderr, selectors.EVENT_READ)
            while unsent or b"\n" not in self._output.lstrip():
                if (left := deadline - time.monotonic()) <= 0:
                    cause = f"ran out of time: no answer within {seconds:g} s"
                    raise BotFault("timeout", f"{cause} (a program must flush each line)")
                for key, _ in selector.select(min(left, 60)):
                    if key.fileobj is self._stdout:
                        self._read_output()
                    elif key.fileobj is self._stdin:
                        if not (unsent := self._write(unsent)):
                            selector.unregister(self._stdin)
                    elif not self._read_log():
                        selector.unregister(self._stderr)
        line, _, self._output = self._output.lstrip().partition(b"\n")
        return line

    def close(self, patience: float = 1) -> str:
        """Closes its input, soon kills it with all that it started, and gives its last stderr."""
        self._stdin.close()
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(patience)
        self._child.kill_group()
        self._read_log()
        self._stdout.close()
        self._stderr.close()
        return self._stderr_tail.decode(errors="replace").rstrip()

    def _write(self, unsent: bytes) -> bytes:
        try:
            return unsent[self._stdin.write(unsent) or 0 :]
        except BrokenPipeError:
            raise self._gone("input") from None

    def _read_output(self) -> None:
        chunk = self._stdout.read(_CHUNK)
        if chunk == b"":
            raise self._gone("output")
        self._output += chunk or b""
        if len(self._output) > LONGEST_ANSWER:
            raise BotFault(
                "flooded", f"flooded its output: over {LONGEST_ANSWER // 1024} KB for one answer"
            )

    def _read_log(self) -> bool:
        """False at the end of the stream."""
        chunk = self._stderr.read(_CHUNK)
        if chunk:
            self._stderr_tail = (self._stderr_tail + chunk)[-LONGEST_DETAILS:]
            if self._may_log > 0 and log.isEnabledFor(logging.INFO):
                for line in chunk[: self._may_log].decode(errors="replace").splitlines():
                    log.info("%s: %s", self._name, line)
                self._may_log -= len(chunk)
        return chunk != b""

    def _gone(self, stream: str) -> BotFault:
        try:
            status = self._child.wait(1)
        except subprocess.TimeoutExpired:
            return BotFault("exited", f"closed its {stream}")
        if status < 0:
            return BotFault(
                "exited", f"was killed by signal {-status} ({signal.strsignal(-status)})"
            )
        return BotFault("exited", f"exited with status {status} instead of answering")
