"""Packing and expiry."""

import gzip
import random
import uuid
from dataclasses import replace

import pytest
from click.testing import CliRunner

from fourcures.cli import main
from fourcures_service.errors import NotFound
from fourcures_service.settings import Settings
from fourcures_service.store import housekeeping
from fourcures_service.store.projections.due import overdue
from fourcures_service.store.projections.rebuild import rebuild_games
from fourcures_storage import packing
from fourcures_storage.clock import now
from fourcures_workers.housekeeper import Housekeeper
from tests.support.api import Api
from tests.support.entrants import Remote
from tests.support.redis_servers import RedisServer
from tests.support.stores import create
from tests.support.waiting import wait_until

MINUTE, DAY = 60_000, 86_400_000


@pytest.fixture
def later(monkeypatch):
    return lambda ms: monkeypatch.setattr(housekeeping, "now", lambda: now() + ms)


def kind(service, game):
    return service.redis.type(service.keys.game(game)).decode()


def finished(service):
    game, tokens = create(service)
    service.play.abandon(game, tokens[0])
    return game


def operate(settings, *arguments):
    arguments = [*map(str, arguments), "--redis", settings.redis]
    return CliRunner().invoke(main, arguments, env={"FOURCURES_PREFIX": settings.prefix})


def test_every_route_answers_as_before_once_a_game_is_packed(service, settings, later):
    def answers(api):
        routes = ["", "?at=1", "?at=40", "/record", "/stream", "/stream?after=30", "/events"]
        routes += ["/events?after=7&limit=1", f"/stream?after={last}", "/events?after=99999"]
        client = api.app.test_client()
        asked = [("GET", route, {}) for route in routes]
        asked += [("POST", "/chat", retried), ("POST", "/abandon", {}), ("POST", "/undo", {})]
        for method, route, headers in asked:
            headers = headers | {"Authorization": f"Bearer {game.tokens[1]}", "X-Request-Id": "1"}
            body = {"text": "héllo"} if route == "/chat" else None
            with client.open(game.path + route, method=method, headers=headers, json=body) as reply:
                yield reply.status_code, reply.data

    with Api.in_process(settings) as api, Api.in_process(settings) as cold:
        game, retried = api.game(seed="packed"), {"Idempotency-Key": str(uuid.uuid4())}
        game.post(1, "/chat", {"text": "héllo"}, headers=retried).ok()
        last = game.play_out(random.Random(1))["version"]
        key = service.keys.game(game.created["id"])
        before, size = [*answers(api)], service.redis.memory_usage(key, samples=0)
        later(MINUTE)
        assert Housekeeper(service).walk() == {"games_packed": 1}
        assert service.redis.memory_usage(key) < size / 4
        assert [*answers(api)] == [*answers(cold)] == before
        cold.post(f"{game.path}/forks", {"move": 5}).ok(201)


def test_a_finished_game_is_packed_again_after_any_amount_of_chat(service, later):
    game, tokens = create(service)
    service.play.abandon(game, tokens[0])
    later(MINUTE)
    for _ in range(10):
        service.play.chat(game, tokens[0], "again?")
        assert Housekeeper(service).walk() == {"games_packed": 1}


def test_an_unfinished_game_is_packed_after_a_day_and_plays_on(service, open_service, later):
    game, tokens = create(service, listed=True, move_seconds=2 * 86_400)
    later(DAY - MINUTE)
    assert not Housekeeper(service).walk()
    later(DAY)
    Housekeeper(service).walk()
    rebuild_games(service.log, open_service().tables)
    assert (kind(service, game), len(service.views.lobby(None, 9)["games"])) == ("string", 1)
    version = service.play.chat(game, tokens[0], "back again")["version"]
    assert service.redis.xlen(service.keys.game(game)) == version
    assert open_service().views.view(game, None) == service.views.view(game, None)


def test_a_game_that_changes_while_it_is_being_packed_is_left(service, monkeypatch):
    game, tokens = create(service)
    pack = packing.pack
    monkeypatch.setattr(
        packing, "pack", lambda p: service.play.chat(game, tokens[0], "hi") and pack(p)
    )
    assert not service.log.pack(service.keys.game(game))
    assert service.tables.entries(game)[-1].event.text == "hi"


