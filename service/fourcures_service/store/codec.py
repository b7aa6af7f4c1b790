"""How events are stored: format 1.

An entry has one field, named after the format. Its value is the JSON array `[code, fields...]`,
with nested values as arrays too. The last entry of an append has a second line, its `Seal`.
Names are left out because a finished game must be small, so codes and the order of fields are
fixed for good: a new event takes a new code, and a new field goes last, with a default.
"""

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, NamedTuple, Union, get_args, get_origin, get_type_hints

import orjson

from fourcures_engine.commands import COMMAND_TYPES, Command
from fourcures_engine.events import EVENT_TYPES, Event

from ..table.events import TABLE_EVENT_TYPES

FORMAT = b"1"

_EVENT_CODES = (
    *("game_started", "move_made", "phase_changed", "turn_started", "action_spent"),
    *("pawn_moved", "infection_card_drawn", "cubes_placed", "window_passed", "cubes_removed"),
    *("actions_ended", "station_built", "card_handed_over", "cards_discarded", "cure_discovered"),
    *("disease_eradicated", "event_stored", "event_played", "quiet_night_declared"),
    *("infection_card_removed", "forecast_shown", "forecast_arranged", "cards_drawn"),
    *("epidemic_struck", "intensified", "infection_skipped", "infection_prevented"),
    *("outbreak_occurred", "consent_requested", "consent_given", "consent_declined", "hand_shown"),
    *("game_won", "game_lost", "game_created", "seat_taken", "seat_handed_to_bot"),
    *("seat_taken_back", "seat_opened", "preferences_set", "chat_said", "action_undone"),
    *("clock_set", "clock_ran_out", "game_abandoned"),
)
_EVENTS = tuple((EVENT_TYPES | TABLE_EVENT_TYPES)[name] for name in _EVENT_CODES)
_HEADS: dict[type, list[object]] = {
    **{kind: [code] for code, kind in enumerate(_EVENTS)},
    **{kind: [name] for name, kind in COMMAND_TYPES.items()},
}


class Seal(NamedTuple):
    """Closes the events of one append."""

    at: int
    """Milliseconds since 1970."""
    size: int
    receipt: str = ""
    """The digests of the request's idempotency key and body, if it had a key."""


class UnknownFormat(Exception):
    """The store holds something that a later version wrote."""


def encode(event: Event, seal: Seal | None = None) -> bytes:
    payload = orjson.dumps(event, default=_as_row, option=orjson.OPT_PASSTHROUGH_DATACLASS)
    if seal is None:
        return payload
    return payload + b"\n" + orjson.dumps(tuple(seal) if seal.receipt else seal[:-1])


def decode(payload: bytes) -> tuple[Event, Seal | None]:
    event, _, seal = payload.partition(b"\n")
    code, *row = orjson.loads(event)
    if code >= len(_EVENTS):
        raise UnknownFormat(f"event code {code} was written by a later version; upgrade")
    return _reader(_EVENTS[code])(row), Seal(*orjson.loads(seal)) if seal else None


def _as_row(value: Any) -> list[object]:
    kind: Any = type(value)
    row = [getattr(value, name) for name in _field_names(kind)]
    if isinstance(value, Command):
        while row and row[-1] is None:
            row.pop()
    return _HEADS.get(kind, []) + row


@cache
def _field_names(kind: Any) -> tuple[str, ...]:
    return tuple(field.name for field in fields(kind))


def _as_is(value: Any) -> Any:
    return value


def _read_command(row: list[Any]) -> Command:
    return COMMAND_TYPES[row[0]](*row[1:])


@cache
def _reader(hint: Any) -> Callable[[Any], Any]:
    """The function that makes a value of this type out of its stored form."""
    if hint is Command:
        return _read_command
    if isinstance(hint, type) and is_dataclass(hint):
        hints = get_type_hints(hint)
        readers = [_reader(hints[field.name]) for field in fields(hint)]
        if all(reader is _as_is for reader in readers):
            return lambda row: hint(*row)
        return lambda row: hint(*[read(value) for read, value in zip(readers, row, strict=False)])
    if get_origin(hint) is tuple:
        item = _reader(get_args(hint)[0])
        return tuple if item is _as_is else lambda row: tuple(map(item, row))
    if get_origin(hint) in (Union, UnionType):
        inner = _reader(next(arg for arg in get_args(hint) if arg is not NoneType))
        return _as_is if inner is _as_is else lambda row: None if row is None else inner(row)
    return _as_is
