"""Strict building blocks for input. Every error names the cause and the way out."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from typing import Any

from marshmallow import Schema, ValidationError, fields, pre_load

from ..core import pieces
from ..core.board import CITY, COLOR
from ..core.declarations import Vocabulary
from ..core.refusals import Malformed
from .suggestions import quoted, way_out

_MOST_PROBLEMS = 10
_REQUIRED = {"required": "this field is required", "null": "it cannot be null"}


class StrictSchema(Schema):
    """Refuses unknown fields, naming the nearest right one. `null` counts as absent."""

    @pre_load
    def _check_names(self, data: Any, **_: Any) -> Any:
        if not isinstance(data, Mapping):
            raise ValidationError(f"expected a JSON object, not {quoted(data)}")
        if unknown := [name for name in data if name not in self.load_fields]:
            raise ValidationError(
                [
                    f"unknown field {quoted(name)}; {way_out(name, self.load_fields)}"
                    for name in unknown[:_MOST_PROBLEMS]
                ]
            )
        return {name: value for name, value in data.items() if value is not None}


def _described(description: str | None, required: bool, **facts: Any) -> dict[str, Any]:
    """A field's arguments. Its metadata is JSON Schema, and goes into the contract."""
    metadata = facts | ({"description": description} if description else {})
    return {"required": required, "metadata": metadata, "error_messages": _REQUIRED}


class Choice(fields.String):
    """One id out of a vocabulary. `noun` has its article: "a city"."""

    def __init__(
        self,
        noun: str,
        choices: Collection[str],
        description: str | None = None,
        required: bool = False,
    ) -> None:
        super().__init__(**_described(description, required, enum=list(choices)))
        self.noun, self.choices = noun, choices

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not isinstance(value, str) or value not in self.choices:
            raise ValidationError(
                f"{quoted(value)} is not {self.noun}; {way_out(value, self.choices)}"
            )
        return value


class Whole(fields.Integer):
    def __init__(
        self, least: int, most: int, description: str | None = None, required: bool = False
    ) -> None:
        super().__init__(**_described(description, required, minimum=least, maximum=most))
        self.least, self.most = least, most

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) not in (int, float) or not self.least <= value <= self.most or value % 1:
            raise ValidationError(
                f"expected a whole number from {self.least} to {self.most}, not {quoted(value)}"
            )
        return int(value)


class Seconds(fields.Float):
    def __init__(self, least: float, most: float, description: str | None = None) -> None:
        super().__init__(**_described(description, False, minimum=least, maximum=most))
        self.least, self.most = least, most

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if type(value) not in (int, float) or not self.least <= value <= self.most:
            raise ValidationError(
                f"expected seconds, a number from {self.least} to {self.most}, not {quoted(value)}"
            )
        return value


class Flag(fields.Boolean):
    def __init__(self, description: str | None = None, required: bool = False) -> None:
        super().__init__(**_described(description, required))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise ValidationError(f"expected true or false, not {quoted(value)}")
        return value


class Text(fields.String):
    """Text of one character or more; control characters only where `controls` lists them."""

    def __init__(
        self,
        longest: int,
        description: str | None = None,
        required: bool = False,
        controls: str = "",
    ) -> None:
        super().__init__(**_described(description, required, minLength=1, maxLength=longest))
        self.longest, self.controls = longest, controls

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> str:
        if not isinstance(value, str):
            raise ValidationError(f"expected text in quotes, not {quoted(value)}")
        if not 1 <= len(value) <= self.longest:
            raise ValidationError(f"expected 1 to {self.longest} characters, not {len(value)}")
        for character in value:
            if unicodedata.category(character) in ("Cc", "Cs") and character not in self.controls:
                raise ValidationError(f"text cannot hold the character U+{ord(character):04X}")
        return value


class Items(fields.List[Any]):
    """A list, loaded as a tuple."""

    def __init__(
        self,
        item: fields.Field[Any],
        least: int,
        most: int,
        description: str | None = None,
        required: bool = False,
    ) -> None:
        item.error_messages.update(_REQUIRED)
        super().__init__(item, **_described(description, required, minItems=least, maxItems=most))
        self.least, self.most = least, most

    def _deserialize(self, value: Any, attr: Any, data: Any, **kwargs: Any) -> Any:
        if not isinstance(value, list | tuple):
            raise ValidationError(f"expected a list, not {quoted(value)}")
        if not self.least <= len(value) <= self.most:
            span = f"{self.least} to {self.most}" if self.least else f"at most {self.most}"
            raise ValidationError(f"expected {span} items, not {len(value)}")
        return tuple(super()._deserialize(value, attr, data, **kwargs))


class Table(fields.Dict):
    """An object whose keys are ids. Entries that are null count as absent."""

    def __init__(self, key: Choice, value: fields.Field[Any], description: str | None = None):
        super().__init__(keys=key, values=value, **_described(description, False))
        self._key, self._value = key, value

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise ValidationError(f"expected a JSON object, not {quoted(value)}")
        loaded = {}
        for key, entry in value.items():
            self._key.deserialize(key)
            try:
                if entry is not None:
                    loaded[key] = self._value.deserialize(entry)
            except ValidationError as error:
                raise ValidationError({key: error.messages}) from error
        return loaded


def nested(schema: type[Schema], description: str | None = None, required: bool = False) -> Any:
    return fields.Nested(schema, **_described(description, required))


def word(vocabulary: Vocabulary, description: str | None = None, required: bool = False) -> Choice:
    return Choice(vocabulary.noun, vocabulary, description, required)


def city(description: str | None = None, required: bool = False) -> Choice:
    return word(CITY, description, required)


def color(description: str | None = None, required: bool = False) -> Choice:
    return word(COLOR, description, required)


def role(description: str | None = None, required: bool = False) -> Choice:
    return word(pieces.ROLE, description, required)


def card(description: str | None = None, required: bool = False) -> Choice:
    return word(pieces.CARD, description, required)


def event_card(description: str | None = None, required: bool = False) -> Choice:
    return word(pieces.EVENT_CARD, description, required)


def seat(description: str | None = None, required: bool = False) -> Whole:
    return Whole(0, pieces.MOST_SEATS - 1, description, required)


def load(schema: Schema, data: object) -> Any:
    """`schema.load`, raising `Malformed`."""
    try:
        return schema.load(data)  # type: ignore[arg-type]
    except ValidationError as error:
        raise malformed(error.messages) from None


def malformed(messages: object) -> Malformed:
    """marshmallow's tree of messages as a flat error."""
    return Malformed(list(_problems("", messages))[:_MOST_PROBLEMS])


def _problems(path: str, messages: object) -> Iterator[tuple[str, str]]:
    if isinstance(messages, Mapping):
        for key, inner in messages.items():
            if isinstance(key, int):
                yield from _problems(f"{path}[{key}]", inner)
            elif key in ("_schema", ""):
                yield from _problems(path, inner)
            else:
                yield from _problems(f"{path}.{key}" if path else key, inner)
    elif isinstance(messages, list):
        for inner in messages:
            yield from _problems(path, inner)
    else:
        yield path, str(messages)
