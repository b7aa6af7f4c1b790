"""What each entrant's latest call has told of it, kept on the queue's server."""

from typing import Any

from fourcures_storage.dispensable import Dispensable
from fourcures_storage.keys import Keys

_KEPT_SECONDS = 3600


class Presence:
    def __init__(self, queue: Dispensable, keys: Keys) -> None:
        self._queue: Any = queue.redis
        self._attempt, self._keys = queue.attempt, keys

    def note_present(self, name: str, until: int, shows_hand: bool) -> None:
        """An entrant has called, or will be waiting until then."""
        key, facts = self._presence(name), f"{until} {shows_hand:d}"
        self._attempt(lambda: self._queue.set(key, facts, ex=_KEPT_SECONDS))

    def last_present(self, names: list[str]) -> dict[str, int]:
        """0 for one that has not called lately."""
        return {name: int(facts[0]) for name, facts in self._read(names).items()}

    def showing_hands(self, names: list[str]) -> set[str]:
        return {name for name, facts in self._read(names).items() if facts[1:] == [b"1"]}

    def newest_connection(self, signed: str, connected_at: int) -> tuple[int, bool]:
        """Notes one of an entrant's connections. Gives the newest, and whether that is news."""
        key, noting = self._keys.scratch(f"connection:{signed}"), self._queue.pipeline(False)
        noting.zadd(key, {"at": connected_at}, gt=True, ch=True)
        noting.zscore(key, "at").expire(key, _KEPT_SECONDS)
        is_news, newest, _ = self._attempt(noting.execute, (False, connected_at, None))
        return int(newest), bool(is_news)

    def _read(self, names: list[str]) -> dict[str, list[bytes]]:
        keys, unknown = list(map(self._presence, names)), [None] * len(names)
        found = self._attempt(lambda: self._queue.mget(keys), unknown) if names else []
        return {name: (facts or b"0").split() for name, facts in zip(names, found, strict=True)}

    def _presence(self, name: str) -> str:
        return self._keys.scratch(f"present:{name}")
