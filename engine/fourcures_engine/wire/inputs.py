"""Schemas that read input, made from the declarations of commands and positions."""

from collections.abc import Mapping
from dataclasses import MISSING, fields, is_dataclass
from typing import Any, Literal, get_args, get_origin

from marshmallow import Schema, ValidationError, post_load
from marshmallow.fields import Field

from ..core.commands import COMMAND_TYPES, Command, Say
from ..core.declarations import Between, Declared, Noun, Vocabulary, fields_of, per_class
from ..core.refusals import coded
from . import schema as s
from .suggestions import quoted, unknown


@per_class
def input_schema(kind: Any) -> type[s.StrictSchema]:
    """Loads a dataclass. Its fields without a default are required."""

    def build(self: object, data: dict[str, Any], **_: Any) -> Any:
        data.pop("type", None)
        return kind(**data)

    members: dict[str, Any] = {"__doc__": kind.__doc__, "_build": post_load(build)}
    if issubclass(kind, Command):
        members["type"] = s.Choice("this command's type", [kind.type], required=True)
    for field in fields(kind):
        declared = fields_of(kind)[field.name]
        required = field.default is MISSING and field.default_factory is MISSING
        members[field.name] = _field(declared, declared.mark(str), required)
    return type(f"{kind.__name__}Schema", (s.StrictSchema,), members)


def _field(declared: Declared, description: str | None = None, required: bool = False) -> Any:
    kind, bounds, noun = declared.kind, declared.mark(Between), declared.mark(Noun)
    if (vocabulary := declared.mark(Vocabulary)) is not None:
        return s.word(vocabulary, description, required)
    if get_origin(kind) is Literal and noun:
        return s.Choice(noun.text, get_args(kind), description, required)
    if kind is bool:
        return s.Flag(description, required)
    if kind is str and bounds:
        return s.Text(bounds.most, description, required)
    if kind is int and bounds:
        return s.Whole(bounds.least, bounds.most, description, required)
    if get_origin(kind) is tuple and bounds:
        item: Field[Any] = _field(declared.inner[0])
        item.allow_none = declared.inner[0].nullable
        return s.Items(item, bounds.least, bounds.most, description, required)
    if get_origin(kind) is Mapping:
        return s.Table(_field(declared.inner[0]), _field(declared.inner[1]), description)
    if kind is Command:
        return StepField()
    if is_dataclass(kind):
        return s.nested(input_schema(kind), description, required)
    raise TypeError(f"input of the type {kind} needs a vocabulary, a noun or bounds")


@per_class
def _loader(kind: type[Command]) -> Schema:
    return input_schema(kind)()


class CommandField(Field[Command]):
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


class StepField(CommandField):
    """A command within a command. It holds no others, so input cannot nest deeply."""

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Command:
        if isinstance(value, Mapping) and value.get("type") == Say.type:
            raise ValidationError(coded("a step cannot be a signal", "wrong_kind", text="say"))
        return super()._deserialize(value)
