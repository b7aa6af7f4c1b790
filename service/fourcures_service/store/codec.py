"""How events are stored: format 1.

An entry has one field, named after the format. Its value is the MessagePack array
`[code, fields...]`, with nested values as arrays and known words as numbers (see `codes`). The last
entry of an append has its `CommitMark` in front. Field names are left out to keep a finished game
small, so their order is fixed for good: a new field goes last, with a default.
"""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import msgpack

from fourcures_engine.core.commands import COMMAND_TYPES, Command
from fourcures_engine.core.events import EVENT_TYPES, Event
from fourcures_storage.errors import UnknownFormat

from ..table.events import TABLE_EVENT_TYPES
from .codes import EVENT_NAMES, WORDS

FORMAT = b"1"

_EVENTS = tuple((EVENT_TYPES | TABLE_EVENT_TYPES)[name] for name in EVENT_NAMES)
_EVENT_CODES = {kind: code for code, kind in enumerate(_EVENTS)}
_WORD_CODES = {word: code for code, word in enumerate(WORDS)}
# A mark is its length (no array starts with so low a byte), the time and the receipt.
_TIME, _RECEIPT = slice(1, 7), 7
_FIRST_ARRAY_BYTE = 0x90


class CommitMark(NamedTuple):
    """Closes the events of one append."""

    at: int
    """Milliseconds since 1970."""
    receipt: bytes = b""
    """The digests of the request's idempotency key and body, if it had a key."""


def encode(event: Event, mark: CommitMark | None = None) -> bytes:
    kind: Any = type(event)
    payload: bytes = msgpack.packb([_EVENT_CODES[kind], *_form(kind).write(event)])
    if mark is None:
        return payload
    length = _RECEIPT + len(mark.receipt)
    return length.to_bytes() + mark.at.to_bytes(6) + mark.receipt + payload


def decode(payload: bytes) -> tuple[Event, CommitMark | None]:
    mark = None
    if (length := payload[0]) < _FIRST_ARRAY_BYTE:
        mark = CommitMark(int.from_bytes(payload[_TIME]), payload[_RECEIPT:length])
        payload = payload[length:]
    code, *row = msgpack.unpackb(payload)
    try:
        return _form(_EVENTS[code]).read(row), mark
    except (IndexError, KeyError):
        raise UnknownFormat(f"event {code} was written by a later version; upgrade") from None


class _Form(NamedTuple):
    """How values of one type go into the store and come back."""

    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


_AS_IS = _Form(lambda value: value, lambda stored: stored)
_WORD = _Form(
    lambda text: _WORD_CODES.get(text, text),
    lambda stored: WORDS[stored] if type(stored) is int else stored,
)


@cache
def _form(hint: Any) -> _Form:
    if hint is Command:
        return _Form(_write_command, _read_command)
    if isinstance(hint, type) and is_dataclass(hint):
        return _record(hint)
    if hint is str or get_origin(hint) is Literal:
        return _WORD
    if get_origin(hint) is tuple:
        write, read = _form(get_args(hint)[0])
        return _Form(lambda items: [*map(write, items)], lambda row: tuple(map(read, row)))
    if get_origin(hint) in (Union, UnionType):
        return _optional(_form(next(arg for arg in get_args(hint) if arg is not NoneType)))
    return _AS_IS


def _optional(form: _Form) -> _Form:
    if form in (_AS_IS, _WORD):
        return form
    return _Form(
        lambda value: None if value is None else form.write(value),
        lambda stored: None if stored is None else form.read(stored),
    )


def _record(kind: Any) -> _Form:
    hints = get_type_hints(kind)
    writers = [(field.name, _form(hints[field.name]).write) for field in fields(kind)]
    readers = [_form(hints[field.name]).read for field in fields(kind)]
    return _Form(
        lambda value: [write(getattr(value, name)) for name, write in writers],
        lambda row: kind(*[read(stored) for read, stored in zip(readers, row, strict=False)]),
    )


def _write_command(command: Any) -> list[Any]:
    kind: Any = type(command)
    row = [_WORD.write(kind.type), *_form(kind).write(command)]
    while row[-1] is None:
        row.pop()
    return row


def _read_command(row: list[Any]) -> Any:
    kind: Any = COMMAND_TYPES[_WORD.read(row[0])]
    return _form(kind).read(row[1:])
