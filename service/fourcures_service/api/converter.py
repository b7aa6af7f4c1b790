"""Turns marshmallow schemas into JSON Schema that client generators can use.

apispec alone would write a union as an empty object, repeat every enum in place, and leave out
that input takes `null` for an absent field.
"""

import inspect
from typing import Any

from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.common import resolve_schema_cls
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema, fields

from fourcures_engine.wire import schema as strict
from fourcures_engine.wire.inputs import CommandField, StepField

from .schemas.commands import COMMAND, PLAN_STEP
from .schemas.fields import Field, Union, UnionField
from .schemas.vocabularies import json_schema, vocabulary_of

JsonSchema = dict[str, Any]
_CONTROLS = (*range(0x20), *range(0x7F, 0xA0))


def _reference(name: str) -> JsonSchema:
    return {"$ref": f"#/components/schemas/{name}"}


def _or_null(schema: JsonSchema) -> JsonSchema:
    if "type" in schema and "enum" not in schema:
        return schema | {"type": [schema["type"], "null"]}
    described = {"description": schema.pop("description")} if "description" in schema else {}
    return {"anyOf": [schema, {"type": "null"}]} | described


def _pattern_without_controls(allowed: str) -> str:
    runs: list[list[int]] = []
    for code in (code for code in _CONTROLS if chr(code) not in allowed):
        if runs and runs[-1][1] == code - 1:
            runs[-1][1] = code
        else:
            runs.append([code, code])
    return "^[^" + "".join(rf"\x{first:02x}-\x{last:02x}" for first, last in runs) + "]*$"


class Converter(OpenAPIConverter):
    def field2nullable(self, field: Field, ret: Any) -> JsonSchema:
        # `field2property` does this last, once it knows whether the schema is a reference.
        return {}

    def field2property(self, field: Field) -> JsonSchema:
        schema = self.plain_property(field)
        absent_if_null = isinstance(field.parent, strict.StrictSchema) and not field.required
        return _or_null(schema) if field.allow_none or absent_if_null else schema

    def plain_property(self, field: Field) -> JsonSchema:
        """A field's schema without `null`."""
        schema = super().field2property(field)
        if isinstance(field, UnionField):
            schema |= self.union(field.union)
        elif isinstance(field, CommandField):
            schema |= self.union(PLAN_STEP if isinstance(field, StepField) else COMMAND)
        elif vocabulary := vocabulary_of(schema.get("enum", ())):
            del schema["type"], schema["enum"]
            schema |= _reference(vocabulary.name)
            if isinstance(outer := field.parent, fields.List) and type(outer.parent) is fields.List:
                # openapi-generator's Python takes a reference in a list of lists for an object's.
                schema = {"type": "string", "description": f"A value of `{vocabulary.name}`."}
            if vocabulary.name not in self.spec.components.schemas:
                self.spec.components.schema(vocabulary.name, json_schema(vocabulary))
        elif isinstance(field, strict.Text):
            schema["pattern"] = _pattern_without_controls(field.controls)
        elif isinstance(field, fields.Dict) and field.key_field:
            schema["propertyNames"] = self.field2property(field.key_field)
            if isinstance(field, strict.Table):
                schema["additionalProperties"] = _or_null(schema["additionalProperties"])
        return schema

    def schema2jsonschema(self, schema: Any) -> JsonSchema:
        kind = schema if isinstance(schema, type) else type(schema)
        converted: JsonSchema = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        if not issubclass(kind, strict.StrictSchema):
            # Replies gain fields over time.
            converted.pop("additionalProperties", None)
        if "required" in converted:
            converted["required"].sort(key=list(converted["properties"]).index)
        described = {"description": inspect.cleandoc(kind.__doc__)} if kind.__doc__ else {}
        return described | converted

    def union(self, union: Union) -> JsonSchema:
        if union.name not in self.spec.components.schemas:
            members = {name: self.named(schema) for name, schema in union.members.items()}
            mapping = {name: member["$ref"] for name, member in members.items()}
            whole = {
                "description": union.description,
                "oneOf": list(members.values()),
                "discriminator": {"propertyName": "type", "mapping": mapping},
            }
            self.spec.components.schema(union.name, whole)
        return _reference(union.name)

    def named(self, schema: type[Schema] | Union) -> JsonSchema:
        if isinstance(schema, Union):
            return self.union(schema)
        return dict(self.resolve_nested_schema(schema))  # type: ignore[no-untyped-call]


def _component_name(schema: Any) -> str:
    kind: Any = resolve_schema_cls(schema)
    name: str = kind.__name__.removesuffix("Schema")
    return f"{name}Command" if kind in COMMAND.members.values() else name


class Plugin(MarshmallowPlugin):
    Converter = Converter

    def __init__(self) -> None:
        super().__init__(schema_name_resolver=_component_name)
