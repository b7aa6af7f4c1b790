"""Flask, less the work for features that the service does not use."""

from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from http import HTTPStatus
from typing import Any

import orjson
from flask import Flask, Request, Response
from werkzeug.routing import Map, MapAdapter


class _Remembering(MapAdapter):
    def match(self, **_: Any) -> Any:  # type: ignore[override]
        return _match(self.map, self.path_info, self.default_method)


@lru_cache(maxsize=4096)
def _match(routes: Map, path: str, method: str) -> Any:
    """A game's few paths are asked for again and again."""
    return routes.bind("localhost").match(path, method, return_rule=True)


class LeanFlask(Flask):
    def create_url_adapter(self, request: Request | None) -> MapAdapter | None:
        """No route goes by the host's name, and none redirects."""
        if request is None:
            return None
        return _Remembering(
            self.url_map, "localhost", request.root_path, "", "http", request.path, request.method
        )

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view is a coroutine."""
        return func

    def preprocess_request(self) -> Any:
        has_hooks = self.before_request_funcs or self.url_value_preprocessors
        return super().preprocess_request() if has_hooks else None

    def process_response(self, response: Response) -> Response:
        """Hooks would find nothing to change in a `JsonReply`, and there is no session to save."""
        return response if type(response) is JsonReply else super().process_response(response)

    def do_teardown_request(self, *args: Any) -> None:
        if self.teardown_request_funcs:
            super().do_teardown_request(*args)

    def do_teardown_appcontext(self, *args: Any) -> None:
        if self.teardown_appcontext_funcs:
            super().do_teardown_appcontext(*args)


class JsonReply(Response):
    """It is sent as it was made, so it has none of a `Response`'s attributes."""

    def __init__(self, data: object, status: int = 200, *headers: tuple[str, str]) -> None:
        self._body = orjson.dumps(data, option=orjson.OPT_APPEND_NEWLINE)
        self._line, self._more = _status_line(status), headers

    def __call__(self, environ: Any, start_response: Any) -> Iterable[bytes]:
        headers = [
            ("Content-Type", "application/json"),
            ("Cache-Control", "no-store"),
            ("Content-Length", str(len(self._body))),
            *self._more,
        ]
        start_response(self._line, headers)
        return () if environ["REQUEST_METHOD"] == "HEAD" else (self._body,)


@cache
def _status_line(status: int) -> str:
    return f"{status} {HTTPStatus(status).phrase}"
