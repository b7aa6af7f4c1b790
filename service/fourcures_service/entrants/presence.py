"""When each entrant last asked for decisions, kept on the queue's server."""

from typing import Any

from fourcures_storage.dispensable import Dispensable
from fourcures_storage.keys import Keys

_KEPT_SECONDS = 3600


class Presence:
    def __init__(self, queue: Dispensable, keys: Keys) -> None:
        self._queue: Any = queue.redis
        self._attempt, self._keys = queue.attempt, keys

    def note_present(self, name: str, until: int) -> None:
        """An entrant has called, or will be waiting until then."""
        self._attempt(lambda: self._queue.set(self._presence(name), until, ex=_KEPT_SECONDS))

    def last_present(self, names: list[str]) -> dict[str, int]:
        """0 for one that has not called lately."""
        keys, unknown = list(map(self._presence, names)), [0] * len(names)
        times = self._attempt(lambda: self._queue.mget(keys), unknown) if names else []
        return {name: int(time or 0) for name, time in zip(names, times, strict=True)}

    def _presence(self, name: str) -> str:
        return self._keys.scratch(f"present:{name}")
