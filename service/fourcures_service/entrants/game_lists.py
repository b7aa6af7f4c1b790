"""The projection of each entrant's games. `table.entrant_seats` says what its scores mean."""

from typing import Any

from redis import Redis

from fourcures_storage.connection import as_cluster
from fourcures_storage.keys import SHARDS, Keys, shard_of
from fourcures_storage.trips import from_every_shard

from ..store.projections.places import ringing

GameList = dict[str, int]
"""Scores by game id."""


class GameLists:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis: Any = redis
        self._keys = keys

    def read(self, name: str) -> GameList:
        if as_cluster(self._redis):
            shards = from_every_shard(
                self._redis,
                lambda shard: self._keys.entrant_games(shard, name),
                lambda client, key: client.zrange(key, 0, -1, withscores=True),
            )
            rows = [row for shard in shards for row in shard]
        else:
            keys = [self._keys.entrant_games(shard, name) for shard in range(SHARDS)]
            rows = self._redis.zunion(keys, withscores=True)
        return {game_id.decode(): int(score) for game_id, score in rows}

    def drop(self, name: str, game_id: str) -> None:
        """For a game that is gone."""
        self._redis.zrem(self._keys.entrant_games(shard_of(game_id), name), game_id)

    def ring(self, name: str) -> None:
        """Has the entrant's waiting calls look again."""
        self._redis.publish(self._keys.appended, ringing(name))
