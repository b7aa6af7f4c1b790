"""A backup of a cluster that is being resharded has every game, or fails."""

import io
from contextlib import closing
from dataclasses import replace

import pytest
from redis import Connection
from redis.crc import key_slot

from fourcures_service.wiring import connect
from fourcures_storage import backup
from fourcures_storage.connection import STORE_ERRORS
from tests.support.redis_servers import RedisServer, free_port, redis_cluster
from tests.support.stores import create
from tests.support.waiting import wait_until


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    """Three primaries, and a new one without a slot."""
    folder, bus = tmp_path_factory.mktemp("cluster"), free_port()
    with (
        redis_cluster(folder) as old,
        RedisServer(folder / "new", cluster_enabled="yes", cluster_port=bus) as new,
    ):
        for node in old:
            node.client.execute_command("CLUSTER MEET", "127.0.0.1", new.port, bus)

        def knows_all(node):
            known = node.client.execute_command("CLUSTER NODES").values()
            return sum("master" in other["flags"] for other in known) == 4

        wait_until(lambda: all(map(knows_all, [*old, new])), "the new node to join")
        wait_until(lambda: new.client.cluster("info")["cluster_state"] == "ok", "it to serve")
        yield [*old, new]


def begin_move(key, source, target):
    """Gives the step that moves the key."""
    slot = key_slot(key.encode())
    source_id, target_id = (n.client.execute_command("CLUSTER MYID") for n in (source, target))
    target.client.execute_command("CLUSTER SETSLOT", slot, "IMPORTING", source_id)
    source.client.execute_command("CLUSTER SETSLOT", slot, "MIGRATING", target_id)
    return lambda: source.client.migrate("127.0.0.1", target.port, [key], 0, 5000)


def test_games_that_move_meanwhile_or_to_a_new_node_are_saved(nodes, settings, monkeypatch):
    with closing(connect(replace(settings, redis=nodes[0].url))) as service:
        shards = {}
        for _ in range(24):
            key = service.keys.game(create(service)[0])
            shards[key_slot(key.encode())] = key
        moves = {}
        for number, key in enumerate(shards.values()):
            source = next(node for node in nodes if key in node.client.scan_iter())
            target = [node for node in nodes if node is not source][number % 3]
            moves.setdefault(source.port, []).append(begin_move(key, source, target))
        send = Connection.send_command

        def move_as_it_is_asked(connection, *words, **options):
            if {"SCAN", "GETKEYSINSLOT"} & set(words):
                for move in moves.pop(connection.port, ()):
                    move()
            return send(connection, *words, **options)

        monkeypatch.setattr(Connection, "send_command", move_as_it_is_asked)
        assert (backup.save(service.log, io.BytesIO()), moves) == (24, {})
        nodes[3].stop()
        with pytest.raises(STORE_ERRORS):
            backup.save(service.log, io.BytesIO())
