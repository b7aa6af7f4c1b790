"""Strict building blocks for input. Every error names the cause and the way out."""

import unicodedata
from collections.abc import Collection, Iterator, Mapping
from itertools import islice
from typing import Any

from marshmallow import Schema, ValidationError, fields, pre_load

from ..core import pieces
from ..core.board import CITY, COLOR
from ..core.declarations import Vocabulary
from ..core.refusals import Malformed, coded
from .suggestions import quoted, unknown

_MOST_PROBLEMS = 10
_REQUIRED = {"required": "this field is required", "null": "it cannot be null"}
# marshmallow formats its own messages anew, which loses a code.
_CODED = {text: coded(text, "missing") for text in _REQUIRED.values()}


def _wrong_kind(expected: str, value: object) -> ValidationError:
    text = quoted(value)
    return ValidationError(coded(f"expected {expected}, not {text}", "wrong_kind", text=text))


def _out_of_range(expected: str, least: float, most: float, value: object) -> ValidationError:
    text = f"expected {expected} from {least} to {most}, not {quoted(value)}"
    return ValidationError(coded(text, "out_of_range", text=quoted(value), least=least, most=most))


def _wrong_length(expected: str, least: int, most: int, count: int) -> ValidationError:
    text = f"expected {expected}, not {count}"
    return ValidationError(coded(text, "wrong_length", count=count, least=least, most=most))


class StrictSchema(Schema):
    """Refuses unknown fields, naming the nearest right one. `null` counts as absent."""

    @pre_load
    def _check_names(self, data: Any, **_: Any) -> Any:
        if not isinstance(data, Mapping):
            raise _wrong_kind("a JSON object", data)
        if strays := [name for name in data if name not in self.load_fields]:
            raise ValidationError(
                [
                    unknown(f"unknown field {quoted(name)}", name, self.load_fields)
                    for name in strays[:_MOST_PROBLEMS]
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
            complaint = f"{quoted(value)} is not {self.noun}"
            raise ValidationError(unknown(complaint, value, self.choices))
        return value


class Whole(fields.Integer):
    def __init__(
        self, least: int, most: int, description: str | None = None, required: bool = False
    ) -> None:
        super().__init__(**_described(description, required, minimum=least, maximum=most))
        self.least, self.most = least, most

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> int:
        if type(value) not in (int, float) or not self.least <= value <= self.most or value % 1:
            raise _out_of_range("a whole number", self.least, self.most, value)
        return int(value)


class Seconds(fields.Float):
    def __init__(self, least: float, most: float, description: str | None = None) -> None:
        super().__init__(**_described(description, False, minimum=least, maximum=most))
        self.least, self.most = least, most

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> Any:
        if type(value) not in (int, float) or not self.least <= value <= self.most:
            raise _out_of_range("seconds, a number", self.least, self.most, value)
        return value


class Flag(fields.Boolean):
    def __init__(self, description: str | None = None, required: bool = False) -> None:
        super().__init__(**_described(description, required))

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> bool:
        if not isinstance(value, bool):
            raise _wrong_kind("true or false", value)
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
            raise _wrong_kind("text in quotes", value)
        if not 1 <= len(value) <= self.longest:
            raise _wrong_length(f"1 to {self.longest} characters", 1, self.longest, len(value))
        for character in value:
            if unicodedata.category(character) in ("Cc", "Cs") and character not in self.controls:
                name = f"U+{ord(character):04X}"
                text = f"text cannot hold the character {name}"
                raise ValidationError(coded(text, "unprintable", text=name))
        return value


class Items(fields.List[Any]):
    """A list, loaded as a tuple. Reading stops at the last problem that will be told."""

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
            raise _wrong_kind("a list", value)
        if not self.least <= len(value) <= self.most:
            span = f"{self.least} to {self.most}" if self.least else f"at most {self.most}"
            raise _wrong_length(f"{span} items", self.least, self.most, len(value))
        loaded, errors = [], {}
        for index, item in enumerate(value):
            try:
                loaded.append(self.inner.deserialize(item, **kwargs))
            except ValidationError as error:
                errors[index] = error.messages
                if len(malformed(errors).problems) == _MOST_PROBLEMS:
                    break
        if errors:
            raise ValidationError(errors)
        return tuple(loaded)


class Table(fields.Dict):
    """An object whose keys are ids. Entries that are null count as absent."""

    def __init__(self, key: Choice, value: fields.Field[Any], description: str | None = None):
        super().__init__(keys=key, values=value, **_described(description, False))
        self._key, self._value = key, value

    def _deserialize(self, value: Any, *_: Any, **__: Any) -> dict[str, Any]:
        if not isinstance(value, Mapping):
            raise _wrong_kind("a JSON object", value)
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
    return Malformed(list(islice(_problems("", messages), _MOST_PROBLEMS)))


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
        cause = messages if isinstance(messages, str) else str(messages)
        yield path, _CODED.get(cause, cause)
