"""Walking the store now and then, to pack idle games and remove what is past its time.

It scans keys and keeps no index, so it costs a command nothing and finds games of any age.
"""

import logging
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain

from fourcures_service.wiring import Service
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.errors import UnknownFormat
from fourcures_storage.trips import scan_pages
from fourcures_tournaments.store.index import TournamentIndex
from fourcures_tournaments.store.log import every_stream

from .entrants import expiry

_LONGEST_PAUSE, _SHORTEST_PAUSE = 30.0, 0.5
_TURN_SECONDS = 10
_PAGE_SECONDS = 0.02
_REST_TO_WORK = 2
_log = logging.getLogger(__name__)


class Housekeeper:
    """Every worker runs one; they take turns."""

    def __init__(self, service: Service) -> None:
        self._service, settings = service, service.settings
        waits = [settings.pack_seconds, (settings.keep_days or 0) * 86_400]
        self._pause = max(_SHORTEST_PAUSE, min([_LONGEST_PAUSE, *(w / 2 for w in waits if w)]))
        # A worker that lacks a setting must not take the turn of one that has it.
        self._turn = service.keys.scratch(f"housekeeping:{waits[0]}:{waits[1]}")

    def run(self, stopping: threading.Event) -> None:
        queue = self._service.queue_redis
        while not stopping.wait(self._pause):
            try:
                # A full server may be this one, and then needs its housekeeping most.
                if not queue.exists(self._turn):
                    self.walk(self._rest)
                    queue.pexpire(self._turn, round(900 * self._pause))
            except STORE_ERRORS as error:
                _log.warning("housekeeping cannot reach Redis: %s", error)

    def walk(self, rest: Callable[[float], None] = lambda _: None) -> Counter[str]:
        """One pass over the store. `rest` is called between steps, with the seconds to sleep."""
        service, housekeeping = self._service, self._service.housekeeping
        done: Counter[str] = Counter()
        expiring = service.settings.keep_days is not None
        if not (expiring or service.settings.pack_seconds):
            return done
        for ids in self._ids(service.keys.every_game, None if expiring else "stream", rest):
            for game_id, at, is_packed in housekeeping.touched(ids):
                if at < housekeeping.kept_since():
                    with _step(game_id, rest):
                        done["games_removed"] += housekeeping.remove_if_expired(game_id)
                elif not is_packed:
                    with _step(game_id, rest):
                        done["games_packed"] += housekeeping.pack_if_idle(game_id, at)
        if expiring:
            done["tournaments_removed"] = sum(self._expire_tournaments(rest))
        if done := +done:
            _log.info("housekeeping is done", extra=done)
        return done

    def _expire_tournaments(self, rest: Callable[[float], None]) -> Iterator[bool]:
        service, keys = self._service, self._service.keys
        removers: dict[str, Callable[[str, int], bool]] = {
            every_stream(keys): TournamentIndex(service.redis, keys).remove_if_untouched,
            f"{keys.prefix}:{{*}}:competition:*": partial(expiry.remove_if_untouched, service),
        }
        for pattern, remove in removers.items():
            for identifier in chain.from_iterable(self._ids(pattern, "stream", rest)):
                with _step(identifier, rest):
                    yield remove(identifier, service.housekeeping.kept_since())

    def _ids(
        self, pattern: str, kind: str | None, rest: Callable[[float], None]
    ) -> Iterator[list[str]]:
        for keys in scan_pages(self._service.redis, pattern, kind):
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
    rest(_REST_TO_WORK * (time.thread_time() - began))
