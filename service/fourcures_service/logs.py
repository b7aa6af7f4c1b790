"""Logs as one JSON object a line, on stderr. Headers and bodies, so tokens and seeds, stay out."""

import json
import logging
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from datetime import UTC, datetime
from typing import Any

import orjson

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)
soon: Callable[[Callable[[], None]], object] = lambda write: write()  # noqa: E731
"""Has the requests' lines written. Under gevent, those of one turn of its loop share a write."""
_unwritten: list[bytes] = []
_LINES_A_WRITE = 12  # A pipe keeps 4 KB together, and other processes write to it too.
_requests = logging.getLogger("fourcures.requests")
_STANDARD = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime"}


class JsonFormatter(logging.Formatter):
    """Fields passed to a logger as `extra` become fields of the line."""

    def format(self, record: logging.LogRecord) -> str:
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
            "message": record.getMessage(),
        }
        if current := request_id.get():
            line["request_id"] = current
        line |= {name: value for name, value in vars(record).items() if name not in _STANDARD}
        if record.exc_info:
            line["traceback"] = self.formatException(record.exc_info)
        return json.dumps(line, default=str, separators=(",", ":"))


def configure(level: str = "info") -> None:
    """Sends this process's logs to stderr, unless it has handlers of its own."""
    handler = logging.StreamHandler()
    handler.setFormatter(JsonFormatter())
    logging.basicConfig(level=level.upper(), handlers=[handler])


def log_request(facts: dict[str, Any]) -> None:
    """Writes a request's line directly: `logging` would take a tenth of a command's time."""
    if _requests.isEnabledFor(logging.INFO):
        line = {
            "time": datetime.now(UTC),
            "level": "info",
            "logger": _requests.name,
            "pid": os.getpid(),
            "message": "request",
            **facts,
        }
        _unwritten.append(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
        if len(_unwritten) == 1:
            soon(_write)


def _write() -> None:
    # A full disk or a closed pipe must not fail a move that is already stored.
    while lines := _unwritten[:_LINES_A_WRITE]:
        del _unwritten[: len(lines)]
        with suppress(OSError):
            sys.stderr.write(b"".join(lines).decode())
