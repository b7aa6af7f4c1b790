"""What an operator sees: outages, metrics and logs. And CORS."""

import json
import subprocess
import sys
from contextlib import ExitStack, closing
from uuid import uuid4

import pytest
import redis
import requests
from prometheus_client.parser import text_string_to_metric_families

from fourcures.launch.private_redis import private_redis
from fourcures_service.usecases.play import Play
from tests.api.positions import DRIVE, PLAIN
from tests.support.services import clean_environment
from tests.support.waiting import wait_until


def metric(api, name, **labels):
    families = text_string_to_metric_families(api.get("/metrics").text)
    samples = [sample for family in families for sample in family.samples]
    return sum(s.value for s in samples if s.name == name and labels.items() <= s.labels.items())


def test_503_while_the_store_is_away_and_no_restart_is_needed_after(api_with, tmp_path):
    with private_redis(tmp_path) as urls:
        api = api_with(redis=urls.events, heartbeat_seconds=1)
        game = api.game(**PLAIN)
        watching = api.app.test_client().get(f"{game.path}/stream")
        chunks = iter(watching.response)
        next(chunks)
    with closing(watching):
        for reply in (
            game.command(0, DRIVE),
            game.get(0),
            api.post("/v1/games"),
            api.get("/healthz"),
        ):
            reply.refused(503, "store_away")
            assert reply.headers["Retry-After"] == "1"
        assert metric(api, "fourcures_redis_up", server="events") == 0
        assert next(chunks) == b": heartbeat\n\n"
        with private_redis(tmp_path):
            wait_until(lambda: api.get("/healthz").status == 200, "health")
            assert game.do(0, **DRIVE)["moves"] == 1
            wait_until(lambda: b"pawn_moved" in next(chunks), "the move on the same stream")


def test_a_full_store_refuses_changes_and_still_shows_games(api_with, tmp_path):
    with ExitStack() as stack:
        url = stack.enter_context(private_redis(tmp_path)).events
        store, api = stack.enter_context(closing(redis.from_url(url))), api_with(redis=url)
        game = api.game(**PLAIN)
        store.config_set("maxmemory", 1)
        for reply in (game.command(0, DRIVE), api.post("/v1/games"), api.get("/healthz")):
            reply.refused(503, "store_full")
        assert game.view(0)["moves"] == 0
        store.config_set("maxmemory", 0)
        assert game.do(0, **DRIVE)["moves"] == 1


@pytest.mark.parametrize(("route", "method"), [("commands", "command"), ("abandon", "abandon")])
def test_a_fault_of_ours_gives_nothing_away(api, monkeypatch, caplog, route, method):
    monkeypatch.setattr(Play, method, lambda *_: {}["a secret"])
    body, headers = DRIVE if route == "commands" else {}, {"Authorization": "Bearer x"}
    reply = api.app.test_client().post(f"/v1/games/x/{route}", json=body, headers=headers)
    assert (reply.status_code, reply.mimetype) == (500, "application/problem+json")
    assert reply.json["request_id"] == reply.headers["X-Request-Id"]
    assert "a secret" not in reply.text
    assert "a secret" in caplog.text


def test_metrics_add_up_over_all_processes(live):
    def counts():
        refused = metric(live, "fourcures_refusals_total", code="not_your_decision")
        timed = metric(live, "fourcures_request_seconds_count", operation="send_command")
        return refused, timed

    game, before = live.game(**PLAIN), counts()
    for _ in range(20):
        game.command(1, DRIVE).refused(409)
    game.do(0, **DRIVE)
    assert {counts() for _ in range(4)} == {(before[0] + 20, before[1] + 21)}


def test_metrics_show_bots_that_no_worker_plays(api_with):
    api = api_with()
    assert metric(api, "fourcures_oldest_waiting_bot_seconds") == 0
    api.game(seats=[{"bot": "random"}] * 2)
    assert metric(api, "fourcures_queue_depth") == 1
    wait_until(lambda: metric(api, "fourcures_oldest_waiting_bot_seconds") > 0, "a waiting bot")


_A_FEW_REQUESTS = """
import logging, sys
from fourcures_service.app import create_app
client = create_app().test_client()
game = client.post("/v1/games", json={"seed": "secret-seed"}).json
headers = {"Authorization": "Bearer " + game["host_token"], "X-Request-Id": "from-the-proxy"}
client.post(f"/v1/games/{game['id']}/commands", json={"type": "pass"}, headers=headers)
logging.getLogger("test").warning("two\\nlines")
client.get("/v1/games/%1b%9b?token=" + game["host_token"], headers={"X-Request-Id": "a b"})
print(game["host_token"], [name for name in ("numba", "scipy", "numpy") if name in sys.modules])
"""


@pytest.fixture(scope="module")
def api_process(redis_url):
    env = clean_environment(FOURCURES_REDIS=redis_url, FOURCURES_PREFIX=uuid4().hex)
    argv = [sys.executable, "-c", _A_FEW_REQUESTS]
    return subprocess.run(argv, env=env, capture_output=True, text=True, check=True)


def test_logs_are_json_with_request_ids_and_without_secrets(api_process):
    created, refused, warned, odd = map(json.loads, api_process.stderr.splitlines())
    assert (created["operation"], created["status"]) == ("create_game", 201)
    assert (refused["request_id"], refused["code"]) == ("from-the-proxy", "seat_required")
    assert (warned["level"], warned["message"]) == ("warning", "two\nlines")
    assert odd["request_id"] not in ("a b", created["request_id"])
    assert api_process.stderr.replace("\n", "").isprintable()
    for secret in ("secret-seed", api_process.stdout.split()[0]):
        assert secret not in api_process.stderr


def test_the_api_process_loads_no_numerical_library(api_process):
    assert api_process.stdout.split()[1:] == ["[]"]


def test_a_page_on_another_origin_may_play(live):
    game, origin = live.game(**PLAIN), {"Origin": "https://elsewhere.example"}
    asking = origin | {"Access-Control-Request-Method": "POST"}
    leave = requests.options(f"{live.url}{game.path}/commands", headers=asking, timeout=60)
    assert (leave.status_code, leave.headers["Access-Control-Allow-Origin"]) == (204, "*")
    allowed = leave.headers["Access-Control-Allow-Headers"].lower().split(", ")
    assert {"authorization", "content-type", "idempotency-key", "last-event-id"} <= set(allowed)
    assert "PUT" in leave.headers["Access-Control-Allow-Methods"]
    for reply in (game.command(0, DRIVE, headers=origin), game.command(1, DRIVE, headers=origin)):
        assert reply.headers["Access-Control-Allow-Origin"] == "*"
        assert "Retry-After" in reply.headers["Access-Control-Expose-Headers"]
