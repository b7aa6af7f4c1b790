"""A game's stream: reading it, and appending to it atomically."""

from typing import Any, NamedTuple

from redis import Redis

from fourcures_engine.core.events import Event
from fourcures_storage.errors import UnknownFormat
from fourcures_storage.keys import Keys, shard_of
from fourcures_storage.scripts import Script

from . import codec
from .codec import CommitMark

# The check comes before any write, since Redis has no rollback. It compares the last entry itself
# and not only its number, so that a log that was restored or failed over is never taken for the
# one that this process remembers. A full server refuses a script's first write or none.
_APPEND = Script("""
local stream, due, lobby = KEYS[1], KEYS[2], KEYS[3]
local game, version, last, due_at, listing, channel, format = unpack(ARGV, 1, 7)
local top = redis.call('XREVRANGE', stream, '+', '-', 'COUNT', 1)[1]
if top then
  if top[1] ~= version .. '-0' or top[2][2] ~= last then return 0 end
elseif version ~= '0' then
  return 0
end
for i = 8, #ARGV do
  version = version + 1
  redis.call('XADD', stream, version .. '-0', format, ARGV[i])
end
if due_at == '' then redis.call('ZREM', due, game) else redis.call('ZADD', due, due_at, game) end
if listing:sub(1, 1) == '+' then redis.call('ZADD', lobby, 0, listing:sub(2)) end
if listing:sub(1, 1) == '-' then redis.call('ZREM', lobby, listing:sub(2)) end
redis.call('PUBLISH', channel, game .. ' ' .. version)
return 1
""")


class Entry(NamedTuple):
    version: int
    event: Event
    mark: CommitMark | None
    payload: bytes


def to_entries(events: list[Event], after: int, at: int, receipt: bytes) -> list[Entry]:
    """The entries that put these events after a version."""
    entries = []
    for count, event in enumerate(events, 1):
        mark = CommitMark(at, receipt) if count == len(events) else None
        entries.append(Entry(after + count, event, mark, codec.encode(event, mark)))
    return entries


class GameLog:
    def __init__(self, redis: Redis, keys: Keys) -> None:
        self._redis, self._keys = redis, keys

    def read(self, game_id: str, first: int = 1, last: int | None = None) -> list[Entry]:
        rows: Any = self._redis.xrange(self._keys.game(game_id), first, last or "+")
        return [_entry(entry_id, values) for entry_id, values in rows]

    def read_tails(self, versions: dict[str, int]) -> dict[str, list[Entry]]:
        """What follows a version in each of many games, in one round trip."""
        pipeline = self._redis.pipeline(transaction=False)
        for game_id, version in versions.items():
            pipeline.xrange(self._keys.game(game_id), version + 1)
        tails = zip(versions, pipeline.execute(), strict=True)
        return {game_id: [_entry(*row) for row in rows] for game_id, rows in tails}

    def append(
        self,
        game_id: str,
        previous: Entry | None,
        entries: list[Entry],
        due_at: int | None,
        listing: str,
    ) -> bool:
        """Appends all or nothing, and only if `previous` is still the last entry.

        `listing` is the game's lobby entry with `+` to add it or `-` to remove it, or empty.
        """
        keys, shard = self._keys, shard_of(game_id)
        version, last = (previous.version, previous.payload) if previous else (0, b"")
        due = "" if due_at is None else due_at
        arguments = [game_id, version, last, due, listing, keys.appended, codec.FORMAT]
        arguments += [entry.payload for entry in entries]
        touched = [keys.game(game_id), keys.due(shard), keys.lobby(shard)]
        return bool(_APPEND.run(self._redis, touched, arguments))


def _entry(entry_id: bytes, values: dict[bytes, bytes]) -> Entry:
    if codec.FORMAT not in values:
        raise UnknownFormat(f"format {min(values)!r} was written by a later version; upgrade")
    payload = values[codec.FORMAT]
    return Entry(int(entry_id[:-2]), *codec.decode(payload), payload)
