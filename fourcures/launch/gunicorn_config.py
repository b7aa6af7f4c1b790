"""gunicorn's settings for the API.

gunicorn reads this file before gevent has patched anything, so it must not import the app.
"""

import gc
import sys
import time
from itertools import count, takewhile
from typing import Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn.workers.ggevent import GeventWorker

from fourcures_service.logs import JsonFormatter
from fourcures_service.server import Server

_TICK_SECONDS = 0.1
_TICKS_A_SWEEP = 50


class DrainingWorker(GeventWorker):  # type: ignore[misc]
    """Stops once its requests are answered. gunicorn's own also waits for idle connections."""

    def run(self) -> None:
        (listener,) = self.sockets
        listener.setblocking(True)
        server = Server(self.wsgi, listener.getsockname())
        accepting = StreamServer(listener, server.handle, spawn=Pool(self.worker_connections))
        if self.cfg.workers > 1:
            accepting.max_accept = 1  # Leaves the other processes their share.
        accepting.start()
        for tick in takewhile(lambda _: self.alive, count()):
            self.notify()
            if not tick % _TICKS_A_SWEEP:
                server.drop_silent()
            gevent.sleep(_TICK_SECONDS)
        accepting.close()
        server.keeps_connections = False
        deadline = time.monotonic() + self.cfg.graceful_timeout
        gevent.sleep(_TICK_SECONDS)  # For requests that are accepted but not yet read.
        while server.answering and time.monotonic() < deadline:
            self.notify()
            gevent.sleep(_TICK_SECONDS)


def on_starting(master: Any) -> None:
    for handler in master.log.error_log.handlers:
        handler.setFormatter(JsonFormatter())


def post_worker_init(worker: GeventWorker) -> None:
    # The benchmarks' baseline is another app under the same settings.
    if app := sys.modules.get("fourcures_service.app"):
        app.post_worker_init(worker)
    # A full collection stops every stream while it walks the cached games, so have few of them.
    gc.freeze()
    gc.set_threshold(20_000)


worker_class = DrainingWorker
worker_connections = 20_000  # Every open stream holds one.
graceful_timeout = 8
control_socket_disable = True
loglevel = "warning"
