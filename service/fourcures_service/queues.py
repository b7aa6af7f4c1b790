"""The live games' job queue. It is disposable: a job only says "look at this", and may be lost."""

import logging
from typing import Any

from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

from fourcures_storage.clock import now
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.keys import Keys

JOB_SECONDS = 20
"""When a live job is interrupted: the most that a bot can think about one move."""
_log = logging.getLogger(__name__)


class Queues:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self.redis = redis
        self.timers = keys.scratch("timers")
        """Games to look at later, scored by the time."""
        self.live = Queue(f"{keys.prefix}.live", redis, serializer=JSONSerializer)
        """Bot seats, clocks and hints."""

    def wake(self, game_id: str, at: int, attended: bool = True) -> None:
        """Has a worker look at a game at a time. If this fails, the sweeper will."""
        try:
            if at <= now():
                self.look_at(game_id)
            else:
                self.redis.zadd(self.timers, {game_id: at})
        except STORE_ERRORS as error:
            _log.warning("the queue is away, so a game waits for the sweeper: %s", error)

    def look_at(self, game_id: str) -> None:
        self.enqueue_live("fourcures_workers.jobs.look_at_game", game_id)

    def enqueue_live(self, function: str, *arguments: Any, at_front: bool = False) -> None:
        self.live.enqueue_call(
            function,
            arguments,
            timeout=JOB_SECONDS,
            result_ttl=0,
            failure_ttl=3600,
            at_front=at_front,
            description=function,
        )
