"""One wait on many games."""

import time
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from fourcures_storage.errors import UnknownFormat
from fourcures_storage.ids import is_id
from fourcures_table.wire import Json, timestamp

from ..errors import ServiceError, Unavailable
from ..store.tables import Tables
from ..usecases import access
from ..usecases.sentences import worded
from ..usecases.views import Views, events_to_json, require_version
from .watcher import Watcher

MOST_GAMES = 500
_MOST_EVENTS = 10_000
"""In one reply, whose games share them."""


class Wish(NamedTuple):
    id: str
    after: int = 0
    token: str | None = None


class Inbox:
    """A game that cannot be read is given with a `ServiceError` as its `problem`."""

    def __init__(
        self,
        tables: Tables,
        views: Views,
        wishes: Sequence[Wish],
        with_events: bool,
        language: str | None,
    ) -> None:
        self._tables, self._views = tables, views
        self._with_events, self._language = with_events, language
        self.wishes: dict[str, list[Wish]] = defaultdict(list)
        for wish in wishes:
            self.wishes[wish.id].append(wish)

    def wait(self, watcher: Watcher, seconds: float) -> list[Json]:
        """After the first look it reads only the games that it is woken for."""
        deadline = time.monotonic() + seconds
        news = self.look(self.wishes)
        while not (news or watcher.ended) and time.monotonic() < deadline:
            watcher.wait(deadline)
            news = self.look([watcher.changed.pop() for _ in range(len(watcher.changed))])
        return news

    def look(self, game_ids: Iterable[str]) -> list[Json]:
        due = [*self._worth_reading([*game_ids])]
        share = _MOST_EVENTS // max(1, len(due))
        return [entry for wish in due if (entry := self._entry(wish, share))]

    def _worth_reading(self, game_ids: list[str]) -> Iterator[Wish]:
        """An idle game is not folded for this, so that more can be followed than are cached."""
        asked = [*filter(is_id, game_ids)] if len(game_ids) > 1 else []
        versions = dict.fromkeys(asked) | self._tables.versions(asked) if asked else {}
        for game_id in game_ids:
            if (version := versions.get(game_id, 0)) is not None:
                wishes = self.wishes[game_id]
                yield from (wish for wish in wishes if not self._is_idle(wish, version))

    def _is_idle(self, wish: Wish, version: int) -> bool:
        if not version or version != wish.after:
            return False
        try:
            bearer = self._views.bearer(wish.id, wish.token)
            if bearer and (table := self._tables.cached(wish.id)):
                access.viewer(table, bearer)
                return table.version == version
        except ServiceError:
            return False
        return True

    def _entry(self, wish: Wish, most_events: int) -> Json | None:
        try:
            return self._news(wish, most_events)
        except ServiceError as error:
            return {"id": wish.id, "problem": error}
        except UnknownFormat as error:
            return {"id": wish.id, "problem": Unavailable("upgrade_needed", str(error))}

    def _news(self, wish: Wish, most_events: int) -> Json | None:
        table = self._tables.load(wish.id)
        you = access.viewer(table, self._views.bearer(wish.id, wish.token))
        require_version(table, "after", wish.after, least=0)
        if table.version == wish.after:
            return None
        events = []
        if self._with_events:
            entries = self._tables.page(wish.id, wish.after + 1, table.version, most_events)
            events = worded(events_to_json(entries, you), self._language, table)
        game = table.live_game
        news: Json = {
            "id": wish.id,
            "version": events[-1]["version"] if events else table.version,
            "status": table.status,
            "you": you,
            "waiting_for": game.waiting_for if game else (),
            "deadline": timestamp(table.deadline) if game and table.deadline else None,
            "events": events,
        }
        return news | {"more": True} if news["version"] < table.version else news
