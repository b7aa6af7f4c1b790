"""A series of views as JSON, of which each holds only what is new since the one before.

Most fields outlast a move, and the same commands are legal again and again. Writing and reading
them every time would cost more than the move itself.
"""

from collections.abc import Mapping
from itertools import compress
from operator import attrgetter, ne
from typing import Any

from fourcures_engine.core.commands import Command
from fourcures_engine.core.declarations import fields_of
from fourcures_engine.core.view import View
from fourcures_engine.wire.forms import field_readers, field_writers

_MUTABLE = ("cubes", "supply", "diseases", "lab")
"""Always sent, since a bot may have changed its copy."""
_COMPARED = tuple(name for name in fields_of(View) if name not in (*_MUTABLE, "legal"))
_values = attrgetter(*_COMPARED)
_READERS, _WRITERS = field_readers(View), field_writers(View)
_MOST_NUMBERED = 20_000


class Writer:
    def __init__(self) -> None:
        self._last: tuple[object, ...] = (...,) * len(_COMPARED)
        self._commands: list[Command] = []
        self._numbers: dict[int, int] = {}
        """By a command's `id`, which stays its own as long as it is in the list."""

    def write(self, view: View) -> dict[str, Any]:
        last, self._last = self._last, _values(view)
        data = {}
        for name in (*compress(_COMPARED, map(ne, self._last, last)), *_MUTABLE):
            value, write = getattr(view, name), _WRITERS.get(name)
            data[name] = write(value) if write and value is not None else value
        if None in (numbers := [*map(self._numbers.get, map(id, view.legal))]):
            data["numbered"] = self._number(view.legal)
            numbers = [*map(self._numbers.get, map(id, view.legal))]
        data["legal_numbers"] = numbers
        return data

    def _number(self, commands: tuple[Command, ...]) -> tuple[int, Any]:
        """The first new number, and the commands that are numbered from there."""
        if len(self._commands) > _MOST_NUMBERED:
            self._commands, self._numbers = [], {}
        first, new = len(self._commands), [c for c in commands if id(c) not in self._numbers]
        self._numbers.update({id(command): n for n, command in enumerate(new, first)})
        self._commands += new
        return first, _WRITERS["legal"](new)


class Reader:
    def __init__(self) -> None:
        self._fields: dict[str, Any] = {}
        self._commands: list[Command] = []

    def read(self, data: Mapping[str, Any]) -> View:
        for name, value in data.items():
            if read := _READERS.get(name):
                self._fields[name] = read(value)
        if "numbered" in data:
            first, new = data["numbered"]
            self._commands[first:] = _READERS["legal"](new)
        self._fields["legal"] = tuple(map(self._commands.__getitem__, data["legal_numbers"]))
        view = View.__new__(View)  # Its `__init__` is slow, as that of any frozen class.
        object.__setattr__(view, "__dict__", self._fields.copy())
        return view
