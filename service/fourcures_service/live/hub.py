"""A process's one subscription to appends, and the fan-out to its streams and long polls."""

import logging
import threading
import time
from collections.abc import Mapping
from contextlib import closing
from typing import Any

from redis import Redis
from redis.exceptions import TimeoutError as RedisTimeout

from ..store.keys import Keys
from ..store.log import GameLog
from .frames import News
from .watcher import Watcher

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 0.5
_PING_SECONDS = 3.0
_LEAST_PAUSE, _PAUSE_A_WATCHER, _MOST_PAUSE = 0.004, 0.0006, 0.04


class Hub:
    """It subscribes only while somebody watches, so an unwatched command costs nothing here."""

    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis, self._channel, self._log = redis, keys.appended, GameLog(redis, keys)
        self._watchers: dict[str, set[Watcher]] = {}
        self._lock = threading.Lock()
        self._listening = self._closed = False

    def watch(self, game_id: str, environ: Mapping[str, Any]) -> Watcher:
        """Read the game after this, not before, and no change can slip between."""
        watcher = Watcher(game_id, environ.get("gunicorn.socket"), self._leave)
        with self._lock:
            self._watchers.setdefault(game_id, set()).add(watcher)
            starts, self._listening = not self._listening, True
        if self._closed:
            watcher.end()
        if starts:
            threading.Thread(target=self._listen, name="hub", daemon=True).start()
        return watcher

    def close(self) -> None:
        self._closed = True
        for watcher in self._everybody():
            watcher.end()

    def _leave(self, watcher: Watcher) -> None:
        with self._lock:
            watchers = self._watchers[watcher.game_id]
            watchers.remove(watcher)
            if not watchers:
                del self._watchers[watcher.game_id]

    def _everybody(self) -> list[Watcher]:
        with self._lock:
            return [watcher for watchers in self._watchers.values() for watcher in watchers]

    def _wake_everybody(self) -> None:
        for watcher in self._everybody():
            watcher.wake()

    def _listen(self) -> None:
        while True:
            try:
                with closing(self._redis.pubsub()) as subscription:  # type: ignore[no-untyped-call]
                    self._relay(subscription)
            except Exception as error:  # Whatever it is, streams must not go deaf for good.
                if not self._closed:
                    _log.warning("streams lost their subscription, and poll: %r", error)
                self._wake_everybody()
                time.sleep(_RETRY_SECONDS)
            with self._lock:
                if self._closed or not self._watchers:
                    self._listening = False
                    return

    def _relay(self, subscription: Any) -> None:
        subscription.subscribe(self._channel)
        pinged, needed_at = False, time.monotonic()
        while not self._closed and time.monotonic() < needed_at + _PING_SECONDS * 3:
            if self._watchers:
                needed_at = time.monotonic()
            if message := subscription.get_message(timeout=_PING_SECONDS):
                pinged = False
                woken = self._announce(self._changed_games(message, subscription))
                # Events that gather meanwhile share one read, and one write to each stream.
                time.sleep(min(_LEAST_PAUSE + woken * _PAUSE_A_WATCHER, _MOST_PAUSE))
            elif pinged:
                raise RedisTimeout("the store does not answer")
            else:
                pinged = True
                subscription.ping()

    def _changed_games(self, message: Any, subscription: Any) -> set[str]:
        changed = set()
        while message:
            if message["type"] == "message":
                changed.add(message["data"].partition(b" ")[0].decode())
            elif message["type"] == "subscribe":
                self._wake_everybody()  # For what was published while nobody listened.
            message = subscription.get_message(timeout=0)
        return changed

    def _announce(self, changed: set[str]) -> int:
        with self._lock:
            audiences = {id: list(self._watchers[id]) for id in changed if id in self._watchers}
        cursors = {
            game_id: max(sent)
            for game_id, audience in audiences.items()
            if (sent := [watcher.cursor for watcher in audience if watcher.cursor is not None])
        }
        tails = self._log.read_tails(cursors) if cursors else {}
        for game_id, audience in audiences.items():
            news = News(tail) if (tail := tails.get(game_id)) else None
            for watcher in audience:
                if news or watcher.cursor is None or watcher.cursor != cursors.get(game_id):
                    watcher.wake(news)
        return sum(map(len, audiences.values()))
