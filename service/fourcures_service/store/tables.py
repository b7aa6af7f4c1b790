"""Loading and changing tables: a cached state, the stream's tail, and one atomic append."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from fourcures_engine.core.refusals import Refusal
from fourcures_storage.clock import now
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.errors import UnknownFormat
from fourcures_storage.ids import is_id
from fourcures_table.change import Change
from fourcures_table.entrant_seats import index_changes
from fourcures_table.state import Table

from ..errors import NotFound, ServiceError, Unavailable, Unprocessable
from ..queues import Wake
from .cache import Known, TableCache, appends, fold
from .drafts import Draft, draft_of, places_of
from .log import Entry, GameLog
from .projections import lobby
from .projections.places import Places
from .receipts import version_reached

_MOST_RACES = 100
_REFUSALS = (Refusal, ServiceError)


class Applied(NamedTuple):
    """The events of one request, and the table just after them."""

    table: Table
    entries: list[Entry]


class Wanted(NamedTuple):
    """The arguments of one `Tables.change`."""

    game_id: str
    receipt: bytes
    decide: Callable[[Change], None]
    wake: bool = True


class Tables:
    def __init__(self, log: GameLog, cache_size: int, wake: Callable[[list[Wake]], None]) -> None:
        self.log, self._cache, self._wake = log, TableCache(log, cache_size), wake
        self.on_append: Callable[[str, list[Entry]], None] = lambda *_: None
        """Told of what this process has stored."""
        log.projections.after_separate_writes = self._check_places

    def load(self, game_id: str) -> Table:
        """The table as it is now. Raises `NotFound`."""
        return self._existing(game_id).table

    def find(self, game_id: str) -> Table | None:
        known = self._cache.refresh(game_id)
        return known.table if known else None

    def cached(self, game_id: str) -> Table | None:
        """The table as this process last saw it."""
        known = self._cache.get(game_id)
        return known.table if known else None

    def find_many(self, game_ids: Iterable[str]) -> dict[str, Table | None]:
        """In one round trip. A game that is gone is None; one whose server is away is left out."""
        found = self._cache.refresh_many(game_ids)
        return {game_id: known.table if known else None for game_id, known in found.items()}

    def load_many(self, game_ids: Iterable[str]) -> dict[str, Table]:
        """In one round trip. A game that is gone, or whose server is away, is left out."""
        found = self.find_many(filter(is_id, game_ids))
        return {game_id: table for game_id, table in found.items() if table}

    def load_at(self, game_id: str, version: int) -> tuple[Table, bool]:
        """The table after an event, and whether it rested there, between two requests."""
        table, entries = self._applied_at(game_id, version)
        return table, entries[-1].mark is not None

    def entries(self, game_id: str, first: int = 1, last: int | None = None) -> list[Entry]:
        return [entry for page in self.log.pages(game_id, first, last) for entry in page]

    def create(self, game_id: str, receipt: bytes, begin: Callable[[int], Change]) -> Applied:
        """Stores the table that `begin(now)` lays, unless this is a retry."""
        if not (receipt and self._cache.refresh(game_id)):
            draft = draft_of(game_id, None, begin(now()), receipt, True)
            if applied := self._commit(draft):
                return applied
        return self._first_reply(game_id, len(self.log.page(game_id, count=1).entries), receipt)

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
                except _REFUSALS:
                    if fresh:
                        raise
                else:
                    if fresh and not change.events:
                        return Applied(change.table, [])
                    draft = draft_of(game_id, known, change, receipt, wake)
                    if change.events and (applied := self._commit(draft)):
                        return applied
            known = None
        raise _busy()

    def change_many(self, wanted: Sequence[Wanted]) -> list[Applied | Exception]:
        """Each as by `change`, with its refusal or the store's error in its place.

        Those that go through from their cached tables share one round trip and one sync.
        """
        if unknown := [each.game_id for each in wanted if not self._cache.get(each.game_id)]:
            self.load_many(unknown)
        firsts = {each.game_id: index for index, each in reversed([*enumerate(wanted)])}
        drafts = {i: draft for i in firsts.values() if (draft := self._from_cache(wanted[i]))}
        results = dict(zip(drafts, self._commit_many([*drafts.values()]), strict=True))
        return [results.get(index) or self._attempt(each) for index, each in enumerate(wanted)]

    def create_many(self, begun: Sequence[tuple[str, Callable[[int], Change]]]) -> None:
        """As `create`, in one round trip. A game that exists is left alone."""
        drafts = [draft_of(game_id, None, begin(now()), b"", True) for game_id, begin in begun]
        for draft, result in zip(drafts, self._commit_many(drafts), strict=True):
            if isinstance(result, Exception):
                raise result
            if result is None:
                self._commit(draft)

    def remove(self, game_id: str, allow: Callable[[Table, Entry], bool] = lambda *_: True) -> bool:
        """Removes a game if `allow` agrees, given its table and last entry. Raises `NotFound`."""
        for _ in range(_MOST_RACES):
            table, last, _ = self._existing(game_id)
            if not allow(table, last):
                return False
            if self.log.remove(game_id, last):
                self._cache.forget(game_id)
                unlisted = lobby.listing(game_id, table._replace(abandoned=True))
                self.log.project(
                    game_id, None, Places(None, True, unlisted, index_changes(table, None))
                )
                return True
        raise _busy()

    def project(self, game_id: str) -> Table | None:
        """Puts a game where it belongs in the projections; one that is gone is no longer due."""
        while True:
            known = self._cache.refresh(game_id)
            if self.log.project(game_id, known.last if known else None, places_of(game_id, known)):
                return known.table if known else None

    def _from_cache(self, wanted: Wanted) -> Draft | None:
        known = self._cache.get(wanted.game_id)
        if known is None or version_reached(known.key_index, wanted.receipt):
            return None
        change = Change(known.table, now())
        try:
            wanted.decide(change)
        except _REFUSALS:
            return None
        if not change.events:
            return None
        return draft_of(wanted.game_id, known, change, wanted.receipt, wanted.wake)

    def _attempt(self, wanted: Wanted) -> Applied | Exception:
        try:
            return self.change(*wanted)
        except (*_REFUSALS, *STORE_ERRORS, UnknownFormat) as error:
            return error

    def _commit(self, draft: Draft) -> Applied | None:
        if not self.log.append(draft.append):
            return None
        applied = self._stored(draft)
        self._wake(draft.wakes)
        return applied

    def _commit_many(self, drafts: list[Draft]) -> list[Applied | Exception | None]:
        replies = self.log.append_many([draft.append for draft in drafts])
        pairs = [*zip(drafts, replies, strict=True)]
        results = [
            self._stored(draft) if reply is True else reply or None for draft, reply in pairs
        ]
        self._wake([wake for draft, reply in pairs if reply is True for wake in draft.wakes])
        return results

    def _stored(self, draft: Draft) -> Applied:
        game_id, _, entries, _ = draft.append
        self._cache.remember(game_id, draft.known, draft.table, entries)
        self.on_append(game_id, entries)
        return Applied(draft.table, entries)

    def _check_places(self, game_id: str, written: Places) -> None:
        """Another process's later append may have set them first, and ours have undone that."""
        while (known := self._cache.refresh(game_id)) and places_of(game_id, known) != written:
            self.log.projections.set_separately(game_id, written := places_of(game_id, known))

    def _first_reply(self, game_id: str, version: int, receipt: bytes) -> Applied:
        applied = self._applied_at(game_id, version)
        mark = applied.entries[-1].mark
        assert mark is not None
        if mark.receipt != receipt:
            raise Unprocessable(
                "idempotency_key_reused",
                "this Idempotency-Key was used with another body; a new request needs a new key",
            )
        return applied

    def _applied_at(self, game_id: str, version: int) -> Applied:
        table, page = None, []
        for page in self.log.pages(game_id, last=version):
            table = fold(table, page)
        if table is None or table.version != version:
            raise _no_such_game()
        return Applied(table, list(appends(page))[-1])

    def _existing(self, game_id: str) -> Known:
        known = self._cache.refresh(game_id) if is_id(game_id) else None
        if known is None:
            raise _no_such_game()
        return known


def _no_such_game() -> NotFound:
    return NotFound("no_such_game", "there is no game with this id; check the link")


def _busy() -> Unavailable:
    return Unavailable("busy", "the game changes too fast to take this request; try again")
