"""Declares routes. One request's way is `limit → key → size → schema → route → orjson`.

Replies are not dumped through their schemas, which would take longer than a move does.
"""

import re
from collections.abc import Callable, Mapping
from functools import lru_cache, partial
from typing import Any

from flask import Blueprint, Response, current_app, request

from fourcures_engine.wire import schema as strict
from fourcures_storage.connection import STORE_ERRORS

from ..usecases.access import token_required
from ..usecases.sentences import worded
from . import parsing
from .call import Call
from .converter import Converter
from .describing import describe
from .gateway import OPERATION
from .lean_flask import JsonReply
from .operations import Body, Operation, Reply
from .problems import PreconditionFailed
from .schemas.requests import NoFieldsSchema

__all__ = ["BACKEND", "NO_BODY", "Body", "Reply", "Routes", "created"]

BACKEND = "fourcures"
"""The key of the `Backend` among the app's extensions."""
NO_BODY = Body(NoFieldsSchema, {"Empty": {}}, required=False)
_LONGEST_CACHED_BODY = 200
_IN_PATH = re.compile(r"<(?:\w+:)?(\w+)>")

Result = Mapping[str, Any] | Response
Route = Callable[[Call], Result]


def created(call: Call, route: str, made: Mapping[str, Any]) -> Response:
    return JsonReply(made, 201, ("Location", f"{call.root}/v1/{route}/{made['id']}"))


class Routes(Blueprint):
    """A group of operations. `path_parameters` are OpenAPI parameter objects, by name."""

    def __init__(
        self,
        name: str,
        description: str,
        path_parameters: Mapping[str, Mapping[str, Any]] | None = None,
    ) -> None:
        super().__init__(name, __name__)
        self._description = description
        self._path_parameters = path_parameters or {}
        self._operations: list[Operation] = []

    def operation(self, method: str, path: str, **details: Any) -> Callable[[Route], Route]:
        """The route's name is the `Operation`'s id; its docstring, the summary and description.

        It returns a `Response`, or JSON for the first of `replies`.
        """

        def declare(route: Route) -> Route:
            operation = Operation(route.__name__, route.__doc__ or "", method, path, **details)
            self._operations.append(operation)
            self.add_url_rule(path, operation.name, _view(operation, route), methods=[method])
            return route

        return declare

    def add_to_contract(self, converter: Converter) -> None:
        converter.spec.tag({"name": self.name, "description": self._description})
        for operation in self._operations:
            in_path = [
                {"name": name, "in": "path", **self._path_parameters[name]}
                for name in _IN_PATH.findall(operation.path)
            ]
            converter.spec.path(
                _IN_PATH.sub(r"{\1}", operation.path),
                operations={operation.method.lower(): describe(operation, self.name, converter)},
                parameters=in_path,
            )


def _view(operation: Operation, route: Route) -> Callable[..., Response]:
    status = next(iter(operation.replies))
    query = operation.query() if operation.query else None
    read_body = _body_reader(operation.body) if operation.body else None

    def view(**path: Any) -> Response:
        environ = request.environ
        environ[OPERATION] = operation.name
        call = Call(current_app.extensions[BACKEND], environ, path)
        if operation.limited:
            call.guard.admit_request(call.client)
        if operation.access == "member" and "HTTP_AUTHORIZATION" not in environ:
            raise token_required()
        if operation.admit:
            operation.admit(call)
        if "HTTP_IF_MATCH" in environ or "HTTP_IF_NONE_MATCH" in environ:
            _require_preconditions(environ)
        if query_string := environ.get("QUERY_STRING"):
            call.query = parsing.parse_query(query_string, query)
        if read_body:
            read_body(call)
        if operation.method == "POST":
            call.retry = call.read_retry()
        try:
            result = route(call)
        except Exception as error:
            if isinstance(error, STORE_ERRORS):
                call.service.uptime.note_failure()
            if call.refund:
                call.refund()
            raise
        if isinstance(result, Response):
            return result
        if "text" in call.query and "events" in result:
            table = call.service.tables.cached(call.id) or call.service.tables.load(call.id)
            result = {**result, "events": worded(result["events"], call.query["text"], table)}
        return JsonReply(result, status)

    return view


def _require_preconditions(environ: parsing.Environ) -> None:
    """No reply has an `ETag`, so only `*` matches."""
    unless_there = environ.get("HTTP_IF_NONE_MATCH") == "*"
    if environ.get("HTTP_IF_MATCH", "*") != "*" or (
        unless_there and environ["REQUEST_METHOD"] in ("PUT", "DELETE")
    ):
        detail = "this API has no ETags, so the condition fails; a move takes `expected_version`"
        raise PreconditionFailed("precondition_failed", detail)


def _body_reader(body: Body) -> Callable[[Call], None]:
    schema: Any = body.schema
    load = body.load or partial(strict.load, schema())

    def parse(sent: bytes) -> tuple[Any, Any]:
        parsed = parsing.parse_json(sent) if sent or body.required else {}
        return parsed, load(parsed)

    parse_short = lru_cache(maxsize=4096)(parse) if body.cached else parse

    def read(call: Call) -> None:
        sent = parsing.read_body(call.environ, getattr(call.service.settings, body.limit))
        call.json, call.body = (parse_short if len(sent) <= _LONGEST_CACHED_BODY else parse)(sent)

    return read
