"""Commands, the hot route, skip Flask's contexts and URL map, which cost about as much as a move.

The route is the same one, and its errors still go through Flask's handlers.
"""

import re
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask

from . import play
from .routes import BACKEND, JSON_HEADERS, encoded

_COMMANDS = re.compile(r"/v1/games/([a-z0-9]+)/commands")


class Shortcut:
    def __init__(self, app: Flask) -> None:
        self._app, self._flask = app, app.wsgi_app
        self._backend = app.extensions[BACKEND]
        self._send_command = play.routes.handlers[play.send_command.__name__]

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        match = environ["REQUEST_METHOD"] == "POST" and _COMMANDS.fullmatch(environ["PATH_INFO"])
        if not match:
            return self._flask(environ, start_response)
        try:
            body = encoded(self._send_command(self._backend, environ, {"id": match[1]}))
        except Exception as error:
            with self._app.request_context(environ):
                problem = self._app.make_response(self._app.handle_user_exception(error))
            return problem(environ, start_response)
        start_response("200 OK", [*JSON_HEADERS.items(), ("Content-Length", str(len(body)))])
        return (body,)
