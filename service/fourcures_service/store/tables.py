"""Loading and changing tables: a cached state, the stream's tail, and one atomic append."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from fourcures_engine.core.events import Event
from fourcures_engine.core.refusals import Refusal
from fourcures_storage.clock import now
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.errors import UnknownFormat
from fourcures_storage.folds import Folds, Known
from fourcures_storage.ids import is_id
from fourcures_storage.log import ALL, Append, EventLog, Outcome, Position, position_of
from fourcures_storage.packing import CommitMark, payload_of, time_of
from fourcures_table.change import Change
from fourcures_table.clock import due_at, is_attended
from fourcures_table.state import Table

from ..errors import NotFound, ServiceError, Unavailable
from ..queues import Wake
from . import codec
from .entries import Entry, Game, decoded, encoded, fold, to_entries
from .history import History
from .projections.places import places
from .receipts import key_reused, version_reached, with_key

_REMOVED = 2**31
"""The version that announces a game's removal: one that every watcher lacks."""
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


class _Draft(NamedTuple):
    """A change made ready to store."""

    game_id: str
    game: Game
    entries: list[Entry]
    append: Append
    wakes: list[Wake]


class Tables:
    def __init__(self, log: EventLog, cache_size: int, wake: Callable[[list[Wake]], None]) -> None:
        self._log, self._key, self._wake = log, log.keys.game, wake
        self._games, self._history = Folds(log, fold, cache_size), History(log)
        self.on_append: Callable[[str, list[Entry]], None] = lambda *_: None
        """Told of what this process has stored."""

    def load(self, game_id: str) -> Table:
        """The table as it is now. Raises `NotFound`."""
        return self._existing(game_id).state.table

    def find(self, game_id: str) -> Table | None:
        return _table(self._games.refresh(self._key(game_id)))

    def cached(self, game_id: str) -> Table | None:
        """The table as this process last saw it."""
        return _table(self._games.get(self._key(game_id)))

    def find_many(self, game_ids: Iterable[str]) -> dict[str, Table | None]:
        """In one round trip. A game that is gone is None; one whose server is away is left out."""
        ids = {self._key(game_id): game_id for game_id in game_ids}
        return {ids[key]: _table(known) for key, known in self._games.refresh_many(ids).items()}

    def load_many(self, game_ids: Iterable[str]) -> dict[str, Table]:
        """In one round trip. A game that is gone, or whose server is away, is left out."""
        found = self.find_many(filter(is_id, game_ids))
        return {game_id: table for game_id, table in found.items() if table}

    def versions(self, game_ids: Iterable[str]) -> dict[str, int]:
        """Without folding any. A game that is gone has 0; one whose server is away is left out."""
        ids = {self._key(game_id): game_id for game_id in game_ids}
        return {ids[key]: version for key, version in self._log.versions([*ids]).items()}

    def load_at(self, game_id: str, version: int) -> tuple[Table, bool]:
        """The table after an event, and whether it rested there, between two requests."""
        table, entries = self._applied_at(game_id, version)
        return table, entries[-1].mark is not None

    def entries(self, game_id: str) -> list[Entry]:
        return [entry for page in self._log.pages(self._key(game_id)) for entry in decoded(page)]

    def without_chat(self, game_id: str) -> Iterator[Event]:
        """Its other events. Chat may be nearly all of a long game, and is not even decoded."""
        for page in self._log.pages(self._key(game_id)):
            for payload in map(payload_of, page.entries):
                if not codec.is_chat(payload):
                    yield codec.decode(payload)[0]

    def page(self, game_id: str, first: int, last: int = ALL, count: int = ALL) -> list[Entry]:
        """The appends from a version on, until they hold `count` events or some 32 KB."""
        return decoded(self._log.read(self._key(game_id), first, last, count))

    def latest(self, firsts: Mapping[str, int]) -> dict[str, list[Entry]]:
        """Games' events from a version on, in one round trip, where a page holds them all."""
        keys = {game_id: self._key(game_id) for game_id in firsts}
        pages, found = self._log.read_many({keys[g]: first for g, first in firsts.items()}), {}
        for game_id, key in keys.items():
            if (page := pages.get(key)) and not page.more:
                with suppress(UnknownFormat):
                    found[game_id] = decoded(page)
        return found

    def create(self, game_id: str, receipt: bytes, begin: Callable[[int], Change]) -> Applied:
        """Stores the table that `begin(now)` lays, unless this is a retry."""
        if not (receipt and self.find(game_id)):
            draft = self._draft(game_id, None, begin(now()), receipt, True)
            if applied := self._commit(draft):
                return applied
        return self._first_reply(game_id, len(self.page(game_id, 1, count=1)), receipt)

    def change(
        self, game_id: str, receipt: bytes, decide: Callable[[Change], None], wake: bool = True
    ) -> Applied:
        """Lets `decide` change the table, and stores the change: once for one receipt.

        It tries the cached table first, since the append itself finds out if that is stale.
        A refusal has no such check, so it is only believed from a table that was just read.
        """
        draft = self._from_cache(game_id, receipt, decide, wake)
        for _ in range(_MOST_RACES):
            if draft and (applied := self._commit(draft)):
                return applied
            known = self._existing(game_id)
            if version := version_reached(known.state.key_index, receipt):
                return self._first_reply(game_id, version, receipt)
            decide(change := Change(known.state.table, now()))
            if not change.events:
                return Applied(change.table, [])
            draft = self._draft(game_id, known, change, receipt, wake)
        raise _busy()

    def change_many(self, wanted: Sequence[Wanted]) -> list[Applied | Exception]:
        """Each as by `change`, with its refusal or the store's error in its place.

        Those that go through from their cached tables share one round trip and one sync.
        """
        if unknown := [each.game_id for each in wanted if not self.cached(each.game_id)]:
            self.load_many(unknown)
        firsts = {each.game_id: index for index, each in reversed([*enumerate(wanted)])}
        drafts = {i: draft for i in firsts.values() if (draft := self._from_cache(*wanted[i]))}
        results = dict(zip(drafts, self._commit_many([*drafts.values()]), strict=True))
        return [results.get(index) or self._attempt(each) for index, each in enumerate(wanted)]

    def create_many(self, begun: Sequence[tuple[str, Callable[[int], Change]]]) -> None:
        """As `create`, in one round trip. A game that exists is left alone."""
        drafts = [self._draft(game_id, None, begin(now()), b"", True) for game_id, begin in begun]
        for draft, result in zip(drafts, self._commit_many(drafts), strict=True):
            if isinstance(result, Exception):
                raise result
            if result is None:
                self._commit(draft)

    def remove(self, game_id: str, allow: Callable[[Table, int], bool] = lambda *_: True) -> bool:
        """If `allow` agrees, given its table and when it last changed. Raises `NotFound`."""
        for _ in range(_MOST_RACES):
            (table, _), position = self._existing(game_id)
            if not allow(table, time_of(position.sample)):
                return False
            writes = places(self._log.keys, game_id, table, None)[0]
            if self._log.remove(self._key(game_id), position, writes, [f"{game_id} {_REMOVED}"]):
                self._games.forget(self._key(game_id))
                return True
        raise _busy()

    def project(self, game_id: str) -> None:
        """Puts a game where it belongs in the projections; one that is gone is no longer due."""
        while True:
            known = self._games.refresh(key := self._key(game_id))
            position = known.position if known else Position()
            writes, news = places(self._log.keys, game_id, None, _table(known))
            if self._log.append(Append(key, position, (), writes, news)) is Outcome.DONE:
                return

    def _from_cache(
        self, game_id: str, receipt: bytes, decide: Callable[[Change], None], wake: bool
    ) -> _Draft | None:
        known = self._games.get(self._key(game_id))
        if known is None or version_reached(known.state.key_index, receipt):
            return None
        try:
            decide(change := Change(known.state.table, now()))
        except _REFUSALS:
            return None
        return self._draft(game_id, known, change, receipt, wake) if change.events else None

    def _draft(
        self, game_id: str, known: Known[Game] | None, change: Change, receipt: bytes, wake: bool
    ) -> _Draft:
        (before, key_index), after = known or ((None, b""), Position())
        table, wakes = change.table, []
        entries = to_entries(change.events, after.version, CommitMark(change.now, receipt))
        writes, news = places(self._log.keys, game_id, before, table)
        due = due_at(table) if wake and writes else None  # A game that is due has a place.
        if due is not None and (before is None or change.moved or due != due_at(before)):
            wakes.append(Wake(game_id, due, is_attended(table)))
        news.append(f"{game_id} {table.version}")
        append = Append(self._key(game_id), after, encoded(entries), writes, news)
        game = Game(table, with_key(key_index, receipt, table.version))
        return _Draft(game_id, game, entries, append, wakes)

    def _attempt(self, wanted: Wanted) -> Applied | Exception:
        try:
            return self.change(*wanted)
        except (*_REFUSALS, *STORE_ERRORS, UnknownFormat) as error:
            return error

    def _commit(self, draft: _Draft) -> Applied | None:
        if not (outcome := self._log.append(draft.append)):
            return None
        applied = self._stored(draft)
        self._wake(draft.wakes)
        if outcome is Outcome.OVERTAKEN:
            self.project(draft.game_id)
        return applied

    def _commit_many(self, drafts: list[_Draft]) -> list[Applied | Exception | None]:
        replies = self._log.append_many([draft.append for draft in drafts])
        pairs = [*zip(drafts, replies, strict=True)]
        results = [
            self._stored(draft) if reply is True else reply or None for draft, reply in pairs
        ]
        self._wake([wake for draft, reply in pairs if reply is True for wake in draft.wakes])
        return results

    def _stored(self, draft: _Draft) -> Applied:
        game_id, game, entries, append, _ = draft
        position = position_of(game.table.version, append.entries[-1])
        self._games.remember(append.key, game, position)
        self._history.note(append.key, game.table, position)
        self.on_append(game_id, entries)
        return Applied(game.table, entries)

    def _first_reply(self, game_id: str, version: int, receipt: bytes) -> Applied:
        applied = self._applied_at(game_id, version)
        mark = applied.entries[-1].mark
        assert mark is not None
        if mark.receipt != receipt:
            raise key_reused()
        return applied

    def _applied_at(self, game_id: str, version: int) -> Applied:
        if not (found := self._history.at(self._key(game_id), version)):
            raise _no_such_game()
        return Applied(*found)

    def _existing(self, game_id: str) -> Known[Game]:
        known = self._games.refresh(self._key(game_id)) if is_id(game_id) else None
        if known is None:
            raise _no_such_game()
        return known


def _table(known: Known[Game] | None) -> Table | None:
    return known.state.table if known else None


def _no_such_game() -> NotFound:
    return NotFound("no_such_game", "there is no game with this id; check the link")


def _busy() -> Unavailable:
    return Unavailable("busy", "the game changes too fast to take this request; try again")
