"""While the store is down, hung or full, clients get a 503; afterwards all is well by itself."""

import contextlib
import signal
import uuid

import pytest
import requests

from tests.support.crowd import Caller
from tests.support.redis_servers import DURABLE, RedisServer
from tests.support.services import Service
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def store(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("store"), **DURABLE) as store:
        yield store


@pytest.fixture(scope="module")
def service(store, tmp_path_factory):
    """Its queue is on the same server, so its worker loses that too."""
    with Service(tmp_path_factory.mktemp("service"), "--redis", store.url) as service:
        yield service


@contextlib.contextmanager
def down(store):
    store.stop()
    yield
    store.start()


@contextlib.contextmanager
def hung(store):
    store.child.process.send_signal(signal.SIGSTOP)
    yield
    store.child.process.send_signal(signal.SIGCONT)


@contextlib.contextmanager
def full(store):
    store.client.config_set("maxmemory", 1)
    yield
    store.client.config_set("maxmemory", 0)


@pytest.mark.parametrize("trouble", [down, hung, full])
def test_a_move_is_refused_for_now_and_its_retry_applies_once(store, service, trouble):
    with Caller(service.url) as call:
        game = call("POST", "/v1/games", {"seats": [{}, {}], "seed": "1", "event_cards": []})
        path = f"/v1/games/{game['id']}"
        tokens = [call("POST", f"{path}/seats", {})["token"] for _ in range(2)]
        before = call("GET", path)
        headers = {
            "Authorization": f"Bearer {tokens[before['active']]}",
            "Idempotency-Key": str(uuid.uuid4()),
        }

        def drive():
            command = {"type": "drive", "to": "chicago"}
            url = f"{service.url}{path}/commands"
            return requests.post(url, json=command, headers=headers, timeout=20)

        with trouble(store):
            refusal = drive()
            health = requests.get(f"{service.url}/healthz", timeout=20)
        assert (refusal.status_code, health.status_code) == (503, 503)
        assert int(refusal.headers["Retry-After"]) >= 1
        assert refusal.headers["Content-Type"] == "application/problem+json"

        assert wait_until(drive, "the service to recover").json()["actions_left"] == 3
        assert call("GET", path)["actions_left"] == 3
        bots = call("POST", "/v1/games", {"seats": [{"bot": "random"}] * 2})
        assert call.finished(bots["id"])["status"] in ("won", "lost")


def test_serve_starts_on_a_full_store(store, start_service):
    with full(store):
        late = start_service("--redis", store.url, workers=0)
        assert requests.get(f"{late.url}/v1/games", timeout=20).status_code == 200


def test_games_can_be_read_while_the_store_is_full(store, service):
    with Caller(service.url) as call:
        game = call("POST", "/v1/games", {})
    with full(store):
        reply = requests.get(f"{service.url}/v1/games/{game['id']}", timeout=20)
        refusal = requests.post(f"{service.url}/v1/games", json={}, timeout=20)
    assert (reply.status_code, refusal.status_code) == (200, 503)
