"""The tables that a process has folded, and bringing them up to date from their streams."""

from collections import OrderedDict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from fourcures_table.evolve import evolve
from fourcures_table.state import Table

from .log import Entry, GameLog, Page
from .receipts import with_key


class Known(NamedTuple):
    table: Table
    last: Entry
    key_index: bytes
    """For each idempotency key, the version that its request reached."""


class TableCache:
    def __init__(self, log: GameLog, size: int) -> None:
        self._log, self._size = log, size
        self._known: OrderedDict[str, Known] = OrderedDict()

    def get(self, game_id: str) -> Known | None:
        """As it was last seen."""
        return self._known.get(game_id)

    def refresh(self, game_id: str) -> Known | None:
        """As it is now; None if there is no such game."""
        known = self.get(game_id)
        return self._continue(game_id, known, self._log.page(game_id, _overlap(known)))

    def refresh_many(self, game_ids: Iterable[str]) -> dict[str, Known | None]:
        """In one round trip, less any game that cannot be read."""
        known = {game_id: self.get(game_id) for game_id in game_ids}
        pages = self._log.first_pages({game_id: _overlap(k) for game_id, k in known.items()})
        return {key: self._continue(key, known[key], page) for key, page in pages.items()}

    def remember(
        self, game_id: str, before: Known | None, table: Table, entries: list[Entry]
    ) -> Known:
        key_index = before.key_index if before else b""
        for entry in entries:
            if entry.mark:
                key_index = with_key(key_index, entry.mark.receipt, entry.version)
        self.forget(game_id)
        known = self._known[game_id] = Known(table, entries[-1], key_index)
        while len(self._known) > self._size:
            self._known.popitem(last=False)
        return known

    def forget(self, game_id: str) -> None:
        self._known.pop(game_id, None)

    def _continue(self, game_id: str, known: Known | None, page: Page) -> Known | None:
        while True:
            entries, more = page
            if known and not (entries and entries.pop(0).payload == known.last.payload):
                self.forget(game_id)  # It was removed, restored or failed over.
                known, more = None, True
            elif entries:
                table = fold(known.table if known else None, entries)
                known = self.remember(game_id, known, table, entries)
            elif known:
                with suppress(KeyError):
                    self._known.move_to_end(game_id)
            if not more:
                return known
            page = self._log.page(game_id, _overlap(known))


def appends(entries: list[Entry]) -> Iterator[list[Entry]]:
    """The entries, an append at a time. The last may be cut short, and then has no mark."""
    start = 0
    for end, entry in enumerate(entries, 1):
        if entry.mark or end == len(entries):
            yield entries[start:end]
            start = end


def fold(table: Table | None, entries: list[Entry]) -> Table:
    for append in appends(entries):
        mark = append[-1].mark
        table = evolve(table, [entry.event for entry in append], mark.at if mark else 0)
    assert table is not None
    return table


def _overlap(known: Known | None) -> int:
    """A read starts at the last known entry, to see that the stream still holds it."""
    return known.last.version if known else 1
