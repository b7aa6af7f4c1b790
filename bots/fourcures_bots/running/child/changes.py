"""A series of views as JSON, of which each holds only what differs from the one before.

Most fields outlast a move, and writing and reading them again would cost more than the move.
"""

from collections.abc import Mapping
from itertools import compress
from operator import attrgetter, ne
from typing import Any

from fourcures_engine.core.declarations import fields_of
from fourcures_engine.core.view import View
from fourcures_engine.wire.forms import field_readers, field_writers

_ALWAYS = ("cubes", "supply", "diseases")
_NAMES = tuple(name for name in fields_of(View) if name not in _ALWAYS)
_VALUES = attrgetter(*_NAMES)
_READERS, _WRITERS = field_readers(View), field_writers(View)


class Writer:
    def __init__(self) -> None:
        self._last: tuple[object, ...] = (...,) * len(_NAMES)

    def write(self, view: View) -> dict[str, Any]:
        last, values = self._last, _VALUES(view)
        self._last = values
        data = dict(compress(zip(_NAMES, values, strict=True), map(ne, values, last)))
        for name in data.keys() & _WRITERS.keys():
            if data[name] is not None:
                data[name] = _WRITERS[name](data[name])
        for name in _ALWAYS:
            data[name] = getattr(view, name)
        return data


class Reader:
    def __init__(self) -> None:
        self._fields: dict[str, Any] = {}

    def read(self, data: Mapping[str, Any]) -> View:
        for name in data.keys() & _READERS.keys():
            self._fields[name] = _READERS[name](data[name])
        view = View.__new__(View)  # Its `__init__` is slow, as that of any frozen class.
        object.__setattr__(view, "__dict__", self._fields.copy())
        return view
