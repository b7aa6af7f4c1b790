"""Two API processes and two workers, with the events on a three-node Redis Cluster."""

import contextlib
import subprocess

import pytest
import requests

from fourcures.launch.errors import LaunchError
from fourcures.launch.operator_redis import check_servers
from tests.support.api import Api
from tests.support.crowd import Caller, Crowd
from tests.support.entrants import Remote, one_drive, when_over
from tests.support.redis_servers import RedisServer, redis_cluster
from tests.support.services import FOURCURES, Service, clean_environment
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    with redis_cluster(tmp_path_factory.mktemp("cluster")) as nodes:
        yield nodes


@pytest.fixture(scope="module")
def urls(nodes, tmp_path_factory):
    """As on four machines: each process is started by itself, and they share only Redis."""
    folder = tmp_path_factory.mktemp("machines")
    with contextlib.ExitStack() as stack:
        queue = stack.enter_context(RedisServer(folder / "queue"))
        flags = [["--redis", node.url, "--queue-redis", queue.url] for node in nodes]
        for n in range(2):
            argv = [*FOURCURES, "worker", *flags[n + 1]]
            worker = stack.enter_context(subprocess.Popen(argv, env=clean_environment()))
            stack.callback(worker.kill)
        apis = [Service(folder / f"api{n}", *flags[n], workers=0) for n in range(2)]
        yield [stack.enter_context(api).url for api in apis]


def test_games_are_played_through_either_api_and_outlast_a_killed_node(nodes, urls):
    with Crowd(*urls) as crowd:
        crowd.start_bot_games(6)
        crowd.wait_for_moves()
        max(nodes, key=lambda node: node.client.dbsize()).child.process.kill()
        crowd.wait_for_moves()
    crowd.audit()


def test_games_are_spread_over_the_nodes_and_listed_together(nodes, urls):
    sizes = [node.client.dbsize() for node in nodes]
    with Caller(urls[0]) as first, Caller(urls[1]) as second:
        made = {first("POST", "/v1/games", {"listed": True})["id"] for _ in range(40)}
        assert {game["id"] for game in second("GET", "/v1/games?limit=50")["games"]} == made
    assert all(node.client.dbsize() > size for node, size in zip(nodes, sizes, strict=True))


def test_a_stream_from_one_api_carries_moves_made_through_the_other(urls):
    with Caller(urls[0]) as call:
        game = call("POST", "/v1/games", {"seats": [{}, {"bot": "random"}]})
        path = f"/v1/games/{game['id']}"
        with requests.get(f"{urls[1]}{path}/stream", stream=True, timeout=60) as stream:
            call("PUT", f"{path}/seats/0", {"bot": "random"}, game["host_token"])
            versions = [int(line[3:]) for line in stream.iter_lines() if line.startswith(b"id:")]
        assert versions == list(range(1, call.finished(game["id"])["version"] + 1))


def test_a_tournament_runs_on_the_cluster(urls):
    with Caller(*urls) as call:
        started = call("POST", "/v1/tournaments", {"teams": ["random"], "games": 6})
        path = f"/v1/tournaments/{started['id']}"
        wait_until(lambda: call("GET", path)["status"] == "finished", "the tournament")
        assert call("GET", path)["progress"] == {"played": 6, "total": 6}


def test_the_queue_is_refused_a_cluster(nodes):
    with pytest.raises(LaunchError, match="--queue-redis"):
        check_servers(nodes[0].url, None)
    with pytest.raises(LaunchError, match="needs a plain one"):
        check_servers(nodes[0].url, nodes[1].url)


def test_an_entrant_plays_a_competition_through_either_api(urls):
    first, second = map(Api, urls)
    options = {"open": True, "teams": ["random"], "games": 6, "move_seconds": 100}
    competition = first.post("/v1/tournaments", options).ok(201)
    ada = Remote(second, invitation=competition["invitation"])
    ada.enter(competition).ok(201)
    first.post(f"/v1/tournaments/{competition['id']}/close").ok()
    for api in (first, second, first):
        ada.api = api
        assert len(ada.round(one_drive)) == 6
    standings = ada.play_until(lambda: when_over(first, competition))["standings"]
    assert (standings["games"], standings["forfeits"]) == (12, [])
