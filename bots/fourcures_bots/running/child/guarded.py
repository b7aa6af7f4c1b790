"""Child processes that cannot outlive us, even if we die by SIGKILL. For Linux and macOS.

A guardian is a shell that waits for the end of a pipe which only we hold open. The kernel closes
it however we end, and the guardian then cleans up.
"""

import os
import signal
import subprocess
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import psutil


class Guardian:
    """Runs a shell command, with `argument` as `$1`, if we end without having closed it."""

    def __init__(self, command: str, argument: str) -> None:
        # A signal sent to all of a service's processes at once must leave the guardians.
        script = f"trap '' HUP INT TERM; read _; {command}"
        self._argv = ["/bin/sh", "-c", script, "fourcures-guardian", argument]
        self._shell = self._start()

    @property
    def pid(self) -> int:
        return self._shell.pid

    def restart_if_dead(self) -> None:
        if self._shell.poll() is not None:
            with suppress(OSError):  # Out of processes: the next call tries again.
                dead, self._shell = self._shell, self._start()
                dead.communicate()

    def close(self) -> None:
        self._shell.kill()
        self._shell.wait()
        assert self._shell.stdin
        self._shell.stdin.close()

    def _start(self) -> subprocess.Popen[bytes]:
        # In a group of its own, since ours may be killed as a whole.
        return subprocess.Popen(
            self._argv,
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            process_group=0,
        )


class GuardedProcess(subprocess.Popen[bytes]):
    """Leads a process group, which Ctrl-C does not reach and which is killed when we end.

    Its owner calls `kill_group`, even if it has exited: it may have left children.
    """

    def __init__(self, argv: Sequence[str], **options: Any) -> None:
        super().__init__(
            argv, process_group=None if options.get("start_new_session") else 0, **options
        )
        self._killed, self._cpu_seconds = False, 0.0
        try:
            self.guardian = Guardian('kill -s KILL -- "-$1"', str(self.pid))
        except BaseException:
            with self:
                self._signal_group()
            raise

    def kill_group(self) -> int:
        """Kills it with all that it started, and gives its exit status. Its pipes stay open."""
        if not self._killed:  # Later on, the group's number may be somebody else's.
            self._signal_group()
            self._killed = True
        self.guardian.close()
        return self.wait()

    def program(self) -> psutil.Process:
        """The process that runs the command. Raises `psutil.Error` once it has been waited for."""
        if self.returncode is not None:
            raise psutil.NoSuchProcess(self.pid)
        return psutil.Process(self.pid)

    def cpu_seconds(self) -> float:
        """Once it has been waited for, the last figure that was asked for."""
        with suppress(psutil.Error):
            self._cpu_seconds = sum(self.program().cpu_times()[:2])
        return self._cpu_seconds

    def signal_program(self, number: int) -> None:
        with suppress(psutil.Error):
            self.program().send_signal(number)

    def ending(self) -> str:
        """Completes "it ...", for a process that has ended when it should have answered."""
        if self.returncode >= 0:
            return f"exited with status {self.returncode} instead of answering"
        return f"was killed by signal {-self.returncode} ({signal.strsignal(-self.returncode)})"

    def descendants(self) -> list[psutil.Process]:
        if self.returncode is None:
            with suppress(psutil.Error):
                return psutil.Process(self.pid).children(recursive=True)
        return []

    def _signal_group(self) -> None:
        # Some have a group of their own: whatever a script runs under `timeout`, for one.
        descendants = self.descendants()
        # macOS refuses permission if only zombies are left.
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self.pid, signal.SIGKILL)
        self.kill()  # It may have left its group.
        for process in descendants:
            with suppress(psutil.Error):
                process.kill()
