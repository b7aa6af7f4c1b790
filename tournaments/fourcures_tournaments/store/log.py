"""One tournament's stream, which takes each game once, and the projections beside it."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import orjson

from fourcures_storage.log import Append, EventLog, Position, position_of
from fourcures_storage.scripts import Script

from ..errors import NoSuchTournament
from ..running.scoresheet import Played
from ..statistics.verdict import as_it_stands
from .events import BatchPlayed, Ended, Event, Started, decode, encode, is_ending, written_at

_PAGE = 100
_MENDING_BYTES = 1 << 20

_SAVE = Script("""
if tonumber(redis.call('HGET', KEYS[1], 'deals') or -1) < tonumber(ARGV[1]) then
  redis.call('HSET', KEYS[1], 'deals', ARGV[1], 'tally', ARGV[2], 'standings', ARGV[3])
end
""")


def first_gap(taken: Iterable[range], within: range) -> range:
    start = within.start
    for span in sorted(taken, key=lambda span: span.start):
        if span.start > start:
            return range(start, span.start)
        start = max(start, span.stop)
    return range(start, within.stop)


class TournamentLog:
    def __init__(self, log: EventLog, tournament_id: str) -> None:
        self.id, self._log, self._redis = tournament_id, log, log.redis
        self._stream = log.keys.stream("tournament", tournament_id)
        self._index = log.keys.beside(tournament_id, f"batches:{tournament_id}")
        self._standings = log.keys.beside(tournament_id, f"standings:{tournament_id}")

    def start(self, started: Started) -> Started:
        """Gives the event that stands, which is an earlier one if there was one."""
        if not self._log.append(Append(self._stream, Position(), [encode(started)])):
            version, last = self._log.tail(self._stream)
            if version and self._redis.zcard(self._index) < version - 1 - is_ending(last):
                self.mend_index()
        return self.started()

    def append(self, event: BatchPlayed | Ended) -> bool:
        """False if the tournament has ended, or already has one of these games."""
        while (tail := self._log.tail(self._stream)).version and not is_ending(tail.entry):
            writes = []
            if isinstance(event, BatchPlayed):
                # The index has a member for each batch; while it lacks one, an overlap could pass.
                if self._redis.zcard(self._index) != tail.version - 1:
                    if self._log.tail(self._stream) == tail:
                        self.mend_index()
                    continue
                if self._overlaps(event.games):
                    return False
                member = _member(event, tail.version + 1)
                writes.append(("ZADD", self._index, event.games.start, member))
            if self._log.append(Append(self._stream, position_of(*tail), [encode(event)], writes)):
                return True
        return False

    def exists(self) -> bool:
        return bool(self._redis.exists(self._stream))

    def started(self) -> Started:
        """Raises `NoSuchTournament`."""
        event = self._entry(1)
        if not isinstance(event, Started):
            raise NoSuchTournament
        return event

    def ended(self) -> Ended | None:
        version, last = self._log.tail(self._stream)
        event = self._entry(version) if version and is_ending(last) else None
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
        wrong = set(self._redis.zrange(self._index, 0, -1))
        for first, entries, _ in self._log.pages(self._stream, size=_MENDING_BYTES):
            if members := {
                _member(event, number): event.games.start
                for number, event in enumerate(map(decode, entries), first)
                if isinstance(event, BatchPlayed)
            }:
                self._redis.zadd(self._index, members)
                wrong -= members.keys()
        if wrong:
            self._redis.zrem(self._index, *wrong)

    def last_write(self) -> int:
        """0 if there is no stream, or it does not say."""
        version, last = self._log.tail(self._stream)
        return written_at(last) if version else 0

    def remove(self, untouched_since: int | None = None) -> bool:
        """The stream and all beside it. Raises `NoSuchTournament`."""
        while (tail := self._log.tail(self._stream)).version:
            if untouched_since and (written_at(tail.entry) or self.started().at) >= untouched_since:
                return False
            beside = [("DEL", self._index), ("DEL", self._standings)]
            if self._log.remove(self._stream, position_of(*tail), beside):
                return True
        raise NoSuchTournament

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
        entries = self._log.read(self._stream, number, number).entries
        return decode(entries[0]) if entries else None

    def _overlaps(self, games: range) -> bool:
        before = self._redis.zrevrangebyscore(self._index, f"({games.stop}", "-inf", 0, 1)
        return bool(before) and int(before[0].split()[0]) > games.start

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


def _member(batch: BatchPlayed, number: int) -> bytes:
    """Of the index, where the batch's first game is its score."""
    return b"%d %d" % (batch.games.stop, number)
