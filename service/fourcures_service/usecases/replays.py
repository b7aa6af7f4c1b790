"""Watching a tournament's game. It is played again from its record, and nothing is stored."""

from functools import lru_cache

import orjson

from fourcures_engine.core.pieces import EVERYTHING
from fourcures_engine.wire.records import record_from_json
from fourcures_table.change import Change
from fourcures_table.evolve import evolve
from fourcures_table.records import imported
from fourcures_table.wire import Json, event_to_json, table_to_json

from .hosted import Directory
from .sentences import worded
from .views import require_version

_UNDATED = 0


class Replay:
    def __init__(self, directory: Directory, tournament_id: str, game: int) -> None:
        self.id = f"{tournament_id}/{game}"
        self.record = directory.get(tournament_id).record(game)
        played = _played(orjson.dumps(self.record))
        self.table, self._events = played.table, played.events

    def view(self, at: int | None, reveal: bool) -> Json:
        table = self.table
        if at is not None:
            require_version(table, "at", at, least=1)
            table = evolve(None, self._events[:at], _UNDATED)
        return table_to_json(self.id, table, EVERYTHING if reveal else None) | {"you": None}

    def events(self, after: int, limit: int, reveal: bool, language: str | None) -> Json:
        require_version(self.table, "after", after, least=0)
        page = enumerate(self._events[after : after + limit], after + 1)
        viewer = EVERYTHING if reveal else None
        events = [event_to_json(version, event, viewer, _UNDATED) for version, event in page]
        return {"events": worded(events, language, self.table), "next": after + len(events)}


@lru_cache(maxsize=32)
def _played(record: bytes) -> Change:
    return imported(record_from_json(orjson.loads(record)), _UNDATED)
