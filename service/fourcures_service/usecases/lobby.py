"""Finding a listed game."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from redis import Redis

from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.keys import Keys, shard_of
from fourcures_table.change import open_seats
from fourcures_table.state import Table
from fourcures_table.wire import Json, summary_to_json

from ..store.projections import lobby
from ..store.tables import Tables

MOST_SEARCHED = 500
"""How many games one request looks at."""
_LEAST_BATCH = 50


def lobby_page(
    redis: Redis, keys: Keys, tables: Tables, after: str | None, limit: int, **filters: Any
) -> Json:
    """`next` is the `after` of the following page, or None on the last."""
    games: list[Json] = []
    batch = max(limit, _LEAST_BATCH) if filters else limit
    entries = lobby.page(redis, keys, after, (MOST_SEARCHED if filters else limit) + 1)
    searched = entries[: MOST_SEARCHED if filters else limit]
    for start in range(0, len(searched), batch):
        found = tables.find_many(map(lobby.game_id_of, searched[start : start + batch]))
        for after in searched[start : start + batch]:
            if (game_id := lobby.game_id_of(after)) not in found:
                continue  # Its server is away.
            if (table := found[game_id]) is None or lobby.entry(game_id, table) != after:
                with suppress(*STORE_ERRORS):
                    redis.zrem(keys.lobby(shard_of(game_id)), after)
            elif _matches(table, filters):
                games.append(summary_to_json(game_id, table))
                if len(games) == limit:
                    return {"games": games, "next": None if after == entries[-1] else after}
    return {"games": games, "next": after if len(entries) > len(searched) else None}


def _matches(table: Table, filters: Mapping[str, Any]) -> bool:
    facts = {
        "status": table.status,
        "players": len(table.seats),
        "clock": table.options.move_seconds is not None,
    }
    for name, wanted in filters.items():
        if name == "open_seats":
            fits = len(open_seats(table)) >= wanted
        elif name in ("expansion", "challenge"):
            fits = wanted in getattr(table.options.variant, f"{name}s")
        else:
            fits = wanted == (
                facts[name] if name in facts else getattr(table.options.variant, name)
            )
        if not fits:
            return False
    return True
