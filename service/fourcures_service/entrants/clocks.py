"""An entrant's clock runs only while it could have answered: while an API process was serving.

All of this is on the queue's server. Losing it gives every decision its whole time again.
"""

import logging
import threading
from typing import Any, NamedTuple

from redis import Redis

from fourcures_storage.clock import now
from fourcures_storage.dispensable import Dispensable
from fourcures_storage.keys import Keys
from fourcures_storage.scripts import Script

BEAT_MS = 500
_SHORTEST_OUTAGE_MS = 2000
_RECONNECT_MS = 2500
"""A client that has found the service away pauses for up to two seconds between attempts."""
_KEPT_SECONDS = 3600
_log = logging.getLogger(__name__)

_BEAT = Script("""
local now, shortest = tonumber(ARGV[1]), tonumber(ARGV[2])
local last = tonumber(redis.call('HGET', KEYS[1], 'last') or 0)
if now - last > shortest then redis.call('HSET', KEYS[1], 'since', ARGV[1]) end
if now > last then redis.call('HSET', KEYS[1], 'last', ARGV[1]) end
redis.call('EXPIRE', KEYS[1], 3600)
return redis.call('HGET', KEYS[1], 'since')
""")


class Serving(NamedTuple):
    """The latest span in which the API answered without a break."""

    since: int
    last: int

    def deadline(self, start: int, allowed: int) -> int:
        return (start if start >= self.since else self.since + _RECONNECT_MS) + allowed


class Clocks:
    def __init__(self, redis: Redis, queue: Dispensable, keys: Keys) -> None:
        self._redis, self._keys = redis, keys
        self._queue: Any = queue.redis
        self._attempt = queue.attempt
        self._serving = keys.scratch("serving")
        self._own = Serving(0, 0)
        self._stopping = threading.Event()
        self._beating = threading.Thread(target=self._beat, name="serving", daemon=True)

    def start_beating(self) -> None:
        """For an API process."""
        self._beating.start()

    def close(self) -> None:
        self._stopping.set()
        if self._beating.is_alive():
            self._beating.join(BEAT_MS / 1000)  # Or its beat would open a connection again.

    def serving_here(self) -> Serving:
        """As this API process last heard, which costs no round trip."""
        moment = now()
        is_beating = moment - self._own.last <= _SHORTEST_OUTAGE_MS
        return self._own if is_beating else Serving(moment, moment)

    def serving(self) -> Serving:
        """For a worker."""
        since, last = self._queue.hmget(self._serving, "since", "last")
        return Serving(int(since), int(last)) if since else Serving(now(), 0)

    def note_present(self, name: str, until: int) -> None:
        """An entrant has called, or will be waiting until then."""
        self._attempt(lambda: self._queue.set(self._presence(name), until, ex=_KEPT_SECONDS))

    def last_present(self, names: list[str]) -> dict[str, int]:
        """0 for one that has not called lately."""
        keys, unknown = list(map(self._presence, names)), [0] * len(names)
        times = self._attempt(lambda: self._queue.mget(keys), unknown) if names else []
        return {name: int(time or 0) for name, time in zip(names, times, strict=True)}

    def _presence(self, name: str) -> str:
        return self._keys.scratch(f"present:{name}")

    def _beat(self) -> None:
        # A new process may stand in for one that was killed, so its first beat ends an outage.
        shortest = -now()
        while not self._stopping.is_set():
            try:
                self._redis.exists(self._keys.secret)
                moment = now()
                since = _BEAT.run(self._queue, [self._serving], [moment, shortest])
                self._own, shortest = Serving(int(since), moment), _SHORTEST_OUTAGE_MS
            except Exception as error:  # Whatever it is, clocks must not stop for good.
                _log.debug("entrants' clocks stand still: %r", error)
            self._stopping.wait(BEAT_MS / 1000)
