"""gunicorn's settings for the API.

gunicorn reads this file before gevent has patched anything, so it must not import the app.
"""

import gc
import json
import secrets
import socket
import sys
import time
from functools import partial
from typing import Any

import gevent
from gevent.pool import Pool
from gevent.server import StreamServer
from gunicorn import util
from gunicorn.workers.ggevent import GeventWorker

from fourcures_service.logs import JsonFormatter

_TICK_SECONDS = 0.1


class DrainingWorker(GeventWorker):  # type: ignore[misc]
    """Stops once its requests are answered. gunicorn's own also waits for idle connections."""

    answering = 0

    def handle_request(self, *args: Any) -> None:
        self.answering += 1
        try:
            super().handle_request(*args)
        finally:
            self.answering -= 1

    def run(self) -> None:
        (listener,) = self.sockets
        listener.setblocking(True)
        server = StreamServer(
            listener, partial(self.handle, listener), spawn=Pool(self.worker_connections)
        )
        if self.cfg.workers > 1:
            server.max_accept = 1  # Leaves the other processes their share.
        server.start()
        while self.alive:
            self.notify()
            gevent.sleep(_TICK_SECONDS)
        server.close()
        deadline = time.monotonic() + self.cfg.graceful_timeout
        gevent.sleep(_TICK_SECONDS)  # For requests that are accepted but not yet read.
        while self.answering and time.monotonic() < deadline:
            self.notify()
            gevent.sleep(_TICK_SECONDS)


def _write_problem(client: socket.socket, status: int, reason: str, detail: str) -> None:
    problem = {
        "type": "about:blank",
        "title": reason,
        "status": status,
        "code": "internal_error" if status == 500 else "bad_http",
        "detail": detail or reason,
        "request_id": secrets.token_hex(8),
    }
    body = json.dumps(problem)
    head = f"HTTP/1.1 {status} {reason}\r\nConnection: close\r\nContent-Length: {len(body)}\r\n"
    reply = f"{head}Content-Type: application/problem+json\r\n\r\n{body}"
    util.write_nonblock(client, reply.encode())


def on_starting(master: Any) -> None:
    for handler in master.log.error_log.handlers:
        handler.setFormatter(JsonFormatter())


def post_worker_init(worker: GeventWorker) -> None:
    # What gunicorn cannot parse never reaches Flask, and it has no setting for its own error page.
    util.write_error = _write_problem
    # The benchmarks' baseline is another app under the same settings.
    if app := sys.modules.get("fourcures_service.app"):
        app.post_worker_init(worker)
    # A full collection stops every stream while it walks the cached games, so have few of them.
    gc.freeze()
    gc.set_threshold(20_000)


worker_class = DrainingWorker
worker_connections = 20_000  # Every open stream holds one.
keepalive = 75  # Longer than a proxy's 60 s, so that we never close what it is about to reuse.
graceful_timeout = 8
control_socket_disable = True
loglevel = "warning"
