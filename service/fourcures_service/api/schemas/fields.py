"""Building blocks for describing replies. Every field is always there unless marked `optional`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from marshmallow import Schema, fields

from fourcures_engine.core.declarations import Vocabulary

from . import vocabularies as words

Field = fields.Field[Any]


@dataclass(frozen=True)
class Union:
    """Objects told apart by their `type`."""

    name: str
    description: str
    members: Mapping[str, type[Schema]]


class UnionField(fields.Field[Any]):
    def __init__(self, union: Union, description: str | None = None) -> None:
        super().__init__(**_described(description))
        self.union = union


def _described(description: str | None, **facts: Any) -> dict[str, Any]:
    metadata = facts | ({"description": description} if description else {})
    return {"required": True, "metadata": metadata}


def or_null(field: Field) -> Field:
    field.allow_none = True
    return field


def optional(field: Field) -> Field:
    field.required = False
    return field


def text(description: str | None = None, **facts: Any) -> Field:
    return fields.String(**_described(description, **facts))


def whole(description: str | None = None) -> Field:
    return fields.Integer(**_described(description))


def number(description: str | None = None) -> Field:
    return fields.Float(**_described(description))


def flag(description: str | None = None) -> Field:
    return fields.Boolean(**_described(description))


def word(vocabulary: Vocabulary, description: str | None = None) -> Field:
    return text(description, enum=list(vocabulary))


def city(description: str | None = None) -> Field:
    return word(words.CITY, description)


def many(item: Field, description: str | None = None) -> Field:
    return fields.List(item, **_described(description))


def cities(description: str | None = None) -> Field:
    return many(city(), description)


def cards(description: str | None = None) -> Field:
    return many(word(words.CARD), description)


def keyed(key: Field, value: Field, description: str | None = None) -> Field:
    return fields.Dict(keys=key, values=value, **_described(description))


def free_object(description: str | None = None) -> Field:
    return fields.Dict(**_described(description))


def one(schema: type[Schema], description: str | None = None) -> Field:
    return fields.Nested(schema, **_described(description))
