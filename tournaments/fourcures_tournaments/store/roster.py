"""Projections of tournaments, or of competitions: which are running, and which are listed."""

from typing import Any

from fourcures_storage.clock import now
from fourcures_storage.ids import ID_PATTERN
from fourcures_storage.log import EventLog
from fourcures_storage.scripts import Script

from ..errors import TooManyRunning

CURSOR_PATTERN = f"[0-9]{{13}}{ID_PATTERN}"
_START_MS = 60_000
_LIMITED = {"tournament": "tournaments.limited", "competition": "competitions.running"}
"""The running ones that count against the operator's limit."""

_TAKE_PLACE = Script("""
local own, id, at, most = ARGV[1], ARGV[2], ARGV[3], tonumber(ARGV[4])
local taken = redis.call('ZCARD', KEYS[1]) + redis.call('ZCARD', KEYS[2])
if taken >= most and not redis.call('ZSCORE', own, id) then return 0 end
redis.call('ZADD', own, at, id)
return 1
""")
_ADD = Script("redis.call('ZADD', KEYS[1], ARGV[2], ARGV[1])")
"""A script, so that it can run on a full store."""


class Roster:
    """Enter one before its stream begins, so that no failure leaves one which no worker hears of.

    They are few, so one shard has them all.
    """

    def __init__(self, log: EventLog, kind: str) -> None:
        self._redis: Any = log.redis
        self._keys, self._kind = log.keys, kind
        self._limited, self._others, self._listed = (
            log.keys.in_shard(0, name)
            for name in (_LIMITED[kind], f"{kind}s.others", f"{kind}s.listed")
        )

    def enter(self, identifier: str, is_limited: bool, most: int | None = None) -> None:
        """Raises `TooManyRunning` if `most` of both kinds together are running."""
        if most is None:
            self._redis.zadd(self._limited if is_limited else self._others, {identifier: now()})
            return
        both = [self._keys.in_shard(0, name) for name in _LIMITED.values()]
        if not _TAKE_PLACE.run(self._redis, both, [self._limited, identifier, now(), most]):
            raise TooManyRunning(most)

    def running(self) -> list[str]:
        """One that has ended stays until its last games are counted."""
        sets = (self._redis.zrange(key, 0, -1) for key in (self._limited, self._others))
        return list({member.decode(): 0 for members in sets for member in members})

    def free_place(self, identifier: str) -> None:
        """A key at a time, since a cluster may be moving them."""
        _ADD.run(self._redis, [self._others], [identifier, now()])
        self._redis.zrem(self._limited, identifier)

    def leave(self, identifier: str) -> None:
        for running in (self._limited, self._others):
            self._redis.zrem(running, identifier)

    def leave_if_never_started(self, identifier: str) -> None:
        """For one that has no stream: its start may have been cut off, or be under way."""
        for running in (self._limited, self._others):
            if (self._redis.zscore(running, identifier) or now()) < now() - _START_MS:
                self._redis.zrem(running, identifier)

    def add_to_list(self, identifier: str, at: int) -> None:
        self._redis.zadd(self._listed, {f"{at:013d}{identifier}": 0})

    def listed(self, after: str | None, limit: int) -> list[tuple[str, str]]:
        """The cursors and the ids, newest first."""
        newest = f"({after}" if after else "+"
        rows = map(bytes.decode, self._redis.zrevrangebylex(self._listed, newest, "-", 0, limit))
        return [(row, row[13:]) for row in rows]

    def take_off_list(self, cursor: str) -> None:
        self._redis.zrem(self._listed, cursor)

    def forget(self, identifier: str, at: int) -> None:
        """For one whose stream is gone."""
        self.take_off_list(f"{at:013d}{identifier}")
        self.leave(identifier)

    def prune(self) -> None:
        """Takes out those that have no stream."""
        for cursor, identifier in self.listed(None, -1):
            if not self._redis.exists(self._keys.stream(self._kind, identifier)):
                self.take_off_list(cursor)
        for identifier in self.running():
            if not self._redis.exists(self._keys.stream(self._kind, identifier)):
                self.leave_if_never_started(identifier)
