"""A tournament's queue: which games to hand out next. All of its state is disposable.

A batch is made of games that are neither stored nor leased. A worker renews its lease while it
plays, so the games of a lost job or a killed worker are handed out again within seconds.
"""

from typing import Any

from redis.client import Pipeline
from rq import Queue
from rq.serializers import JSONSerializer

from fourcures_storage.servers import Servers

from ..schedule.plan import Plan
from ..store.log import TournamentLog, first_gap

LEASE_SECONDS = 4
_KEPT_SECONDS = 3600
_JOB = f"{__package__}.batch_worker.play_batch"


class Dispatch:
    def __init__(self, servers: Servers, log: TournamentLog) -> None:
        self._redis: Any = servers.queue_redis
        self._log = log
        self._leases = servers.keys.scratch(f"leases:{log.id}")
        # One a tournament, since a worker may take only those whose bots it has.
        name = f"{servers.keys.prefix}.tournament.{log.id}"
        self.queue = Queue(name, self._redis, serializer=JSONSerializer)

    def offer(self, plan: Plan, size: int) -> bool:
        """Sees that a job of at most `size` games waits, unless none is left to hand out."""
        if self.queue.count:
            return True
        games = self._redis.transaction(
            lambda pipeline: self._claim(pipeline, plan, size),
            self._leases,
            value_from_callable=True,
        )
        if games:
            self.queue.enqueue_call(
                _JOB,
                (self._log.id, games.start, games.stop),
                timeout=-1,
                ttl=_KEPT_SECONDS,
                result_ttl=0,
                failure_ttl=_KEPT_SECONDS,
            )
        return bool(games)

    def renew(self, games: range) -> None:
        self._lease(self._redis.pipeline(), games, self._now()).execute()

    def release(self, games: range) -> None:
        self._redis.zrem(self._leases, _member(games))

    def clear(self) -> None:
        self._redis.delete(self._leases)
        self.queue.delete()

    def _claim(self, pipeline: Pipeline, plan: Plan, size: int) -> range:
        # Leases are read first: a batch is stored before it is released, so it is seen either way.
        now = self._now()
        members = self._redis.zrangebyscore(self._leases, now, "+inf")
        leased = [range(*map(int, member.split())) for member in members]
        counted = self._log.counted_deals() * plan.games_per_deal
        gap = first_gap([*leased, *self._log.spans(counted)], range(counted, plan.total))
        # Smaller towards the end, so that the workers finish together.
        games = gap[: min(size, max(size // 8, (plan.total - gap.start) // 4, 1))]
        if games:
            pipeline.multi()
            pipeline.zremrangebyscore(self._leases, "-inf", now)
            self._lease(pipeline, games, now)
        return games

    def _lease(self, pipeline: Pipeline, games: range, now: float) -> Pipeline:
        pipeline.zadd(self._leases, {_member(games): now + LEASE_SECONDS})
        pipeline.expire(self._leases, _KEPT_SECONDS)
        return pipeline

    def _now(self) -> float:
        """By the server's clock, since the workers' may differ."""
        seconds, microseconds = self._redis.time()
        return float(seconds + microseconds / 1e6)


def _member(games: range) -> str:
    return f"{games.start} {games.stop}"
