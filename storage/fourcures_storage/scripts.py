"""Running Lua scripts."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from hashlib import sha1
from typing import Any

from redis import Redis
from redis.exceptions import NoScriptError

from .trips import Request

IS_URGENT = ContextVar("is_urgent", default=False)


@contextmanager
def even_if_full() -> Iterator[None]:
    """Scripts may write past `maxmemory`: for the few writes by which an operator stops growth."""
    token = IS_URGENT.set(True)
    try:
        yield
    finally:
        IS_URGENT.reset(token)


class Script:
    """Unlike redis-py's own, it is tied to no connection, so it can be made at import."""

    def __init__(self, source: str) -> None:
        self._usual, self._urgent = (
            (text, sha1(text.encode(), usedforsecurity=False).hexdigest())
            for text in (source, f"#!lua flags=allow-oom\n{source}")
        )

    def run(self, redis: Redis, keys: list[str], arguments: list[Any]) -> Any:
        return self.request(keys, arguments).alone(redis)

    def request(self, keys: list[str], arguments: list[Any]) -> Request:
        """A run, for `in_one_trip`."""
        source, sha = self._urgent if IS_URGENT.get() else self._usual

        def alone(redis: Redis) -> Any:
            try:
                return redis.evalsha(sha, len(keys), *keys, *arguments)
            except NoScriptError:
                return redis.eval(source, len(keys), *keys, *arguments)

        return Request(
            keys[0], lambda pipeline: pipeline.evalsha(sha, len(keys), *keys, *arguments), alone
        )
