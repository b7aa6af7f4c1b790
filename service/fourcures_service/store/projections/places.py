"""A game's places in the projections, which the script that changes its stream also sets."""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import msgpack
from redis import Redis
from redis.exceptions import ClusterError, TryAgainError

from fourcures_storage.keys import Keys, shard_of
from fourcures_storage.scripts import Script
from fourcures_table.entrant_seats import MARK, IndexChange

_MOVING_SECONDS = 2.0


class Places(NamedTuple):
    due_at: int | None = None
    attended: bool = True
    """Which of the two due sets it belongs in."""
    listing: str = ""
    """Its lobby entry with `+` to add it or `-` to remove it; empty to leave the lobby alone."""
    entrants: Sequence[IndexChange] = ()

    @property
    def arguments(self) -> tuple[int | str, str, bytes]:
        entrants = [
            ("" if score is None else str(score), _ring(name) if ring else "")
            for name, score, ring in self.entrants
        ]
        return "" if self.due_at is None else self.due_at, self.listing, msgpack.packb(entrants)


def _ring(entrant: str) -> str:
    return f"{MARK}{entrant} 0"


def is_moving(error: Exception) -> bool:
    """Whether a cluster ran nothing, since a shard's keys lie on two servers for now."""
    # redis-py repeats a TRYAGAIN for a while, and then raises a plain `ClusterError`.
    return isinstance(error, TryAgainError) or type(error) is ClusterError


class Projections:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis, self._keys = redis, keys
        self._moving_until: dict[int, float] = {}
        self.after_separate_writes: Callable[[str, Places], None] = lambda *_: None
        """Told of places that were set apart from their append, and so may be out of date."""

    def keys(self, game_id: str, places: Places) -> list[str]:
        keys, shard = self._keys, shard_of(game_id)
        due, other = keys.due(shard, places.attended), keys.due(shard, not places.attended)
        lists = [keys.entrant_games(shard, change.name) for change in places.entrants]
        return [keys.game(game_id), due, other, keys.lobby(shard), *lists]

    def run(self, script: Script, game_id: str, places: Places, arguments: list[Any]) -> Any:
        """While a cluster moves the shard, no command may name two of its keys: go one by one."""
        keys, shard = self.keys(game_id, places), shard_of(game_id)
        if self._moving_until.get(shard, 0) <= time.monotonic():
            try:
                return script.run(self._redis, keys, arguments)
            except (ClusterError, TryAgainError) as error:
                if not is_moving(error):
                    raise
                self._moving_until[shard] = time.monotonic() + _MOVING_SECONDS
        if (reply := script.run(self._redis, keys[:1], arguments)) == 1:
            self.set_separately(game_id, places)
            self.after_separate_writes(game_id, places)
        return reply

    def set_separately(self, game_id: str, places: Places) -> None:
        _, due, other, lobby, *lists = self.keys(game_id, places)
        if places.due_at is None:
            self._redis.zrem(due, game_id)
        else:
            self._redis.zadd(due, {game_id: places.due_at})
        self._redis.zrem(other, game_id)
        if places.listing.startswith("+"):
            self._redis.zadd(lobby, {places.listing[1:]: 0})
        elif places.listing:
            self._redis.zrem(lobby, places.listing[1:])
        for key, (name, score, ring) in zip(lists, places.entrants, strict=True):
            if score is None:
                self._redis.zrem(key, game_id)
            else:
                self._redis.zadd(key, {game_id: score})
            if ring:
                self._redis.publish(self._keys.appended, _ring(name))
