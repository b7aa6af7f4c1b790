"""When the service was away, so that no clock runs meanwhile.

Workers note now and then that they reach the store; a gap between two notes is an outage. It is
kept in the store since the queue forgets on a restart. Losing it costs one fresh clock a game.
"""

from redis import Redis

from fourcures_storage.clock import now
from fourcures_storage.keys import Keys
from fourcures_storage.scripts import Script

_NOTE_EVERY_MS = 2000
_SHORTEST_OUTAGE_MS = 5000
_OUTAGES_KEPT = 100

# A list: the latest note, and then each outage's end and start, the latest first.
_NOTE = Script("""
local key, now, every, shortest, kept = KEYS[1], unpack(ARGV)
local gap = now - (redis.call('LINDEX', key, 0) or 0)
if gap >= tonumber(shortest) then
  redis.call('LPUSH', key, redis.call('LPOP', key) or 0, now, now)
  redis.call('LTRIM', key, 0, 2 * kept)
elseif gap >= tonumber(every) then
  redis.call('LSET', key, 0, now)
end
return redis.call('LRANGE', key, 1, -1)
""")


class Uptime:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis, self._key = redis, keys.in_shard(0, "uptime")

    def note(self) -> list[tuple[int, int]]:
        """Notes that the service runs. Gives the start and the end of each recent outage."""
        arguments = [now(), _NOTE_EVERY_MS, _SHORTEST_OUTAGE_MS, _OUTAGES_KEPT]
        times = [int(time) for time in _NOTE.run(self._redis, [self._key], arguments)]
        return list(zip(times[1::2], times[::2], strict=True))
