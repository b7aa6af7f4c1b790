"""The games that need a worker, with the time from when they do."""

from redis import Redis

from fourcures_storage.keys import SHARDS, Keys


def overdue(redis: Redis, keys: Keys, by: int, most_a_shard: int = 100) -> list[tuple[int, str]]:
    """(time, game id) of the games that were due by a time, longest waiting first."""
    pipeline = redis.pipeline(transaction=False)
    for shard in range(SHARDS):
        pipeline.zrangebyscore(keys.due(shard), "-inf", by, 0, most_a_shard, withscores=True)
    return sorted(
        (int(at), game_id.decode()) for shard in pipeline.execute() for game_id, at in shard
    )
