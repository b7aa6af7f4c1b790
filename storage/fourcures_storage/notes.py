"""Entries with named fields, as tournaments, competitions and entrants have them.

Format 1: the fields `format` and `type` come first. A note has one more, `data`, which is JSON.
"""

from collections.abc import Callable, Mapping
from typing import Any, Generic, NamedTuple, TypeVar

import orjson

from .errors import UnknownFormat
from .folds import Folds
from .log import Append, EventLog, Fields, Page, Position

State = TypeVar("State")
Event = tuple[str, Mapping[str, Any]]
"""A note's type and data."""
_FORMAT = b"1"
_CACHED = 64


class Note(NamedTuple):
    number: int
    type: str
    data: dict[str, Any]


def to_entry(kind: str, **values: bytes) -> Fields:
    named = (part for name, value in values.items() for part in (name.encode(), value))
    return [b"format", _FORMAT, b"type", kind.encode(), *named]


def by_name(entry: Fields) -> dict[str, bytes]:
    values = dict(zip(map(bytes.decode, entry[::2]), entry[1::2], strict=True))
    if values["format"] != _FORMAT:
        raise UnknownFormat("this was written by a later version; upgrade")
    return values


class Notes(Generic[State]):
    """Streams of notes, by key. `fold` is as for `Folds`."""

    def __init__(self, log: EventLog, fold: Callable[[State | None, list[Note]], State]) -> None:
        self._log = log
        self._fold: Callable[[State | None, Page], State] = lambda was, p: fold(was, _notes(p))
        self.folds = Folds(log, self._fold, _CACHED)

    def read(self, key: str) -> State | None:
        known = self.folds.refresh(key)
        return known.state if known else None

    def at_start(self, key: str) -> State:
        return self._fold(None, self._log.read(key, 1, 1))

    def change(self, key: str, decide: Callable[[State | None], Event | None]) -> State | None:
        """Appends what `decide` gives for the latest state, if anything, and gives the next."""
        while True:
            state, position = self.folds.refresh(key) or (None, Position())
            if (event := decide(state)) is None:
                return state
            entries = [to_entry(event[0], data=orjson.dumps(event[1]))]
            if self._log.append(Append(key, position, entries)):
                return self._fold(state, Page(position.version + 1, entries, False))


def _notes(page: Page) -> list[Note]:
    return [
        Note(number, values["type"].decode(), orjson.loads(values["data"]))
        for number, values in enumerate(map(by_name, page.entries), page.first)
    ]
