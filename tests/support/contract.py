"""Holds replies to the contract, more strictly than it is published: no undescribed field."""

import json
import re
from functools import cache

import jsonschema_rs
from flask import Flask

from fourcures_service.api.contract import add_routes


@cache
def contract():
    return json.loads(json.dumps(add_routes(Flask(__name__))))


def operations():
    """(method, path, operation) for all of them."""
    for path, item in contract()["paths"].items():
        for method, operation in item.items():
            if method != "parameters":
                yield method.upper(), path, operation


def resolved(node):
    if "$ref" not in node:
        return node
    _, _, section, name = node["$ref"].split("/")
    return contract()["components"][section][name]


@cache
def _validator(schema_text):
    schemas = {
        name: schema | {"additionalProperties": False} if "properties" in schema else schema
        for name, schema in contract()["components"]["schemas"].items()
    }
    whole = json.loads(schema_text) | {"components": {"schemas": schemas}}
    return jsonschema_rs.Draft202012Validator(whole, validate_formats=True)


def assert_fits(value, schema):
    """`schema` is a schema of the contract, or a component's name."""
    if isinstance(schema, str):
        schema = {"$ref": f"#/components/schemas/{schema}"}
    _validator(json.dumps(schema)).validate(value)


@cache
def _routes():
    return [
        (method, re.compile(re.sub(r"\{\w+}", "[^/]+", path)), operation)
        for method, path, operation in operations()
    ]


def assert_reply_is_promised(method, path, status, headers, text):
    path = path.partition("?")[0]
    operation = next((op for m, p, op in _routes() if m == method and p.fullmatch(path)), None)
    if operation is None:
        assert status in (404, 405), f"{method} {path} is not in the contract"
        promised = contract()["components"]["responses"]["OtherError"]
    else:
        assert str(status) in operation["responses"], f"{method} {path} gave {status}: {text}"
        promised = resolved(operation["responses"][str(status)])
    for name in promised.get("headers", ()):
        assert name in headers, f"the header {name} is missing"
    if "content" not in promised:
        assert not text
        return
    media_type = headers["Content-Type"].partition(";")[0]
    schema = promised["content"][media_type]["schema"]
    if media_type.endswith("json"):
        assert_fits(json.loads(text), schema)
    if status >= 400:
        assert json.loads(text)["status"] == status
