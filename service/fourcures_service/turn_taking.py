"""A line of jobs in which clients take turns, however many each has waiting."""

from collections.abc import Sequence
from contextvars import ContextVar
from typing import Any

from redis import Redis

from fourcures_storage.scripts import Script

client: ContextVar[str] = ContextVar("client", default="")
"""Whose request or job is being served, and so whose the jobs are that it causes."""

# KEYS: the jobs by their rounds; each client's latest round; each job's client.
# A client has one job in a round, and joins the round that is being served unless it is in it.
_JOIN = Script("""
local serving, added = tonumber(redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')[2]), 0
if not serving then redis.call('DEL', KEYS[2]) end
redis.call('ZREMRANGEBYSCORE', KEYS[2], '-inf', '(' .. (serving or 0))
for i = 1, #ARGV, 2 do
  local job, client = ARGV[i], ARGV[i + 1]
  if not redis.call('ZSCORE', KEYS[1], job) then
    local round = math.max(serving or 0, (redis.call('ZSCORE', KEYS[2], client) or -1) + 1)
    redis.call('ZADD', KEYS[1], round, job)
    redis.call('ZADD', KEYS[2], round, client)
    redis.call('HSET', KEYS[3], job, client)
    added = added + 1
  end
end
return added
""")
_TAKE = Script("""
local job = redis.call('ZPOPMIN', KEYS[1])[1]
if not job then return nil end
local client = redis.call('HGET', KEYS[3], job)
redis.call('HDEL', KEYS[3], job)
return {job, client or ''}
""")


class Line:
    def __init__(self, redis: Redis, key: str) -> None:
        self._redis: Any = redis
        self._keys = [key, f"{key}.rounds", f"{key}.clients"]

    def join(self, jobs: Sequence[tuple[str, str]]) -> int:
        """Takes jobs with their clients, and tells how many of them were not waiting already."""
        words = [word for job in jobs for word in job]
        return int(_JOIN.run(self._redis, self._keys, words)) if jobs else 0

    def take(self) -> str | None:
        """The next job, whose client becomes the current `client`."""
        if not (taken := _TAKE.run(self._redis, self._keys, [])):
            return None
        client.set(taken[1].decode())
        return str(taken[0].decode())

    def absent(self, jobs: Sequence[str]) -> list[str]:
        rounds = self._redis.zmscore(self._keys[0], jobs) if jobs else []
        return [job for job, found in zip(jobs, rounds, strict=True) if found is None]

    def length(self) -> int:
        return int(self._redis.zcard(self._keys[0]))
