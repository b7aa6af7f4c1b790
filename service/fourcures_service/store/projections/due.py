"""The games that need a worker, with the time from when they do.

Those with a person have sets of their own, so that no number of bots' games can hide them.
"""

from redis import Redis

from fourcures_storage.keys import Keys, shard_of
from fourcures_storage.trips import Request, from_every_shard, in_one_trip


def overdue(
    redis: Redis, keys: Keys, by: int, most_a_shard: int = 100, attended: bool = True
) -> list[tuple[int, str]]:
    """(time, game id) of the games that were due by a time, longest waiting first."""
    shards = from_every_shard(
        redis,
        lambda shard: keys.due(shard, attended),
        lambda client, key: client.zrangebyscore(key, "-inf", by, 0, most_a_shard, withscores=True),
    )
    return sorted((int(at), game_id.decode()) for shard in shards for game_id, at in shard)


def settled(redis: Redis, keys: Keys, game_ids: list[str], attended: bool) -> set[str]:
    """Those that are known to need no worker at any time."""

    def request(game_id: str) -> Request:
        key = keys.due(shard_of(game_id), attended)
        return Request(key, lambda client: client.zscore(key, game_id))

    times = in_one_trip(redis, [*map(request, game_ids)]) if game_ids else []
    return {game_id for game_id, at in zip(game_ids, times, strict=True) if at is None}
