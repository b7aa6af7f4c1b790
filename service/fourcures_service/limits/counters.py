"""Per-client counts that all API processes share, kept on the queue server.

They are a defence and no part of a game: while that server is away, everybody is let through.
"""

from dataclasses import dataclass

from fourcures_storage.dispensable import Dispensable
from fourcures_storage.keys import Keys
from fourcures_storage.scripts import Script

# A token bucket kept as one number, the time at which it will be full again.
# KEYS: the bucket; optionally a mark for this attempt, whose retries are then free.
_TAKE = Script("""
local rate, burst, wanted = tonumber(ARGV[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
if KEYS[2] and wanted > 0 and redis.call('EXISTS', KEYS[2]) == 1 then return {0, 0} end
local clock = redis.call('TIME')
local now = clock[1] + clock[2] / 1e6
local spent = math.max(0, (tonumber(redis.call('GET', KEYS[1])) or now) - now) * rate
local left = math.floor(burst - spent + 0.01)
if wanted > 0 and left < 1 then return {0, math.ceil(1000 * (spent + 1 - burst) / rate)} end
local granted = math.min(wanted, left)
local refill = math.max(0, spent + granted) / rate
redis.call('SET', KEYS[1], string.format('%.6f', now + refill), 'PX', math.ceil(1000 * refill) + 1)
if KEYS[2] and wanted > 0 then redis.call('SET', KEYS[2], 1, 'EX', math.ceil(burst / rate)) end
if KEYS[2] and wanted < 0 then redis.call('DEL', KEYS[2]) end
return {granted, 0}
""")

# Leases lapse, so that the streams of a process that was killed stop counting.
_LEASE = Script("""
local now, most, seconds = tonumber(redis.call('TIME')[1]), tonumber(ARGV[2]), tonumber(ARGV[3])
redis.call('ZREMRANGEBYSCORE', KEYS[1], '-inf', now)
if not redis.call('ZSCORE', KEYS[1], ARGV[1]) and redis.call('ZCARD', KEYS[1]) >= most then
    return 0
end
redis.call('ZADD', KEYS[1], now + seconds, ARGV[1])
redis.call('EXPIRE', KEYS[1], seconds)
return 1
""")


@dataclass(frozen=True)
class Bucket:
    name: str
    per_second: float
    burst: int


@dataclass(frozen=True)
class Grant:
    count: int
    wait_seconds: float
    """Zero unless the bucket was empty."""


class Counters:
    def __init__(self, server: Dispensable, keys: Keys) -> None:
        self._redis, self._tried = server.redis, server.attempt
        self._prefix = keys.scratch("limit")

    def take(self, bucket: Bucket, client: str, count: int, attempt: str | None = None) -> Grant:
        """Takes up to `count` tokens; a negative count gives them back."""
        keys = [f"{self._prefix}:{bucket.name}:{client}"]
        if attempt:
            keys.append(f"{self._prefix}:attempt:{attempt}")
        arguments = [bucket.per_second, bucket.burst, count]
        granted, wait_ms = self._tried(lambda: _TAKE.run(self._redis, keys, arguments), (count, 0))
        return Grant(granted, wait_ms / 1000)

    def lease(self, client: str, holder: str, most: int, seconds: int) -> bool:
        """Takes or renews one of the client's `most` places for streams."""
        keys, arguments = [self._streams(client)], [holder, most, seconds]
        return bool(self._tried(lambda: _LEASE.run(self._redis, keys, arguments), True))

    def release(self, client: str, holder: str) -> None:
        self._tried(lambda: self._redis.zrem(self._streams(client), holder), None)

    def _streams(self, client: str) -> str:
        return f"{self._prefix}:streams:{client}"
