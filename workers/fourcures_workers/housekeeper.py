"""Walking the store now and then, to pack idle games and remove what is past its time.

It scans keys and keeps no index, so it costs a command nothing and finds games of any age.
"""

import logging
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import chain

from fourcures_service.wiring import Service
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.errors import UnknownFormat
from fourcures_storage.trips import scan_pages

_LONGEST_PAUSE, _SHORTEST_PAUSE = 30.0, 0.5
_TURN_SECONDS = 10
_PAGE_SECONDS = 0.02
_REST_TO_WORK = 2
_NOTICEABLE_SECONDS = 0.0001
_log = logging.getLogger(__name__)


class Housekeeper:
    """Every worker runs one; they take turns."""

    def __init__(self, service: Service) -> None:
        self._service, settings = service, service.settings
        waits = [settings.pack_seconds, (settings.keep_days or 0) * 86_400]
        self.pause = max(_SHORTEST_PAUSE, min([_LONGEST_PAUSE, *(w / 2 for w in waits if w)]))
        # A worker that lacks a setting must not take the turn of one that has it.
        self._turn = service.keys.scratch(f"housekeeping:{waits[0]}:{waits[1]}")

    def take_turn(self) -> None:
        # A full server may be this one, and then needs its housekeeping most.
        if not self._service.queue_redis.exists(self._turn):
            self.walk(self._rest)
            self._service.queue_redis.pexpire(self._turn, round(900 * self.pause))

    def walk(self, rest: Callable[[float], None] = lambda _: None) -> Counter[str]:
        """One pass over the store. `rest` is called between steps, with the seconds to sleep."""
        service, housekeeping = self._service, self._service.housekeeping
        done: Counter[str] = Counter()
        expiring = service.settings.keep_days is not None
        if not (expiring or service.settings.pack_seconds):
            return done
        for ids in self._ids("game", None if expiring else "stream", rest):
            tails = service.log.tails([*map(service.keys.game, ids)])
            for game_id, tail in zip(ids, tails, strict=True):
                if tail and tail.version:
                    with _step(game_id, rest):
                        if outcome := housekeeping.attend_to(game_id, tail):
                            done[f"games_{outcome}"] += 1
        removers = {
            "tournament": service.tournaments.index.remove_if_untouched,
            "competition": service.tending.remove_if_untouched,
        }
        for kind in removers if expiring else ():
            for identifier in chain.from_iterable(self._ids(kind, "stream", rest)):
                with _step(identifier, rest):
                    since = housekeeping.kept_since()
                    done["tournaments_removed"] += removers[kind](identifier, since)
        if done := +done:
            _log.info("housekeeping is done", extra=done)
        return done

    def _ids(
        self, kind: str, form: str | None, rest: Callable[[float], None]
    ) -> Iterator[list[str]]:
        for keys in scan_pages(self._service.redis, self._service.keys.every(kind), form):
            rest(_PAGE_SECONDS)
            yield [key.decode().rpartition(":")[2] for key in keys]

    def _rest(self, seconds: float) -> None:
        if seconds >= _PAGE_SECONDS:
            server = self._service.queues.dispensable
            server.attempt(lambda: server.redis.set(self._turn, 1, ex=_TURN_SECONDS))
        time.sleep(seconds)


@contextmanager
def _step(identifier: str, rest: Callable[[float], None]) -> Iterator[None]:
    """One that fails holds up no other, and bots get most of the worker's time."""
    began = time.thread_time()
    try:
        yield
    except STORE_ERRORS:
        raise
    except UnknownFormat:
        pass
    except Exception:
        _log.exception("housekeeping leaves %s as it is", identifier)
    if (worked := time.thread_time() - began) > _NOTICEABLE_SECONDS:
        rest(_REST_TO_WORK * worked)
