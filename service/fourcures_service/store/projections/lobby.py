"""The listed games that are not over, newest first."""

from redis import Redis

from fourcures_storage.keys import SHARDS, Keys

from ...table.state import Table

CURSOR_PATTERN = r"[0-9]{13}\.[a-z2-7]{24}"


def entry(game_id: str, table: Table | None) -> str | None:
    """A game's entry, which sorts by age and serves as a page's cursor; None if it has none."""
    if table is None or not table.options.listed or table.is_over:
        return None
    return f"{table.created_at:013d}.{game_id}"


def game_id_of(lobby_entry: str) -> str:
    return lobby_entry.partition(".")[2]


def listing_change(game_id: str, before: Table | None, after: Table) -> str:
    was, now = entry(game_id, before), entry(game_id, after)
    if was == now:
        return ""
    return f"+{now}" if now else f"-{was}"


def page(redis: Redis, keys: Keys, after: str | None, limit: int) -> list[str]:
    pipeline = redis.pipeline(transaction=False)
    for shard in range(SHARDS):
        pipeline.zrevrangebylex(keys.lobby(shard), f"({after}" if after else "+", "-", 0, limit)
    entries = [found.decode() for shard in pipeline.execute() for found in shard]
    return sorted(entries, reverse=True)[:limit]
