"""One tournament's stream, which takes each game once, and the projections beside it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import orjson
from redis import Redis

from fourcures_storage.keys import Keys
from fourcures_storage.scripts import Script

from ..errors import NoSuchTournament
from ..running.scoresheet import Played
from ..statistics.verdict import as_it_stands
from .events import BatchPlayed, Ended, Event, Started, decode, encode

_PAGE = 100

_START = Script("""
if redis.call('EXISTS', KEYS[1]) == 0 then redis.call('XADD', KEYS[1], '1-0', unpack(ARGV)) end
""")

# ARGV: a batch's start and stop, or two empty strings, and then the entry's fields.
# The index has an entry for each batch; while it lacks one, an overlap could pass unseen.
_APPEND = Script("""
local stream, index, start, stop = KEYS[1], KEYS[2], ARGV[1], ARGV[2]
local last = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
if not last or last[2][4] == 'ended' then return 'ended' end
local length = redis.call('XLEN', stream)
if start ~= '' then
  if redis.call('ZCARD', index) ~= length - 1 then return 'unindexed' end
  local before = redis.call('ZREVRANGEBYSCORE', index, '(' .. stop, '-inf', 'LIMIT', 0, 1)[1]
  if before and tonumber(before:match('^%d+')) > tonumber(start) then return 'repeated' end
end
redis.call('XADD', stream, (length + 1) .. '-0', unpack(ARGV, 3))
if start ~= '' then redis.call('ZADD', index, start, stop .. ' ' .. (length + 1)) end
return 'appended'
""")

_ENDING = Script("""
local last = redis.call('XREVRANGE', KEYS[1], '+', '-', 'COUNT', 1)[1]
if last and last[2][4] == 'ended' then return last[2] end
""")

_SAVE = Script("""
if tonumber(redis.call('HGET', KEYS[1], 'deals') or -1) < tonumber(ARGV[1]) then
  redis.call('HSET', KEYS[1], 'deals', ARGV[1], 'tally', ARGV[2], 'standings', ARGV[3])
