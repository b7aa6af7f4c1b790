"""Following Server-Sent Events across broken connections."""

import json
import time
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from .transport import Transport

_HEARTBEAT_ALLOWANCE = 30
"""Seconds on top of a reply's usual time; a stream that is silent for longer is dead."""
_PAUSE_AFTER_NOTHING = 0.5
_CHUNK = 65_536


def follow(
    transport: Transport, path: str, token: str | None, after: int
) -> Iterator[dict[str, Any]]:
    """Every event after a version, once and in order, until the service has no more."""
    from urllib3.exceptions import HTTPError

    while True:
        began_after, headers = after, {"Last-Event-ID": str(after)}
        with transport.send(
            "GET", path, token, headers=headers, held_seconds=_HEARTBEAT_ALLOWANCE, stream=True
        ) as reply:
            if reply.status_code == 204:
                return
            try:
                # `iter_content` would wait for the end of a reply that is not chunked.
                chunks = iter(partial(reply.raw.read1, _CHUNK, decode_content=True), b"")
                for event in _events(chunks):
                    if event.get("version", 0) > after:
                        after = event["version"]
                        yield event
            except HTTPError:
                pass
        if after == began_after:
            time.sleep(_PAUSE_AFTER_NOTHING)


def _events(chunks: Iterable[bytes]) -> Iterator[dict[str, Any]]:
    """Drops an event that a break cut short."""
    unfinished = b""
    data: list[bytes] = []
    for chunk in chunks:
        *lines, unfinished = (unfinished + chunk).split(b"\n")
        for line in lines:
            if line.startswith(b"data:"):
                data.append(line.removeprefix(b"data:"))
            elif data and not line.strip():
                yield json.loads(b"\n".join(data))
                data = []
