"""One round trip of an entrant: its answers are stored together, and it gets its next decisions."""

import time
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

from orjson import Fragment, dumps

from fourcures_engine.core.chance import bot_seed
from fourcures_storage.clock import now
from fourcures_storage.ids import derived_id
from fourcures_table.change import Change
from fourcures_table.entrant_seats import (
    IDLE,
    MARK,
    Awaited,
    awaited,
    is_tournaments,
    score_for,
    waiting_since,
)
from fourcures_table.state import Table
from fourcures_table.talk import hands_to_show
from fourcures_table.wire import Json, table_to_json, timestamp

from ..errors import Conflict, NotFound
from ..live.watcher import Watcher
from ..store.tables import Applied, Tables, Wanted
from ..store.uptime import Serving, Uptime
from . import answers
from .answers import Answer
from .game_lists import GameList, GameLists
from .lateness import deadline_of
from .presence import Presence
from .registry import Entrant, Registry

_LOOK_AGAIN_SECONDS = 5
_STALE = {
    "status": 409,
    "code": "stale_decision",
    "detail": "no decision of yours has this id: it was answered, or the game has moved on",
}
_AWAY = {"status": 503, "code": "store_away", "detail": "unless it was stored, it is offered again"}
Deal = Callable[[Entrant, GameList, int], dict[str, Table]]
"""Begins up to so many tournament games for an entrant that has these."""


class Wish(NamedTuple):
    limit: int
    shows_hand: bool
    connected_at: int | None = None


