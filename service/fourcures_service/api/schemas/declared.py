"""Reply schemas made from the engine's declarations, so that the two cannot drift."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, Literal, get_args, get_origin

from marshmallow import Schema

from fourcures_engine.core.commands import Command
from fourcures_engine.core.declarations import (
    AbsentIfNull,
    Declared,
    SometimesNull,
    Vocabulary,
    fields_of,
)

from . import fields as f
from .commands import COMMAND

_SCALARS = {int: f.whole, bool: f.flag, float: f.number, str: f.text}


def declared_fields(kind: Any, names: Iterable[str] | None = None) -> dict[str, f.Field]:
    declared = fields_of(kind)
    wanted = declared if names is None else names
    return {name: _field(declared[name], declared[name].mark(str)) for name in wanted}


@cache
def declared_schema(kind: Any, name: str = "") -> Any:
    """`name` is the contract's for it, if not its own."""
    members = {"__doc__": kind.__doc__} | declared_fields(kind)
    return type(f"{name or kind.__name__}Schema", (Schema,), members)


def _field(declared: Declared, description: str | None = None) -> f.Field:
    field = _not_null(declared, description)
    if declared.mark(AbsentIfNull):
        return f.optional(field)
    nullable = declared.nullable or declared.mark(SometimesNull) is not None
    return f.or_null(field) if nullable else field


def _not_null(declared: Declared, description: str | None) -> f.Field:
    kind = declared.kind
    if (vocabulary := declared.mark(Vocabulary)) is not None:
        return f.word(vocabulary, description)
    if kind in _SCALARS:
        return _SCALARS[kind](description)
    if kind is Command:
        return f.UnionField(COMMAND, description)
    if get_origin(kind) is Literal:
        return f.text(description, enum=list(get_args(kind)))
    if get_origin(kind) is tuple:
        return f.many(_field(declared.inner[0]), description)
    if get_origin(kind) is Mapping:
        return f.keyed(_field(declared.inner[0]), _field(declared.inner[1]), description)
    return f.one(declared_schema(kind), description)
