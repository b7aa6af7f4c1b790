"""How a field is declared once, for the wire forms, the schemas and the contract to read.

A field is `Annotated` with a description and any of the marks below.
"""

from collections.abc import Callable, Collection, Iterable, Iterator
from dataclasses import dataclass, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, NamedTuple, TypeVar, Union, get_args, get_origin, get_type_hints

M = TypeVar("M")


def per_class(function: Callable[[Any], M]) -> Callable[[Any], M]:
    """`cache`, in a form whose type lets a dataclass itself be the argument."""
    return cache(function)


VOCABULARIES: dict[str, "Vocabulary"] = {}


class Vocabulary(Collection[str]):
    """The ids that a text field can hold. One that `grows` is filled as content is installed."""

    def __init__(
        self, name: str, noun: str, description: str, *parts: Collection[str], grows: bool = False
    ) -> None:
        """`noun` has its article: "a city"."""
        self.name, self.noun, self.description, self.grows = name, noun, description, grows
        self._installed: dict[str, None] = {}
        self._parts = (*parts, self._installed)
        VOCABULARIES[name] = self

    def fill(self, values: Iterable[str]) -> None:
        self._installed.clear()
        self._installed.update(dict.fromkeys(values))

    def __contains__(self, value: object) -> bool:
        if isinstance(value, str):
            for part in self._parts:
                if value in part:
                    return True
        return False

    def __iter__(self) -> Iterator[str]:
        return iter({value: None for part in self._parts for value in part})

    def __len__(self) -> int:
        return sum(1 for _ in self)


@dataclass(frozen=True)
class Between:
    """Bounds a number, or the length of a text or a list, in input."""

    least: int
    most: int


@dataclass(frozen=True)
class Noun:
    """What an error calls a value of a `Literal`."""

    text: str


class Needs:
    """A position may have the field only with one of these expansions, challenges or modes."""

    def __init__(self, *sources: str) -> None:
        self.sources = sources


class SeatNumber:
    """Marks a number as a seat's."""


class SometimesNull:
    """Null in the rare cases that the description names, which typed code need not handle."""


class AbsentIfNull:
    """Left out of a reply where it is null."""


class Declared(NamedTuple):
    """An annotation taken apart."""

    kind: Any
    nullable: bool
    marks: tuple[object, ...]

    def mark(self, kind: type[M]) -> M | None:
        """The outermost mark of a kind; a `str` is the description."""
        return next((mark for mark in reversed(self.marks) if isinstance(mark, kind)), None)

    @property
    def inner(self) -> tuple["Declared", ...]:
        """A list's item, or a mapping's key and value."""
        return tuple(declared(arg) for arg in get_args(self.kind) if arg is not Ellipsis)


def declared(hint: Any) -> Declared:
    if get_origin(hint) is Annotated:
        inner = declared(hint.__origin__)
        return inner._replace(marks=inner.marks + hint.__metadata__)
    if get_origin(hint) in (Union, UnionType):
        (only,) = (arg for arg in get_args(hint) if arg is not NoneType)
        return declared(only)._replace(nullable=True)
    return Declared(hint, False, ())


@per_class
def fields_of(kind: Any) -> dict[str, Declared]:
    """The fields of a dataclass or a `TypedDict`, in order."""
    hints = get_type_hints(kind, include_extras=True)
    names = [field.name for field in fields(kind)] if is_dataclass(kind) else hints
    return {name: declared(hints[name]) for name in names}


def marked_values(record: object) -> Iterator[tuple[str, Declared, Any]]:
    """Each single value in a dataclass, however deep, with its field's name and declaration."""
    for name, field in fields_of(type(record)).items():
        yield from _single_values(name, field, getattr(record, name))


def _single_values(name: str, field: Declared, value: Any) -> Iterator[tuple[str, Declared, Any]]:
    if value is None and field.nullable:
        return
    if get_origin(field.kind) is tuple and isinstance(value, tuple):
        for item in value:
            yield from _single_values(name, field.inner[0], item)
    elif isinstance(value, dict) and len(field.inner) == 2:
        for pair in value.items():
            for inner, item in zip(field.inner, pair, strict=True):
                yield from _single_values(name, inner, item)
    elif is_dataclass(value) and isinstance(value, field.kind):
        yield from marked_values(value)
    else:
        yield name, field, value
