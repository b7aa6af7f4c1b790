"""What every request gets: an id, CORS, a log line and a measurement.

This wraps Flask instead of hooking into it, which costs a fraction and also covers its own errors.
"""

import itertools
import os
import re
import secrets
from collections.abc import Iterable
from time import perf_counter
from typing import Any
from urllib.parse import quote
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from .. import logs, metrics, turn_taking
from ..limits.clients import Clients

CLIENT, OPERATION, PROBLEM = "fourcures.client", "fourcures.operation", "fourcures.problem"

_GIVEN_ID = re.compile(r"[\w.:=-]{1,128}", re.ASCII)
_LONGEST_LOGGED_PATH = 200
# Tokens travel in a header and never in a cookie, so another origin gains nothing by asking.
_ANY_ORIGIN = ("Access-Control-Allow-Origin", "*")
_EXPOSED = ("Access-Control-Expose-Headers", "Location, Retry-After, X-Request-Id")
_PREFLIGHT = (
    ("Access-Control-Allow-Methods", "GET, POST, PUT, DELETE"),
    (
        "Access-Control-Allow-Headers",
        "Authorization, Cache-Control, Content-Type, Idempotency-Key, Last-Event-ID, X-Request-Id",
    ),
    ("Access-Control-Max-Age", "86400"),
)


def _preflight(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
    environ[OPERATION] = "preflight"
    start_response("204 No Content", list(_PREFLIGHT))
    return ()


class Gateway:
    def __init__(self, app: WSGIApplication, clients: Clients, root: str = "") -> None:
        self._app, self._clients, self._root = app, clients, root
        self._id_prefix, self._count = secrets.token_hex(4), itertools.count(1)

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        began = perf_counter()
        request_id = self._request_id(environ.get("HTTP_X_REQUEST_ID"))
        logs.request_id.set(request_id)
        environ[CLIENT] = client = self._clients.name(environ)
        turn_taking.client.set(client)
        if self._root:
            _move_under(self._root, environ)

        def start(status: str, headers: list[tuple[str, str]], error: Any = None) -> Any:
            headers += (_ANY_ORIGIN, ("X-Request-Id", request_id))
            if "HTTP_ORIGIN" in environ:
                headers.append(_EXPOSED)
            _record(environ, request_id, status[:3], perf_counter() - began)
            return start_response(status, headers, error)

        asks_leave = "HTTP_ACCESS_CONTROL_REQUEST_METHOD" in environ
        app = _preflight if asks_leave and environ["REQUEST_METHOD"] == "OPTIONS" else self._app
        return app(environ, start)

    def _request_id(self, given: str | None) -> str:
        if given and _GIVEN_ID.fullmatch(given):
            return given
        return f"{self._id_prefix}-{os.getpid():x}-{next(self._count):x}"


def _move_under(root: str, environ: WSGIEnvironment) -> None:
    """A path that lacks the root is served too: a proxy may have taken it off."""
    path = environ["PATH_INFO"]
    environ["SCRIPT_NAME"] = root
    if path == root or path.startswith(f"{root}/"):
        environ["PATH_INFO"] = path.removeprefix(root) or "/"


def _record(environ: WSGIEnvironment, request_id: str, status: str, seconds: float) -> None:
    operation = environ.get(OPERATION, "other")
    metrics.latency(operation, status).observe(seconds)
    facts = {
        "request_id": request_id,
        "client": environ[CLIENT],
        "method": environ["REQUEST_METHOD"],
        "path": quote(environ["PATH_INFO"][:_LONGEST_LOGGED_PATH], encoding="latin-1"),
        "operation": operation,
        "status": int(status),
        "ms": round(seconds * 1000, 2),
    }
    if code := environ.get(PROBLEM):
        metrics.refusals.labels(status, code).inc()
        facts["code"] = code
    logs.log_request(facts)
