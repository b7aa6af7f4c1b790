"""A process in namespaces of its own, held to limits on memory and processes."""

import errno
import json
import os
import re
import signal
import site
import subprocess
import threading
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Any

import psutil

from ..installed import SEARCH_PATHS
from .guarded import GuardedProcess

MOST_MEMORY = 2 << 30
MOST_PROCESSES = 128
"""Threads count too."""
MOST_SCRATCH = 64 << 20
HOME = "/tmp"
_LOOK_SECONDS = 0.25
_NOBODY = 65534
_KEPT_VARIABLES = re.compile(
    "|".join(("PATH|LANG|LC_.*|TZ|PYTHONHASHSEED|NUMBA_.*|[A-Z]+ENV_VERSION", *SEARCH_PATHS))
)
_ONE_THREAD = dict.fromkeys(("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS"), "1")
_OWN_MEMORY = re.compile(r"^(?:Pss_Anon|Pss_Shmem|SwapPss): +(\d+) kB", re.MULTILINE)


class ConfinedProcess(GuardedProcess):
    def __init__(self, bubblewrap: Sequence[str], argv: Sequence[str], **options: Any) -> None:
        """`bubblewrap` is that program and its mounts."""
        self._over_memory, self._ended = False, threading.Event()
        # Not `--clearenv`: the first process in the sandbox would still hold our variables.
        options["env"] = _environment()
        wrapper = [*bubblewrap, "--remount-ro", "/", "--unshare-all", "--unshare-user"]
        wrapper += ["--die-with-parent", "--new-session", "--cap-drop", "ALL"]
        limited = ["prlimit", f"--nproc={MOST_PROCESSES}", "--core=0", "--", *argv]
        if _is_the_systems_root():
            self._start_as_nobody(wrapper, limited, options)
        else:
            # In a namespace of its own it could mount more memory, as a file system.
            super().__init__([*wrapper, "--disable-userns", "--", *limited], **options)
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
        for capability in ("SETUID", "SETGID", "SETPCAP", "DAC_OVERRIDE"):
            wrapper += ["--cap-add", f"CAP_{capability}"]
        become = ["setpriv", f"--reuid={_NOBODY}", f"--regid={_NOBODY}", "--clear-groups"]
        become.append("--securebits=+no_setuid_fixup")  # Or `access` would deny what `open` allows.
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
                try:
                    _set_up_users(json.loads(text)["child-pid"])
                except OSError:
                    with self:
                        self.kill_group()
                    raise

    def _watch_memory(self) -> None:
        """Only what is used counts: runtimes reserve far more, and processes share much."""
        processes = None
        while not self._ended.wait(_LOOK_SECONDS):
            with suppress(psutil.Error, OSError):
                # Its own /proc is far shorter than the system's.
                processes = processes or Path(f"/proc/{self.program().ppid()}/root/proc")
                each = [path for path in processes.iterdir() if path.name.isdecimal()]
                # The first measure is quick, and never too low.
                if all(_total(measure, each) > MOST_MEMORY for measure in (_resident, _own)):
                    self._over_memory = True
                    self.kill()


def _total(measure: Callable[[Path], int], processes: list[Path]) -> int:
    total = 0
    for process in processes:
        with suppress(OSError):  # It has ended.
            total += measure(process)
    return total


def _resident(process: Path) -> int:
    return int((process / "statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")


def _own(process: Path) -> int:
    """Without its libraries and mapped files, and with only its share of what is shared."""
    try:
        sizes = _OWN_MEMORY.findall((process / "smaps_rollup").read_text())
    except PermissionError:
        sizes = []
    return 1024 * sum(map(int, sizes)) if sizes else _resident(process)


def _set_up_users(pid: int) -> None:
    for name in ("uid_map", "gid_map"):
        Path(f"/proc/{pid}/{name}").write_text(f"0 0 1\n{_NOBODY} {_NOBODY} 1\n")
    # As `--disable-userns` does, which bubblewrap allows only where it maps the users itself.
    forbid = "echo 0 > /proc/sys/user/max_user_namespaces"
    if subprocess.run(["nsenter", "--user", f"--target={pid}", "sh", "-c", forbid]).returncode:
        raise PermissionError(errno.EPERM, "nested namespaces cannot be forbidden")


def _environment() -> dict[str, str]:
    kept = {name: value for name, value in os.environ.items() if _KEPT_VARIABLES.fullmatch(name)}
    # What is found through the home must still be found.
    homes = {"PYTHONUSERBASE": site.getuserbase(), "RUSTUP_HOME": str(Path.home() / ".rustup")}
    own = {"HOME": HOME, "USER": "bot", "LOGNAME": "bot", "PYTHONDONTWRITEBYTECODE": "1"}
    return homes | own | _ONE_THREAD | kept


def _is_the_systems_root() -> bool:
    """In a container without root's rights, user 0 stands for somebody else."""
    return os.getuid() == 0 and Path("/proc/self/uid_map").read_text().split()[:2] == ["0", "0"]
