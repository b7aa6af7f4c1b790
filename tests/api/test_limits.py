from contextlib import ExitStack
from random import Random
from uuid import uuid4

import pytest

from fourcures_engine.core.commands import Say
from fourcures_service.api.routes import BACKEND
from fourcures_service.limits.clients import Clients
from fourcures_service.settings import Settings
from tests.api.positions import PLAIN
from tests.support.waiting import wait_until

SLOW = {"limits": True, "requests_per_second": 1}


TOURNAMENT = {"teams": ["random"], "games": 1}


def admitted(apis, **options):
    """How many requests get through, taking turns between apps, until the first 429."""
    for count in range(1000):
        if (reply := apis[count % len(apis)].get("/v1/bots", **options)).status == 429:
            assert reply.json["code"] == "too_fast"
            assert int(reply.headers["Retry-After"]) >= 1
            return count
    return None


def test_the_request_rate_is_shared_between_processes_and_recovers(api_with):
    apis = [api_with(**SLOW, request_burst=40) for _ in range(2)]
    assert 40 <= admitted(apis) < 80
    apis[0].from_address("192.0.2.1").get("/v1/bots").ok()
    apis[0].get("/healthz").ok()
    wait_until(lambda: apis[0].get("/v1/bots").status == 200, "the limit to ease")


def test_a_large_burst_is_drawn_in_batches_and_still_ends(api_with):
    assert 300 <= admitted([api_with(**SLOW, request_burst=300)]) < 400


def test_playing_flat_out_is_never_too_fast(api_with):
    game = api_with(**SLOW, request_burst=8).game(seed="fast")
    assert game.play_out(Random(0))["moves"] > 16


def test_limits_can_be_lifted(api_with):
    api = api_with(limits=False, requests_per_second=1, request_burst=1, games_per_hour=1)
    assert [api.post("/v1/games").status for _ in range(5)] == [201] * 5


def test_clients_are_let_through_while_the_queue_server_is_away(api_with, tmp_path):
    api = api_with(**SLOW, request_burst=1, queue_redis=f"unix://{tmp_path}/none")
    assert [api.post("/v1/games").status for _ in range(3)] == [201] * 3


def test_behind_a_trusted_proxy_each_client_has_its_own_rate(api_with):
    api = api_with(**SLOW, request_burst=5, trusted_proxies="127.0.0.1")
    assert admitted([api], headers={"X-Forwarded-For": "192.0.2.1"})
    assert admitted([api], headers={"X-Forwarded-For": "192.0.2.2"}) >= 5


@pytest.mark.parametrize(
    ("proxies", "peer", "forwarded", "client"),
    [
        ("", "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.0/8", "192.0.2.1", "198.51.100.7", "192.0.2.1"),
        ("10.0.0.0/8", "10.0.0.1", "203.0.113.9, 198.51.100.7", "198.51.100.7"),
        ("10.0.0.0/8", "10.0.0.1", "198.51.100.7:4711,10.0.0.2", "198.51.100.7"),
        ("10.0.0.0/8", "10.0.0.1", "nonsense", "10.0.0.1"),
        ("10.0.0.0/8", "::ffff:10.0.0.1", "[2001:db8::1]:80", "2001:db8::/64"),
        ("127.0.0.1", "", "198.51.100.7", "198.51.100.7"),
        ("", "2001:db8::ffff:1", "", "2001:db8::/64"),
    ],
)
def test_who_the_client_is(proxies, peer, forwarded, client):
    environ = {"REMOTE_ADDR": peer, "HTTP_X_FORWARDED_FOR": forwarded}
    assert Clients(proxies).name(environ) == client


def test_games_per_client_count_neither_refusals_nor_retries(api_with):
    first, second = (api_with(limits=True, games_per_hour=2) for _ in range(2))
    key = str(uuid4())
    created = first.post("/v1/games", key=key).ok()
    for _ in range(3):
        first.post("/v1/games", {"seats": [{"bot": "nobody"}, {}]}).refused(422)
        assert second.post("/v1/games", key=key).ok() == created
    game = second.lobby()
    game.post("host", "/abandon").ok()
    refused = first.post("/v1/games")
    refused.refused(429, "too_many_games")
    assert 1000 < int(refused.headers["Retry-After"]) <= 1800
    game.post(None, "/forks").refused(429, "too_many_games")
    first.post("/v1/records", game.get(None, "/record").ok()).refused(429, "too_many_games")
    assert first.post("/v1/games", key=key).ok() == created
    first.from_address("192.0.2.1").post("/v1/games").ok()


def test_streams_and_long_polls_per_client_are_shared_between_processes(api_with):
    apis = [api_with(limits=True, streams_per_client=2) for _ in range(2)]
    game = apis[0].game(**PLAIN)
    version = game.view()["version"]
    with ExitStack() as streams:
        for api in apis:
            opened = streams.enter_context(api.app.test_client().get(f"{game.path}/stream"))
            assert opened.status_code == 200
        game.get(0, "/stream").refused(429, "too_many_streams")
        game.get(0, after=version, wait=0.01).refused(429, "too_many_streams")
        game.get(0, after=1, wait=60).ok()
    for _ in range(3):
        apis[0].app.test_client().head(f"{game.path}/stream").close()
        game.get(0, after=version, wait=0.01).ok()


