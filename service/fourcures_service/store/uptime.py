"""When the service could not take a move, so that nobody's clock runs meanwhile.

API processes note twice a second that the store takes their writes. A gap between two notes is an
outage, and so is the time since a write failed. Losing the notes gives every clock a fresh start.
"""

import threading
from contextlib import suppress
from typing import NamedTuple

from redis import Redis

from fourcures_storage.chores import start_chore
from fourcures_storage.clock import now
from fourcures_storage.connection import STORE_ERRORS, as_cluster
from fourcures_storage.keys import Keys
from fourcures_storage.scripts import Script
from fourcures_storage.trips import require_writable

_BEAT_MS = 500
_SHORTEST_OUTAGE_MS = 2000
_RECONNECT_MS = 2500
"""A client that has found the service away pauses for up to two seconds between attempts."""
_OUTAGES_KEPT = 100

# A list: the latest note, and then each outage's end and start, the latest first.
# Its first write is one that a full server refuses.
_NOTE = Script(f"""
local key, now, start = KEYS[1], tonumber(ARGV[1]), tonumber(ARGV[2])
local last = tonumber(redis.call('LINDEX', key, 0) or 0)
if last == 0 then redis.call('RPUSH', key, now) end
redis.call('LSET', key, 0, math.max(now, last))
if start or now - last > {_SHORTEST_OUTAGE_MS} then
  start = math.min(start or last, last)
  local latest = redis.call('LPOP', key)
  while tonumber(redis.call('LINDEX', key, 0) or -1) >= start do
    start = math.min(start, redis.call('LPOP', key, 2)[2])
  end
  redis.call('LPUSH', key, start, latest, latest)
  redis.call('LTRIM', key, 0, {2 * _OUTAGES_KEPT})
end
""")


class Serving(NamedTuple):
    since: int
    """When the latest outage ended; now, during one."""
    last: int
    """The latest note. Only one from after a deadline proves that a move would have been taken."""
    outages: list[tuple[int, int]]

    def deadline(self, start: int, allowed: int) -> int:
        """For an entrant, which has its whole time again after an outage."""
        return (start if start >= self.since else self.since + _RECONNECT_MS) + allowed

    def next_look(self, deadline: int) -> int | None:
        """When to ask again whether a deadline has passed; None if it has."""
        if self.last >= deadline:
            return None
        is_away = now() - self.last > _SHORTEST_OUTAGE_MS
        return max(deadline, now() + (_SHORTEST_OUTAGE_MS if is_away else _BEAT_MS // 4))


class Uptime:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis, self._keys, self._key = redis, keys, keys.in_shard(0, "uptime")
        self._failed_at: int | None = None
        self._stopping = threading.Event()
        self._beating: threading.Thread | None = None

    def start_beating(self) -> None:
        """For an API process. It may stand in for one that was killed, so it ends an outage."""
        self.note_failure()
        self._beating = start_chore("the clock", self.note, _BEAT_MS / 1000, self._stopping, 0)

    def close(self) -> None:
        self._stopping.set()
        if self._beating:
            self._beating.join()  # Or its beat would open a connection again.

    def note_failure(self) -> None:
        """However short the trouble, whoever was turned away must have the time to come back."""
        self._failed_at = self._failed_at or now()

    def note(self) -> None:
        failed_at = self._failed_at
        try:
            if as_cluster(self._redis):
                require_writable(self._redis, self._keys)
            _NOTE.run(self._redis, [self._key], [now(), failed_at or ""])
        except STORE_ERRORS:
            self.note_failure()
            raise
        if failed_at:
            self._failed_at = None

    def restart_clocks(self) -> None:
        """As if the service had been away until now."""
        _NOTE.run(self._redis, [self._key], [now(), 0])

    def read(self) -> Serving:
        times = [0]
        with suppress(*STORE_ERRORS):  # Its part of a cluster may be away, while a game's is not.
            times = [*map(int, self._redis.lrange(self._key, 0, -1))] or times
        is_away = self._failed_at or now() - times[0] > _SHORTEST_OUTAGE_MS
        outages = list(zip(times[2::2], times[1::2], strict=True))
        return Serving(now() if is_away else times[1], times[0], outages)
