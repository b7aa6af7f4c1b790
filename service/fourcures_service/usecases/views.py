"""Reading games: a view, a page of events, a page of the lobby."""

from itertools import takewhile
from typing import Any

from redis import Redis

from fourcures_engine.core.events import MoveMade
from fourcures_engine.play.evolve import replay
from fourcures_storage.keys import Keys
from fourcures_table.events import TableEvent
from fourcures_table.state import Table
from fourcures_table.wire import Json, event_to_json, table_to_json

from ..errors import Unauthorized, Unprocessable
from ..store.entries import Entry
from ..store.tables import Tables
from ..tokens import Bearer, Tokens
from . import access
from .lobby import lobby_page


def events_to_json(entries: list[Entry], viewer: int | None) -> list[Json]:
    """Entries must end with a commit mark, which holds their time."""
    events, at = [], 0
    for version, event, mark in reversed(entries):
        at = mark.at if mark else at
        if at:
            events.append(event_to_json(version, event, viewer, at))
    return events[::-1]


class Views:
    def __init__(self, redis: Redis, keys: Keys, tables: Tables, tokens: Tokens) -> None:
        self._redis, self._keys, self._tables, self._tokens = redis, keys, tables, tokens

    def bearer(self, game_id: str, token: str | None) -> Bearer | None:
        if token is None:
            return None
        try:
            return self._tokens.read(game_id, token)
        except Unauthorized:
            self._tables.load(game_id)  # A wrong id is the likelier mistake, and the one to name.
            raise

    def view(
        self, game_id: str, token: str | None, at: int | None = None, reveal: bool = False
    ) -> Json:
        table, bearer, at_rest = self._tables.load(game_id), self.bearer(game_id, token), True
        viewer = access.viewer_or_all(table, bearer, reveal)
        if at is not None and at != table.version:
            require_version(table, "at", at, least=1)
            then, at_rest = self._tables.load_at(game_id, at)
            if not at_rest and _half_would_tell(then):
                then = self._with_move_finished(game_id, then, table.version)
            table = then
        view = table_to_json(game_id, table, viewer, at_rest)
        view["you"] = bearer.seat if bearer else None
        return view

    def events(
        self, game_id: str, token: str | None, after: int, limit: int, reveal: bool = False
    ) -> Json:
        """`next` is the `after` of the following page; an empty page means that none is left."""
        table = self._tables.load(game_id)
        viewer = access.viewer_or_all(table, self.bearer(game_id, token), reveal)
        require_version(table, "after", after, least=0)
        events: list[Json] = []
        while len(events) < limit and after + len(events) < table.version:
            first, count = after + len(events) + 1, limit - len(events)
            if not (entries := self._tables.page(game_id, first, table.version, count)):
                break
            events += events_to_json(entries, viewer)[:count]
        return {"events": events, "next": after + len(events)}

    def _with_move_finished(self, game_id: str, table: Table, last: int) -> Table:
        entries = self._tables.page(game_id, table.version + 1, last, 1)
        later = (entry.event for entry in entries)
        rest = list(takewhile(lambda event: not isinstance(event, MoveMade | TableEvent), later))
        return table._replace(game=replay(rest, table.game))

    def lobby(self, after: str | None, limit: int, **filters: Any) -> Json:
        return lobby_page(self._redis, self._keys, self._tables, after, limit, **filters)


def _half_would_tell(table: Table) -> bool:
    """Half a deal shows which cards the Bio-Terrorist has, and half his move where he slips to."""
    if table.game is None:
        return False
    return not table.moves or any(p.move.seat not in table.game.players for p in table.this_turn)


def require_version(table: Table, name: str, version: int, least: int) -> None:
    if not least <= version <= table.version:
        detail = f"{name} is {version}, and this game's versions run from 1 to {table.version}"
        raise Unprocessable("no_such_version", detail, version=table.version)
