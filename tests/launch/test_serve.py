import contextlib
import http.client
import signal
import socket
import subprocess

import pytest
import requests

from tests.support.crowd import Caller
from tests.support.redis_servers import RedisServer, free_port
from tests.support.services import FOURCURES, clean_environment, is_running
from tests.support.waiting import wait_until


def refusal(*args, **env):
    """What a command that must fail tells its user."""
    done = subprocess.run(
        [*FOURCURES, *map(str, args)],
        env=clean_environment(**env),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode != 0
    assert "Traceback" not in done.stderr
    return done.stderr


def test_ctrl_c_leaves_nothing_behind_and_the_games_are_found_again(start_service):
    service = start_service()
    with Caller(service.url) as call:
        path = "/v1/games/" + call("POST", "/v1/games", {"seats": [{}, {}]})["id"]
        token = call("POST", f"{path}/seats", {"name": "Ada"})["token"]
        before = call("GET", path, token=token)
        children = service.processes()

        assert service.stop(signal.SIGINT) == 0
        assert not any(map(is_running, children))
        assert "Traceback" not in service.log
        service.start()
        assert call("GET", path, token=token) == before


def test_sigterm_lets_a_request_under_way_finish_and_ends_the_streams(start_service):
    service = start_service()
    with Caller(service.url) as call:
        game = call("POST", "/v1/games", {})
    slow = http.client.HTTPConnection("127.0.0.1", service.port, timeout=60)
    slow.putrequest("POST", "/v1/games")
    slow.putheader("Content-Type", "application/json")
    slow.putheader("Content-Length", "2")
    slow.endheaders(b"{")
    stream_url = f"{service.url}/v1/games/{game['id']}/stream"
    with contextlib.closing(slow), requests.get(stream_url, stream=True, timeout=60) as stream:
        service.process.terminate()
        assert "game_created" in stream.text  # Raises if the stream is cut and not closed.
        slow.send(b"}")
        assert slow.getresponse().status == 201
    assert service.process.wait(60) == 0


def test_an_operators_redis_is_used_warned_about_and_its_password_kept(start_service, tmp_path):
    with RedisServer(tmp_path, requirepass="sesame") as server:
        url = server.url.replace("//", "//:sesame@")
        assert "Set `appendonly yes`" in refusal("serve", "--port", 0, "--redis", url)
        service = start_service("--redis", url, env={"FOURCURES_LOSSY_STORE": "1"})
        with Caller(service.url) as call:
            game = call("POST", "/v1/games", {"seats": [{"bot": "random"}] * 2})
            call.finished(game["id"])
        assert any(server.client.scan_iter(f"*{game['id']}"))
        command_lines = [part for child in service.processes() for part in child.cmdline()]
        service.stop()
    assert "Set `appendonly yes`" in service.log
    assert "sesame" not in service.log + " ".join(command_lines)
    assert not service.data.exists()


def test_it_listens_on_loopback_alone(live_service):
    (master,) = live_service.processes("master")
    addresses = {c.laddr.ip for c in master.net_connections("tcp") if c.status == "LISTEN"}
    assert addresses == {"127.0.0.1"}


def test_what_is_not_http_gets_a_problem_too(live_service):
    reply = requests.get(f"{live_service.url}/{'x' * 9000}", timeout=60)
    assert reply.headers["Content-Type"] == "application/problem+json"
    assert (reply.status_code, reply.json()["code"]) == (414, "bad_http")


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        message = refusal("serve", "--data", tmp_path, FOURCURES_PORT=str(port))
    assert f"port {port}" in message
    assert "--port" in message


def test_a_folder_in_use_is_named_and_its_service_is_unharmed(live_service):
    message = refusal("serve", "--port", 0, "--data", live_service.data)
    assert f"{live_service.data} is in use" in message
    assert wait_until(lambda: requests.get(f"{live_service.url}/healthz", timeout=60), "health")


@pytest.mark.parametrize("command", [("serve", "--port", 0), ("worker",)])
def test_an_unreachable_redis_is_named_without_its_password(command):
    place = f"127.0.0.1:{free_port()}"
    message = refusal(*command, "--redis", f"redis://:sesame@{place}")
    assert place in message
    assert "sesame" not in message


def test_a_bad_setting_is_named(tmp_path):
    message = refusal("serve", "--port", 0, "--data", tmp_path, FOURCURES_MAX_EVENTS="many")
    assert "FOURCURES_MAX_EVENTS" in message


def test_logs_that_nobody_reads_stall_nothing(tmp_path):
    argv = [*FOURCURES, "serve", "--port", "0", "--data", tmp_path, "--workers", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen(argv, env=clean_environment(), **pipes) as serve:
        try:
            url = next(line for line in serve.stdout if "ready at" in line).split()[-1]
            with Caller(url) as call:
                for _ in range(800):  # Twice as many lines as a pipe holds.
                    call("GET", "/v1/bots")
        finally:
            serve.terminate()
        assert serve.wait(60) == 0
        assert '"request_id"' in serve.stderr.read()
