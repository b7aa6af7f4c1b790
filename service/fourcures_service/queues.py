"""The live games' job queues. A job only says "look at this", and may be lost."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

from fourcures_storage.clock import now
from fourcures_storage.dispensable import Dispensable
from fourcures_storage.keys import Keys

JOB_SECONDS = 20
"""When a live job is interrupted: the most that a bot can think about one move."""
_LOOK = "fourcures_workers.jobs.look_at_game"
_JOB: dict[str, Any] = {"timeout": JOB_SECONDS, "result_ttl": 0, "failure_ttl": 3600}


class Wake(NamedTuple):
    game_id: str
    at: int
    attended: bool = True


class Lane:
    """A queue, and the games to put in it later."""

    def __init__(self, redis: Redis, keys: Keys, attended: bool) -> None:
        self.attended = attended
        name = "live" if attended else "unattended"
        self.queue = Queue(f"{keys.prefix}.{name}", redis, serializer=JSONSerializer)
        self.timers = keys.scratch("timers" if attended else "timers.unattended")
        """Games to look at later, scored by the time."""

    def look_at(self, game_ids: Sequence[str], pipeline: Any = None) -> None:
        if game_ids:
            jobs = [Queue.prepare_data(_LOOK, (g,), description=_LOOK, **_JOB) for g in game_ids]
            self.queue.enqueue_many(jobs, pipeline)


class Queues:
    def __init__(self, redis: Redis, dispensable: Dispensable, keys: Keys) -> None:
        self.redis, self.dispensable = redis, dispensable
        self.lanes = [Lane(redis, keys, attended) for attended in (True, False)]
        """A worker takes from the second, for games of bots alone, when the first is empty."""
        self.live = self.lanes[0].queue
        """Bots and clocks at tables with a person, and hints."""
        self._quick = {flag: Lane(dispensable.redis, keys, flag) for flag in (True, False)}

    def wake(self, game_id: str, at: int, attended: bool = True) -> None:
        """Has a worker look at a game at a time. If this fails, the sweeper will."""
        self.wake_many([Wake(game_id, at, attended)])

    def wake_many(self, wakes: Sequence[Wake]) -> None:
        if wakes:
            self.dispensable.attempt(lambda: self._send(wakes))

    def enqueue_live(self, function: str, *arguments: Any, at_front: bool = False) -> None:
        self.live.enqueue_call(function, arguments, at_front=at_front, description=function, **_JOB)

    def _send(self, wakes: Sequence[Wake]) -> None:
        pipeline, moment = self.dispensable.redis.pipeline(), now()
        for attended, lane in self._quick.items():
            times = {wake.game_id: wake.at for wake in wakes if wake.attended == attended}
            lane.look_at([game_id for game_id, at in times.items() if at <= moment], pipeline)
            if later := {game_id: at for game_id, at in times.items() if at > moment}:
                pipeline.zadd(lane.timers, later)
        pipeline.execute()