end
""")

_REMOVE = Script("""
if redis.call('XLEN', KEYS[1]) ~= tonumber(ARGV[1]) then return 0 end
return redis.call('DEL', unpack(KEYS))
""")


def every_stream(keys: Keys) -> str:
    """A pattern for SCAN."""
    return f"{keys.prefix}:{{*}}:tournament:*"


def first_gap(taken: Iterable[range], within: range) -> range:
    start = within.start
    for span in sorted(taken, key=lambda span: span.start):
        if span.start > start:
            return range(start, span.start)
        start = max(start, span.stop)
    return range(start, within.stop)


class TournamentLog:
    def __init__(self, redis: Redis, keys: Keys, tournament_id: str) -> None:
        self.id = tournament_id
        self._redis: Any = redis
        self._stream = keys.beside(tournament_id, f"tournament:{tournament_id}")
        self._index = keys.beside(tournament_id, f"batches:{tournament_id}")
        self._standings = keys.beside(tournament_id, f"standings:{tournament_id}")

    def start(self, started: Started) -> Started:
        """Gives the event that stands, which is an earlier one if there was one."""
        _START.run(self._redis, [self._stream], encode(started))
        batches = self._redis.xlen(self._stream) - (2 if self.ended() else 1)
        if self._redis.zcard(self._index) < batches:
            self._fill_index()
        return self.started()

    def append(self, event: BatchPlayed | Ended) -> bool:
        """False if the tournament has ended, or already has one of these games."""
        span = [event.games.start, event.games.stop] if isinstance(event, BatchPlayed) else ["", ""]
        keys, arguments = [self._stream, self._index], [*span, *encode(event)]
        while (outcome := _APPEND.run(self._redis, keys, arguments)) == b"unindexed":
            self._fill_index()
        return bool(outcome == b"appended")

    def exists(self) -> bool:
        return bool(self._redis.exists(self._stream))

    def started(self) -> Started:
        """Raises `NoSuchTournament`."""
        event = self._entry(1)
        if not isinstance(event, Started):
            raise NoSuchTournament
        return event

    def ended(self) -> Ended | None:
        fields = _ENDING.run(self._redis, [self._stream], [])
        event = fields and decode(dict(zip(fields[::2], fields[1::2], strict=True)))
        return event if isinstance(event, Ended) else None

    def spans(self, start: int) -> Iterator[range]:
        """Which games from `start` on have been played, in order."""
        return (span for span, _ in self._located(start))

    def results(self, games: range) -> Iterator[dict[str, Any]]:
        """Up to the first game that is missing."""
        for batch, part in self._batches(games):
            yield from map(orjson.loads, batch.results()[part])

    def played(self, games: range) -> Iterator[Played]:
        for batch, part in self._batches(games):
            yield from map(Played, batch.results()[part], batch.records()[part])

    def counted_deals(self) -> int:
        return int(self._redis.hget(self._standings, "deals") or 0)

    def tally(self) -> dict[str, Any] | None:
        return self._projected("tally")

    def standings(self) -> dict[str, Any] | None:
        """They have a verdict only if the tournament has finished."""
        ended, stored = self.ended(), self._projected("standings")
        status = ended.status if ended else (stored or {}).get("status", "running")
        return stored and as_it_stands(stored, status)

    def standings_json(self) -> bytes:
        """Empty before the first deal is counted."""
        return orjson.dumps(standings) if (standings := self.standings()) else b""

    def save_standings(self, tally: dict[str, Any], standings: dict[str, Any]) -> None:
        """Unless those that are there have counted as far."""
        arguments = [tally["deals"], orjson.dumps(tally), orjson.dumps(standings)]
        _SAVE.run(self._redis, [self._standings], arguments)

    def replace_standings(self, tally: dict[str, Any], standings: dict[str, Any]) -> None:
        stored = {"tally": orjson.dumps(tally), "standings": orjson.dumps(standings)}
        self._redis.hset(self._standings, mapping={"deals": tally["deals"], **stored})

    def delete_standings(self) -> None:
        self._redis.delete(self._standings)

    def mend_index(self) -> None:
        """Adds what it lacks, and only then takes out what is wrong."""
        held = self._redis.zrange(self._index, 0, -1)
        if wrong := set(held) - self._fill_index():
            self._redis.zrem(self._index, *wrong)

    def last_write(self) -> tuple[int, int]:
        """How many entries there are, and when the last was written. Raises `NoSuchTournament`."""
        for entry_id, fields in self._redis.xrevrange(self._stream, count=1):
            return int(entry_id[:-2]), int(fields.get(b"at") or self.started().at)
        raise NoSuchTournament

    def remove(self, length: int) -> bool:
        """The stream and all beside it, if the stream still has this many entries."""
        keys = [self._stream, self._index, self._standings]
        return bool(_REMOVE.run(self._redis, keys, [length]))

    def agree_on_files(self, bot: str, hashes: Mapping[str, str]) -> dict[str, str]:
        """The hashes that stand for files which a bot has read: the first that anybody gave.

        An empty one says that the bot writes the file, and always stands.
        """
        fields = {orjson.dumps(["file", bot, name]): hashed for name, hashed in hashes.items()}
        for field, hashed in fields.items():
            (self._redis.hsetnx if hashed else self._redis.hset)(self._standings, field, hashed)
        agreed = self._redis.hmget(self._standings, list(fields))
        return {name: (each or b"").decode() for name, each in zip(hashes, agreed, strict=True)}

    def agreed_files(self) -> dict[str, dict[str, str]]:
        """By bot."""
        found: dict[str, dict[str, str]] = {}
        for field in self._redis.hkeys(self._standings):
            if field.startswith(b'["file",'):
                _, bot, name = orjson.loads(field)
                found.setdefault(bot, {})[name] = self._redis.hget(self._standings, field).decode()
        return found

    def _projected(self, field: str) -> dict[str, Any] | None:
        stored = self._redis.hget(self._standings, field)
        return dict(orjson.loads(stored)) if stored else None

    def _entry(self, number: int) -> Event | None:
        rows = self._redis.xrange(self._stream, number, number)
        return decode(rows[0][1]) if rows else None

    def _located(self, start: int) -> Iterator[tuple[range, int]]:
        """The batches that reach past `start`, cut to begin there, and their entries' numbers."""
        rows = self._redis.zrevrangebyscore(self._index, start, "-inf", 0, 1, withscores=True)
        cursor = f"({start}"
        while True:
            page = self._redis.zrangebyscore(self._index, cursor, "+inf", 0, _PAGE, withscores=True)
            for member, first in [*rows, *page]:
                stop, number = map(int, member.split())
                if stop > start:
                    yield range(max(start, int(first)), stop), number
            if len(page) < _PAGE:
                return
            rows, cursor = [], f"({int(page[-1][1])}"

    def _batches(self, games: range) -> Iterator[tuple[BatchPlayed, slice]]:
        following = games.start
        for span, number in self._located(games.start):
            if following >= games.stop or span.start != following:
                return
            batch = self._entry(number)
            assert isinstance(batch, BatchPlayed)
            yield batch, slice(following - batch.games.start, games.stop - batch.games.start)
            following = span.stop

    def _fill_index(self) -> set[bytes]:
        """Gives the members that belong there."""
        cursor, right = "-", set[bytes]()
        while rows := self._redis.xrange(self._stream, cursor, "+", count=20):
            members = {
                f"{event.games.stop} {int(entry_id[:-2])}": event.games.start
                for entry_id, fields in rows
                if isinstance(event := decode(fields), BatchPlayed)
            }
            if members:
                self._redis.zadd(self._index, members)
                right.update(member.encode() for member in members)
            cursor = f"({rows[-1][0].decode()}"
        return right
