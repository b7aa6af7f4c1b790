"""Rebuilding the games' projections from their streams, safely beside a running service.

What is missing goes in before what is wrong goes out, so a failure midway only leaves work undone.
"""

from collections.abc import Iterator

from redis import Redis

from fourcures_storage.ids import is_id
from fourcures_storage.keys import SHARDS, shard_of
from fourcures_storage.listing import every_key
from fourcures_storage.log import EventLog
from fourcures_table.entrant_seats import scores

from ..tables import Tables
from . import lobby


def rebuild_games(log: EventLog, tables: Tables) -> int:
    """Makes the projections agree with the streams; tells how many games there are."""
    redis, keys, seen = log.redis, log.keys, log.ids("game")
    for game_id in seen:
        tables.project(game_id)
    for shard in range(SHARDS):
        for key in (keys.due(shard, True), keys.due(shard, False)):
            for member in _members(redis, key):
                if not _belongs(game_id := member.decode("latin-1"), shard):
                    redis.zrem(key, member)
                elif game_id not in seen:
                    tables.project(game_id)
        for member in _members(redis, keys.lobby(shard)):
            game_id = lobby.game_id_of(listed := member.decode("latin-1"))
            table = tables.find(game_id) if _belongs(game_id, shard) else None
            if lobby.entry(game_id, table) != listed:
                redis.zrem(keys.lobby(shard), member)
    for key in every_key(redis, keys, keys.every("entrant_games")):
        name = key.rpartition(":")[2]
        for member in _members(redis, key):
            if name not in scores(tables.find(member.decode("latin-1"))):
                redis.zrem(key, member)
    return len(seen)


def _members(redis: Redis, key: str) -> Iterator[bytes]:
    return (member for member, _ in redis.zscan_iter(key, count=1000))


def _belongs(game_id: str, shard: int) -> bool:
    return is_id(game_id) and shard_of(game_id) == shard
