"""How values are stored, worked out from their type annotations.

| Type | Stored as |
|---|---|
| A dataclass | An array of its fields in order, less the last ones that equal their defaults |
| A command | The same, after its `type` |
| Text | Its number, if it is one of the known words and no number could stand there |
| A tuple or frozenset | An array |
| A mapping | As it is if it holds only plain values under text keys, else an array of pairs |
| A union of several of dataclasses, tuples, sets and mappings | `{the member's name: its form}` |

Stored games therefore depend on the fields' order, on their defaults, and on the names of a union's
dataclasses. A new field goes last, with a default. A field's type may gain None or more words; for
any other change, add a field, and retire the old one in `upcasts`. Every other type raises
`Unstorable`, so that nothing is misread.
"""

from collections.abc import Callable, Mapping
from dataclasses import MISSING, Field, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, NewType, Union, get_args, get_origin, get_type_hints

from fourcures_engine.core.commands import COMMAND_TYPES, Command
from fourcures_storage import upcasts

from .codes import FIELDS_ALWAYS_WRITTEN, WORDS

_SCALARS = frozenset({NoneType, bool, int, float, str, bytes})
_WORD_CODES = {word: code for code, word in enumerate(WORDS)}


class Unstorable(TypeError):
    """A type or a value would not come back from the store as it went in."""


class Form(NamedTuple):
    """How values of one type go into the store and come back.

    `read` raises `LookupError` for a word, a type or a field that this version does not know.
    """

    write: Callable[[Any], Any]
    read: Callable[[Any], Any]


_AS_IS = Form(lambda value: value, lambda stored: stored)
_WORD = Form(
    lambda text: _WORD_CODES.get(text, text),
    lambda stored: WORDS[stored] if type(stored) is int else stored,
)


@cache
def record_form(kind: Any) -> Form:
    """The form of a dataclass's fields."""
    hints, members = get_type_hints(kind), fields(kind)  # The hints come without `Annotated`.
    forms = {field.name: _field_form(kind, field, hints[field.name]) for field in members}
    writers = [(name, form.write) for name, form in forms.items()]
    readers = [form.read for form in forms.values()]
    optional = members[FIELDS_ALWAYS_WRITTEN.get(kind.__name__, 0) :]
    defaults = [(field.name, _default(field)) for field in reversed(optional)]
    by_keyword = any(field.kw_only for field in members)
    retired = upcasts.RETIRED_FIELDS.get(kind.__name__, ())
    mend = upcasts.ROWS.get(kind.__name__)

    def write(value: Any) -> list[Any]:
        if type(value) is not kind:
            raise Unstorable(f"a {type(value).__name__} would come back as a {kind.__name__}")
        count = len(writers)
        for name, default in defaults:
            held = getattr(value, name)
            if type(held) is not type(default) or held != default:
                break
            count -= 1
        row = [write_field(getattr(value, name)) for name, write_field in writers[:count]]
        for place in retired:
            if place < len(row):
                row.insert(place, None)
        return row

    def read(row: list[Any]) -> Any:
        if mend:
            mend(row)
        if retired:
            row = [stored for place, stored in enumerate(row) if place not in retired]
        if len(row) > len(readers):
            raise LookupError(f"{kind.__name__} has only {len(readers)} fields")
        values = [read_field(stored) for read_field, stored in zip(readers, row, strict=False)]
        return kind(**dict(zip(forms, values, strict=False))) if by_keyword else kind(*values)

    return Form(write, read)


def _field_form(kind: type, field: Field[Any], hint: Any) -> Form:
    try:
        if not field.init:
            raise Unstorable("a field that is no argument cannot be stored")
        return _form(hint)
    except Unstorable as error:
        raise Unstorable(f"{kind.__name__}.{field.name}: {error}") from None


def _default(field: Field[Any]) -> Any:
    return field.default if field.default_factory is MISSING else field.default_factory()


