"""Legal commands, grouped into a few lines such as `drive to=chicago|miami`."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from typing import Any

from ..board import CITIES
from ..commands import Command

_MOST_LISTS = 6
Row = dict[str, tuple[Any, ...]]
"""Each field's values. Every combination of them is a legal command."""


def choice_lines(commands: Iterable[Command], words: Mapping[str, str]) -> list[str]:
    by_shape: dict[tuple[str, ...], list[Row]] = defaultdict(list)
    for command in commands:
        given = [name for name in command._json if name != "type"]
        by_shape[command.type, *given].append({name: (getattr(command, name),) for name in given})
    return [
        " ".join([kind, *(f"{name}={_values(row[name], words)}" for name in names)])
        for (kind, *names), rows in by_shape.items()
        for row in _merged(rows, names)
    ]


def spelled(value: Any) -> str:
    """A field's value as it is typed: `a,b` for a list, and `paris:blue` for a cube."""
    if isinstance(value, tuple):
        return ",".join(map(spelled, value))
    if hasattr(value, "__dataclass_fields__"):
        return ":".join(map(spelled, getattr(value, "_json", vars(value)).values()))
    return str(value).lower()


def _merged(rows: list[Row], names: list[str]) -> list[Row]:
    for name in sorted(names, key=lambda name: -len({row[name] for row in rows})):
        alike: dict[tuple[Any, ...], list[Row]] = defaultdict(list)
        for row in rows:
            alike[tuple(values for other, values in row.items() if other != name)].append(row)
        rows = [
            group[0] | {name: tuple(value for row in group for value in row[name])}
            for group in alike.values()
        ]
    return rows


def _values(values: Collection[Any], words: Mapping[str, str]) -> str:
    if len(values) > _MOST_LISTS and all(isinstance(value, tuple) for value in values):
        sizes = sorted({len(value) for value in values})
        count = f"{sizes[0]}-{sizes[-1]}" if len(sizes) > 1 else sizes[0]
        items = ",".join(sorted({spelled(item) for value in values for item in value}))
        return words["some_of"].format(count=count, items=items)
    if len(values) > len(CITIES) / 2 and set(values) <= set(CITIES):
        others = ",".join(city for city in CITIES if city not in values)
        return words["any_city_but"].format(cities=others) if others else words["any_city"]
    return "|".join(map(spelled, values))
