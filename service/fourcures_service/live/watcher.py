"""One open stream or long poll."""

import queue
import socket
import time
from collections.abc import Callable

from .frames import News

_LOOK_SECONDS = 2.0
_MOST_UNREAD = 64


class Watcher:
    def __init__(
        self, game_id: str, connection: socket.socket | None, leave: Callable[["Watcher"], None]
    ) -> None:
        self.game_id = game_id
        self.cursor: int | None = None
        """The version that a stream has sent. Without one, it is woken but handed no events."""
        self.ended = False
        """The client has hung up, or the service is shutting down."""
        self._connection, self._leave = connection, leave
        self._inbox: queue.SimpleQueue[News | None] = queue.SimpleQueue()

    def wake(self, news: News | None = None) -> None:
        """None means "read the game yourself", which is what a slow client falls back to."""
        if (unread := self._inbox.qsize()) <= _MOST_UNREAD:
            self._inbox.put(news if unread < _MOST_UNREAD else None)

    def end(self) -> None:
        self.ended = True
        self.wake()

    def wait(self, until: float) -> News | None:
        """Waits for a change, an end, or a time of the monotonic clock."""
        while not self.ended and (left := until - time.monotonic()) > 0:
            try:
                return self._inbox.get(timeout=min(left, _LOOK_SECONDS))
            except queue.Empty:
                self.ended |= self._connection is not None and _has_hung_up(self._connection)
        return None

    def close(self) -> None:
        self._leave(self)


def _has_hung_up(connection: socket.socket) -> bool:
    """A write would find out too, but only the second one, and a long poll makes none."""
    timeout = connection.gettimeout()
    try:
        connection.settimeout(0)
        return connection.recv(1, socket.MSG_PEEK) == b""
    except (BlockingIOError, ValueError):  # Nothing to read; or TLS, which cannot peek.
        return False
    except OSError:
        return True
    finally:
        connection.settimeout(timeout)
