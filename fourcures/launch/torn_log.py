"""Mending an append-only file whose last write a power cut or a full disk tore.

Redis's own `aof-load-truncated` cuts at the last whole command, which leaves a transaction open in
the file. Later writes join that transaction, and the next start loses them or applies half of it.
"""

import logging
import os
import shutil
import time
from pathlib import Path
from typing import IO

import hiredis

_BLOCK = 1 << 20
_log = logging.getLogger(__name__)


def mend(home: Path, refused: bool) -> None:
    """Cuts a stopped server's log back to its last whole write, keeping a copy of the rest.

    Reading a log through is slow, so one that ends well is read only once Redis has `refused` it.
    Damage that has data after it is no torn write, and is left for the operator.
    """
    logs = (home / "appendonlydir").glob("*.incr.aof")
    if not (path := max(logs, key=lambda log: int(log.name.split(".")[-3]), default=None)):
        return
    with path.open("r+b") as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - 2))
        if not refused and file.read() in (b"", b"\r\n"):
            return
        whole = _whole_length(file, _length_without_zeros(file, size))
        if whole is None or whole == size:
            return
        copy = home / f"torn-{time.time_ns() // 1_000_000}-{path.name}-from-{whole}"
        file.seek(whole)
        with copy.open("xb") as kept:
            shutil.copyfileobj(file, kept)
            kept.flush()
            os.fsync(kept.fileno())
        file.truncate(whole)
        os.fsync(file.fileno())
    _log.warning("%s ended in a torn write; its %d bytes are now in %s", path, size - whole, copy)


def _length_without_zeros(file: IO[bytes], end: int) -> int:
    """A file system may have stored a file's new size, and not yet its contents."""
    while end:
        start = file.seek(max(0, end - _BLOCK))
        if data := file.read(end - start).rstrip(b"\0"):
            return start + len(data)
        end = start
    return 0


def _whole_length(file: IO[bytes], end: int) -> int | None:
    """Where the last whole command outside a transaction ends. None for damage other than a cut."""
    reader, position, whole, in_transaction = hiredis.Reader(), 0, 0, False
    file.seek(0)
    while block := file.read(min(_BLOCK, end - file.tell())):
        reader.feed(block)
        try:
            while (command := reader.gets()) is not False:
                position += len(hiredis.pack_command(tuple(command)))
                in_transaction = {b"MULTI": True, b"EXEC": False}.get(command[0], in_transaction)
                whole = whole if in_transaction else position
        except (hiredis.ProtocolError, TypeError, IndexError):
            return None
    return whole
