"""One open stream, long poll or inbox."""

import queue
import socket
import time
from collections.abc import Callable, Collection

from .frames import News

_MOST_UNREAD = 16


class Watcher:
    def __init__(
        self,
        game_ids: Collection[str],
        connection: socket.socket | None,
        leave: Callable[["Watcher"], None],
    ) -> None:
        self.game_ids = game_ids
        self.changed: set[str] = set()
        """The games that it was woken for."""
        self.cursor: int | None = None
        """The version that a stream has sent. Without one, it is woken but handed no events."""
        self.ended = False
        """The client has hung up, or the service is shutting down."""
        self.connection, self._leave = connection, leave
        self._inbox: queue.SimpleQueue[News | None] = queue.SimpleQueue()

    @property
    def game_id(self) -> str:
        (only,) = self.game_ids
        return only

    def lacks(self, version: int) -> bool:
        return self.cursor is None or self.cursor < version

    @property
    def is_stalled(self) -> bool:
        return self._inbox.qsize() >= _MOST_UNREAD

    def wake(self, news: News | None = None, game_id: str | None = None) -> None:
        """No news means "read the game yourself", which is what a slow client falls back to."""
        self.changed.update([game_id] if game_id else self.game_ids)
        if (unread := self._inbox.qsize()) <= _MOST_UNREAD:
            self._inbox.put(news if unread < _MOST_UNREAD else None)

    def end(self) -> None:
        self.ended = True
        self.wake()

    def wait(self, until: float) -> News | None:
        """Waits for a change, an end, or a time of the monotonic clock."""
        if self.ended:
            return None
        try:
            return self._inbox.get(timeout=max(0, until - time.monotonic()))
        except queue.Empty:
            return None

    def close(self) -> None:
        self._leave(self)
