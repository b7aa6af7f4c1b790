"""A game's stream: reading it a page at a time, and changing it atomically."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from redis import Redis

from fourcures_engine.core.events import Event
from fourcures_storage.errors import UnknownFormat
from fourcures_storage.keys import Keys
from fourcures_storage.trips import Request, in_one_trip

from . import codec, packing, scripts
from .codec import CommitMark
from .projections.places import Places, Projections, is_moving

REMOVED = 2**31
"""The version that announces a game's removal: one that every watcher lacks."""
_PAGE_BYTES = 32 * 1024
_ANY_NUMBER = 10**9


class Entry(NamedTuple):
    version: int
    event: Event
    mark: CommitMark | None
    payload: bytes


class Page(NamedTuple):
    """Whole appends, unless a version was asked for that lies within one."""

    entries: list[Entry]
    more: bool


class Append(NamedTuple):
    game_id: str
    previous: Entry | None
    entries: list[Entry]
    places: Places


def to_entries(events: list[Event], after: int, at: int, receipt: bytes) -> list[Entry]:
    """The entries that put these events after a version."""
    entries = []
    for count, event in enumerate(events, 1):
        mark = CommitMark(at, receipt) if count == len(events) else None
        entries.append(Entry(after + count, event, mark, codec.encode(event, mark)))
    return entries


class GameLog:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis, self._keys = redis, keys
        self.projections = Projections(redis, keys)

    def page(
        self, game_id: str, first: int = 1, last: int | None = None, count: int = _ANY_NUMBER
    ) -> Page:
        """The appends from a version on, until they hold `count` events or some 32 KB."""
        reply = scripts.READ.run(self._redis, *self._reading(game_id, first, last, count))
        return _page(reply, first, last, count)

    def pages(self, game_id: str, first: int = 1, last: int | None = None) -> Iterator[list[Entry]]:
        more = True
        while more:
            entries, more = self.page(game_id, first, last)
            first += len(entries)
            if entries:
                yield entries

    def first_pages(self, firsts: Mapping[str, int]) -> dict[str, Page]:
        """A page of each of many games, in one round trip. Any that cannot be read is left out."""
        requests = [scripts.READ.request(*self._reading(*wanted)) for wanted in firsts.items()]
        replies, pages = in_one_trip(self._redis, requests), {}
        for (game_id, first), reply in zip(firsts.items(), replies, strict=True):
            if not isinstance(reply, Exception):
                with suppress(UnknownFormat):
                    pages[game_id] = _page(reply, first, None, _ANY_NUMBER)
        return pages

    def payloads(self, game_id: str) -> list[bytes]:
        """All entries' values as of one moment, undecoded."""
        arguments = [1, "+", _ANY_NUMBER, _ANY_NUMBER, codec.FORMAT]
        return _payloads(scripts.READ.run(self._redis, [self._keys.game(game_id)], arguments))

    def append(self, append: Append) -> bool:
        """Appends all or nothing, and only if `previous` is still the last entry."""
        reply = self.projections.run(scripts.APPEND, *self._appending(append))
        if reply == scripts.PACKED:
            self._unpack(append.game_id)
            return self.append(append)
        return bool(reply)

    def append_many(self, appends: Sequence[Append]) -> list[bool | Exception]:
        """In one round trip. False also where an append can only be made alone."""
        requests: list[Request] = []
        for append in appends:
            game_id, places, arguments = self._appending(append)
            keys = self.projections.keys(game_id, places)
            requests.append(scripts.APPEND.request(keys, arguments))
        return [
            reply if isinstance(reply, Exception) and not is_moving(reply) else reply == 1
            for reply in in_one_trip(self._redis, requests)
        ]

    def project(self, game_id: str, last: Entry | None, places: Places) -> bool:
        """Sets a game's places in the projections, if `last` is still its last entry."""
        arguments = [game_id, *_position(last), *places.arguments, self._keys.appended]
        return bool(self.projections.run(scripts.PROJECT, game_id, places, arguments))

    def pack(self, game_id: str) -> bool:
        """False if it is packed already, too large, gone, or changed meanwhile."""
        key, arguments = (
            self._keys.game(game_id),
            [1, "+", _ANY_NUMBER, packing.LARGEST, codec.FORMAT],
        )
        word, *payloads = scripts.READ.run(self._redis, [key], arguments)
        if word != b"all" or not payloads:
            return False
        packed = packing.pack(payloads)
        if packing.unpack(packed) != payloads:
            raise AssertionError(f"game {game_id} would not unpack as it was")
        arguments = [len(payloads), payloads[-1], packed]
        return bool(scripts.PACK.run(self._redis, [key], arguments))

    def remove(self, game_id: str, last: Entry) -> bool:
        """Only if `last` is still its last entry. Its places in the projections are left."""
        arguments = [*_position(last), self._keys.appended, f"{game_id} {REMOVED}"]
        return bool(scripts.REMOVE.run(self._redis, [self._keys.game(game_id)], arguments))

    def _unpack(self, game_id: str) -> None:
        key = self._keys.game(game_id)
        word, *values = scripts.READ.run(self._redis, *self._reading(game_id, count=1))
        if word == b"packed":
            arguments = [values[0], codec.FORMAT, *packing.unpack(values[0])]
            scripts.UNPACK.run(self._redis, [key], arguments)

    def _reading(
        self, game_id: str, first: int = 1, last: int | None = None, count: int = _ANY_NUMBER
    ) -> tuple[list[str], list[Any]]:
        return [self._keys.game(game_id)], [first, last or "+", count, _PAGE_BYTES, codec.FORMAT]

    def _appending(self, append: Append) -> tuple[str, Places, list[Any]]:
        game_id, previous, entries, places = append
        arguments = [game_id, *_position(previous), *places.arguments]
        arguments += [self._keys.appended, codec.FORMAT, *(entry.payload for entry in entries)]
        return game_id, places, arguments


def _position(last: Entry | None) -> tuple[int, bytes]:
    return (last.version, last.payload) if last else (0, b"")


def _payloads(reply: list[bytes]) -> list[bytes]:
    if reply[0] == b"later":
        raise UnknownFormat("this game was written by a later version; upgrade")
    return packing.unpack(reply[1]) if reply[0] == b"packed" else reply[1:]


def _page(reply: list[bytes], first: int, last: int | None, count: int) -> Page:
    payloads, more = _payloads(reply), reply[0] == b"more"
    if reply[0] == b"packed":
        payloads = payloads[first - 1 : last]
    entries, size = [], 0
    for version, payload in enumerate(payloads, first):
        entries.append(entry := Entry(version, *codec.decode(payload), payload))
        size += len(payload) if version > first else 0
        if entry.mark and (len(entries) >= count or size >= _PAGE_BYTES):
            break
    return Page(entries, more or len(entries) < len(payloads))
