"""A series of views as JSON, of which each holds only what is new since the one before.

Most fields outlast a move, and the same commands are legal again and again. Writing and reading
them every time would cost more than the move itself.
"""

from collections.abc import Mapping
from itertools import compress, count
from operator import attrgetter, is_not
from typing import Any

from fourcures_engine.core.declarations import fields_of
from fourcures_engine.core.view import View, view_with
from fourcures_engine.wire.forms import field_readers, field_writers

_NUMBERED = ("seats", "legal")
"""Their items are sent once, and from then on by number."""
_COMPARED = tuple(name for name in fields_of(View) if name not in _NUMBERED)
_values = attrgetter(*_COMPARED)
_READERS, _WRITERS = field_readers(View), field_writers(View)
_MOST_NUMBERED = 10_000


class Writer:
    def __init__(self) -> None:
        self._last: tuple[object, ...] = (...,) * len(_COMPARED)
        self._items: list[object] = []
        self._numbers: dict[int, int] = {}
        """By an item's `id`, which stays its own as long as it is in the list."""

    def write(self, view: View) -> dict[str, Any]:
        last, values = self._last, _values(view)
        fields, lists, self._last = {}, [], values
        for place in compress(count(), map(is_not, values, last)):
            name, value = _COMPARED[place], values[place]
            # A bot may have changed its lab, which takes longer to copy than to send.
            if value != last[place] or name == "lab":
                fields[name] = _WRITERS[name](value) if value and name in _WRITERS else value
        if len(self._items) > _MOST_NUMBERED:
            self._items, self._numbers = [], {}
        for name in _NUMBERED:
            items, first, new = getattr(view, name), len(self._items), None
            if None in (numbers := [*map(self._numbers.get, map(id, items))]):
                self._items += [item for item in items if id(item) not in self._numbers]
                self._numbers.update(zip(map(id, self._items[first:]), count(first)))
                new = _WRITERS[name](self._items[first:])
                numbers = [*map(self._numbers.get, map(id, items))]
            lists.append((name, first, new, numbers))
        return {"fields": fields, "lists": lists}


class Reader:
    def __init__(self) -> None:
        self._fields: dict[str, Any] = {}
        self._items: list[object] = []

    def read(self, data: Mapping[str, Any]) -> View:
        fields = self._fields
        for name, value in data["fields"].items():
            fields[name] = _READERS[name](value)
        for name, first, new, numbers in data["lists"]:
            if new:
                self._items[first:] = _READERS[name](new)
            fields[name] = tuple(map(self._items.__getitem__, numbers))
        own = fields.copy()  # The bot may change these three.
        own["cubes"] = {city: {**here} for city, here in fields["cubes"].items()}
        own["supply"], own["diseases"] = {**fields["supply"]}, {**fields["diseases"]}
        return view_with(own)