def test_a_backup_is_the_same_packed_or_not_and_is_restored_packed(
    service, settings, later, tmp_path
):
    game, elsewhere = finished(service), replace(settings, prefix=f"{settings.prefix}-b")
    operate(settings, "backup", tmp_path / "before")
    later(MINUTE)
    Housekeeper(service).walk()
    assert "Games added: 0" in operate(settings, "restore", tmp_path / "before").output
    assert "Games added: 1" in operate(elsewhere, "restore", tmp_path / "before").output
    key = service.keys.game(game)
    assert service.redis.get(key) == service.redis.get(key.replace(":", "-b:", 1))
    operate(elsewhere, "backup", tmp_path / "after")
    assert len({gzip.decompress(path.read_bytes()) for path in tmp_path.iterdir()}) == 1


def test_only_what_is_untouched_for_the_kept_days_is_removed(open_service, settings, later):
    service = open_service(replace(settings, keep_days=2.0))
    packed, (waiting, _) = finished(service), create(service, listed=True, move_seconds=9)
    with Api.in_process(settings) as api:
        tournament = api.post("/v1/tournaments", {"teams": ["random"], "games": 2}).ok(201)["id"]
        later(2 * DAY - MINUTE)
        assert Housekeeper(service).walk() == {"games_packed": 2}
        later(999 * DAY)
        assert not Housekeeper(open_service()).walk()
        later(2 * DAY + 1)
        assert Housekeeper(service).walk() == {"games_removed": 2, "tournaments_removed": 1}
        for path in (f"games/{packed}", f"games/{waiting}", f"tournaments/{tournament}"):
            api.get(f"/v1/{path}").refused(404)
    left = {key.rpartition(b":")[2] for key in service.redis.keys(f"{settings.prefix}:*")}
    assert left == {b"secret", b"uptime"}


def test_a_competition_expires_with_its_entries(open_service, settings, later):
    service = open_service(replace(settings, keep_days=2.0))
    with Api.in_process(settings) as api:
        wish = {"open": True, "teams": ["random"], "games": 2}
        competition = api.post("/v1/tournaments", wish).ok(201)
        Remote(api).enter(competition).ok()
        assert service.redis.keys(f"{settings.prefix}:*:tournament:*")
        later(2 * DAY - MINUTE)
        assert not Housekeeper(service).walk()
        later(2 * DAY + 1)
        assert Housekeeper(service).walk() == {"tournaments_removed": 1}
        api.get(f"/v1/tournaments/{competition['id']}").refused(404)
        assert api.get("/v1/tournaments").ok()["tournaments"] == []
    left = {key.rpartition(b":")[2] for key in service.redis.keys(f"{settings.prefix}:*")}
    assert left == {b"secret", b"entrants", b"uptime"}


@pytest.mark.parametrize("days", ["0", "-1", "never", "1e3", "nan", "30 days"])
def test_days_that_make_no_sense_are_refused(days):
    with pytest.raises(ValueError, match="FOURCURES_KEEP_DAYS"):
        Settings.from_environment({"FOURCURES_KEEP_DAYS": days})


def test_a_full_store_keeps_its_projections_and_can_be_emptied(
    open_service, settings, later, tmp_path
):
    with RedisServer(tmp_path) as store:
        service = open_service(settings := replace(settings, redis=store.url))
        over, (listed, _) = finished(service), create(service, listed=True, move_seconds=9)
        with Api.in_process(settings) as api:
            api.post("/v1/tournaments", {"teams": ["random"], "games": 2}).ok(201)
        before = {key: store.client.type(key) for key in store.client.scan_iter()}
        store.client.config_set("maxmemory", 1)
        assert "Redis failed" in operate(settings, "rebuild").output
        assert {key: store.client.type(key) for key in store.client.scan_iter()} == before
        later(MINUTE)
        Housekeeper(service).walk()
        assert kind(service, over) == "string"
        assert service.tables.remove(listed)
        assert overdue(service.redis, service.keys, now() + DAY) == []
        with pytest.raises(NotFound):
            service.tables.load(listed)


def test_a_live_service_packs_through_kills_and_expires(start_service):
    live = start_service(env={"FOURCURES_PACK_SECONDS": "1"})
    api = Api(live.url)
    game = api.lobby(seats=[{"bot": "random"}] * 2)
    wait_until(lambda: game.view()["status"] != "playing", "the game's end")
    events = game.events()
    wait_until(lambda: '"games_packed":1' in live.log, "the packing")
    live.kill()
    live.env["FOURCURES_PACK_SECONDS"] = "0"
    live.start()
    assert game.events() == events
    live.env["FOURCURES_KEEP_DAYS"] = "0.00001"
    live.restart()
    wait_until(lambda: game.get(None).status == 404, "the removal")
