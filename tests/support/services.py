"""A real `fourcures serve` in a process of its own, to use, restart or kill."""

import contextlib
import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import psutil

from fourcures.launch.data_folder import DataFolder

from .waiting import wait_until

FOURCURES = (sys.executable, "-m", "fourcures")
_MARKS = {"api": "gunicorn", "worker": "fourcures_workers.worker", "guardian": "-guardian"}


def clean_environment(**extra):
    """Ours, less any settings of the person who runs the tests."""
    return {k: v for k, v in os.environ.items() if not k.startswith("FOURCURES_")} | extra


def is_running(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


class Service:
    """Keeps its data, its log and, once started, its port from one start to the next."""

    def __init__(self, folder, *args, workers=1, api_processes=1, env=None, program=FOURCURES):
        folder.mkdir(parents=True, exist_ok=True)
        self.data = folder / "data"
        self.log_file = folder / "serve.log"
        self.port = 0
        self.url = None
        self.process = None
        self._argv = [*program, "serve", "--data", str(self.data), *args]
        self._argv += ["--workers", str(workers), "--api-processes", str(api_processes)]
        defaults = {"FOURCURES_LIMITS": "off", "FOURCURES_PRECOMPILE": "off"}
        self.env = clean_environment(**defaults | (env or {}))

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        with self.log_file.open("ab") as log:
            seen = log.tell()
            self.process = subprocess.Popen(
                [*self._argv, "--port", str(self.port)],
                env=self.env,
                cwd=self.log_file.parent,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )

        def address():
            assert self.process.poll() is None, f"serve ended:\n{self.log}"
            return re.search(
                rb"ready at (http://\S+:(\d+)\S*)\s", self.log_file.read_bytes()[seen:]
            )

        try:
            found = wait_until(address, f"the address in {self.log_file}", 120)
        except BaseException:
            self.stop()
            raise
        self.url, self.port = found[1].decode(), int(found[2])
        return self

    def stop(self, how=signal.SIGTERM):
        """Signals the supervisor, and returns its exit status."""
        if not self.process:
            return None
        self.process.send_signal(how)
        try:
            return self.process.wait(60)
        finally:
            self.process.kill()
            self.process.wait()

    def kill(self):
        """SIGKILL to the supervisor and all that it started, as a crash of the machine would."""
        everything = self.processes()
        for process in [psutil.Process(self.process.pid), *everything]:
            with contextlib.suppress(psutil.NoSuchProcess):
                process.kill()
        self.process.wait()
        wait_until(lambda: not any(map(is_running, everything)), "the killed to end")

    def restart(self):
        self.stop()
        return self.start()

    @property
    def log(self):
        """All that it and its children have printed."""
        return self.log_file.read_text(errors="replace")

    @property
    def redis_url(self):
        return DataFolder(self.data).urls()["events"]

    @property
    def queue_url(self):
        return DataFolder(self.data).urls()["queue"]

    def processes(self, role=None):
        """Its descendants: all, or `master`, `api`, `worker`, `events`, `queue` or `guardian`."""
        found = []
        for process in psutil.Process(self.process.pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                if is_running(process) and role in (None, self._role(process)):
                    found.append(process)
        return found

    def _role(self, process):
        command = " ".join(process.cmdline())
        role = next((role for role, mark in _MARKS.items() if mark in command), None)
        if process.ppid() != self.process.pid:
            return role if role == "api" else None
        if role == "api":
            return "master"
        return role or Path(process.cwd()).name  # Each Redis works in a folder of its name.
