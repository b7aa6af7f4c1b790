"""What the log promises, it promises of games, tournaments, competitions and entrants alike."""

import contextlib
import uuid
from dataclasses import replace

import pytest
from redis.crc import key_slot

from fourcures_service.api.routes import BACKEND
from fourcures_service.store import housekeeping
from fourcures_storage import backup
from fourcures_storage.clock import now
from fourcures_storage.log import Append, Outcome, Position, position_of
from fourcures_tournaments.running.scoresheet import Played
from fourcures_tournaments.store.events import BatchPlayed
from fourcures_workers.housekeeper import Housekeeper
from tests.support.api import Api
from tests.support.entrants import Remote
from tests.support.redis_servers import RedisServer, redis_cluster


class Thing:
    """One of a kind. `change` adds an entry to its stream, and gives the reply."""

    def __init__(self, kind, api):
        self.service, self.path = api.app.extensions[BACKEND].service, None
        keys = self.service.keys
        if kind == "game":
            game = api.lobby(listed=True, move_seconds=60)
            self.key, self.path = keys.game(game.created["id"]), game.path
            self.change = lambda: game.post("host", "/chat", {"text": uuid.uuid4().hex})
        elif kind == "entrants":
            Remote(api)
            self.key = keys.in_shard(0, "entrants")
            self.change = lambda: api.post("/v1/entrants", {"name": f"a{uuid.uuid4().hex}"})
        else:
            wish = {"teams": ["random"], "games": 9, "open": kind == "competition"}
            made, ada = api.post("/v1/tournaments", wish).ok(), Remote(api)
            self.key, self.path = keys.stream(kind, made["id"]), f"/v1/tournaments/{made['id']}"
            self.change = lambda: ada.enter(made) if wish["open"] else api.send("DELETE", self.path)

    @property
    def version(self):
        return self.service.log.tail(self.key).version


@pytest.fixture(params=["game", "tournament", "competition", "entrants"])
def kind(request):
    return request.param


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with RedisServer(tmp_path_factory.mktemp("store")) as server:
        yield server


@pytest.fixture(scope="module")
def nodes(tmp_path_factory):
    with redis_cluster(tmp_path_factory.mktemp("cluster")) as nodes:
        yield nodes


@contextlib.contextmanager
def full(server):
    server.client.config_set("maxmemory", 1)
    try:
        yield
    finally:
        server.client.config_set("maxmemory", 0)


@contextlib.contextmanager
def half_moved(nodes, key):
    """The key is on one server, and the rest of its shard on another."""
    source = next(node for node in nodes if key in node.client.scan_iter())
    target, slot = next(node for node in nodes if node is not source), key_slot(key.encode())
    source_id, target_id = (n.client.execute_command("CLUSTER MYID") for n in (source, target))
    target.client.execute_command("CLUSTER SETSLOT", slot, "IMPORTING", source_id)
    source.client.execute_command("CLUSTER SETSLOT", slot, "MIGRATING", target_id)
    source.client.migrate("127.0.0.1", target.port, [key], 0, 5000)
    try:
        yield
    finally:
        if rest := source.client.execute_command("CLUSTER GETKEYSINSLOT", slot, 99):
            source.client.migrate("127.0.0.1", target.port, rest, 0, 5000)
        for node in (target, *nodes):
            node.client.execute_command("CLUSTER SETSLOT", slot, "NODE", target_id)


def test_a_full_store_takes_nothing_and_still_reads_and_removes(
    kind, server, settings, monkeypatch
):
    with Api.in_process(replace(settings, redis=server.url, keep_days=1)) as api:
        thing = Thing(kind, api)
        with full(server):
            if kind != "tournament":  # Its change is to cancel it.
                thing.change().refused(503, "store_full")
            assert thing.version == 1
            if thing.path:
                api.get(thing.path).ok()
                monkeypatch.setattr(housekeeping, "now", lambda: now() + 10**9)
                Housekeeper(thing.service).walk()
                left = {
                    key.rpartition(":")[2] for key in server.client.keys(f"{settings.prefix}:*")
                }
                assert left <= {"secret", "entrants", "uptime"}


