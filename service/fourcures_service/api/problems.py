"""Every error as RFC 9457 `application/problem+json`, Flask's own included."""

import logging
from http import HTTPStatus
from typing import Any

import orjson
from flask import Flask, Response, current_app, request
from redis.exceptions import OutOfMemoryError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound

from fourcures_engine.core.refusals import Cause, Malformed
from fourcures_engine.wire.suggestions import nearest, quoted
from fourcures_storage.connection import STORE_ERRORS
from fourcures_storage.errors import UnknownFormat

from .. import logs
from ..errors import ServiceError, TooMany
from .gateway import PROBLEM

MEDIA_TYPE = "application/problem+json"
_RETRY_SECONDS = 1
# Python's own words for these two depend on its version, and the contract's examples must not.
_TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}
_log = logging.getLogger(__name__)


class BadRequest(ServiceError):
    status = 400


class PreconditionFailed(ServiceError):
    status = 412


def problem_to_json(status: int, code: str, detail: str, **extra: Any) -> dict[str, Any]:
    title = _TITLES.get(status) or HTTPStatus(status).phrase
    problem = {"type": "about:blank", "title": title, "status": status, "code": code}
    return problem | {"detail": detail, **extra}


def _reply(status: int, code: str, detail: str, **extra: Any) -> Response:
    request.environ[PROBLEM] = code
    problem = problem_to_json(status, code, detail, **extra, request_id=logs.request_id.get())
    body = orjson.dumps(problem, option=orjson.OPT_APPEND_NEWLINE)
    response = Response(body, status, {"Cache-Control": "no-store"}, content_type=MEDIA_TYPE)
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    elif status in (429, 503):
        response.headers["Retry-After"] = _RETRY_SECONDS
    return response


def _refused(error: ServiceError) -> Response:
    response = _reply(error.status, error.code, error.detail, **error.extra)
    if isinstance(error, TooMany):
        response.headers["Retry-After"] = error.retry_after
    return response


def _malformed(error: Malformed) -> Response:
    errors = [{"field": path, "detail": cause} for path, cause in error.problems]
    causes = [
        {"field": path} | (vars(cause) if isinstance(cause, Cause) else {"detail": cause})
        for path, cause in error.problems
    ]
    return _reply(422, "malformed", str(error), errors=errors, params={"causes": causes})


def _store_away(error: Exception) -> Response:
    _log.warning("a Redis server does not serve: %s: %s", type(error).__name__, error)
    if isinstance(error, OutOfMemoryError):
        return _reply(503, "store_full", "the store is full and took nothing; try again later")
    detail = (
        "the store is away; send the request again, with the same Idempotency-Key if it had one"
    )
    return _reply(503, "store_away", detail)


def _too_new(error: UnknownFormat) -> Response:
    _log.error("%s", error)
    return _reply(503, "upgrade_needed", "a later version of the service stored this; try again")


def _from_flask(error: HTTPException) -> Response:
    status = error.code or 500
    if isinstance(error, MethodNotAllowed):
        allowed = ", ".join(sorted(error.valid_methods or ()))
        response = _reply(status, "method_not_allowed", f"this route takes only {allowed}")
        response.headers["Allow"] = allowed
        return response
    if isinstance(error, NotFound):
        detail = f"there is nothing at {quoted(request.path)}; {_nearest_route(request.path)}"
        return _reply(status, "not_found", detail)
    return _reply(status, HTTPStatus(status).name.lower(), error.description or error.name)


def _nearest_route(path: str) -> str:
    asked = path.rstrip("/").split("/")
    for rule in current_app.url_map.iter_rules():
        parts = rule.rule.split("/")
        if len(parts) == len(asked) and rule.rule.startswith("/v1/"):
            pairs = [pair for pair in zip(asked, parts, strict=True) if "<" not in pair[1]]
            wrong = [(given, right) for given, right in pairs if given != right]
            if len(wrong) == 1 and nearest(wrong[0][0], [wrong[0][1]]):
                return f"did you mean {wrong[0][1]} for {quoted(wrong[0][0])}?"
    return f"{request.script_root}/docs lists the routes"


def _unexpected(error: Exception) -> Response:
    _log.error("a request failed", exc_info=error)
    return _reply(500, "internal_error", "the service failed; give its operator the request_id")


def handle_errors(app: Flask) -> None:
    app.register_error_handler(ServiceError, _refused)
    app.register_error_handler(Malformed, _malformed)
    for kind in STORE_ERRORS:
        app.register_error_handler(kind, _store_away)
    app.register_error_handler(UnknownFormat, _too_new)
    app.register_error_handler(HTTPException, _from_flask)
    app.register_error_handler(Exception, _unexpected)
