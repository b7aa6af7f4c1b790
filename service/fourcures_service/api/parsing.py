"""Reads a request's body and query string, whatever was sent."""

import codecs
import json
import re
from collections.abc import Mapping
from typing import IO, Any
from urllib.parse import parse_qsl

import orjson
from marshmallow import Schema, ValidationError, fields

from fourcures_engine.core.refusals import Malformed
from fourcures_engine.wire import schema as strict
from fourcures_engine.wire.suggestions import quoted, way_out

from ..errors import TooLarge
from .problems import BadRequest

Environ = dict[str, Any]
_LONGEST_LENIENT_BODY = 100_000
_TOO_DEEP = "it is nested too deeply"
_NUMBER = re.compile(r"-?[0-9]{1,30}(\.[0-9]{1,30})?([eE][-+]?[0-9]{1,3})?")


def read_body(environ: Environ, most_bytes: int) -> bytes:
    """The body's bytes. Its content type is not looked at: `curl -d` calls JSON a form."""
    stream: IO[bytes] = environ["wsgi.input"]
    declared = environ.get("CONTENT_LENGTH")
    if declared and declared.isdecimal():
        size = int(declared[:20])
        if size > most_bytes:
            raise _too_large(most_bytes)
    elif environ.get("wsgi.input_terminated"):
        size, declared = most_bytes + 1, None
    else:
        return b""
    try:
        body = stream.read(size)
    except OSError:
        raise BadRequest("body_cut_short", "the body could not be read; send it again") from None
    if len(body) > most_bytes:
        raise _too_large(most_bytes)
    if declared and len(body) < size:
        detail = f"the body has {len(body)} of its {size} bytes; send it again"
        raise BadRequest("body_cut_short", detail)
    return body


def _too_large(most_bytes: int) -> TooLarge:
    return TooLarge("too_large", f"this route takes a body of at most {most_bytes} bytes")


def parse_json(body: bytes) -> Any:
    try:
        return orjson.loads(body)
    except orjson.JSONDecodeError as error:
        # Python's own parser has a limit too, but one that depends on its version and its stack.
        if error.msg.startswith("depth limit"):
            raise BadRequest("not_json", f"the body is not JSON: {_TOO_DEEP}") from None
        return _parse_unusual_json(body)


def _parse_unusual_json(body: bytes) -> Any:
    """Says what is wrong, or reads what orjson will not, so that a schema can name the field.

    That is a byte-order mark, a lone surrogate and a number beyond the range of a float.
    """
    try:
        text = body.removeprefix(codecs.BOM_UTF8).decode()
        # A call for each of a megabyte's numbers would take a fifth of a second.
        integer = _any_integer if len(body) <= _LONGEST_LENIENT_BODY else int
        return json.loads(text, parse_int=integer, parse_constant=_no_constant)
    except UnicodeDecodeError as error:
        cause = f"byte {error.start} is not UTF-8; encode the body as UTF-8"
    except json.JSONDecodeError as error:
        cause = f"{error.msg.lower()} (line {error.lineno}, column {error.colno})"
        cause += '; send an object like {"name": "value"}, with double quotes'
    except RecursionError:
        cause = _TOO_DEEP
    except ValueError as error:
        cause = str(error)
    raise BadRequest("not_json", f"the body is not JSON: {cause}")


def _any_integer(digits: str) -> int:
    # Python refuses to convert thousands of digits; forty are as far out of every range.
    return int(digits[:40])


def _no_constant(name: str) -> None:
    raise ValueError(f"{name} is not a JSON number")


def parse_query(query: str, schema: Schema | None) -> Mapping[str, Any]:
    """Loads a query string. Raises `Malformed`."""
    known = schema.load_fields if schema else {}
    loaded: dict[str, Any] = {}
    for name, value in parse_qsl(query, keep_blank_values=True):
        if name not in known:
            advice = way_out(name, known) if known else "this route takes none"
            raise Malformed([("", f"unknown query parameter {quoted(name)}; {advice}")])
        if name in loaded:
            raise Malformed([(name, "this query parameter is there twice")])
        loaded[name] = parse_value(name, value, known[name])
    return loaded


def parse_value(name: str, text: str, field: fields.Field[Any]) -> Any:
    """Loads a value from a URL or a header, where everything is text. Raises `Malformed`."""
    value: Any = text
    if isinstance(field, fields.Number) and (number := _NUMBER.fullmatch(text)):
        value = float(text) if number[1] or number[2] else int(text)
    elif isinstance(field, fields.Boolean):
        value = {"true": True, "false": False}.get(text, text)
    try:
        return field.deserialize(value)
    except ValidationError as error:
        raise strict.malformed({name: error.messages}) from None
