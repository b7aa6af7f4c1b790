"""One client's stream of a game's events."""

import time
from collections.abc import Callable, Iterator

from fourcures_storage.connection import STORE_ERRORS
from fourcures_table.state import Table

from ..errors import ServiceError
from ..store.entries import Entry
from ..store.tables import Tables
from ..tokens import Bearer
from ..usecases import access
from .frames import HEARTBEAT, News
from .watcher import Watcher


class EventStream:
    """Sends the hub's news where it joins on exactly, and else reads the log from its cursor."""

    def __init__(
        self,
        tables: Tables,
        heartbeat_seconds: float,
        watcher: Watcher,
        bearer: Bearer | None,
        table: Table,
        after: int,
        renew: Callable[[], object],
        language: str | None = None,
    ) -> None:
        self._tables, self._interval = tables, heartbeat_seconds
        self._watcher, self._bearer, self._renew = watcher, bearer, renew
        self._viewer, self._language = bearer.seat if bearer else None, language
        self._sent, self._done, self._behind = after, False, False
        self._table = table
        """As it was last read: it knows what the seats are called."""

    def __iter__(self) -> Iterator[bytes]:
        # Something must be written at once, or the reply's headers would not leave.
        yield self._catch_up() or HEARTBEAT
        beat = renewal = time.monotonic() + self._interval
        while not self._done:
            news = None if self._behind else self._watcher.wait(beat)
            if self._watcher.ended:
                return
            text = self._catch_up() if news is None else self._relay(news)
            now = time.monotonic()
            if now >= renewal:
                renewal = now + self._interval / 2
                self._renew()
            if text or now >= beat:
                beat = now + self._interval
                yield text or HEARTBEAT

    def _relay(self, news: News) -> bytes:
        if news.version <= self._sent:
            return b""
        if news.after != self._sent or news.recasts:
            return self._catch_up()
        self._sent = self._watcher.cursor = news.version
        self._done = news.ends_game
        return news.frames(self._viewer, self._language, self._table)

    def _catch_up(self) -> bytes:
        """A page at a time, so that a client that stalls holds no more than that."""
        game_id, self._behind = self._watcher.game_id, False
        entries: list[Entry] = []
        try:
            table = self._table = self._tables.load(game_id)
            access.viewer(table, self._bearer)
            if table.version > self._sent:
                entries = self._tables.page(game_id, self._sent + 1, table.version)
                self._behind = bool(entries) and entries[-1].version < table.version
        except STORE_ERRORS:
            # Stay open: a browser that reconnects and gets 503 gives up for good.
            return b""
        except ServiceError:
            # The token was revoked or the game is gone, as reconnecting will tell.
            self._done = True
            return b""
        self._done = (table.is_over and not self._behind) or table.version < self._sent
        self._sent = self._watcher.cursor = self._sent + len(entries)
        return News(entries).frames(self._viewer, self._language, table) if entries else b""