class Decisions:
    def __init__(
        self,
        registry: Registry,
        tables: Tables,
        lists: GameLists,
        presence: Presence,
        uptime: Uptime,
        deal: Deal,
    ) -> None:
        self._registry, self._tables, self._lists = registry, tables, lists
        self._presence, self._uptime, self._deal = presence, uptime, deal

    def admit(self, token: str | None, wish: Wish) -> Entrant:
        entrant = self._caller(token, wish)
        if not wish.limit:
            return entrant
        self._presence.note_present(entrant.name, now(), wish.shows_hand)
        return entrant if entrant.connected_at else self._registry.note_connected(entrant)

    def exchange(
        self, entrant: Entrant, given: Sequence[Answer], wish: Wish
    ) -> tuple[list[Json], list[Fragment]]:
        """The answers' results, and the decisions that have waited longest."""
        listed = self._lists.read(entrant.name)
        changed: dict[str, Table] = {}
        serving = self._uptime.read()
        results = self._apply(entrant, given, listed, changed, serving) if given else []
        return results, self._offer(entrant, listed, changed, wish, serving)

    def wait(
        self, token: str | None, wish: Wish, watcher: Watcher, seconds: float
    ) -> list[Fragment]:
        """The next decisions, or none once the time is up."""
        give_up, entrant = time.monotonic() + seconds, self._registry.bearer(token)
        self._presence.note_present(entrant.name, now() + round(1000 * seconds), wish.shows_hand)
        try:
            while True:
                listed = self._lists.read(entrant.name)
                decisions = self._offer(entrant, listed, {}, wish, self._uptime.read())
                if decisions or time.monotonic() >= give_up:
                    return decisions
                # A game's pause before each bot action ends without any append.
                soonest = (waiting_since(min(listed.values(), default=IDLE)) - now()) / 1000
                pause = min(max(soonest, 0.01), _LOOK_AGAIN_SECONDS)
                watcher.wait(min(give_up, time.monotonic() + pause))
                if watcher.ended:
                    return []
                self._caller(token, wish)
        finally:
            self._presence.note_present(entrant.name, now(), wish.shows_hand)

    def _caller(self, token: str | None, wish: Wish) -> Entrant:
        """Raises `Unauthorized`, and `Conflict` for a connection that is not the newest."""
        entrant = self._registry.bearer(token)
        if wish.connected_at is not None:
            newest, is_news = self._presence.newest_connection(entrant.signed, wish.connected_at)
            if newest > wish.connected_at:
                detail = f"{MARK}{entrant.name} connected again at {timestamp(newest)}"
                raise Conflict("connection_replaced", f"{detail}, and only that connection plays")
            if is_news:
                self._lists.ring(entrant.name)  # An older one may be waiting.
        return entrant

    def _apply(
        self,
        entrant: Entrant,
        given: Sequence[Answer],
        listed: GameList,
        changed: dict[str, Table],
        serving: Serving,
    ) -> list[Json]:
        """It also brings `listed` up to date, and puts the new tables in `changed`."""
        outcomes, games = (
            [_STALE] * len(given),
            dict(zip(map(shown_id, listed), listed, strict=True)),
        )

        def decide(index: int, stamp: str, change: Change) -> None:
            table, decision = change.table, awaited(change.table)
            is_theirs = decision is not None and decision.name == entrant.name
            if not (decision and is_theirs and stamp == answers.stamp(table, decision.seat)):
                raise Conflict("stale_decision", "")
            if change.now > deadline_of(decision, entrant, serving):
                outcomes[index] = answers.run_out(change, decision)
            else:
                outcomes[index] = answers.apply(change, decision, given[index])

        wanted = {}
        for index, answer in enumerate(given):
            shown, _, stamp = answer.id.partition(".")
            if game_id := shown if shown in listed else games.get(shown):
                wanted[index] = Wanted(game_id, b"", partial(decide, index, stamp))
        stored = self._tables.change_many(list(wanted.values()))
        for (index, each), applied in zip(wanted.items(), stored, strict=True):
            if isinstance(applied, Applied):
                changed[each.game_id] = applied.table
                listed[each.game_id] = score_for(applied.table, entrant.name)
            elif isinstance(applied, Conflict | NotFound):
                outcomes[index] = _STALE
            else:
                outcomes[index] = _AWAY
                self._uptime.note_failure()
        return [{"id": answer.id} | got for answer, got in zip(given, outcomes, strict=True)]

    def _offer(
        self,
        entrant: Entrant,
        listed: GameList,
        changed: dict[str, Table],
        wish: Wish,
        serving: Serving,
    ) -> list[Fragment]:
        name, limit, moment = entrant.name, wish.limit, now()
        waiting = [pair for pair in listed.items() if waiting_since(pair[1]) <= moment]
        waiting.sort(key=itemgetter(1))
        own = [pair for pair in waiting if is_tournaments(pair[1])]
        # Anybody may seat a public entrant, so tables get half the places while tournaments can
        # use the others.
        places = limit - min(len(waiting) - len(own), limit // 2)
        dealt = self._deal(entrant, listed, places - len(own)) if places > len(own) else {}
        others = [pair for pair in waiting if not is_tournaments(pair[1])]
        due = (own[:places] + others)[: limit - len(dealt)]
        tables = self._current_tables(name, dict(sorted(due, key=itemgetter(1))), changed) | dealt
        if wish.shows_hand:
            tables |= self._show_hands(name, tables)
        moment = now()
        # Each is encoded at once: many views' dicts together would keep the collector busy.
        return [
            Fragment(dumps(self._to_json(entrant, game_id, table, decision, serving)))
            for game_id, table in tables.items()
            if (decision := awaited(table)) and decision.name == name and decision.since <= moment
        ]

    def _current_tables(
        self, name: str, due: GameList, changed: dict[str, Table]
    ) -> dict[str, Table]:
        tables = {}
        for game_id, score in due.items():
            if game_id in changed:
                tables[game_id] = changed[game_id]
            elif (table := self._tables.cached(game_id)) and score_for(table, name) == score:
                tables[game_id] = table
        if len(tables) == len(due):
            return tables
        for game_id, table in self._tables.find_many(due.keys() - tables.keys()).items():
            if table:
                tables[game_id] = table
            else:
                self._lists.drop(name, game_id)
        return {game_id: tables[game_id] for game_id in due if game_id in tables}

    def _show_hands(self, name: str, tables: dict[str, Table]) -> dict[str, Table]:
        hidden = [game for game, table in tables.items() if hands_to_show(table, MARK + name)]
        decide = partial(answers.show_hands, name)
        stored = self._tables.change_many([Wanted(game, b"", decide) for game in hidden])
        shown = zip(hidden, stored, strict=True)
        return {game: applied.table for game, applied in shown if isinstance(applied, Applied)}

    def _to_json(
        self, entrant: Entrant, game_id: str, table: Table, decision: Awaited, serving: Serving
    ) -> Json:
        seat, shown = decision.seat, shown_id(game_id) if table.fixture else game_id
        return answers.planned(table, seat) | {
            "id": f"{shown}.{answers.stamp(table, seat)}",
            "view": table_to_json(shown, table, seat, for_bot=True),
            "deadline": timestamp(deadline_of(decision, entrant, serving)),
            "rng_seed": bot_seed(table.options.seed, seat, table.moves),
        }


@lru_cache(maxsize=16384)
def shown_id(game_id: str) -> str:
    """What a tournament's game is called in its decisions. No game has this id."""
    return derived_id(f"{game_id}|shown")
