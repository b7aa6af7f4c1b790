"""Running Lua scripts."""

from hashlib import sha1
from typing import Any

from redis import Redis
from redis.exceptions import NoScriptError

from .trips import Request


class Script:
    """Unlike redis-py's own, it is tied to no connection, so it can be made at import."""

    def __init__(self, source: str) -> None:
        self._source = source
        self._sha = sha1(source.encode(), usedforsecurity=False).hexdigest()

    def run(self, redis: Redis, keys: list[str], arguments: list[Any]) -> Any:
        try:
            return redis.evalsha(self._sha, len(keys), *keys, *arguments)
        except NoScriptError:
            return redis.eval(self._source, len(keys), *keys, *arguments)

    def request(self, keys: list[str], arguments: list[Any]) -> Request:
        """A run, for `in_one_trip`."""
        return Request(
            keys[0],
            lambda pipeline: pipeline.evalsha(self._sha, len(keys), *keys, *arguments),
            lambda redis: self.run(redis, keys, arguments),
        )
