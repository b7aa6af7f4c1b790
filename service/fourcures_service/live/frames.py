"""Events as Server-Sent Events."""

from collections.abc import Iterable

import orjson

from fourcures_table.events import ENDINGS
from fourcures_table.state import Table
from fourcures_table.wire import Json

from ..store.entries import Entry
from ..usecases.sentences import worded
from ..usecases.views import events_to_json

HEARTBEAT = b": heartbeat\n\n"
_RECASTING = {"seat_taken", "seat_opened", "game_started", "role_changed", "action_undone"}


def frames(events: Iterable[Json]) -> bytes:
    text = b"".join([b"id: %d\ndata: %b\n\n" % (e["version"], orjson.dumps(e)) for e in events])
    # Some line readers, Python's among them, also split at these two, which chat can hold.
    return text.replace(b"\xe2\x80\xa8", rb"\u2028").replace(b"\xe2\x80\xa9", rb"\u2029")


class News:
    """A game's latest events, encoded once for each viewer however many streams it has."""

    def __init__(self, entries: list[Entry]) -> None:
        self._entries = entries
        self._frames: dict[tuple[int | None, str | None], bytes] = {}
        self.after, self.version = entries[0].version - 1, entries[-1].version
        self.ends_game = any(isinstance(entry.event, ENDINGS) for entry in entries)
        self.recasts = any(entry.event.type in _RECASTING for entry in entries)
        """Whether a token may be revoked, or a seat be called otherwise."""

    def frames(self, viewer: int | None, language: str | None, table: Table) -> bytes:
        if (viewer, language) not in self._frames:
            events = worded(events_to_json(self._entries, viewer), language, table)
            self._frames[viewer, language] = frames(events)
        return self._frames[viewer, language]
