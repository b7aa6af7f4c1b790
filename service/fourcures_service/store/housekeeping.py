"""Packing the games that lie idle, and removing those that have lain too long."""

from contextlib import suppress

from redis import Redis

from fourcures_storage.clock import now
from fourcures_storage.keys import Keys
from fourcures_storage.trips import in_one_trip
from fourcures_table.events import ENDINGS
from fourcures_table.state import Table

from ..errors import NotFound
from ..settings import Settings
from . import codec, scripts
from .log import Entry
from .tables import Tables

_DAY_MS = 86_400_000
_ENDING_WITHIN = 8
"""How many of a game's last events are searched for its ending."""


class Housekeeping:
    """Each step is one script that checks the game's last entry, so any may race or be killed."""

    def __init__(self, redis: Redis, keys: Keys, tables: Tables, settings: Settings) -> None:
        self._redis, self._keys, self._tables = redis, keys, tables
        self._pack_ms, self._keep_days = 1000 * settings.pack_seconds, settings.keep_days

    def kept_since(self) -> int:
        """What was last touched before this time is removed."""
        return round(now() - self._keep_days * _DAY_MS) if self._keep_days else 0

    def touched(self, game_ids: list[str]) -> list[tuple[str, int, bool]]:
        """For each game that can be read: its id, when it last changed, and if it is packed."""
        requests = [scripts.TOUCHED.request([self._keys.game(g)], []) for g in game_ids]
        replies = zip(game_ids, in_one_trip(self._redis, requests), strict=True)
        return [
            (game_id, int.from_bytes(reply[0]), bool(reply[1]))
            for game_id, reply in replies
            if isinstance(reply, list)
        ]

    def remove_if_expired(self, game_id: str) -> bool:
        def is_expired(table: Table, last: Entry) -> bool:
            return not table.fixture and last.mark is not None and last.mark.at < self.kept_since()

        with suppress(NotFound):
            return self._tables.remove(game_id, is_expired)
        return False

    def pack_if_idle(self, game_id: str, touched_at: int) -> bool:
        """A game that is not over must have lain for a day; its next change unpacks it."""
        idle = now() - touched_at
        if not self._pack_ms or idle < self._pack_ms:
            return False
        return (idle >= _DAY_MS or self._has_ended(game_id)) and self._tables.log.pack(game_id)

    def _has_ended(self, game_id: str) -> bool:
        last = scripts.LAST.run(self._redis, [self._keys.game(game_id)], [_ENDING_WITHIN])
        return any(isinstance(codec.decode(payload)[0], ENDINGS) for payload in last)