def test_sizes_and_waits_are_bounded_by_settings(api_with):
    api = api_with(max_body_bytes=300, max_name_length=3, max_chat_length=5, max_wait_seconds=1)
    assert "300 bytes" in api.post("/v1/games", data=b" " * 301).refused(413)["detail"]
    api.post("/v1/games", data=b"{}".ljust(300)).ok()
    api.post("/v1/records", data=b"{}".ljust(301)).refused(422)
    api.post("/v1/games", {"seats": [{"name": "Anna"}, {}]}).refused(422)
    game = api.lobby()
    api.post(f"{game.path}/seats", {"name": "Anna"}).refused(422)
    game.sit(name="Ada")
    assert "1 to 5" in game.post(0, "/chat", {"text": "Hello!"}).refused(422)["detail"]
    assert "0 to 1," in game.get(0, wait=2).refused(422)["detail"]


def test_a_game_full_of_chat_can_still_be_played(api_with):
    game = api_with(max_events=8).game(**PLAIN)
    replies = [game.post(0, "/chat", {"text": "la"}) for _ in range(8)]
    replies[-1].refused(409, "too_many_events")
    game.do(0, "end_actions")


def test_an_operators_key_is_needed_to_create_games_but_not_to_play(api_with):
    api = api_with(operator_key="sesame", limits=True, games_per_hour=1)
    created = [api.post("/v1/games", token="sesame").ok() for _ in range(2)]
    path = f"/v1/games/{created[0]['id']}"
    api.post(f"{path}/abandon", token=api.post(f"{path}/seats").ok()["token"]).ok()
    record = api.get(f"{path}/record").ok()
    for token in (None, "sésame", created[0]["host_token"]):
        for route, body in (("/v1/games", {}), (f"{path}/forks", {}), ("/v1/records", record)):
            api.post(route, body, token=token).refused(401, "operator_key_required")
    api_with(operator_key="sesame", public_games=True).post("/v1/games").ok()


@pytest.mark.parametrize(
    ("changes", "client", "token", "codes"),
    [
        ({}, "127.0.0.1", None, [None, "too_many_tournaments"]),
        ({"host": "0.0.0.0"}, "127.0.0.1", None, ["tournaments_off"] * 2),
        ({}, "192.0.2.1", None, ["tournaments_off"] * 2),
        ({"operator_key": "k", "public_games": True}, "::1", None, ["operator_key_required"] * 2),
        ({"operator_key": "k", "host": "0.0.0.0"}, "192.0.2.1", "k", [None, None]),
    ],
)
def test_who_may_start_tournaments(api_with, changes, client, token, codes):
    api = api_with(limits=True, tournaments_per_hour=1, **changes).from_address(client)
    replies = [api.post("/v1/tournaments", TOURNAMENT, token=token) for _ in codes]
    assert [reply.json.get("code") for reply in replies] == codes


@pytest.mark.parametrize(
    ("headers", "is_local"),
    [
        ({"Host": "127.0.0.1:8000", "Origin": "http://127.0.0.1:8000"}, True),
        ({"Host": "[::1]:8000", "Sec-Fetch-Site": "same-origin"}, True),
        ({"Host": "LocalHost:8000"}, True),
        ({"Origin": "https://other.example"}, False),
        ({"Origin": "null"}, False),
        ({"Host": "localhost:8000", "Origin": "http://localhost:3000"}, False),
        ({"Sec-Fetch-Site": "cross-site"}, False),
        ({"Host": "other.example:8000", "Origin": "http://other.example:8000"}, False),
        ({"Host": "localhost.other.example"}, False),
        ({"X-Forwarded-For": "127.0.0.1"}, False),
        ({"Forwarded": "for=192.0.2.1"}, False),
        ({"X-Real-IP": "192.0.2.1"}, False),
    ],
)
def test_loopback_has_the_operators_rights_only_when_asked_directly(api_with, headers, is_local):
    api = api_with()
    made = api.post("/v1/tournaments", TOURNAMENT | {"open": True}).ok()
    path = f"/v1/tournaments/{made['id']}"
    api.post("/v1/entrants", {"name": "ada"}).ok()
    replies = [
        api.post("/v1/tournaments", TOURNAMENT, headers=headers),
        api.post(f"{path}/close", headers=headers),
        api.send("DELETE", path, headers=headers),
        api.send("DELETE", "/v1/entrants/ada", headers=headers),
    ]
    assert [reply.status for reply in replies] == ([201, 200, 200, 204] if is_local else [403] * 4)
    api.post("/v1/games", headers=headers).ok(201)


@pytest.mark.parametrize(("signals", "most_bytes", "status"), [(601, 10**6, 422), (30, 999, 413)])
def test_a_fork_is_held_to_an_imports_limits(api_with, signals, most_bytes, status):
    game = api_with(max_record_bytes=most_bytes).game(hands="open")
    service, seat = game.api.app.extensions[BACKEND].service, game.view()["active"]
    signal = Say("meet", teammate=1 - seat, city="tokyo")
    for _ in range(signals):
        service.play.command(game.created["id"], game.tokens[seat], signal)
    game.post("host", "/abandon").ok()
    game.api.post("/v1/records", game.get(None, "/record").ok()).refused(status)
    game.post(None, "/forks", {"move": signals}).refused(status)
    game.post(None, "/forks", {"move": 2}).ok(201)


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("FOURCURES_REQUESTS_PER_SECOND", "0"),
        ("FOURCURES_MAX_WAIT_SECONDS", "999"),
        ("FOURCURES_TRUSTED_PROXIES", "nginx"),
        ("FOURCURES_LOG_LEVEL", "loud"),
        ("FOURCURES_OPERATOR_KEY", "two words"),
    ],
)
def test_a_senseless_limit_is_refused_by_name(name, value):
    with pytest.raises(ValueError, match=name):
        Settings.from_environment({name: value})
