"""PNGs, at a bounded cost. Drawing one holds the interpreter, so a niced child process does it."""

import hashlib
import subprocess
import sys
import threading
from collections.abc import Callable

from fourcures_engine.core.picture import raster

from ..errors import Unavailable

_KEPT = 64
_LONGEST_LINE, _MOST_OF_A_CLIENT = 32, 8
_MOST_SECONDS = 20


class Pictures:
    """One is drawn at a time, and the latest are kept."""

    def __init__(self) -> None:
        self._kept: dict[bytes, bytes] = {}
        self._line: list[str] = []
        self._easel = threading.Lock()

    def png(self, svg: bytes, client: str, admit: Callable[[], None]) -> bytes:
        """`admit` may refuse one that has to be drawn."""
        key = hashlib.sha256(svg).digest()
        if png := self._kept.get(key):
            return png
        admit()
        if len(self._line) >= _LONGEST_LINE or self._line.count(client) >= _MOST_OF_A_CLIENT:
            raise _busy()
        self._line.append(client)
        try:
            with self._easel:
                png = self._kept[key] = self._kept.get(key) or _drawn(svg)
                if len(self._kept) > _KEPT:
                    del self._kept[next(iter(self._kept))]
                return png
        finally:
            self._line.remove(client)


def _drawn(svg: bytes) -> bytes:
    command = [sys.executable, "-P", raster.__file__]
    try:
        return subprocess.check_output(command, input=svg, timeout=_MOST_SECONDS)
    except subprocess.TimeoutExpired:
        raise _busy() from None


def _busy() -> Unavailable:
    return Unavailable("pictures_busy", "too many pictures wait to be drawn; try again in a moment")
