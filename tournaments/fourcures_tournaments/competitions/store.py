"""Competitions' streams, and their projections: which are running, the list, each leaderboard."""

from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from typing import Any

import orjson
from redis import Redis

from fourcures_storage.clock import now
from fourcures_storage.ids import is_id
from fourcures_storage.journal import Journal
from fourcures_storage.keys import Keys
from fourcures_storage.scripts import Script

from ..errors import NoSuchTournament
from .state import Competition, fold

Event = tuple[str, Mapping[str, Any]]
_START_MS = 60_000

_SAVE = Script("""
if redis.call('EXISTS', KEYS[2]) == 0 then return end
if tonumber(redis.call('HGET', KEYS[1], 'progress') or -1) <= tonumber(ARGV[1]) then
  redis.call('HSET', KEYS[1], 'progress', ARGV[1], 'played', ARGV[2], 'board', ARGV[3])
end
""")


class CompetitionStore:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis: Any = redis
        self._keys = keys
        self._running = keys.in_shard(0, "competitions.running")
        self._listed = keys.in_shard(0, "competitions.listed")
        self._journal = lru_cache(maxsize=64)(self._open_journal)

    def find(self, competition_id: str) -> Competition | None:
        return self._journal(competition_id).read() if is_id(competition_id) else None

    def start(self, started: Mapping[str, Any]) -> Competition:
        """Gives the one that stands, which is an earlier one if there was one.

        Call `note_running` first, so that no failure leaves a stream which no worker hears of.
        """
        event = "started", started
        competition = self._journal(started["id"]).change(lambda was: None if was else event)
        assert competition is not None
        return competition

    def at_start(self, competition_id: str) -> Competition:
        return fold(None, [self._journal(competition_id).first()])

    def change(
        self, competition_id: str, decide: Callable[[Competition], Event | None]
    ) -> Competition:
        """Raises `NoSuchTournament`."""
        changed = self._journal(competition_id).change(lambda was: decide(was) if was else None)
        if changed is None:
            raise NoSuchTournament
        return changed

    def running(self) -> Iterator[Competition]:
        """One that has ended stays until its last games are counted."""
        for member, at in self._redis.zrange(self._running, 0, -1, withscores=True):
            if competition := self.find(member.decode()):
                yield competition
            elif at < now() - _START_MS:  # Its start was cut off, or it has been removed.
                self._redis.zrem(self._running, member)

    def count_running(self) -> int:
        """Those that hold a place under the operator's limit, as one that is starting does."""
        found = (self.find(member.decode()) for member in self._redis.zrange(self._running, 0, -1))
        return sum(not (competition and competition.is_over) for competition in found)

    def note_running(self, competition_id: str, at: int) -> None:
        self._redis.zadd(self._running, {competition_id: at})

    def note_settled(self, competition_id: str) -> None:
        self._redis.zrem(self._running, competition_id)

    def note_listed(self, competition: Competition) -> None:
        self._redis.zadd(self._listed, {_cursor(competition): 0})

    def cursors(self, after: str | None, limit: int) -> list[str]:
        """Newest first, in the form of ordinary tournaments' cursors."""
        rows = self._redis.zrevrangebylex(
            self._listed, f"({after}" if after else "+", "-", 0, limit
        )
        return [row.decode() for row in rows]

    def board(self, competition_id: str) -> dict[str, Any] | None:
        stored = self._redis.hget(self._board(competition_id), "board")
        return dict(orjson.loads(stored)) if stored else None

    def played(self, competition_id: str) -> int:
        return int(self._redis.hget(self._board(competition_id), "played") or 0)

    def save_board(self, competition: Competition, board: Mapping[str, Any], played: int) -> None:
        """Unless the one that is there knows of more events, or of as many and more games."""
        keys = [self._board(competition.id), self._stream(competition.id)]
        progress = competition.events * 10**9 + played
        _SAVE.run(self._redis, keys, [progress, played, orjson.dumps(board)])

    def delete_board(self, competition_id: str) -> None:
        self._redis.delete(self._board(competition_id))

    def every_stored(self) -> Iterator[Competition]:
        pattern = f"{self._keys.prefix}:{{*}}:competition:*"
        for key in set(self._redis.scan_iter(pattern, count=1000)):
            if competition := self.find(key.decode().rpartition(":")[2]):
                yield competition

    def remove(self, competition: Competition) -> None:
        self._redis.delete(self._stream(competition.id), self._board(competition.id))
        self._redis.zrem(self._listed, _cursor(competition))
        self.note_settled(competition.id)

    def _open_journal(self, competition_id: str) -> Journal[Competition]:
        return Journal(self._redis, self._stream(competition_id), fold)

    def _stream(self, competition_id: str) -> str:
        return self._keys.beside(competition_id, f"competition:{competition_id}")

    def _board(self, competition_id: str) -> str:
        return self._keys.beside(competition_id, f"leaderboard:{competition_id}")


def _cursor(competition: Competition) -> str:
    return f"{competition.at:013d}{competition.id}"
