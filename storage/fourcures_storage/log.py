"""The event log, for games, tournaments, competitions and entrants alike.

Each of them is a Redis stream whose entries have their versions, from 1, as their ids. Only an
`Append` changes one, and only if the stream still ends where its writer saw it end.
"""

import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from enum import IntEnum
from functools import lru_cache
from typing import Any, NamedTuple

import msgpack
from redis import Redis
from redis.exceptions import ClusterError, TryAgainError

from . import log_scripts as scripts
from . import packing
from .connection import STORE_ERRORS, as_cluster
from .errors import UnknownFormat
from .keys import Keys, shard_in
from .listing import every_key
from .log_scripts import PACKED, SAMPLE_BYTES
from .scripts import IS_URGENT
from .trips import Request, in_one_trip

Fields = Sequence[bytes]
"""An entry: its fields' names and values in turn."""
Write = tuple[Any, ...]
"""A Redis command, its key and its other arguments."""

ALL = 10**9
_PAGE_BYTES = 32 * 1024
_MOVING_SECONDS = 2.0


class Position(NamedTuple):
    """Where a stream ends."""

    version: int = 0
    sample: bytes = b""
    """Of its last value, so that a log that was restored or failed over passes for no other."""


def position_of(version: int, last: Fields) -> Position:
    return Position(version, last[-1][:SAMPLE_BYTES])


class Append(NamedTuple):
    key: str
    after: Position
    entries: Sequence[Fields] = ()
    writes: Sequence[Write] = ()
    """To projections in the stream's shard. Those that add come first, for a full server's sake."""
    news: Sequence[str] = ()
    """Published on `Keys.appended`."""


class Outcome(IntEnum):
    STALE = 0
    """The stream ends elsewhere, and nothing was done."""
    DONE = 1
    OVERTAKEN = 2
    """Done, but while a cluster moved the shard: the writes may have undone a later append's."""


class Page(NamedTuple):
    """Whole appends, unless a version was asked for that lies within one."""

    first: int
    entries: list[Fields]
    more: bool


class Tail(NamedTuple):
    """A stream's last entry, with long values cut short."""

    version: int
    """0 if there is no stream. If it is packed, `PACKED`, and the entry is the string's start."""
    entry: Fields


