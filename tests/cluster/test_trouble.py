"""A cluster with a dead primary, and one that is moving a shard."""

from contextlib import closing
from dataclasses import replace

import pytest
from redis.crc import key_slot

from fourcures.launch.operator_redis import check_servers
from fourcures_service.store.projections.due import overdue
from fourcures_service.store.tables import Wanted
from fourcures_service.wiring import connect
from fourcures_storage.clock import now
from fourcures_table.events import ChatSaid
from tests.support.api import Api
from tests.support.redis_servers import redis_cluster
from tests.support.stores import create


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    with redis_cluster(tmp_path_factory.mktemp("cluster")) as nodes:
        for node in nodes:
            node.client.config_set("cluster-require-full-coverage", "no")
        yield nodes


def holder(nodes, key):
    return next(node for node in nodes if key in node.client.scan_iter())


def test_a_game_is_played_and_stays_projected_while_its_shard_moves(nodes, settings):
    with closing(connect(replace(settings, redis=nodes[0].url))) as service:
        game, tokens = create(service, listed=True, move_seconds=60)
        key = service.keys.game(game)
        source, slot = holder(nodes, key), key_slot(key.encode())
        target = next(node for node in nodes if node is not source)
        source_id, target_id = (n.client.execute_command("CLUSTER MYID") for n in (source, target))

        def move(keys):
            source.client.migrate("127.0.0.1", target.port, keys, 0, 5000)

        def projected():
            due = overdue(service.redis, service.keys, now() + 10**6)
            return len(service.views.lobby(None, 9)["games"]), len(due)

        target.client.execute_command("CLUSTER SETSLOT", slot, "IMPORTING", source_id)
        source.client.execute_command("CLUSTER SETSLOT", slot, "MIGRATING", target_id)
        service.play.chat(game, tokens[0], "before the stream has moved")
        move([key])
        (applied,) = service.tables.change_many(
            [Wanted(game, b"", lambda c: c.emit(ChatSaid(0, "hi")))]
        )
        assert applied.entries[0].event.text == "hi"
        assert projected() == (1, 1)
        service.play.abandon(game, tokens[0])
        if rest := source.client.execute_command("CLUSTER GETKEYSINSLOT", slot, 99):
            move(rest)
        for node in (target, *nodes):
            node.client.execute_command("CLUSTER SETSLOT", slot, "NODE", target_id)
        assert projected() == (0, 0)
        assert service.views.view(game, None)["status"] == "abandoned"


def test_a_dead_primary_costs_only_its_own_games(nodes, settings):
    with Api.in_process(replace(settings, redis=nodes[0].url)) as api:
        games = {game.created["id"]: game for game in (api.lobby(listed=True) for _ in range(30))}
        dead = holder(nodes, f"{settings.prefix}:{{secret}}:secret")
        alive = games.keys() - {key.rpartition(":")[2] for key in dead.client.scan_iter()}
        api.get("/healthz").ok()
        dead.stop()
        api.get("/healthz").refused(503)
        assert {game["id"] for game in api.get("/v1/games").ok()["games"]} == alive
        for game_id, game in games.items():
            reply = game.post("host", "/chat", {"text": "anybody?"})
            assert reply.status == (200 if game_id in alive else 503)
        assert {api.post("/v1/games", {}).status for _ in range(50)} == {201, 503}
        other = next(node for node in nodes if node is not dead)
        (warning,) = check_servers(other.url, settings.queue_redis)
        assert f"{dead.port} does not answer" in warning
