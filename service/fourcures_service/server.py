"""One client's connection: llhttp reads its requests, and a WSGI app answers them.

gunicorn's and gevent's own loops parse in Python, which makes a command a tenth dearer or more.
gunicorn imports this before gevent has patched anything, so it must not import the app.
"""

import io
import logging
import secrets
import socket
import sys
import time
from collections import deque
from collections.abc import Iterable
from contextlib import suppress
from email.utils import formatdate
from functools import lru_cache
from http import HTTPStatus
from typing import Any
from urllib.parse import unquote, urlsplit
from wsgiref.types import WSGIApplication

import httptools
import orjson

SOCKET = "fourcures.socket"
"""The key of the client's socket in the environ."""
_IDLE_SECONDS = 75  # Longer than a proxy's 60, so that we never close what it is about to reuse.
_READ_BYTES = 16 * 1024
_LONGEST_URL, _LONGEST_HEAD = 4094, 32 * 1024
_FRAMING = {"Content-Length": "CONTENT_LENGTH", "Transfer-Encoding": "HTTP_TRANSFER_ENCODING"}
_WITHOUT_BODY = ("204", "304")
_log = logging.getLogger(__name__)


class BadHttp(OSError):
    """Its arguments are a status and the cause."""


class Server:
    def __init__(self, app: WSGIApplication, address: tuple[str, int]) -> None:
        self.app = app
        self.answering = 0
        self.keeps_connections = True
        self._readers: set[_Reader] = set()
        self.environ = {
            "SERVER_NAME": address[0],
            "SERVER_PORT": str(address[1]),
            "SCRIPT_NAME": "",
            "wsgi.version": (1, 0),
            "wsgi.url_scheme": "http",
            "wsgi.errors": sys.stderr,
            "wsgi.input_terminated": True,
            "wsgi.multithread": True,
            "wsgi.multiprocess": True,
            "wsgi.run_once": False,
        }

    def handle(self, client: socket.socket, address: tuple[str, int]) -> None:
        reader = _Reader(client, self.environ | {"REMOTE_ADDR": address[0], SOCKET: client})
        self._readers.add(reader)
        try:
            client.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._converse(client, reader)
        except OSError:
            pass  # The client has gone.
        except Exception:
            _log.exception("a reply was cut short")
        finally:
            self._readers.remove(reader)
            client.close()

    def drop_silent(self, seconds: float = _IDLE_SECONDS) -> None:
        """Call it now and then. A timer for each read would cost more."""
        since = time.monotonic() - seconds
        for reader in list(self._readers):
            if reader.waits_since is not None and reader.waits_since < since:
                with suppress(OSError):
                    reader.client.shutdown(socket.SHUT_RDWR)

    def _converse(self, client: socket.socket, reader: "_Reader") -> None:
        goes_on = True
        while goes_on:
            try:
                request = reader.next_request()
            except BadHttp as error:
                return _refuse(client, *error.args)
            self.answering += 1
            try:
                goes_on = self._answer(client, request)
            finally:
                self.answering -= 1
            # Closing on an unread body would reset the connection, and lose the reply.
            if not (request.is_whole or reader.skip_body(request)):
                break
        return None

    def _answer(self, client: socket.socket, request: "_Request") -> bool:
        """Tells whether the connection can take another."""
        started: list[Any] = []

        def start_response(status: str, headers: list[tuple[str, str]], _: Any = None) -> Any:
            started[:] = status, headers

        body = self.app(request.environ, start_response)
        try:
            keep = request.keep_alive and self.keeps_connections
            return _send(client, request.environ, body, keep, *started)
        finally:
            if close := getattr(body, "close", None):
                close()


class _Request:
    url = b""
    has_head = is_whole = keep_alive = awaits_leave = False

    def __init__(self, environ: dict[str, Any]) -> None:
        self.environ, self.body = environ, bytearray()


