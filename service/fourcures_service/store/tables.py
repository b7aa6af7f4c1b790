"""Loading and changing tables: a cached state, the stream's tail, and one atomic append."""

from collections import OrderedDict
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

from fourcures_engine.core.refusals import Refusal
from fourcures_storage.clock import now
from fourcures_storage.ids import is_id

from ..errors import NotFound, ServiceError, Unavailable, Unprocessable
from ..table.change import Change
from ..table.clock import due_at
from ..table.evolve import evolve
from ..table.state import Table
from .log import Entry, GameLog, to_entries
from .projections.lobby import listing_change
from .receipts import version_reached, with_key

_MOST_RACES = 100


class Applied(NamedTuple):
    """The events of one request, and the table just after them."""

    table: Table
    entries: list[Entry]


class _Known(NamedTuple):
    table: Table
    last: Entry
    key_index: bytes
    """For each idempotency key, the version that its request reached."""


class Tables:
    def __init__(
        self, log: GameLog, cache_size: int, wake: Callable[[str, int], None] = lambda *_: None
    ) -> None:
        self._log, self._cache_size, self._wake = log, cache_size, wake
        self.on_append: Callable[[str, list[Entry]], None] = lambda *_: None
        """Told of what this process has stored."""
        self._cache: OrderedDict[str, _Known] = OrderedDict()

    def load(self, game_id: str) -> Table:
        """The table as it is now. Raises `NotFound`."""
        return self._existing(game_id).table

    def load_at(self, game_id: str, version: int) -> tuple[Table, bool]:
        """The table after an event, and whether it rested there, between two requests."""
        entries = self._log.read(game_id, last=version)
        return _fold(None, entries), entries[-1].mark is not None

    def entries(self, game_id: str, first: int = 1, last: int | None = None) -> list[Entry]:
        return self._log.read(game_id, first, last)

    def create(self, game_id: str, receipt: bytes, begin: Callable[[int], Change]) -> Applied:
        """Stores the table that `begin(now)` lays, unless this is a retry."""
        is_retry = receipt and self._refresh(game_id)
        if not is_retry and (applied := self._commit(game_id, None, begin(now()), receipt, True)):
            return applied
        first_mark = next(entry for entry in self._log.read(game_id) if entry.mark)
        return self._first_reply(game_id, first_mark.version, receipt)

    def change(
        self, game_id: str, receipt: bytes, decide: Callable[[Change], None], wake: bool = True
    ) -> Applied:
        """Lets `decide` change the table, and stores the change: once for one receipt.

        It tries the cached table first, since the append itself finds out if that is stale.
        A refusal has no such check, so it is only believed from a table that was just read.
        """
        known, fresh = self._cache.get(game_id), False
        for _ in range(_MOST_RACES):
            if known is None:
                known, fresh = self._existing(game_id), True
            if version := version_reached(known.key_index, receipt):
                if fresh:
                    return self._first_reply(game_id, version, receipt)
            else:
                change = Change(known.table, now())
                try:
                    decide(change)
                except (Refusal, ServiceError):
                    if fresh:
                        raise
                else:
                    if fresh and not change.events:
                        return Applied(change.table, [])
                    if applied := self._commit(game_id, known, change, receipt, wake):
                        return applied
            known = None
        raise Unavailable("busy", "the game changes too fast to take this request; try again")

    def _commit(
        self, game_id: str, known: _Known | None, change: Change, receipt: bytes, wake: bool
    ) -> Applied | None:
        if not change.events:
            return None
        before, table = known.table if known else None, change.table
        entries = to_entries(change.events, before.version if before else 0, change.now, receipt)
        due, listing = due_at(table), listing_change(game_id, before, table)
        if not self._log.append(game_id, known.last if known else None, entries, due, listing):
            return None
        self._remember(game_id, table, entries, known.key_index if known else b"")
        self.on_append(game_id, entries)
        if wake and due is not None and (before is None or due != due_at(before) or change.moved):
            self._wake(game_id, due)
        return Applied(table, entries)

    def _first_reply(self, game_id: str, version: int, receipt: bytes) -> Applied:
        entries = self._log.read(game_id, last=version)
        mark = entries[-1].mark
        assert mark is not None
        if mark.receipt != receipt:
            raise Unprocessable(
                "idempotency_key_reused",
                "this Idempotency-Key was used with another body; a new request needs a new key",
            )
        return Applied(_fold(None, entries), list(appends(entries))[-1])

    def _existing(self, game_id: str) -> _Known:
        known = self._refresh(game_id) if is_id(game_id) else None
        if known is None:
            raise NotFound("no_such_game", "there is no game with this id; check the link")
        return known

    def _refresh(self, game_id: str) -> _Known | None:
        if known := self._cache.get(game_id):
            entries = self._log.read(game_id, known.last.version)
            if entries and entries.pop(0).payload == known.last.payload:
                if not entries:
                    with suppress(KeyError):
                        self._cache.move_to_end(game_id)
                    return known
                return self._remember(
                    game_id, _fold(known.table, entries), entries, known.key_index
                )
            self._cache.pop(game_id, None)
        entries = self._log.read(game_id)
        return self._remember(game_id, _fold(None, entries), entries, b"") if entries else None

    def _remember(
        self, game_id: str, table: Table, entries: list[Entry], key_index: bytes
    ) -> _Known:
        for entry in entries:
            if entry.mark:
                key_index = with_key(key_index, entry.mark.receipt, entry.version)
        self._cache.pop(game_id, None)
        known = self._cache[game_id] = _Known(table, entries[-1], key_index)
        while len(self._cache) > self._cache_size:
            self._cache.popitem(last=False)
        return known


def appends(entries: list[Entry]) -> Iterator[list[Entry]]:
    """The entries, an append at a time. The last may be cut short, and then has no mark."""
    start = 0
    for end, entry in enumerate(entries, 1):
        if entry.mark or end == len(entries):
            yield entries[start:end]
            start = end


def _fold(table: Table | None, entries: list[Entry]) -> Table:
    for append in appends(entries):
        mark = append[-1].mark
        table = evolve(table, [entry.event for entry in append], mark.at if mark else 0)
    assert table is not None
    return table
