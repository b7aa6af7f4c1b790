"""Keeps a reader of our logs that stalls or quits from stalling the games."""

import contextlib
import os
import queue
import stat
import threading
import time
from collections.abc import Iterator

_STDERR = 2
_BATCH_SECONDS = 0.02
_MOST_BATCHES = 500
_FLUSH_SECONDS = 1.0


@contextlib.contextmanager
def stderr_that_never_blocks() -> Iterator[None]:
    """If stderr is a pipe, then our lines and our children's wait in memory, or are dropped."""
    mode = os.fstat(_STDERR).st_mode
    if not (stat.S_ISFIFO(mode) or stat.S_ISSOCK(mode)):
        yield
        return
    real, (source, inlet) = os.dup(_STDERR), os.pipe()
    os.dup2(inlet, _STDERR)
    os.close(inlet)
    backlog: queue.SimpleQueue[bytes] = queue.SimpleQueue()
    writer = threading.Thread(target=_deliver, args=(backlog, real), daemon=True)
    writer.start()
    threading.Thread(target=_collect, args=(source, backlog), daemon=True).start()
    try:
        yield
    finally:
        os.dup2(real, _STDERR)
        writer.join(_FLUSH_SECONDS)


def _collect(source: int, backlog: queue.SimpleQueue[bytes]) -> None:
    while batch := os.read(source, 1 << 16):
        if backlog.qsize() < _MOST_BATCHES:
            backlog.put(batch)
        if len(batch) < 1 << 13:
            time.sleep(_BATCH_SECONDS)  # Waking for every line would cost more than writing it.
    backlog.put(b"")


def _deliver(backlog: queue.SimpleQueue[bytes], target: int) -> None:
    while batch := backlog.get():
        with contextlib.suppress(OSError):
            while batch:
                batch = batch[os.write(target, batch) :]
