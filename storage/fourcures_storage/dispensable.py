"""A server that requests can do without, and so never wait long for."""

import logging
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from redis.exceptions import ConnectionError, RedisError, TimeoutError

from .connection import open_server

_REPLY_SECONDS = 0.5
_PROBE_SECONDS = 0.2
_log = logging.getLogger(__name__)


class Dispensable:
    """Once it fails to answer, nobody asks it until it has answered a thread of its own."""

    def __init__(self, url: str) -> None:
        self.redis = open_server(url, _REPLY_SECONDS)
        self._away, self._closed = threading.Lock(), threading.Event()

    def attempt(self, ask: Callable[[], Any], otherwise: Any = None) -> Any:
        if self._away.locked():
            return otherwise
        try:
            return ask()
        except (ConnectionError, TimeoutError) as error:
            if self._away.acquire(blocking=False):
                _log.warning("the queue server is away; bots wait, and limits lapse: %s", error)
                threading.Thread(target=self._probe, daemon=True).start()
        except RedisError as error:
            _log.warning("the queue server refuses: %s", error)
        return otherwise

    def close(self) -> None:
        self._closed.set()
        self.redis.connection_pool.disconnect()

    def _probe(self) -> None:
        while not self._closed.is_set():
            with suppress(RedisError):
                self.redis.ping()
                return self._away.release()
            self._closed.wait(_PROBE_SECONDS)
        return None