def _members(hint: Any) -> set[Any]:
    """The types that a value may have; one, unless the hint is a union."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin in (Union, UnionType):
        return set().union(*map(_members, arguments))
    if origin is Literal:
        return set(map(type, arguments))
    if isinstance(hint, NewType):
        return _members(hint.__supertype__)
    if isinstance(hint, type) and issubclass(hint, Command):
        return {Command}
    return {NoneType if hint is None else hint}


def _form(hint: Any) -> Form:
    members = _members(hint)
    scalar = _WORD if str in members and not members & {int, float} else _AS_IS
    structures = members - _SCALARS
    if not structures:
        return scalar
    write, read = _named(structures) if len(structures) > 1 else _structure(*structures)
    if structures == members:
        return Form(write, read)
    return Form(
        lambda value: scalar.write(value) if type(value) in _SCALARS else write(value),
        lambda stored: scalar.read(stored) if type(stored) in _SCALARS else read(stored),
    )


def _structure(hint: Any) -> Form:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is Command:
        return Form(_write_command, _read_command)
    if isinstance(hint, type) and is_dataclass(hint):
        return record_form(hint)
    if origin is tuple and arguments[1:] == (...,):
        write, read = _form(arguments[0])
        return Form(lambda items: [*map(write, items)], lambda row: tuple(map(read, row)))
    if origin is tuple and arguments:
        return _fixed_tuple(arguments)
    if origin is frozenset and arguments:
        write, read = _form(arguments[0])
        return Form(
            lambda items: sorted(map(write, items), key=repr), lambda row: frozenset(map(read, row))
        )
    if origin in (Mapping, dict) and arguments:
        if _is_plain(hint):
            return _AS_IS
        write, read = _fixed_tuple(arguments)
        return Form(lambda held: [*map(write, held.items())], lambda row: dict(map(read, row)))
    raise Unstorable(f"{hint} cannot be stored")


def _is_plain(hint: Any) -> bool:
    """Whether MessagePack gives such a value back as it was."""
    if get_origin(hint) not in (Mapping, dict) or not get_args(hint):
        return hint in _SCALARS
    key, value = get_args(hint)
    return _members(key) == {str} and all(map(_is_plain, _members(value)))


def _fixed_tuple(hints: tuple[Any, ...]) -> Form:
    forms = [*map(_form, hints)]
    return Form(
        lambda items: [form.write(item) for form, item in zip(forms, items, strict=True)],
        lambda row: tuple(form.read(stored) for form, stored in zip(forms, row, strict=True)),
    )


def _named(members: set[Any]) -> Form:
    """A union's members go by name, so that their order means nothing."""
    forms, names = {}, {}
    for member in members:
        form, kind = _structure(member), get_origin(member) or member
        kind = Mapping if kind is dict else kind
        if kind.__name__ in forms:
            raise Unstorable(f"two members of a union go by the name {kind.__name__}")
        forms[kind.__name__], names[kind] = form, kind.__name__

    def write(value: Any) -> dict[str, Any]:
        for kind in (type(value), Command, Mapping):
            if kind in names and isinstance(value, kind):
                return {names[kind]: forms[names[kind]].write(value)}
        raise Unstorable(f"a {type(value).__name__} is none of {', '.join(sorted(forms))}")

    def read(stored: dict[str, Any]) -> Any:
        ((name, row),) = stored.items()
        return forms[name].read(row)

    return Form(write, read)


def _write_command(command: Any) -> list[Any]:
    kind: Any = type(command)
    if kind != COMMAND_TYPES.get(kind.type):
        raise Unstorable(f"the command {kind.__name__} is not registered as {kind.type}")
    return [_WORD.write(kind.type), *record_form(kind).write(command)]


def _read_command(row: list[Any]) -> Any:
    name = _WORD.read(row[0])
    kind: Any = COMMAND_TYPES[upcasts.RENAMED_COMMANDS.get(name, name)]
    return record_form(kind).read(row[1:])
