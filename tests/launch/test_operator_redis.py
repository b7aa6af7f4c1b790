from contextlib import nullcontext

import pytest
import requests

from fourcures.launch.errors import LaunchError
from fourcures.launch.operator_redis import check_servers
from tests.support.crowd import Caller
from tests.support.redis_servers import DURABLE, RedisServer, free_port
from tests.support.services import Service


@pytest.mark.parametrize(
    ("config", "advice"),
    [
        (DURABLE, []),
        ({}, ["appendonly yes", "appendfsync always", "aof-load-truncated no"]),
        (DURABLE | {"aof_load_truncated": "yes"}, ["aof-load-truncated no"]),
        (DURABLE | {"appendfsync": "everysec"}, ["appendfsync always"]),
        (DURABLE | {"no_appendfsync_on_rewrite": "yes"}, ["no-appendfsync-on-rewrite no"]),
        (DURABLE | {"maxmemory_policy": "allkeys-lru"}, ["maxmemory-policy noeviction"]),
    ],
)
def test_each_way_to_lose_data_is_refused_unless_it_is_accepted(tmp_path, config, advice):
    with RedisServer(tmp_path, **config) as server:
        warnings = check_servers(server.url, None)
        with (
            pytest.raises(LaunchError, match=f"(?s){'.*'.join(advice)}.*--lossy-store")
            if advice
            else nullcontext()
        ):
            check_servers(server.url, None, may_lose=False)
    assert len(warnings) == len(advice)
    for warning, setting in zip(warnings, advice, strict=True):
        assert f"Set `{setting}`" in warning


def test_a_server_that_hides_its_settings_can_be_used(tmp_path):
    with RedisServer(tmp_path, **DURABLE) as server:
        server.client.execute_command("ACL SETUSER default -config")
        (warning,) = check_servers(server.url, None, may_lose=False)
    assert "does not tell" in warning


def test_the_queue_may_be_as_forgetful_as_it_likes(redis_url, queue_url):
    assert check_servers(redis_url, queue_url) == []


def test_a_password_is_used_but_never_shown(tmp_path):
    with RedisServer(tmp_path, requirepass="sesame") as server:
        warning, *_ = check_servers(server.url.replace("//", "//:sesame@"), None)
        with pytest.raises(LaunchError, match="password is missing or wrong") as refusal:
            check_servers(server.url.replace("//", "//:sesame2@"), None)
    assert "sesame" not in warning + refusal.value.message


@pytest.mark.parametrize(
    "url",
    [
        "redis://:sesame@127.0.0.1:{port}",
        "redis://127.0.0.1:{port}?password=sesame",
        "redis://user:sesame/more@127.0.0.1:{port}",
        "redis://user:sesame#more@127.0.0.1:{port}",
        "redis://127.0.0.1:{port}?pasword=sesame",
        "redis://user:sesame",
        "user:sesame@127.0.0.1:{port}",
        "http://:sesame@127.0.0.1:{port}",
        "unix://:sesame@{folder}/none.sock",
    ],
)
def test_a_url_that_leads_nowhere_is_refused_without_its_password(tmp_path, url):
    with pytest.raises(LaunchError, match="--redis") as refusal:
        check_servers(url.format(port=free_port(), folder=tmp_path), None)
    assert "sesame" not in refusal.value.message


def test_a_user_that_lacks_a_right_is_refused_and_the_advice_is_enough(tmp_path):
    with RedisServer(tmp_path, **DURABLE) as server:
        url = server.url.replace("//", "//ada:sesame@")
        for rules, missing in [
            ("~* +@all", "PUBLISH cures:appended"),
            ("~* &* +@all -zrem", "ZREM"),
            ("~cures:* &* +@all", "SET rq:queues"),
        ]:
            server.client.execute_command(f"ACL SETUSER ada reset on >sesame {rules}")
            with pytest.raises(LaunchError, match=f"may not `{missing}") as refusal:
                check_servers(url, None, "cures")
        advice = refusal.value.message.split("`")[-2]
        server.client.execute_command(f"ACL SETUSER ada reset on >sesame {advice}")
        assert check_servers(url, None, "cures") == []
        with Service(tmp_path, "--redis", url, env={"FOURCURES_PREFIX": "cures"}) as service:
            bots = {"seats": [{"bot": "random"}] * 2}
            with Caller(service.url) as call:
                call.finished(call("POST", "/v1/games", bots)["id"])
                assert [entry["object"] for entry in server.client.acl_log()] == []
                server.client.execute_command("ACL SETUSER ada resetchannels")
                assert requests.post(f"{service.url}/v1/games", timeout=60).status_code == 201