def test_the_operator_can_stop_things_on_a_full_store(server, settings):
    with Api.in_process(replace(settings, redis=server.url)) as api:
        things, ada = [Thing(kind, api) for kind in ("tournament", "competition")], Remote(api)
        service = things[0].service
        game = api.lobby(seats=[{"bot": ada.bot}] * 2, entrant_token=ada.token)
        assert service.log.pack(service.keys.game(game.created["id"]))
        with full(server):
            assert api.send("DELETE", f"/v1/entrants/{ada.name}").status == 204
            for thing in things:
                assert api.send("DELETE", thing.path).ok()["status"] == "cancelled"
            api.post("/v1/entrants", {"name": "another"}).refused(503, "store_full")
            assert [seat["bot"] for seat in game.view()["seats"]] == ["heuristic"] * 2
            assert not service.registry.roll().named(ada.name)


def test_a_stream_takes_appends_while_its_shard_moves(kind, nodes, settings):
    with Api.in_process(replace(settings, redis=nodes[0].url)) as api:
        thing = Thing(kind, api)
        with half_moved(nodes, thing.key):
            thing.change().ok()
        assert thing.version == 2


def test_a_tournament_gives_up_its_place_while_the_roster_moves(nodes, settings):
    with Api.in_process(replace(settings, redis=nodes[0].url)) as api:
        thing = Thing("tournament", api)
        places = thing.service.keys.in_shard(0, "tournaments.limited")
        with half_moved(nodes, places):
            thing.change().ok()
        assert not thing.service.redis.exists(places)


def test_a_tournament_takes_each_game_once_while_its_shard_moves(nodes, settings):
    with Api.in_process(replace(settings, redis=nodes[0].url)) as api:
        thing = Thing("tournament", api)
        log = thing.service.tournaments.index.log(thing.key.rpartition(":")[2])
        batches = [BatchPlayed.of(first, [Played(b"{}", b"{}")] * 2) for first in (0, 1, 2)]
        assert log.append(batches[0])
        with half_moved(nodes, thing.key):
            assert [log.append(batch) for batch in batches] == [False, False, True]
        assert list(log.spans(0)) == [range(2), range(2, 4)]


def test_a_stream_that_went_back_in_time_refuses_who_saw_its_lost_end(kind, settings):
    with Api.in_process(settings) as api:
        thing = Thing(kind, api)
        log, earlier = thing.service.log, thing.service.redis.dump(thing.key)
        thing.change().ok()
        lost = log.tail(thing.key)
        log.redis.restore(thing.key, 0, earlier, replace=True)
        thing.change().ok()
        assert thing.version == lost.version
        assert log.append(Append(thing.key, position_of(*lost), [lost.entry])) is Outcome.STALE


def test_a_backup_brings_a_stream_back_byte_for_byte_and_only_once(kind, settings, tmp_path):
    with Api.in_process(settings) as api, (tmp_path / "saved").open("wb") as file:
        thing = Thing(kind, api)
        thing.change().ok()
        log = thing.service.log
        backup.save(log, file)
        file.close()
        before = log.redis.xrange(thing.key)
        log.redis.delete(thing.key)
        for _ in range(2):
            backup.restore(log, tmp_path / "saved", id)
            assert log.redis.xrange(thing.key) == before


def test_an_entry_whose_competition_is_gone_expires_by_itself(settings, monkeypatch):
    with Api.in_process(replace(settings, keep_days=1)) as api:
        thing = Thing("competition", api)
        assert thing.service.log.remove(thing.key, position_of(*thing.service.log.tail(thing.key)))
        monkeypatch.setattr(housekeeping, "now", lambda: now() + 10**9)
        assert Housekeeper(thing.service).walk() == {"tournaments_removed": 1}
        assert not thing.service.log.ids("tournament")


def test_writes_made_apart_say_when_a_later_append_overtook_them(nodes, settings, monkeypatch):
    with Api.in_process(replace(settings, redis=nodes[0].url)) as api:
        game = Thing("game", api)
        log, at = game.service.log, position_of(*game.service.log.tail(game.key))
        beside = game.key.replace(":game:", ":beside:")
        log.redis.zadd(beside, {"a": 0})
        writing = Append(game.key, at, (), [("ZADD", beside, 1, "a")])
        with half_moved(nodes, game.key):
            assert log.append(writing) is Outcome.DONE
            assert log.append(writing._replace(after=Position(1, b"other"))) is Outcome.STALE

            def after_another_append(key):
                monkeypatch.undo()
                game.change().ok()
                return log.tail(key)

            monkeypatch.setattr(log, "tail", after_another_append)
            assert log.append(writing) is Outcome.OVERTAKEN
        assert log.redis.zscore(beside, "a") == 1
