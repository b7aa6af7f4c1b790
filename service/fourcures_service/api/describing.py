"""An operation as OpenAPI."""

import inspect
from typing import Any

import orjson

from .call import LONGEST_KEY
from .converter import Converter
from .operations import BYTES, Body, Operation, Reply
from .problems import MEDIA_TYPE, problem_to_json
from .schemas.replies import ProblemSchema

Json = dict[str, Any]

_SECURITY: dict[str, list[Json]] = {
    "anybody": [],
    "viewer": [{}, {"token": []}],
    "member": [{"token": []}],
    "host": [{"token": []}, {"operator_key": []}],
    "creator": [{}, {"operator_key": []}],
}

_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Makes the request safe to send again: the same key and body get the first "
    "reply, and the same key with another body gets 422. Without a token it must be a UUID.",
    "schema": {"type": "string", "minLength": 1, "maxLength": LONGEST_KEY},
    "example": "0b8f6a52-6f0c-4d5e-9a47-3c1d2e7b9f10",
}

# For each status: what it means on any route, and an example's code and detail.
_ERRORS = {
    400: ("The body is not JSON.", "not_json", "the body is not JSON: it is nested too deeply"),
    401: (
        "The token or key is missing, wrong or revoked.",
        "bad_token",
        "send a token as `Authorization: Bearer TOKEN`",
    ),
    403: ("", "not_your_seat", "your token is for seat 0, not for seat 1"),
    404: ("Nothing has this id.", "no_such_game", "there is no game with this id; check the link"),
    409: ("", "game_over", "the game is over"),
    412: ("`If-Match` or `If-None-Match` fails.", "precondition_failed", "this API has no ETags"),
    413: ("The body is too large.", "too_large", "this route takes a body of at most 65536 bytes"),
    422: (
        "A field or a parameter is unknown or malformed.",
        "malformed",
        "unknown field 'epidemic'; did you mean epidemics?",
    ),
    429: (
        "A limit per client is reached.",
        "too_fast",
        "a client may send 500 requests a second; slow down, or use a stream",
    ),
    503: ("The store is away or full.", "store_full", "the store is full and took nothing"),
}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


def describe(operation: Operation, tag: str, converter: Converter) -> Json:
    summary, _, description = inspect.cleandoc(operation.docstring).partition("\n\n")
    described: Json = {
        "operationId": operation.name,
        "tags": [tag],
        "summary": summary.removesuffix("."),
        "description": unwrapped(description or summary),
        "security": _SECURITY[operation.access],
    }
    if parameters := _parameters(operation, converter):
        described["parameters"] = parameters
    if operation.body:
        described["requestBody"] = _request_body(operation.body, converter)
    responses = {
        str(status): _reply(reply, converter) for status, reply in operation.replies.items()
    }
    return described | {"responses": responses | _errors(operation, converter)}


def unwrapped(text: str) -> str:
    """Joins a docstring's lines, which some renderers would show as they are broken."""
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in text.split("\n\n"))


def _parameters(operation: Operation, converter: Converter) -> list[Json]:
    parameters = []
    for name, field in operation.query().load_fields.items() if operation.query else ():
        schema = converter.plain_property(field)
        about = {key: schema.pop(key) for key in ("description", "example") if key in schema}
        parameters.append({"name": name, "in": "query", "schema": schema} | about)
    headers = [*operation.headers, *[_IDEMPOTENCY_KEY] * (operation.method == "POST")]
    return parameters + [dict(header) for header in headers]


def _request_body(body: Body, converter: Converter) -> Json:
    examples = {title: {"value": value} for title, value in body.examples.items()}
    content = {"schema": converter.named(body.schema), "examples": examples}
    return {"required": body.required, "content": {"application/json": content}}


def _reply(reply: Reply, converter: Converter) -> Json:
    described: Json = {"description": reply.description}
    if reply.headers:
        described["headers"] = {
            name: {"description": description, "schema": {"type": "string"}}
            for name, description in reply.headers.items()
        }
    if reply.schema or reply.media_type:
        content: Json = {"schema": _body_schema(reply, converter)}
        described["content"] = {reply.media_type or "application/json": content}
        if callable(reply.example):
            content["examples"] = {"example": _shared_example(reply.example, converter)}
        elif reply.example is not None:
            content["example"] = reply.example
        if _is_image(reply):
            described["content"][BYTES] = dict(content)
    return described


def _is_image(reply: Reply) -> bool:
    return (reply.media_type or "").startswith("image/")


def _body_schema(reply: Reply, converter: Converter) -> Json:
    if reply.schema is None:
        # Generators read bytes only where they find the format.
        return {"type": "string"} | ({"format": "binary"} if _is_image(reply) else {})
    named = converter.named(reply.schema)
    if reply.media_type != "text/event-stream":
        return named
    # OpenAPI 3.1 leaves open whether a stream's schema is for all of it or for each message.
    # Client generators assume the first, and validators the second.
    data = {"type": "string", "contentMediaType": "application/json", "contentSchema": named}
    message = {
        "title": "StreamMessage",
        "type": "object",
        "properties": {"id": {"type": "string"}, "data": data},
    }
    return {"anyOf": [{"type": "string"}, message]}


def _shared_example(make: Any, converter: Converter) -> Json:
    components = converter.spec.components
    if make.__name__ not in components.examples:
        components.example(make.__name__, {"value": orjson.loads(orjson.dumps(make()))})
    return {"$ref": f"#/components/examples/{make.__name__}"}


def _errors(operation: Operation, converter: Converter) -> Json:
    implied = {
        400: operation.body is not None,
        401: operation.access != "anybody",
        404: "<" in operation.path,
        412: operation.method in ("PUT", "DELETE"),
        413: operation.body is not None,
        422: True,
        429: operation.limited,
        503: operation.limited,
    }
    errors = {}
    for status, (meaning, code, detail) in _ERRORS.items():
        if implied.get(status) or status in operation.errors:
            example = problem_to_json(status, code, detail, request_id="5f0c2a9e-1b-2c")
            described = _problem(meaning, example, converter)
            if status in (429, 503):
                described["headers"] = {"Retry-After": _RETRY_AFTER}
            if particular := operation.errors.get(status):
                described["description"] = (
                    f"{meaning * implied.get(status, 0)} {particular}".strip()
                )
            else:
                described = _shared_response(f"Error{status}", described, converter)
            errors[str(status)] = described
    example = problem_to_json(500, "internal_error", "the service failed", request_id="5f0c2a9e-1b")
    other = _problem("Any other error, such as 405 or 500.", example, converter)
    return errors | {"default": _shared_response("OtherError", other, converter)}


def _problem(description: str, example: Json, converter: Converter) -> Json:
    content = {"schema": converter.named(ProblemSchema), "example": example}
    return {"description": description, "content": {MEDIA_TYPE: content}}


def _shared_response(name: str, response: Json, converter: Converter) -> Json:
    if name not in converter.spec.components.responses:
        converter.spec.components.response(name, response)
    return {"$ref": f"#/components/responses/{name}"}
