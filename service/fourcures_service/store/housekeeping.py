"""Packing the games that lie idle, and removing those that have lain too long."""

from contextlib import suppress
from typing import Literal

from fourcures_storage.clock import now
from fourcures_storage.log import EventLog, Tail
from fourcures_storage.log_scripts import PACKED
from fourcures_storage.packing import time_of
from fourcures_table.events import ENDINGS, ChatSaid, RematchMade

from ..errors import NotFound
from ..settings import Settings
from .tables import Tables

_DAY_MS = 86_400_000
_ENDING_WITHIN = 8
"""How many of a game's last events are searched for its ending."""


class Housekeeping:
    """Each step is one script that checks the game's last entry, so any may race or be killed."""

    def __init__(self, log: EventLog, tables: Tables, settings: Settings) -> None:
        self._log, self._tables = log, tables
        self._pack_ms, self._keep_days = 1000 * settings.pack_seconds, settings.keep_days

    def kept_since(self) -> int:
        """What was last touched before this time is removed."""
        return round(now() - self._keep_days * _DAY_MS) if self._keep_days else 0

    def attend_to(self, game_id: str, tail: Tail) -> Literal["removed", "packed"] | None:
        if time_of(tail.entry[-1]) >= (since := self.kept_since()):
            return "packed" if self.pack_if_idle(game_id, tail) else None
        with suppress(NotFound):
            if self._tables.remove(game_id, lambda table, at: not table.fixture and at < since):
                return "removed"
        return None

    def pack_if_idle(self, game_id: str, tail: Tail) -> bool:
        """A game that is not over must have lain for a day; its next change unpacks it."""
        idle = now() - time_of(tail.entry[-1])
        if not self._pack_ms or idle < self._pack_ms or tail.version == PACKED:
            return False
        last = self._tables.page(game_id, max(1, tail.version - _ENDING_WITHIN + 1))
        is_done = idle >= _DAY_MS or any(isinstance(entry.event, ENDINGS) for entry in last)
        if not is_done and last and isinstance(last[-1].event, ChatSaid | RematchMade):
            is_done = bool((table := self._tables.find(game_id)) and table.is_over)
        return is_done and self._log.pack(self._log.keys.game(game_id))
