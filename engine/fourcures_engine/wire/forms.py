"""Declared values to JSON and back, for replies. A schema takes twenty times as long."""

from collections.abc import Callable, Mapping
from dataclasses import is_dataclass
from functools import cache
from operator import attrgetter
from typing import Any, get_origin, is_typeddict

from ..core.commands import COMMAND_TYPES, Command
from ..core.declarations import AbsentIfNull, Declared, fields_of, per_class

Convert = Callable[[Any], Any]


@cache
def writer(kind: Any, names: tuple[str, ...] | None = None) -> Callable[[Any], dict[str, Any]]:
    """Writes a dataclass or a `TypedDict`, or only its named fields, ready to encode.

    The result holds tuples, and dicts that are shared: encode them, never change them.
    """
    declared = fields_of(kind)
    names = tuple(declared) if names is None else names
    # A compiled dict display, as `dataclasses` makes its methods: a loop takes thrice as long.
    converters = field_writers(kind)
    items = []
    for name in names:
        value = f"value[{name!r}]" if is_typeddict(kind) else f"value.{name}"
        if name in converters:
            value = f"None if (held := {value}) is None else write_{name}(held)"
        items.append(f"{name!r}: {value}")
    scope = {f"write_{name}": convert for name, convert in converters.items()}
    write: Callable[[Any], dict[str, Any]] = eval(f"lambda value: {{{', '.join(items)}}}", scope)
    optional = [name for name in names if declared[name].mark(AbsentIfNull)]

    def write_without_nulls(value: Any) -> dict[str, Any]:
        data = write(value)
        for name in optional:
            if data[name] is None:
                del data[name]
        return data

    return write_without_nulls if optional else write


def field_writers(kind: Any) -> dict[str, Convert]:
    """For the fields that are not fine as they are."""
    return {name: write for name, field in fields_of(kind).items() if (write := _to_json(field))}


def _to_json(declared: Declared) -> Convert | None:
    """None for a value that is fine as it is."""
    if declared.kind is Command:
        return attrgetter("_json")
    if is_dataclass(declared.kind) or is_typeddict(declared.kind):
        record: Any = declared.kind
        return writer(record)
    if get_origin(declared.kind) is tuple and (item := _to_json(declared.inner[0])):
        if declared.inner[0].nullable:
            return lambda values: [value and item(value) for value in values]
        return lambda values: [*map(item, values)]
    return None


class UnknownCommand(Exception):
    """A reply holds a command of a later version."""


@per_class
def reader(kind: Any) -> Callable[[Mapping[str, Any]], Any]:
    """Reads a service's own words: what is new is ignored, and what is missing has its default."""
    converters = field_readers(kind).items()
    return lambda data: kind(
        **{name: read(data[name]) for name, read in converters if name in data}
    )


def field_readers(kind: Any) -> dict[str, Convert]:
    return {name: _from_json(declared) for name, declared in fields_of(kind).items()}


def _as_it_is(value: Any) -> Any:
    return value


def _from_json(declared: Declared) -> Convert:
    read: Convert
    if declared.kind is Command:
        read = _command
    elif is_dataclass(declared.kind):
        read = reader(declared.kind)
    elif get_origin(declared.kind) is tuple:
        read = tuple if (item := _from_json(declared.inner[0])) is _as_it_is else _items(item)
    else:
        return _as_it_is

    def read_known(value: Any) -> Any:
        try:
            return None if value is None else read(value)
        except UnknownCommand:
            if declared.nullable:
                return None
            raise

    return read_known


def _items(read: Convert) -> Convert:
    def read_items(values: Any) -> tuple[Any, ...]:
        items = []
        for value in values:
            try:
                items.append(read(value))
            except UnknownCommand:
                continue
        return tuple(items)

    return read_items


def _command(data: Mapping[str, Any]) -> Any:
    if data["type"] not in COMMAND_TYPES:
        raise UnknownCommand
    return reader(COMMAND_TYPES[data["type"]])(data)
