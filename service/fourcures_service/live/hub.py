"""A process's one subscription to appends, and the fan-out to its streams and long polls."""

import logging
import threading
import time
from collections.abc import Collection, Mapping
from contextlib import closing
from typing import Any

from redis import Redis
from redis.exceptions import TimeoutError as RedisTimeout

from fourcures_storage.connection import as_cluster
from fourcures_storage.keys import Keys

from ..server import SOCKET
from ..store.entries import Entry
from ..store.tables import Tables
from .frames import News
from .hangups import hung_up
from .watcher import Watcher

_log = logging.getLogger(__name__)
_RETRY_SECONDS = 0.5
_TICK_SECONDS = 1.0
_PING_TICKS, _IDLE_TICKS = 3, 10
_LEAST_PAUSE, _PAUSE_A_TASK, _MOST_PAUSE = 0.004, 0.0006, 0.04
_SMALL_AUDIENCE = 8


class Hub:
    """It subscribes only while somebody watches, so an unwatched command costs nothing here."""

    def __init__(self, redis: Redis, keys: Keys, tables: Tables) -> None:
        self._redis, self._channel, self._tables = redis, keys.appended, tables
        self._watchers: dict[str, set[Watcher]] = {}
        self._all: set[Watcher] = set()
        self._lock = threading.Lock()
        self._listening = self._closed = False

    def watch(self, game_ids: Collection[str], environ: Mapping[str, Any]) -> Watcher:
        """Read the games after this, not before, and no change can slip between."""
        watcher = Watcher(game_ids, environ.get(SOCKET), self._leave)
        with self._lock:
            self._all.add(watcher)
            for game_id in game_ids:
                self._watchers.setdefault(game_id, set()).add(watcher)
            starts, self._listening = not self._listening, True
        if self._closed:
            watcher.end()
        if starts:
            threading.Thread(target=self._listen, name="hub", daemon=True).start()
        return watcher

    def hand_over(self, game_id: str, entries: list[Entry]) -> None:
        """Gives this process's own append to a few watchers, which saves reading it back.

        A crowd waits for the subscription, where several appends share one write to each stream.
        """
        audience = list(self._watchers.get(game_id, ()))
        if 0 < len(audience) <= _SMALL_AUDIENCE:
            news = News(entries)
            for watcher in audience:
                watcher.wake(news, game_id)

    def close(self) -> None:
        self._closed = True
        for watcher in self._everybody():
            watcher.end()

    def _leave(self, watcher: Watcher) -> None:
        with self._lock:
            self._all.remove(watcher)
            for game_id in watcher.game_ids:
                watchers = self._watchers[game_id]
                watchers.remove(watcher)
                if not watchers:
                    del self._watchers[game_id]

    def _everybody(self) -> list[Watcher]:
        with self._lock:
            return [*self._all]

    def _wake_everybody(self) -> None:
        for watcher in self._everybody():
            watcher.wake()

    def _listen(self) -> None:
        while True:
            try:
                with closing(self._subscription()) as subscription:
                    self._relay(subscription)
            except Exception as error:  # Whatever it is, streams must not go deaf for good.
                if not self._closed:
                    _log.warning("streams lost their subscription, and poll: %r", error)
                self._wake_everybody()
                time.sleep(_RETRY_SECONDS)
            with self._lock:
                if self._closed or not self._all:
                    self._listening = False
                    return

    def _subscription(self) -> Any:
        # Every node of a cluster hears all, and the one that a channel's name picks may be dead.
        if cluster := as_cluster(self._redis):
            return cluster.get_redis_connection(cluster.get_random_node()).pubsub()
        return self._redis.pubsub()  # type: ignore[no-untyped-call]

    def _relay(self, subscription: Any) -> None:
        subscription.subscribe(self._channel)
        tick, silent_ticks, idle_ticks = time.monotonic(), 0, 0
        while not self._closed and idle_ticks < _IDLE_TICKS:
            if message := subscription.get_message(timeout=_TICK_SECONDS):
                silent_ticks = 0
                versions = self._versions(message, subscription)
                tasks = len(versions) + self._announce(versions)
                # Events that gather meanwhile share one read, and one write to each stream.
                time.sleep(min(_LEAST_PAUSE + tasks * _PAUSE_A_TASK, _MOST_PAUSE))
            if time.monotonic() >= tick + _TICK_SECONDS:
                tick, silent_ticks = time.monotonic(), silent_ticks + 1
                idle_ticks = 0 if self._all else idle_ticks + 1
                self._drop_hung_up()
                if silent_ticks == _PING_TICKS:
                    subscription.ping()
                elif silent_ticks > 2 * _PING_TICKS:
                    raise RedisTimeout("the store does not answer")

    def _drop_hung_up(self) -> None:
        for watcher in list(hung_up(self._everybody())):
            watcher.end()

    def _versions(self, message: Any, subscription: Any) -> dict[str, int]:
        """The latest version of each game that this message or those behind it announce."""
        versions: dict[str, int] = {}
        while message:
            if message["type"] == "message":
                game_id, version = message["data"].decode().split()
                versions[game_id] = max(int(version), versions.get(game_id, 0))
            elif message["type"] == "subscribe":
                self._wake_everybody()  # For what was published while nobody listened.
            message = subscription.get_message(timeout=0)
        return versions

    def _announce(self, versions: dict[str, int]) -> int:
        with self._lock:
            audiences = {
                game_id: behind
                for game_id, version in versions.items()
                if (behind := [w for w in self._watchers.get(game_id, ()) if w.lacks(version)])
            }
        cursors = {
            game_id: max(sent)
            for game_id, audience in audiences.items()
            if (sent := [w.cursor + 1 for w in audience if not (w.cursor is None or w.is_stalled)])
        }
        latest = self._tables.latest(cursors)
        for game_id, audience in audiences.items():
            news = News(entries) if (entries := latest.get(game_id)) else None
            for watcher in audience:
                watcher.wake(news, game_id)
        return sum(map(len, audiences.values()))