class _Reader:
    """The parser calls its `on_` methods."""

    def __init__(self, client: socket.socket, environ: dict[str, Any]) -> None:
        self.client, self._environ = client, environ
        self._parser = httptools.HttpRequestParser(self)
        self._requests: deque[_Request] = deque()
        self._latest: Any = None
        self._error: BadHttp | None = None
        self._since_progress = 0
        self.waits_since: float | None = None

    def next_request(self) -> _Request:
        self.waits_since = time.monotonic()
        while not (self._requests and self._requests[0].has_head):
            self._receive()
        request, self.waits_since = self._requests.popleft(), None
        if len(request.url) > _LONGEST_URL:
            raise BadHttp(414, f"a URL may have {_LONGEST_URL} bytes")
        environ = request.environ
        path, _, environ["QUERY_STRING"] = request.url.decode("latin-1").partition("?")
        if not path.startswith("/"):
            path = urlsplit(path.replace("[", "").replace("]", "")).path or "/"
        environ["PATH_INFO"] = unquote(path, "latin-1")
        request.awaits_leave = environ.get("HTTP_EXPECT", "").lower() == "100-continue"
        environ["wsgi.input"] = (
            io.BytesIO(request.body)
            if request.is_whole
            else io.BufferedReader(_Body(self, request))
        )
        return request

    def more_body(self, request: _Request) -> None:
        if request.awaits_leave:
            request.awaits_leave = False
            self.client.sendall(b"HTTP/1.1 100 Continue\r\n\r\n")
        self.waits_since = time.monotonic()
        self._receive()
        self.waits_since = None

    def skip_body(self, request: _Request) -> bool:
        """False if it is not known whether one will come."""
        self.waits_since = time.monotonic()
        while not (request.is_whole or request.awaits_leave):
            request.body.clear()
            self._receive()
        return request.is_whole

    def _receive(self) -> None:
        if self._error:  # Only now, since whole requests may have come before it.
            raise self._error
        if self._since_progress > _LONGEST_HEAD:
            raise BadHttp(431, f"the headers may have {_LONGEST_HEAD} bytes")
        if not (data := self.client.recv(_READ_BYTES)):
            raise ConnectionAbortedError
        self._since_progress += len(data)
        while data:
            data = self._parse(data)

    def _parse(self, data: bytes) -> bytes:
        """Gives what is left to parse."""
        try:
            self._parser.feed_data(data)
        except httptools.HttpParserUpgrade as upgrade:
            # We stay with HTTP/1.1, and the parser has stopped short of the body. Java's client
            # asks for an upgrade by default.
            self._parser, self._latest.is_whole = httptools.HttpRequestParser(self), False
            environ = self._latest.environ
            head = (
                f"{name}: {environ[key]}\r\n" for name, key in _FRAMING.items() if key in environ
            )
            return (
                f"POST / HTTP/1.1\r\n{''.join(head)}\r\n".encode("latin-1")
                + data[upgrade.args[0] :]
            )
        except httptools.HttpParserError as error:
            self._error = BadHttp(400, f"this is not HTTP/1.1: {error}")
        return b""

    def on_message_begin(self) -> None:
        if self._latest is None or self._latest.is_whole:
            self._latest = _Request(self._environ.copy())
            self._requests.append(self._latest)

    def on_url(self, part: bytes) -> None:
        if not self._latest.has_head:
            self._latest.url += part

    def on_header(self, name: bytes, value: bytes) -> None:
        # Neither a trailer nor `X_Forwarded_For` may pass for a header that a proxy has checked.
        if not self._latest.has_head and (key := _environ_key(name)):
            environ, text = self._latest.environ, value.decode("latin-1").rstrip(" \t")
            environ[key] = f"{environ[key]},{text}" if key in environ else text

    def on_headers_complete(self) -> None:
        request, parser, self._since_progress = self._latest, self._parser, 0
        if not request.has_head:
            request.has_head, request.keep_alive = True, parser.should_keep_alive()
            request.environ["REQUEST_METHOD"] = parser.get_method().decode()
            request.environ["SERVER_PROTOCOL"] = f"HTTP/{parser.get_http_version()}"

    def on_body(self, part: bytes) -> None:
        self._latest.body += part
        self._since_progress = 0

    def on_message_complete(self) -> None:
        self._latest.is_whole = True


class _Body(io.RawIOBase):
    """Received only as it is read, so that a refusal need not wait for it."""

    def __init__(self, reader: _Reader, request: _Request) -> None:
        self._reader, self._request = reader, request

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        request = self._request
        while not (request.body or request.is_whole):
            self._reader.more_body(request)
        size = min(len(buffer), len(request.body))
        buffer[:size] = request.body[:size]
        del request.body[:size]
        return size


@lru_cache(maxsize=256)
def _environ_key(name: bytes) -> str | None:
    key = name.decode("latin-1").upper().replace("-", "_")
    if b"_" in name:
        return None
    return key if key in ("CONTENT_LENGTH", "CONTENT_TYPE") else f"HTTP_{key}"


@lru_cache(maxsize=1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)


def _send(
    client: socket.socket,
    environ: dict[str, Any],
    body: Iterable[bytes],
    keep: bool,
    status: str,
    headers: list[tuple[str, str]],
) -> bool:
    """The head leaves with the body's first part. Tells whether the connection is kept."""
    lines = "\r\n".join(["", *map(": ".join, headers)])
    is_chunked = False
    if environ["REQUEST_METHOD"] == "HEAD" or status.startswith(_WITHOUT_BODY):
        body = ()
    elif "\r\nContent-Length: " not in lines:
        is_chunked = environ["SERVER_PROTOCOL"] == "HTTP/1.1"
        keep, lines = keep and is_chunked, lines + "\r\nTransfer-Encoding: chunked" * is_chunked
    own = f"Date: {_date(int(time.time()))}\r\nConnection: {'keep-alive' if keep else 'close'}"
    unsent = f"HTTP/1.1 {status}\r\n{own}{lines}\r\n\r\n".encode("latin-1")
    for part in filter(None, body):
        unsent += b"%x\r\n%b\r\n" % (len(part), part) if is_chunked else part
        if (sent := client.send(unsent)) < len(unsent):  # gevent's `sendall` is slow to start.
            client.sendall(unsent[sent:])
        unsent = b""
    if unsent := unsent + b"0\r\n\r\n" * is_chunked:
        client.sendall(unsent)
    return keep


def _refuse(client: socket.socket, status: int, detail: str) -> None:
    title = HTTPStatus(status).phrase
    problem = {"type": "about:blank", "title": title, "status": status, "code": "bad_http"}
    body = orjson.dumps(problem | {"detail": detail, "request_id": secrets.token_hex(8)})
    headers = [("Content-Type", "application/problem+json"), ("Content-Length", str(len(body)))]
    _send(client, {"REQUEST_METHOD": "GET"}, [body], False, f"{status} {title}", headers)
    # Closing on what is unread would reset the connection, and lose the reply.
    client.shutdown(socket.SHUT_WR)
    client.settimeout(1)
    for _ in range(64):
        if not client.recv(_READ_BYTES):
            break