class EventLog:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self.redis: Any = redis
        self.keys = keys
        self.send: Callable[[Request], Any] = lambda request: request.alone(redis)
        self.send_append: Callable[[Append], Any] = self._append_alone
        """How a request, and an append with entries, travel: a process may have them share."""
        self._moving_until: dict[str, float] = {}
        self._packed_version = lru_cache(maxsize=50_000)(self._count_packed)

    def read(
        self, key: str, first: int = 1, last: int = ALL, count: int = ALL, size: int = _PAGE_BYTES
    ) -> Page:
        """The appends from a version on, until they hold `count` entries or `size` bytes."""
        bounds = [first, last, count, size]
        return _page(self.send(scripts.READ.request([key], bounds)), *bounds)

    def pages(
        self, key: str, first: int = 1, last: int = ALL, size: int = _PAGE_BYTES
    ) -> Iterator[Page]:
        more = True
        while more:
            page = self.read(key, first, last, size=size)
            first, more = first + len(page.entries), page.more
            if page.entries:
                yield page

    def read_many(self, firsts: Mapping[str, int]) -> dict[str, Page]:
        """A page of each of many streams, in one round trip, less any that cannot be read."""
        bounds = {key: [first, ALL, ALL, _PAGE_BYTES] for key, first in firsts.items()}
        requests = [scripts.READ.request([key], bounds[key]) for key in bounds]
        pages = {}
        for key, reply in zip(bounds, in_one_trip(self.redis, requests), strict=True):
            if not isinstance(reply, Exception):
                with suppress(UnknownFormat):
                    pages[key] = _page(reply, *bounds[key])
        return pages

    def tail(self, key: str) -> Tail:
        return Tail(*scripts.TAIL.run(self.redis, [key], []))

    def tails(self, keys: Sequence[str]) -> list[Tail | None]:
        """In one round trip; None for any that cannot be read."""
        replies = in_one_trip(self.redis, [scripts.TAIL.request([key], []) for key in keys])
        return [None if isinstance(reply, Exception) else Tail(*reply) for reply in replies]

    def versions(self, keys: Sequence[str]) -> dict[str, int]:
        """In one round trip, less any whose server is away. It raises only if all are.

        0 is for no stream, and `PACKED` for one that a later version has packed.
        """
        batches = [[key] for key in keys] if as_cluster(self.redis) else [[*keys]]
        replies = in_one_trip(self.redis, [scripts.VERSIONS.request(b, []) for b in batches])
        if all(isinstance(reply, Exception) for reply in replies):
            raise replies[0]
        return {
            key: end if isinstance(end, int) else self._packed_version(key, end)
            for batch, reply in zip(batches, replies, strict=True)
            if not isinstance(reply, Exception)
            for key, end in zip(batch, reply, strict=True)
        }

    def _count_packed(self, key: str, start: bytes) -> int:
        """`start` holds the time of the last append, so the count is good for as long as it is."""
        try:
            return len(self.read(key, size=ALL).entries)
        except UnknownFormat:
            return PACKED

    def ids(self, kind: str) -> set[str]:
        """Of every stream of a kind."""
        found = every_key(self.redis, self.keys, self.keys.every(kind))
        return {key.rpartition(":")[2] for key in found}

    def append(self, append: Append) -> Outcome:
        """All or nothing. Without entries it only writes, and leaves a packed stream packed."""
        while (reply := self._run(append)) == PACKED:
            self._unpack(append.key)
        return Outcome(reply)

    def append_many(self, appends: Sequence[Append]) -> list[bool | Exception]:
        """In one round trip and one sync. False also where an append can only be made alone."""
        return [
            reply if isinstance(reply, Exception) and not _is_moving(reply) else reply == 1
            for reply in self.outcomes(appends)
        ]

    def outcomes(self, appends: Sequence[Append]) -> list[Any]:
        """The script's for each, or the error. It is one call, except on a cluster."""
        is_apart = as_cluster(self.redis) or not appends
        batches = [[append] for append in appends] if is_apart else [appends]
        replies = in_one_trip(self.redis, [*map(self._request, batches)])
        return [
            outcome
            for batch, reply in zip(batches, replies, strict=True)
            for outcome in ([reply] * len(batch) if isinstance(reply, Exception) else reply)
        ]

    def remove(
        self, key: str, at: Position, writes: Sequence[Write] = (), news: Sequence[str] = ()
    ) -> bool:
        """It works on a full server, since it begins by freeing memory."""
        return bool(self.append(Append(key, at, (), [("DEL", key), *writes], news)))

    def pack(self, key: str) -> bool:
        """False if it is packed already, too large, gone, or changed meanwhile."""
        word, *entries = scripts.READ.run(self.redis, [key], [1, ALL, ALL, packing.LARGEST])
        if word != b"all" or not entries:
            return False
        packed = packing.pack(entries)
        if packing.unpack(packed) != entries:
            raise AssertionError(f"{key} would not unpack as it was")
        at = position_of(len(entries), entries[-1])
        swap = Append(key, at, (), [("DEL", key), ("SET", key, packed)])
        return bool(self.send(self._request([swap], as_stream=True)) == [Outcome.DONE])

    def _unpack(self, key: str) -> None:
        word, *values = scripts.READ.run(self.redis, [key], [1, 1, 1, 1])
        if word == b"packed":
            scripts.UNPACK.run(self.redis, [key], [values[0], _for_lua(packing.unpack(values[0]))])

    def _run(self, append: Append) -> Any:
        if (
            self._moving_until
            and self._moving_until.get(shard_in(append.key), 0) > time.monotonic()
        ):
            return self._run_apart(append)
        try:
            # A full server judges a script by its first write, so a removal shares none.
            may_share = append.entries and not IS_URGENT.get()
            return self.send_append(append) if may_share else self._append_alone(append)
        except (ClusterError, TryAgainError) as error:
            if not _is_moving(error):
                raise
        self._moving_until[shard_in(append.key)] = time.monotonic() + _MOVING_SECONDS
        return self._run_apart(append)

    def _append_alone(self, append: Append) -> Any:
        return self.send(self._request([append]))[0]

    def _run_apart(self, append: Append) -> Any:
        """While a cluster moves the shard, no command may name two of its keys."""
        key, after, entries, writes, news = append
        own = append._replace(writes=[write for write in writes if write[1] == key])
        if (reply := self._append_alone(own)) != Outcome.DONE:
            return reply
        for write in writes:
            if write[1] != key:
                self.redis.execute_command(*write)
        with suppress(*STORE_ERRORS):
            for message in news:  # Again, for those who looked before the writes.
                self.redis.publish(self.keys.appended, message)
        is_last = self.tail(key).version in (after.version + len(entries), PACKED)
        return Outcome.DONE if is_last else Outcome.OVERTAKEN

    def _request(self, appends: Sequence[Append], as_stream: bool = False) -> Request:
        changes = [
            (key, *after, as_stream or bool(entries), entries, writes, news)
            for key, after, entries, writes, news in appends
        ]
        keys = {each.key for each in appends} | {w[1] for each in appends for w in each.writes}
        return scripts.APPEND.request([*keys], [self.keys.appended, _for_lua(changes)])


def _for_lua(value: object) -> bytes:
    packed: bytes = msgpack.packb(value, use_bin_type=False)  # Redis's reader knows no binary type.
    return packed


def _is_moving(error: Exception) -> bool:
    """Whether a cluster ran nothing, since a shard's keys lie on two servers for now."""
    # redis-py repeats a TRYAGAIN for a while, and then raises a plain `ClusterError`.
    return isinstance(error, TryAgainError) or type(error) is ClusterError


def _page(reply: list[Any], first: int, last: int, count: int, size: int) -> Page:
    if reply[0] != b"packed":
        return Page(first, reply[1:], reply[0] == b"more")
    entries: list[Fields] = list(packing.unpack(reply[1])[first - 1 : last])
    for taken, entry in enumerate(entries, 1):
        size -= len(entry[-1]) if taken > 1 else 0
        if (taken >= count or size <= 0) and entry[-1][0] < packing.WITHIN_APPEND:
            return Page(first, entries[:taken], taken < len(entries))
    return Page(first, entries, False)
