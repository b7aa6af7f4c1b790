"""Cleans up after a supervisor, even one that is killed outright.

Run as a script, with the standard library alone. It reads `+GROUP` and `-GROUP` lines as process
groups come and go. Its input ends when the supervisor does, however that happens.
"""

import contextlib
import os
import shutil
import signal
import sys


def guard(scratch: str) -> None:
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    groups: set[int] = set()
    for line in sys.stdin:
        (groups.add if line[0] == "+" else groups.discard)(int(line[1:]))
    for group in groups:
        # Safe for Redis too: whatever it acknowledged is on disk.
        with contextlib.suppress(ProcessLookupError, PermissionError):
            os.killpg(group, signal.SIGKILL)
    shutil.rmtree(scratch, ignore_errors=True)


if __name__ == "__main__":
    guard(sys.argv[1])
