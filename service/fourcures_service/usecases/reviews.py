"""Reviews of finished games. A worker makes each once, and the queue's server keeps it a while.

It can always be made again from the record, so the store is not burdened with it.
"""

import time
from typing import Any

import orjson
from redis import Redis

from fourcures_engine.core.refusals import Refusal
from fourcures_storage.keys import Keys
from fourcures_table.state import Table
from fourcures_table.wire import Json

from ..errors import Unavailable
from ..turn_taking import Line, client
from .changes import conflict

_KEPT_SECONDS = 7 * 24 * 3600
_FAILURE_KEPT_SECONDS = 60
_LEASE_SECONDS = 10
_POLL_SECONDS = 0.1
_FAILED = b"failed"


class Reviews:
    """A game is named by its id, or a tournament's by its `Replay.id`."""

    def __init__(self, queue_redis: Redis, keys: Keys) -> None:
        self._redis, self._keys = queue_redis, keys
        self._waiting = Line(queue_redis, keys.scratch("line.reviews"))

    def is_new(self, game_id: str, table: Table) -> bool:
        """Whether nobody has asked for it yet. Refuses a game that is not over."""
        if not table.is_over:
            raise conflict(Refusal("not_over"), table)
        is_begun = self._redis.exists(self._result(game_id), self._progress(game_id))
        return not is_begun and bool(self._waiting.absent([game_id]))

    def ask(self, game_id: str, seconds: float) -> Json:
        """The review or, if it takes longer than so many seconds, only `progress`."""
        give_up = time.monotonic() + seconds
        while True:
            found: Any = self._redis.mget(self._result(game_id), self._progress(game_id))
            result, progress = found
            if result == _FAILED:
                raise Unavailable("review_failed", "the review failed; the service's log says why")
            if result:
                return dict(orjson.loads(result))
            if progress is None:
                self._waiting.join([(game_id, client.get())])
            if time.monotonic() >= give_up:
                return {"progress": float(progress or 0)}
            time.sleep(_POLL_SECONDS)

    def forget(self, game_id: str) -> None:
        """For a game whose end was taken back."""
        self._redis.delete(self._result(game_id))

    def take(self) -> str | None:
        """A game to review, if any. The worker must `renew` its claim to it."""
        game_id = self._waiting.take()
        if not game_id or self._redis.exists(self._result(game_id)):
            return None
        is_claimed = self._redis.set(self._progress(game_id), 0, nx=True, ex=_LEASE_SECONDS)
        return game_id if is_claimed else None

    def renew(self, game_id: str) -> None:
        self._redis.expire(self._progress(game_id), _LEASE_SECONDS)

    def report(self, game_id: str, progress: float) -> None:
        self._redis.set(self._progress(game_id), round(progress, 2), ex=_LEASE_SECONDS)

    def finish(self, game_id: str, review: Json | None) -> None:
        """None notes a failure, for long enough that asking again does not repeat it at once."""
        if review is None:
            self._redis.set(self._result(game_id), _FAILED, nx=True, ex=_FAILURE_KEPT_SECONDS)
        else:
            self._redis.set(self._result(game_id), orjson.dumps(review), ex=_KEPT_SECONDS)
        self._redis.delete(self._progress(game_id))

    def _result(self, game_id: str) -> str:
        return self._keys.scratch(f"review:{game_id}")

    def _progress(self, game_id: str) -> str:
        return self._keys.scratch(f"reviewing:{game_id}")
