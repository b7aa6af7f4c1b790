"""How events are stored: format 1.

An entry has one field, named after the format. Its value is the MessagePack array
`[code, fields...]`. The code is the event type's number (see `codes`), or its name if it has none.
Field names are left out to keep a finished game small; `forms` says how fields may change. The last
entry of an append has its `CommitMark` in front.
"""

from contextlib import suppress
from functools import lru_cache
from typing import Any, cast

import msgpack

from fourcures_engine.core.events import EVENT_TYPES, Event
from fourcures_storage import upcasts
from fourcures_storage.errors import UnknownFormat
from fourcures_storage.packing import WITHIN_APPEND, CommitMark, join_mark, split_mark
from fourcures_table.events import TABLE_EVENT_TYPES, TableEvent

from .codes import EVENT_NAMES
from .forms import Unstorable, record_form

_EVENT_CODES = {name: code for code, name in enumerate(EVENT_NAMES)}
_RECURRING_BYTES = 16


def encode(event: Event, mark: CommitMark | None = None) -> bytes:
    try:
        # The table's events hold people's text, and numbers that may be 1 or 1.0.
        payload = _packed(event) if isinstance(event, TableEvent) else _packed_once(event)
    except TypeError:  # It holds a mapping, so it cannot be a cache's key.
        payload = _packed(event)
    return payload if mark is None else join_mark(mark, payload)


def _packed(event: Event) -> bytes:
    kind: Any = type(event)
    if _event_type(kind.type) is not kind:
        raise Unstorable(f"the event {kind.__name__} is not registered as {kind.type}")
    row = [_EVENT_CODES.get(kind.type, kind.type), *record_form(kind).write(event)]
    payload: bytes = msgpack.packb(row, default=dict)  # It takes no other mapping than a dict.
    return payload


_packed_once = lru_cache(maxsize=8192)(_packed)
"""Most of a game's events, such as a drive to Paris, are the same in every game."""


def is_chat(payload: bytes) -> bool:
    """The code follows the array's first byte, which follows any mark."""
    start = 0 if payload[0] >= WITHIN_APPEND else payload[0]
    return payload[start + 1] == _EVENT_CODES["chat_said"]


def decode(payload: bytes) -> tuple[Event, CommitMark | None]:
    mark, payload = split_mark(payload)
    return (_unpacked_once if len(payload) <= _RECURRING_BYTES else _unpacked)(payload), mark


def _unpacked(payload: bytes) -> Event:
    code, *row = msgpack.unpackb(payload)
    with suppress(LookupError):
        name, row = upcasts.game_event(EVENT_NAMES[code] if type(code) is int else code, row)
        if kind := _event_type(name):
            return cast(Event, record_form(kind).read(row))
    raise UnknownFormat(f"event {code} was written by a later version; upgrade")


_unpacked_once = lru_cache(maxsize=8192)(_unpacked)


def _event_type(name: str) -> Any:
    # Looked up each time, since content may register its events after this module is imported.
    return TABLE_EVENT_TYPES.get(name) or EVENT_TYPES.get(name)
