"""HTTP/1.1 as clients really speak it, byte by byte, against a live service."""

import json
import socket
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPResponse

import pytest

from fourcures_service.server import Server
from tests.support.waiting import wait_until

BODY = b'{"epidemics": 5}'
POST = b"POST /v1/games HTTP/1.1\r\nHost: localhost\r\n"
SIZED = b"Content-Length: %d\r\n\r\n" % len(BODY)
CHUNKED = b"Transfer-Encoding: chunked\r\n\r\n3\r\n%b\r\nd\r\n%b\r\n0\r\n" % (BODY[:3], BODY[3:])
UPGRADE = b"Connection: Upgrade, HTTP2-Settings\r\nUpgrade: h2c\r\nHTTP2-Settings: AAMAAABk\r\n"
TIME = b"GET /v1/time HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture
def line(live_service):
    with socket.create_connection(("127.0.0.1", live_service.port), timeout=30) as connection:
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        yield connection


def reply(line, method="GET"):
    """Unbuffered, so that the next one stays on the line."""
    response = HTTPResponse(line, method=method)
    response.fp.close()
    response.fp = line.makefile("rb", buffering=0)
    response.begin()
    with response:
        return response, b"".join(iter(lambda: response.read(4096), b""))


@pytest.mark.parametrize("piece", [5, 10_000])
@pytest.mark.parametrize(
    "rest",
    [
        SIZED + BODY,
        CHUNKED + b"\r\n",
        CHUNKED + b"Idempotency-Key: a trailer is no header\r\n\r\n",
        b"Idempotency_Key: nor is this\r\n" + SIZED + BODY,
        UPGRADE + SIZED + BODY,
        UPGRADE + CHUNKED + b"\r\n",
    ],
    ids=["sized", "chunked", "trailer", "underscore", "upgrade", "chunked upgrade"],
)
def test_a_body_arrives_however_it_is_framed_and_cut(line, rest, piece):
    sent = POST + rest + TIME
    for start in range(0, len(sent), piece):
        line.sendall(sent[start : start + piece])
        time.sleep(0.001)
    assert json.loads(reply(line)[1])["options"]["epidemics"] == 5
    assert "now" in json.loads(reply(line)[1])


def test_a_client_that_asks_leave_gets_it_only_if_its_body_is_wanted(line):
    line.sendall(POST + b"Expect: 100-continue\r\n" + SIZED)
    assert line.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
    line.sendall(BODY)
    assert reply(line)[0].status == 201
    line.sendall(POST + b"Expect: 100-continue\r\nContent-Length: 999999\r\n\r\n")
    assert line.recv(12) == b"HTTP/1.1 413"


def test_a_refused_body_is_not_taken_for_requests(line):
    line.sendall(POST + b"Content-Length: %d\r\n\r\n" % (len(TIME) * 9000) + TIME * 9000)
    assert reply(line)[0].status == 413
    line.sendall(b"GET /healthz HTTP/1.1\r\n\r\n")
    assert json.loads(reply(line)[1])["status"] == "ok"


def test_replies_without_a_body_keep_the_connection_in_step(line):
    line.sendall(b"HEAD /v1/board HTTP/1.1\r\n\r\n")
    line.sendall(b"OPTIONS /v1/games HTTP/1.1\r\nAccess-Control-Request-Method: POST\r\n\r\n")
    line.sendall(b"GET /v1/games/%C3%A9 HTTP/1.1\r\n\r\n")
    line.sendall(b"GET http://localhost/v1/time HTTP/1.0\r\n\r\n")
    statuses = [reply(line, method)[0].status for method in ("HEAD", "OPTIONS", "GET", "GET")]
    assert (statuses, line.recv(1)) == ([200, 204, 404, 200], b"")


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (b"hello\r\n\r\n", 400),
        (POST + b"Content-Length: 3\r\n" + CHUNKED + b"\r\n", 400),
        (POST + b"Content-Length: 3\r\n" + SIZED, 400),
        (POST + b"Content-Length : 3\r\n\r\n", 400),
        ("GET /v1/games/é HTTP/1.1\r\n\r\n".encode(), 400),
        (POST + b"Cookie: " + b"x" * 60_000, 431),
    ],
    ids=["not HTTP", "framed twice", "two lengths", "a space", "not encoded", "too long"],
)
def test_what_could_be_read_in_two_ways_is_refused_after_what_came_before(line, sent, status):
    line.sendall(TIME + sent)
    assert reply(line)[0].status == 200
    response, body = reply(line)
    assert response.status == status
    assert json.loads(body)["code"] == "bad_http"
    assert response.will_close


def test_a_body_that_is_cut_short_is_named(line):
    line.sendall(POST + SIZED + BODY[:5])
    line.shutdown(socket.SHUT_WR)
    assert json.loads(reply(line)[1])["code"] == "body_cut_short"


def test_only_a_client_that_keeps_us_waiting_is_dropped():
    asked, answer = threading.Event(), threading.Event()

    def app(environ, start_response):
        asked.set()
        answer.wait(30)
        start_response("204 No Content", [])
        return []

    server = Server(app, ("localhost", 0))
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        ThreadPoolExecutor(1) as pool,
        socket.create_connection(listener.getsockname(), timeout=30) as line,
    ):
        serving = pool.submit(server.handle, *listener.accept())
        line.sendall(TIME + TIME[:9])
        assert asked.wait(30)
        server.drop_silent(0)
        answer.set()
        assert reply(line)[0].status == 204
        wait_until(lambda: server.drop_silent(0) or serving.done(), "it to hang up", 30)
        assert line.recv(1) == b""
