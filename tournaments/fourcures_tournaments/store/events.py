"""A tournament's stream, format 1: `started`, any number of `batch_played`, and an ending.

Every entry has the fields `format` and `type`, in that order, and its number as its id. Its last
field is `at`, when it was written, unless release 0.1.0 wrote it.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from importlib.resources import files
from typing import Any, Literal, Self

import orjson

from fourcures_storage.clock import now
from fourcures_storage.errors import UnknownFormat

from ..running.scoresheet import Played
from ..schedule.options import stored_plan
from ..schedule.plan import Plan

FORMAT = b"1"
Fields = Mapping[bytes, bytes]

# Phrases that every game has, so that a slow bot's batch of one game is small too. The file is part
# of the format: nothing stored can be read without these very bytes, whatever a checkout does to
# line ends.
_PHRASES = b"\n".join(files(__package__).joinpath("dictionary.txt").read_bytes().splitlines())


@dataclass(frozen=True)
class Started:
    manifest: Mapping[str, Any]
    at: int
    """Milliseconds since 1970."""
    hosted: bool = False
    """Started over HTTP, and so listed, and held to the operator's limits."""
    receipt: str = ""

    @property
    def id(self) -> str:
        return str(self.manifest["id"])

    @cached_property
    def plan(self) -> Plan:
        return stored_plan(self.manifest["options"])

    def fields(self) -> Fields:
        data = {name: getattr(self, name) for name in ("manifest", "at", "hosted", "receipt")}
        return {b"type": b"started", b"data": orjson.dumps(data)}


@dataclass(frozen=True)
class BatchPlayed:
    """Consecutive games. Results and records are each a line a game, compressed."""

    games: range
    packed_results: bytes
    packed_records: bytes

    @classmethod
    def of(cls, start: int, played: Sequence[Played]) -> Self:
        results, records = map(_pack, zip(*played, strict=True))
        return cls(range(start, start + len(played)), results, records)

    def results(self) -> list[bytes]:
        return _unpack(self.packed_results)

    def records(self) -> list[bytes]:
        return _unpack(self.packed_records)

    def fields(self) -> Fields:
        return {
            b"type": b"batch_played",
            b"start": b"%d" % self.games.start,
            b"stop": b"%d" % self.games.stop,
            b"results": self.packed_results,
            b"records": self.packed_records,
        }


@dataclass(frozen=True)
class Ended:
    status: Literal["finished", "cancelled", "failed"]
    deals: int | None = None
    """When finished: how many count. A sequential test leaves later ones out."""
    reason: str | None = None

    def fields(self) -> Fields:
        return {b"type": b"ended", b"data": orjson.dumps(self)}


Event = Started | BatchPlayed | Ended


def encode(event: Event) -> list[bytes]:
    fields = {b"format": FORMAT, **event.fields(), b"at": b"%d" % now()}
    return [part for field in fields.items() for part in field]


def decode(fields: Fields) -> Event:
    if fields[b"format"] != FORMAT:
        raise UnknownFormat("this tournament was written by a later version; upgrade")
    if fields[b"type"] == b"batch_played":
        games = range(int(fields[b"start"]), int(fields[b"stop"]))
        return BatchPlayed(games, fields[b"results"], fields[b"records"])
    data = orjson.loads(fields[b"data"])
    return Started(**data) if fields[b"type"] == b"started" else Ended(**data)


def _pack(lines: Sequence[bytes]) -> bytes:
    packer = zlib.compressobj(zdict=_PHRASES)
    return packer.compress(b"\n".join(lines)) + packer.flush()


def _unpack(packed: bytes) -> list[bytes]:
    return zlib.decompressobj(zdict=_PHRASES).decompress(packed).split(b"\n")
