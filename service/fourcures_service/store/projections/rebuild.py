"""Rebuilding the games' projections from their streams, safely beside a running service."""

from collections.abc import Iterator

from redis import Redis

from fourcures_storage.keys import SHARDS, Keys, shard_of
from fourcures_storage.scripts import Script

from ...errors import NotFound
from ...table.clock import due_at
from ..tables import Tables
from . import lobby

_PROJECT = Script("""
local game, version, due_at, listing = unpack(ARGV)
if redis.call('XLEN', KEYS[1]) ~= tonumber(version) then return 0 end
if due_at ~= '' then redis.call('ZADD', KEYS[2], due_at, game) end
if listing ~= '' then redis.call('ZADD', KEYS[3], 0, listing) end
return 1
""")


def game_ids(redis: Redis, keys: Keys) -> Iterator[str]:
    """Every stored game. One may come twice."""
    for key in redis.scan_iter(keys.every_game, count=1000):
        yield key.decode().rpartition(":")[2]


def rebuild_games(redis: Redis, keys: Keys, tables: Tables) -> int:
    """Deletes the due sets and the lobby, fills them anew, and tells how many games there are."""
    for shard in range(SHARDS):
        redis.delete(keys.due(shard), keys.lobby(shard))
    seen = set(game_ids(redis, keys))
    for game_id in seen:
        while not _project(redis, keys, tables, game_id):
            pass
    return len(seen)


def _project(redis: Redis, keys: Keys, tables: Tables, game_id: str) -> bool:
    """False if the game moved on meanwhile."""
    try:
        table = tables.load(game_id)
    except NotFound:
        return True
    due, listing, shard = due_at(table), lobby.entry(game_id, table), shard_of(game_id)
    if due is None and listing is None:
        return True
    touched = [keys.game(game_id), keys.due(shard), keys.lobby(shard)]
    return bool(_PROJECT.run(redis, touched, [game_id, table.version, due or "", listing or ""]))
