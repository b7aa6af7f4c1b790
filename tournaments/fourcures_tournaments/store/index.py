"""All the tournaments of a store. Which are running and which are listed are projections."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from redis import Redis

from fourcures_storage.clock import now
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.ids import ID_PATTERN
from fourcures_storage.keys import Keys
from fourcures_storage.scripts import Script

from ..errors import NoSuchTournament, TooManyRunning
from .events import Ended, Started
from .log import TournamentLog, every_stream

CURSOR_PATTERN = f"[0-9]{{13}}{ID_PATTERN}"
_START_MS = 60_000

_ENTER = Script("""
local id, at, most = ARGV[1], ARGV[2], tonumber(ARGV[3])
if most and not redis.call('ZSCORE', KEYS[1], id) and redis.call('ZCARD', KEYS[1]) >= most then
  return 0
end
redis.call('ZADD', KEYS[1], at, id)
return 1
""")


class TournamentIndex:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis: Any = redis
        self._keys = keys
        # Tournaments are few, so one shard has them all and a worker asks one question.
        self._limited = keys.in_shard(0, "tournaments.limited")
        """The running ones that count against the operator's limit."""
        self._others = keys.in_shard(0, "tournaments.others")
        self._listed = keys.in_shard(0, "tournaments.listed")

    def log(self, tournament_id: str) -> TournamentLog:
        return TournamentLog(self._redis, self._keys, tournament_id)

    def start(self, started: Started, most_running: int | None = None) -> Started:
        """Starts a tournament, or takes up the one that has its id. Raises `TooManyRunning`."""
        log = self.log(started.id)
        # Entered first, so that no failure leaves a stream which no worker hears of.
        running = self._limited if started.hosted and not log.ended() else self._others
        limit = "" if most_running is None else most_running
        if not _ENTER.run(self._redis, [running], [started.id, started.at, limit]):
            raise TooManyRunning(most_running)
        started = log.start(started)
        self._list(started)
        return started

    def running(self) -> list[str]:
        """One that has ended stays until its last games are counted."""
        ids = self._redis.eval(
            "return redis.call('ZUNION', 2, KEYS[1], KEYS[2])", 2, self._limited, self._others
        )
        return [tournament_id.decode() for tournament_id in ids]

    def count_limited(self) -> int:
        return int(self._redis.zcard(self._limited))

    def cancel(self, tournament_id: str) -> None:
        if self.log(tournament_id).append(Ended("cancelled")):
            # Its place is free at once, though a worker has yet to count its last games.
            self._redis.zadd(self._others, {tournament_id: now()})
            self._redis.zrem(self._limited, tournament_id)

    def remove_from_running(self, tournament_id: str) -> None:
        for running in (self._limited, self._others):
            self._redis.zrem(running, tournament_id)

    def remove_if_never_started(self, tournament_id: str) -> None:
        """For one that has no stream: its start may have been cut off, or be under way."""
        for running in (self._limited, self._others):
            if (self._redis.zscore(running, tournament_id) or now()) < now() - _START_MS:
                self._redis.zrem(running, tournament_id)

    def listed(self, after: str | None, limit: int) -> tuple[list[str], str | None]:
        """Hosted tournaments, newest first, and the cursor of the next page."""
        newest = f"({after}" if after else "+"
        rows = self._redis.zrevrangebylex(self._listed, newest, "-", 0, limit + 1)
        page = [row.decode() for row in rows[:limit]]
        there = [row[13:] for row in page if self._keeps_listing(row)]
        return there, page[-1] if len(rows) > limit else None

    def remove(self, tournament_id: str) -> None:
        """Removes a tournament, whole."""
        while self.log(tournament_id).exists():
            with suppress(NoSuchTournament):
                self._remove(tournament_id, self.log(tournament_id).last_write()[0])

    def remove_if_untouched(self, tournament_id: str, since: int) -> bool:
        """One that is part of another goes with that one."""
        log = self.log(tournament_id)
        with suppress(NoSuchTournament):
            length, at = log.last_write()
            if at < since and "part_of" not in log.started().manifest:
                return self._remove(tournament_id, length)
        return False

    def rebuild(self) -> Iterator[TournamentLog]:
        """Enters and gives every stored tournament, and only then drops entries that have none."""
        rows = self._redis.zrange(self._listed, 0, -1)
        stale_rows, stale_ids = set(rows), set(self.running())
        for key in set(self._redis.scan_iter(every_stream(self._keys), count=1000)):
            log = self.log(key.decode().rpartition(":")[2])
            try:
                started = log.started()
            except NoSuchTournament:
                continue
            log.mend_index()
            self.start(started)
            stale_rows.discard(_row(started).encode() if started.hosted else None)
            stale_ids.discard(started.id)
            yield log
        for row in stale_rows:
            self._redis.zrem(self._listed, row)
        for tournament_id in stale_ids:
            self.remove_if_never_started(tournament_id)

    def _remove(self, tournament_id: str, length: int) -> bool:
        log = self.log(tournament_id)
        started = log.started()
        if removed := log.remove(length):
            self._redis.zrem(self._listed, _row(started))
            self.remove_from_running(tournament_id)
        return removed

    def _keeps_listing(self, row: str) -> bool:
        """False for one whose stream is gone, which is dropped, or whose server is away."""
        with suppress(*STORE_ERRORS):
            if self.log(row[13:]).exists():
                return True
            self._redis.zrem(self._listed, row)
        return False

    def _list(self, started: Started) -> None:
        if started.hosted:
            self._redis.zadd(self._listed, {_row(started): 0})


def _row(started: Started) -> str:
    return f"{started.at:013d}{started.id}"
