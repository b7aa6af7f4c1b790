"""Backups: the streams and the secret, in a form that any Redis or Valkey can take back.

Format 1 is gzipped JSON lines: a header with the secret, a line for each piece of a stream, and a
last line that counts the pieces. Keys lack the prefix. Each character of a value is one byte.
A packed game is written as the stream that it was.
"""

import gzip
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any, NamedTuple

import orjson

from .listing import every_key
from .log import ALL, Append, EventLog, Fields, Position, position_of

_FORMAT = 1
_KIND = "fourcures backup"
_PIECE_BYTES = 1 << 20
_ORDER = {"game": 0, "tournament": 1, "competition": 2}
_DAMAGE = (ValueError, TypeError, KeyError, AttributeError, EOFError, zlib.error, gzip.BadGzipFile)


class BackupError(Exception):
    """Says why nothing was saved or restored."""


class Piece(NamedTuple):
    key: str
    offset: int
    entries: list[list[str]]
    """Each is its id, then its fields and values in turn."""

    def fields(self) -> list[Fields]:
        return [[text.encode("latin-1") for text in entry[1:]] for entry in self.entries]


def save(log: EventLog, file: IO[bytes]) -> int:
    """Safe beside a running service: each game is read in one step. Returns how many there are."""
    secret = log.redis.get(log.keys.secret)
    if not isinstance(secret, bytes):
        raise BackupError(f"this store holds no games under the prefix {log.keys.prefix}")
    games = pieces = 0
    with gzip.GzipFile("", "wb", 6, file) as lines:
        _write(lines, {"kind": _KIND, "format": _FORMAT, "secret": secret.decode()})
        for key in _streams(log):
            size = ALL if _is_game(key) else _PIECE_BYTES
            for first, entries, _ in log.pages(f"{log.keys.prefix}:{key}", size=size):
                texts = [
                    [f"{version}-0", *(part.decode("latin-1") for part in entry)]
                    for version, entry in enumerate(entries, first)
                ]
                _write(lines, Piece(key, first - 1, texts)._asdict())
                games += _is_game(key)
                pieces += 1
        _write(lines, {"pieces": pieces})
    return games


def restore(log: EventLog, path: Path, on_game: Callable[[str], object]) -> int:
    """Adds what the store lacks, so it can be run again. Returns how many games that was.

    A piece goes in whole, and only where it continues its stream, so nothing is overwritten.
    `on_game` gets the id of each game as soon as it is added.
    """
    secret = _verify(path)
    if log.redis.get(log.keys.secret) != secret.encode() and any(_streams(log)):
        raise BackupError(
            "this store holds another service's games, whose tokens would stop working. "
            "Restore into an empty one"
        )
    log.redis.set(log.keys.secret, secret)
    games, end = 0, Position()
    for piece in (Piece(**line) for line in _lines(path) if "key" in line):
        entries, after = piece.fields(), end if piece.offset else Position()
        added = log.append(Append(f"{log.keys.prefix}:{piece.key}", after, entries))
        end = position_of(piece.offset + len(entries), entries[-1])
        if added and _is_game(piece.key):
            games += 1
            on_game(piece.key.rpartition(":")[2])
    return games


def _streams(log: EventLog) -> list[str]:
    """A game comes before the tournament that gets its result, and so on, so none is in neither."""
    prefix = f"{log.keys.prefix}:"
    found = (key.removeprefix(prefix) for key in every_key(log.redis, log.keys, f"{prefix}{{*"))
    # Games are known by name, since they may be packed.
    streams = (key for key in found if _is_game(key) or log.redis.type(prefix + key) == b"stream")
    return sorted(streams, key=lambda key: (_ORDER.get(key.split(":")[1], len(_ORDER)), key))


def _is_game(key: str) -> bool:
    return key.partition(":")[2].startswith("game:")


def _write(lines: gzip.GzipFile, line: dict[str, Any]) -> None:
    lines.write(orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))


def _lines(path: Path) -> Iterator[dict[str, Any]]:
    with path.open("rb") as file:
        # Somebody may have unpacked it to look inside.
        packed = file.peek(2).startswith(b"\x1f\x8b")
        for line in gzip.GzipFile(fileobj=file) if packed else file:
            yield orjson.loads(line)


def _verify(path: Path) -> str:
    """Reads the whole file before anything is written, and returns its secret."""
    lines = _lines(path)
    try:
        header = next(lines)
        is_backup = header["kind"] == _KIND
    except (StopIteration, ValueError, TypeError, KeyError, gzip.BadGzipFile):
        is_backup = False
    except (EOFError, zlib.error) as error:
        raise BackupError(f"{path} is damaged or cut short") from error
    if not is_backup:
        raise BackupError(f"{path} is not a file that `fourcures backup` wrote")
    if header.get("format") != _FORMAT:
        raise BackupError(f"{path} was written by a later version; upgrade to restore it")
    try:
        pieces = 0
        while "key" in (line := next(lines)):
            Piece(**line).fields()
            pieces += 1
        if line != {"pieces": pieces} or list(lines):
            raise ValueError("the last line does not count the pieces")
        return str(header["secret"])
    except (StopIteration, *_DAMAGE) as error:
        raise BackupError(f"{path} is damaged or cut short") from error
