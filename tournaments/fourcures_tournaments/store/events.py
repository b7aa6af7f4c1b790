"""A tournament's stream, format 1: `started`, any number of `batch_played`, and an ending.

Every entry's last field is `at`, when it was written.
"""

import zlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from importlib.resources import files
from typing import Any, Literal, Self

import orjson

from fourcures_storage import upcasts
from fourcures_storage.clock import now
from fourcures_storage.log import Fields
from fourcures_storage.notes import by_name, to_entry

from ..running.scoresheet import Played
from ..schedule.options import stored_plan
from ..schedule.plan import Plan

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


@dataclass(frozen=True)
class Ended:
    status: Literal["finished", "cancelled", "failed"]
    deals: int | None = None
    """When finished: how many count. A sequential test leaves later ones out."""
    reason: str | None = None


Event = Started | BatchPlayed | Ended


def encode(event: Event) -> Fields:
    at = b"%d" % now()
    if isinstance(event, BatchPlayed):
        start, stop = b"%d" % event.games.start, b"%d" % event.games.stop
        results, records = event.packed_results, event.packed_records
        return to_entry(
            "batch_played", start=start, stop=stop, results=results, records=records, at=at
        )
    data = orjson.dumps({field.name: getattr(event, field.name) for field in fields(event)})
    return to_entry("started" if isinstance(event, Started) else "ended", data=data, at=at)


def decode(entry: Fields) -> Event:
    values = by_name(entry)
    if values["type"] == b"batch_played":
        games = range(int(values["start"]), int(values["stop"]))
        return BatchPlayed(games, values["results"], values["records"])
    data = orjson.loads(values["data"])
    return Started(**data) if values["type"] == b"started" else Ended(**data)


def is_ending(entry: Fields) -> bool:
    return by_name(entry)["type"] == b"ended"


def written_at(entry: Fields) -> int:
    return int(upcasts.tournament_entry(by_name(entry))["at"])


def _pack(lines: Sequence[bytes]) -> bytes:
    packer = zlib.compressobj(zdict=_PHRASES)
    return packer.compress(b"\n".join(lines)) + packer.flush()


def _unpack(packed: bytes) -> list[bytes]:
    return zlib.decompressobj(zdict=_PHRASES).decompress(packed).split(b"\n")
