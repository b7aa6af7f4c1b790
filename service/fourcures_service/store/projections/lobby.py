"""The listed games that are not over, newest first."""

from redis import Redis

from fourcures_storage.keys import Keys
from fourcures_storage.trips import from_every_shard
from fourcures_table.state import Table

CURSOR_PATTERN = r"[0-9]{13}\.[a-z2-7]{24}"


def entry(game_id: str, table: Table | None) -> str | None:
    """A game's entry, which sorts by age and serves as a page's cursor; None if it has none."""
    if table is None or not table.options.listed or table.is_over:
        return None
    return f"{table.created_at:013d}.{game_id}"


def game_id_of(lobby_entry: str) -> str:
    return lobby_entry.partition(".")[2]


def page(redis: Redis, keys: Keys, after: str | None, limit: int) -> list[str]:
    """Without the games of any server of a cluster that is away."""
    newest = f"({after}" if after else "+"
    shards = from_every_shard(
        redis, keys.lobby, lambda client, key: client.zrevrangebylex(key, newest, "-", 0, limit)
    )
    return sorted((found.decode() for shard in shards for found in shard), reverse=True)[:limit]
