"""Commands as JSON."""

from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from marshmallow import Schema, ValidationError, fields

from ..core.commands import COMMAND_TYPES, Command
from ..core.declarations import per_class
from ..core.refusals import coded
from . import schema as s
from .inputs import input_schema
from .suggestions import quoted, unknown


@per_class
def _loader(kind: type[Command]) -> Schema:
    return input_schema(kind)()


class CommandField(fields.Field[Command]):
    """Any command, told apart by its `type`."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Command:
        if not isinstance(value, Mapping):
            example = '{"type": "drive", "to": "paris"}'
            text = f"a command is an object like {example}, not {quoted(value)}"
            raise ValidationError(coded(text, "wrong_kind", text=quoted(value)))
        name = value.get("type")
        if name is None:
            raise ValidationError(
                {"type": coded('a command needs a type, such as "drive"', "missing")}
            )
        if not isinstance(name, str) or name not in COMMAND_TYPES:
            cause = unknown(f"{quoted(name)} is not a command", name, COMMAND_TYPES)
            raise ValidationError({"type": cause})
        command: Command = _loader(COMMAND_TYPES[name]).load(value)
        return command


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
    return {name: _with_lists(value) for name, value in command._json.items()}


def _with_lists(value: Any) -> Any:
    if isinstance(value, tuple):
        return [dict(item) if isinstance(item, dict) else item for item in value]
    return value
