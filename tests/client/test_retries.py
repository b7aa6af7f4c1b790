"""The client against a scripted server, for faults that a real one will not show on demand."""

import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from fourcures import ApiError, Client
from fourcures.client import transport
from fourcures.client.links import split_link


def reply(status, body="", **headers):
    lines = [f"{name.replace('_', '-')}: {value}\r\n" for name, value in headers.items()]
    return f"HTTP/1.1 {status} X\r\nConnection: close\r\n{''.join(lines)}\r\n{body}".encode()


def problem(status, code, **headers):
    return reply(status, json.dumps({"code": code, "detail": f"it is {code}"}), **headers)


class Scripted(BaseHTTPRequestHandler):
    def do_GET(self):
        self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append(self.headers)
        self.wfile.write(self.server.script.pop(0))

    do_POST = do_GET


@pytest.fixture
def pauses(monkeypatch):
    """Time passes only while the client sleeps."""

    class Clock(list):
        sleep = list.append

        def monotonic(self):
            return sum(self)

    monkeypatch.setattr(transport, "time", Clock())
    return transport.time


@pytest.fixture
def server(pauses):
    with HTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.seen = []
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        with Client(f"http://127.0.0.1:{server.server_port}", key="sesame") as server.client:
            yield server
        server.shutdown()


def test_a_post_is_retried_with_one_key_and_as_late_as_asked(server, pauses):
    created = reply(201, '{"id": "a", "host_token": "t"}')
    half_a_reply = reply(201, '{"id"', Content_Length=99)
    server.script = [problem(429, "too_fast", Retry_After=7), reply(502, "<html>"), b""]
    server.script += [half_a_reply, created, created]
    assert server.client.create().token == "t"
    server.client.create()
    keys = [headers["Idempotency-Key"] for headers in server.seen]
    assert keys[:5] == keys[:1] * 5
    assert keys[5] != keys[0]
    assert (pauses[0], server.seen[0]["Authorization"]) == (7, "Bearer sesame")


def test_patience_runs_out(server, pauses):
    server.script = [problem(503, "store_away", Retry_After=25)] * 3
    with pytest.raises(ApiError, match="store_away"):
        server.client.create()
    assert pauses == [25, 25]


@pytest.mark.parametrize(
    ("answer", "cause"),
    [
        (problem(422, "malformed"), "it is malformed"),
        (reply(404, "<html>"), "not as a Four Cures service does"),
        (reply(200, "<html>"), "not as a Four Cures service does"),
        (reply(301, Location="/elsewhere"), "pointing to /elsewhere"),
    ],
)
def test_other_answers_are_final(server, answer, cause):
    server.script = [answer]
    with pytest.raises(ApiError, match=cause):
        server.client.create()
    assert len(server.seen) == 1


def test_nobody_listening_is_said_plainly(pauses):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        client = Client(f"http://127.0.0.1:{ours.getsockname()[1]}")
        with client, pytest.raises(ApiError, match=r"cannot reach .*: Connection refused"):
            client.create()
    assert 55 < sum(pauses) <= 60


def test_a_broken_stream_resumes_after_the_last_whole_event(server):
    def event(version):
        return f'id: {version}\ndata: {{"version": {version}, "text": "a\u2028b"}}\n\n'

    def cut_short(text):
        return reply(200, f"{len(text.encode()):x}\r\n{text}\r\n", Transfer_Encoding="chunked")

    server.script = [
        cut_short(f": heartbeat\n\n{event(1)}{event(2)}{event(3)[:-1]}"),
        problem(503, "store_away"),
        reply(200, event(3) + event(4)),
        reply(204),
    ]
    assert [event["version"] for event in server.client.game("a").stream()] == [1, 2, 3, 4]
    assert [headers["Last-Event-ID"] for headers in server.seen] == ["0", "2", "2", "4"]


@pytest.mark.parametrize("path", ["/games/a-1", "/games/a-1/", "/v1/games/a-1", "/games/a-1?x#y"])
def test_a_link_gives_the_service_and_the_game(path):
    assert split_link(f" https://example.org/play{path}") == ("https://example.org/play", "a-1")


def test_a_stream_that_is_not_chunked_gives_each_event_as_it_comes():
    with (
        socket.create_server(("127.0.0.1", 0)) as listener,
        ThreadPoolExecutor() as pool,
        Client(f"http://127.0.0.1:{listener.getsockname()[1]}", patience=0) as client,
    ):
        events = client.game("a").stream()
        first = pool.submit(next, events)
        with listener.accept()[0] as connection:
            connection.recv(65536)
            connection.sendall(b'HTTP/1.0 200 OK\r\n\r\nid: 1\ndata: {"version": 1}\n\n')
            assert first.result(30) == {"version": 1}
            events.close()


def test_no_login_is_taken_from_netrc(server, tmp_path, monkeypatch):
    (tmp_path / "netrc").write_text("default login ada password sesame")
    monkeypatch.setenv("NETRC", str(tmp_path / "netrc"))
    server.script = [reply(204), reply(204)]
    server.client.request("GET", "/v1/bots")
    with Client(f"http://proxy:pass@127.0.0.1:{server.server_port}") as client:
        client.request("GET", "/v1/bots")
    assert [seen["Authorization"] for seen in server.seen] == [None, "Basic cHJveHk6cGFzcw=="]
