"""Commands as JSON."""

from functools import lru_cache
from typing import Any

from marshmallow import ValidationError

from ..core.commands import Command
from . import schema as s
from .inputs import CommandField

_ANY_COMMAND = CommandField()


def command_from_json(data: object) -> Command:
    """Reads input. Raises `Malformed`."""
    try:
        try:
            return _read_once(**data) if type(data) is dict else _ANY_COMMAND._deserialize(data)
        except TypeError:  # A list among the values cannot be a cache's key.
            return _ANY_COMMAND._deserialize(data)
    except ValidationError as error:
        raise s.malformed(error.messages) from None


@lru_cache(maxsize=8192, typed=True)
def _read_once(**data: object) -> Command:
    """The same few commands come again and again, and a schema takes longer than a move."""
    return _ANY_COMMAND._deserialize(data)


def command_to_json(command: Command) -> dict[str, Any]:
    if tuple not in map(type, command._json.values()):
        return command._json.copy()
    return dict(_with_lists(command._json))


def _with_lists(value: Any) -> Any:
    if isinstance(value, dict):
        return {name: _with_lists(item) for name, item in value.items()}
    return [*map(_with_lists, value)] if isinstance(value, tuple) else value
