"""Backups: the streams and the secret, in a form that any Redis or Valkey can take back.

Format 1 is gzipped JSON lines: a header with the secret, a line for each piece of a stream, and a
last line that counts the pieces. Keys lack the prefix. Each character of a value is one byte.
A packed game is written as the stream that it was.
"""

import gzip
import zlib
from collections.abc import Callable, Iterator
from itertools import chain
from pathlib import Path
from typing import IO, Any, NamedTuple

import orjson
from redis import Redis

from fourcures_storage.keys import Keys
from fourcures_storage.scripts import Script

from . import codec
from .log import GameLog

_FORMAT = 1
_KIND = "fourcures backup"
_PAGE = 100
_DAMAGE = (ValueError, TypeError, KeyError, AttributeError, EOFError, zlib.error, gzip.BadGzipFile)

# A piece goes in whole, and only where it continues the stream, so nothing is ever overwritten.
_EXTEND = Script("""
if redis.pcall('XLEN', KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
local i = 2
while i <= #ARGV do
  local last = i + tonumber(ARGV[i])
  redis.call('XADD', KEYS[1], unpack(ARGV, i + 1, last))
  i = last + 1
end
return 1
""")


class BackupError(Exception):
    """Says why nothing was saved or restored."""


class Piece(NamedTuple):
    key: str
    offset: int
    entries: list[list[str]]
    """Each is its id, then its fields and values in turn."""


def save(redis: Redis, keys: Keys, file: IO[bytes]) -> int:
    """Safe beside a running service: each game is read in one step. Returns how many there are."""
    secret = redis.get(keys.secret)
    if not isinstance(secret, bytes):
        raise BackupError(f"this store holds no games under the prefix {keys.prefix}")
    games = pieces = 0
    with gzip.GzipFile("", "wb", 6, file) as lines:
        _write(lines, {"kind": _KIND, "format": _FORMAT, "secret": secret.decode()})
        for key in sorted(set(_streams(redis, keys))):
            for piece in (_whole_game if _is_game(key) else _pieces)(redis, keys, key):
                _write(lines, piece._asdict())
                games += _is_game(key)
                pieces += 1
        _write(lines, {"pieces": pieces})
    return games


def restore(
    redis: Redis, keys: Keys, path: Path, on_game: Callable[[str], object] = lambda _: None
) -> int:
    """Adds what the store lacks, so it can be run again. Returns how many games that was.

    `on_game` gets the id of each game as soon as it is added.
    """
    secret = _verify(path)
    if redis.get(keys.secret) != secret.encode() and any(_streams(redis, keys)):
        raise BackupError(
            "this store holds another service's games, whose tokens would stop working. "
            "Restore into an empty one"
        )
    redis.set(keys.secret, secret)
    games = 0
    for line in _lines(path):
        if "key" in line:
            piece = Piece(**line)
            added = _EXTEND.run(redis, [f"{keys.prefix}:{piece.key}"], _arguments(piece))
            if added and _is_game(piece.key):
                games += 1
                on_game(_id_of(piece.key))
    return games


def _streams(redis: Redis, keys: Keys) -> Iterator[str]:
    """One may come twice. Games are sought by name, since they may be packed meanwhile."""
    streams = redis.scan_iter(f"{keys.prefix}:{{*", count=1000, _type="stream")
    for key in chain(streams, redis.scan_iter(keys.every_game, count=1000)):
        yield key.decode().removeprefix(f"{keys.prefix}:")


def _is_game(key: str) -> bool:
    return key.partition(":")[2].startswith("game:")


def _id_of(key: str) -> str:
    return key.rpartition(":")[2]


def _whole_game(redis: Redis, keys: Keys, key: str) -> Iterator[Piece]:
    field, payloads = codec.FORMAT.decode(), GameLog(redis, keys).payloads(_id_of(key))
    if entries := [[f"{n}-0", field, p.decode("latin-1")] for n, p in enumerate(payloads, 1)]:
        yield Piece(key, 0, entries)


def _pieces(redis: Redis, keys: Keys, key: str) -> Iterator[Piece]:
    offset, start = 0, "-"
    while True:
        rows: Any = redis.xrange(f"{keys.prefix}:{key}", start, count=_PAGE)
        entries = [
            [entry_id.decode(), *(s.decode("latin-1") for pair in values.items() for s in pair)]
            for entry_id, values in rows
        ]
        if entries:
            yield Piece(key, offset, entries)
        if len(entries) != _PAGE:
            return
        offset, start = offset + len(entries), f"({entries[-1][0]}"


def _arguments(piece: Piece) -> list[object]:
    arguments: list[object] = [piece.offset]
    for entry in piece.entries:
        arguments += [len(entry), *(text.encode("latin-1") for text in entry)]
    return arguments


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
            _arguments(Piece(**line))
            pieces += 1
        if line != {"pieces": pieces} or list(lines):
            raise ValueError("the last line does not count the pieces")
        return str(header["secret"])
    except (StopIteration, *_DAMAGE) as error:
        raise BackupError(f"{path} is damaged or cut short") from error
