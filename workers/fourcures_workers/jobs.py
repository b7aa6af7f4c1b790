"""The live queue's jobs. The service names them by string."""

import faulthandler
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import orjson

from fourcures_service.queues import JOB_SECONDS
from fourcures_service.settings import Settings
from fourcures_service.wiring import Service, connect
from fourcures_storage.clock import now

from . import seats
from .bot_cache import BotCache
from .hints import hint

_bots = BotCache()


@cache
def service() -> Service:
    """RQ gives a job no context, so a worker's is made once, from its environment."""
    return connect(Settings.from_environment())


def take_next(attended: bool) -> None:
    lane = service().queues.lanes[not attended]
    if (job := lane.line.take()) is None:
        return
    with _watchdog():
        if job.startswith("["):
            _give_hint(*orjson.loads(job))
        else:
            service().queue_redis.zadd(lane.leases, {job: now()})
            seats.look_at(service(), _bots, job)


def _give_hint(
    wanted_until: int, game_id: str, seat: int, version: int, mailbox: str, *study: Any
) -> None:
    if now() < wanted_until:
        table = service().tables.load(game_id)
        if table.current_since(seat) > version:
            table, _ = service().tables.load_at(game_id, version)
        service().hints.answer(mailbox, hint(_bots, table, seat, *study))


@contextmanager
def _watchdog() -> Iterator[None]:
    """RQ's time limit cannot interrupt native code. This ends the process, to be restarted."""
    faulthandler.dump_traceback_later(JOB_SECONDS + 10, exit=True)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()
