"""A short stream of JSON events, and a process's fold of it.

Format 1: an entry has the fields `format`, `type` and `data`, and its number as its id.
"""

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

import orjson
from redis import Redis

from .errors import UnknownFormat
from .scripts import Script

State = TypeVar("State")
_FORMAT = b"1"

_APPEND = Script("""
if redis.call('XLEN', KEYS[1]) ~= ARGV[1] - 1 then return 0 end
redis.call('XADD', KEYS[1], ARGV[1] .. '-0', 'format', ARGV[2], 'type', ARGV[3], 'data', ARGV[4])
return 1
""")


class Note(NamedTuple):
    number: int
    type: str
    data: dict[str, Any]


class Journal(Generic[State]):
    """`fold` takes a state, or None at the start, and must leave it unchanged."""

    def __init__(
        self, redis: Redis, key: str, fold: Callable[[State | None, list[Note]], State]
    ) -> None:
        self._redis, self._key, self._fold = redis, key, fold
        self._known: tuple[int, object, State | None] = (0, None, None)

    def read(self) -> State | None:
        """The state now; None if there is no stream."""
        return self._refresh()[1]

    def first(self) -> Note:
        rows: Any = self._redis.xrange(self._key, count=1)
        return _note(*rows[0])

    def change(
        self, decide: Callable[[State | None], tuple[str, Mapping[str, Any]] | None]
    ) -> State | None:
        """Appends the type and data that `decide` gives for the latest state, if it gives any."""
        while True:
            length, state = self._refresh()
            if (event := decide(state)) is None:
                return state
            arguments = [length + 1, _FORMAT, event[0], orjson.dumps(event[1])]
            if _APPEND.run(self._redis, [self._key], arguments):
                return self._fold(state, [Note(length + 1, event[0], dict(event[1]))])

    def _refresh(self) -> tuple[int, State | None]:
        length, last, state = self._known
        rows: Any = self._redis.xrange(self._key, length or "-")
        # The last entry is read again, since the stream may have been removed or restored.
        if length and (not rows or rows.pop(0) != last):
            self._known = (0, None, None)
            return self._refresh()
        if rows:
            state = self._fold(state, [_note(*row) for row in rows])
            length += len(rows)
            self._known = (length, rows[-1], state)
        return length, state


def _note(entry_id: bytes, fields: Mapping[bytes, bytes]) -> Note:
    if fields[b"format"] != _FORMAT:
        raise UnknownFormat("this was written by a later version; upgrade")
    return Note(int(entry_id[:-2]), fields[b"type"].decode(), orjson.loads(fields[b"data"]))
