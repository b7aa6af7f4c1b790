"""The live games' job queues. A job only says "look at this", and may be lost.

RQ's queues are first come, first served, so theirs say no more than "take the next in the line".
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import orjson
from redis import Redis
from rq import Queue
from rq.serializers import JSONSerializer

from fourcures_storage.clock import now
from fourcures_storage.dispensable import Dispensable
from fourcures_storage.keys import Keys

from .turn_taking import Line, client

JOB_SECONDS = 20
"""When a live job is interrupted: the most that a bot can think about one move."""
_TAKE_NEXT = "fourcures_workers.jobs.take_next"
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
        """Games to look at later, each with its client after a space, scored by the time."""
        self.leases = f"{self.timers}.leases"
        """Games, by when each was last handed out."""
        self.line = Line(redis, keys.scratch(f"line.{name}"))
        """A job is a game's id, or the JSON array of a hint's arguments."""

    def add(self, jobs: Sequence[tuple[str, str]]) -> None:
        """Takes jobs with their clients."""
        self.call_workers(self.line.join(jobs))

    def call_workers(self, count: int) -> None:
        if count > 0:
            call = Queue.prepare_data(_TAKE_NEXT, (self.attended,), description=_TAKE_NEXT, **_JOB)
            self.queue.enqueue_many([call] * count)


class Queues:
    def __init__(self, redis: Redis, dispensable: Dispensable, keys: Keys) -> None:
        self.redis, self.dispensable = redis, dispensable
        self.lanes = [Lane(redis, keys, attended) for attended in (True, False)]
        """Tables with a person and hints go before the second, for games of bots alone."""
        self._quick = {flag: Lane(dispensable.redis, keys, flag) for flag in (True, False)}

    def wake(self, game_id: str, at: int, attended: bool = True) -> None:
        """Has a worker look at a game at a time. If this fails, the sweeper will."""
        self.wake_many([Wake(game_id, at, attended)])

    def wake_many(self, wakes: Sequence[Wake]) -> None:
        if wakes:
            self.dispensable.attempt(lambda: self._send(wakes))

    def ask_for_hint(self, *arguments: Any) -> None:
        """A client's hints take turns with its own tables too: a whole class may be one client."""
        self.lanes[0].add([(orjson.dumps(arguments).decode(), f"{client.get()}/hints")])

    def _send(self, wakes: Sequence[Wake]) -> None:
        moment, cause = now(), client.get()
        for attended, lane in self._quick.items():
            times = {wake.game_id: wake.at for wake in wakes if wake.attended == attended}
            lane.add([(game_id, cause) for game_id, at in times.items() if at <= moment])
            if later := {f"{game_id} {cause}": at for game_id, at in times.items() if at > moment}:
                self.dispensable.redis.zadd(lane.timers, later)
