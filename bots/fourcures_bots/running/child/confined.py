"""A process in namespaces of its own, held to limits on memory and processes."""

import json
import os
import shutil
import signal
import site
import threading
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import psutil

from .guarded import GuardedProcess

MOST_MEMORY = 2 << 30
MOST_PROCESSES = 128
"""Threads count too."""
MOST_SCRATCH = 64 << 20
_LOOK_SECONDS = 0.25
_NOBODY = 65534
_KEPT_VARIABLES = ("PATH", "LANG", "LC_ALL", "PYTHONHASHSEED", "PYTHONPATH")
_ENVIRONMENT = {
    "HOME": "/tmp",
    "PYTHONUSERBASE": site.getuserbase(),
    "PYTHONDONTWRITEBYTECODE": "1",
}
_ENVIRONMENT |= dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")


class ConfinedProcess(GuardedProcess):
    def __init__(self, mounts: Sequence[str], argv: Sequence[str], **options: Any) -> None:
        self._over_memory, self._ended = False, threading.Event()
        # Not `--clearenv`: the first process in the sandbox would still hold our variables.
        kept = {name: os.environ[name] for name in _KEPT_VARIABLES if name in os.environ}
        options["env"] = _ENVIRONMENT | kept
        wrapper = [shutil.which("bwrap") or "bwrap", "--unshare-all", "--unshare-user"]
        wrapper += ["--die-with-parent", "--new-session", "--cap-drop", "ALL"]
        wrapper += [*mounts, "--remount-ro", "/"]
        limits = ["prlimit", f"--data={MOST_MEMORY}", f"--nproc={MOST_PROCESSES}", "--core=0", "--"]
        if _is_the_systems_root():
            self._start_as_nobody(wrapper, [*limits, *argv], options)
        else:
            super().__init__([*wrapper, "--", *limits, *argv], **options)
        threading.Thread(target=self._watch_memory, daemon=True).start()

    def program(self) -> psutil.Process:
        # Below bubblewrap and the namespace's first process.
        for first in super().program().children():
            for program in first.children():
                return program
        raise psutil.NoSuchProcess(self.pid)

    def ending(self) -> str:
        if self._over_memory:
            return f"used over {MOST_MEMORY >> 30} GB of memory, and was ended"
        if 128 < self.returncode < 128 + signal.NSIG:  # As bubblewrap passes a signal on.
            number = self.returncode - 128
            return f"was killed by signal {number} ({signal.strsignal(number)})"
        return super().ending()

    def kill_group(self) -> int:
        self._ended.set()
        return super().kill_group()

    def _start_as_nobody(self, wrapper: list[str], argv: list[str], options: Any) -> None:
        """The kernel holds root to no number of processes, in whatever namespace.

        The bot keeps the right to read what is bound for it, whoever owns that.
        """
        for capability in ("SETUID", "SETGID", "DAC_OVERRIDE"):
            wrapper += ["--cap-add", f"CAP_{capability}"]
        become = ["setpriv", f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups"]
        become += ["--inh-caps=-all,+dac_override", "--ambient-caps=-all,+dac_override", "--"]
        with ExitStack() as stack:
            (told, telling), (waiting, releasing) = os.pipe(), os.pipe()
            stack.callback(os.close, releasing)
            info = stack.enter_context(os.fdopen(told, "rb"))
            wrapper += ["--info-fd", str(telling), "--userns-block-fd", str(waiting)]
            try:
                argv = [*wrapper, "--", *become, *argv]
                super().__init__(argv, pass_fds=(telling, waiting), **options)
            finally:
                os.close(telling)
                os.close(waiting)
            if text := info.read():  # Otherwise bubblewrap has failed, and says why.
                for name in ("uid_map", "gid_map"):
                    users = Path(f"/proc/{json.loads(text)['child-pid']}/{name}")
                    users.write_text(f"0 0 1\n{_NOBODY} {_NOBODY} 1\n")

    def _watch_memory(self) -> None:
        """The kernel limits each process; this limits their sum, with what they share."""
        while not self._ended.wait(_LOOK_SECONDS):
            used = 0
            for process in self.descendants():
                with suppress(psutil.Error):
                    used += process.memory_info().rss
            if used > MOST_MEMORY:
                self._over_memory = True
                self.kill()


def _is_the_systems_root() -> bool:
    """In a container without root's rights, user 0 stands for somebody else."""
    return os.getuid() == 0 and Path("/proc/self/uid_map").read_text().split()[:2] == ["0", "0"]
