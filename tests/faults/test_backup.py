"""`fourcures backup`, `restore` and `rebuild`."""

import contextlib
import gzip
import stat
from dataclasses import replace

import pytest
from click.testing import CliRunner

from fourcures.cli import main
from fourcures_engine.wire.options import options_from_json
from fourcures_service.errors import Unauthorized
from fourcures_service.wiring import connect
from tests.support.crowd import Caller, Crowd
from tests.support.redis_servers import DURABLE, RedisServer, real_valkey
from tests.support.waiting import wait_until


def run(*args, prefix=None):
    env = {"FOURCURES_PREFIX": prefix, "FOURCURES_REDIS": None}
    return CliRunner().invoke(main, list(map(str, args)), env=env, catch_exceptions=False)


def everything_about(call, paths):
    return [call("GET", path, token=token) for path, token in paths]


def test_a_running_service_moves_to_valkey_and_back(start_service, tmp_path):
    original = start_service()
    with Crowd(original.url, size=2) as crowd, Caller(original.url) as call:
        crowd.start_bot_games(1)
        call.finished(crowd.bot_games[0])
        call("POST", "/v1/games", {"listed": True})
        tournament = call("POST", "/v1/tournaments", {"teams": ["random"], "games": 4})
        standings = f"/v1/tournaments/{tournament['id']}"
        wait_until(
            lambda: call("GET", standings)["status"] == "finished", "the tournament", pause=0.5
        )
        crowd.wait_for_moves()
    paths = [("/v1/games", None), (standings, None), (f"{standings}/games", None)]
    with Caller(original.url) as call:
        game = f"/v1/games/{call('POST', '/v1/games', {})['id']}"
        paths.append((game, call("POST", f"{game}/seats", {})["token"]))
        expected = everything_about(call, paths)
    assert run("backup", tmp_path / "first", "--data", original.data).exit_code == 0
    assert stat.S_IMODE((tmp_path / "first").stat().st_mode) == 0o600
    original.stop()

    with RedisServer(tmp_path / "valkey", real_valkey(), **DURABLE) as valkey:
        assert run("restore", tmp_path / "first", "--redis", valkey.url).exit_code == 0
        assert run("backup", tmp_path / "second", "--redis", valkey.url).exit_code == 0
    assert unpacked(tmp_path / "first") == unpacked(tmp_path / "second")

    original.data.rename(tmp_path / "lost")
    assert run("restore", tmp_path / "second", "--data", original.data).exit_code == 0
    original.start()
    with Caller(original.url) as call:
        assert everything_about(call, paths) == expected
    crowd.audit()


def unpacked(path):
    return gzip.decompress(path.read_bytes())


@pytest.fixture
def service(settings):
    with contextlib.closing(connect(settings)) as service:
        yield service


@pytest.fixture
def empty(settings):
    with contextlib.closing(connect(replace(settings, prefix=f"{settings.prefix}:b"))) as service:
        yield service


def run_on(service, *args):
    return run(*args, "--redis", service.settings.redis, prefix=service.settings.prefix)


def create(service, **options):
    return service.game_creation.create(options_from_json(options))["id"]


def contents(service):
    keys = service.redis.scan_iter(f"{service.keys.prefix}:{{*", count=1000)
    return {key: service.redis.dump(key) for key in keys}


@pytest.fixture
def saved(service, tmp_path):
    create(service, listed=True)
    create(service, seats=[{"bot": "random"}] * 2)
    assert "2" in run_on(service, "backup", tmp_path / "saved").output
    return tmp_path / "saved"


def test_deleted_and_corrupt_projections_are_rebuilt_by_one_command(service, saved):
    before = contents(service)
    projections = [key for key in before if service.redis.type(key) == b"zset"]
    assert len(projections) == 2
    service.redis.delete(*projections)
    service.redis.zadd(service.keys.lobby(0), {"nonsense": 0})
    assert run_on(service, "rebuild").exit_code == 0
    assert contents(service) == before


def test_restoring_in_place_adds_what_is_missing_and_undoes_nothing(service, tmp_path):
    kept, lost = create(service), create(service)
    run_on(service, "backup", tmp_path / "saved")
    service.seats.sit(kept, "Ada", None)
    service.redis.delete(service.keys.game(lost))
    assert "Games added: 1" in run_on(service, "restore", tmp_path / "saved").output
    assert service.views.view(kept, None)["seats"][0]["name"] == "Ada"
    assert service.views.view(lost, None)["status"] == "lobby"


def test_long_streams_and_any_bytes_survive(service, empty, saved):
    for n in range(200):
        values = {b"\xff": bytes(range(256)) * 50, "n": n}
        service.redis.xadd(service.keys.in_shard(0, "long"), values, f"{n + 1}-0")
    run_on(service, "backup", saved)
    run_on(empty, "restore", saved)
    first, second = (s.redis.xrange(s.keys.in_shard(0, "long")) for s in (service, empty))
    assert first == second


def test_another_services_games_are_not_mixed_in(empty, saved):
    create(empty)
    before = contents(empty)
    assert "another service's games" in run_on(empty, "restore", saved).output
    assert contents(empty) == before


def without_line(number):
    def damage(packed):
        lines = gzip.decompress(packed).splitlines(keepends=True)
        del lines[number]
        return b"".join(lines)

    return damage


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda packed: packed[:-3], "damaged"),
        (lambda packed: packed[: len(packed) // 2], "damaged"),
        (lambda packed: packed[:-8] + b"\0\0\0\0" + packed[-4:], "damaged"),
        (without_line(1), "damaged"),
        (without_line(-1), "damaged"),
        (lambda packed: b"", "not a file that"),
        (lambda packed: b"REDIS0010\xfa", "not a file that"),
        (lambda packed: b"[1]", "not a file that"),
        (lambda packed: gzip.decompress(packed).replace(b'"format":1', b'"format":2'), "upgrade"),
    ],
)
def test_a_bad_file_is_refused_before_anything_is_written(empty, saved, damage, cause):
    saved.write_bytes(damage(saved.read_bytes()))
    result = run_on(empty, "restore", saved)
    assert (result.exit_code, contents(empty)) == (1, {})
    assert cause in result.output


def test_a_backup_of_the_wrong_place_spares_the_last_good_one(empty, saved, tmp_path):
    before = saved.read_bytes()
    assert "holds no games" in run_on(empty, "backup", saved).output
    assert "holds no games" in run("backup", saved, "--data", tmp_path / "typo").output
    assert saved.read_bytes() == before
    assert list(tmp_path.iterdir()) == [saved]


def test_a_token_from_after_the_backup_is_never_given_again(service, empty, tmp_path):
    game = create(service)
    run_on(service, "backup", tmp_path / "saved")
    lost = service.seats.sit(game, "Ada", 0)["token"]
    run_on(empty, "restore", tmp_path / "saved")
    assert empty.views.view(game, empty.seats.sit(game, "Grace", 0)["token"])["you"] == 0
    with pytest.raises(Unauthorized):
        empty.views.view(game, lost)


def test_a_flag_beats_a_variable(empty, saved, tmp_path):
    live = {"FOURCURES_REDIS": empty.settings.redis, "FOURCURES_PREFIX": empty.settings.prefix}
    for command, file in (("restore", [saved]), ("rebuild", []), ("backup", [tmp_path / "again"])):
        words = [command, *file, "--data", tmp_path / "rehearsal"]
        assert ": 2" in CliRunner().invoke(main, [*map(str, words)], env=live).output
    assert contents(empty) == {}


@pytest.mark.parametrize(
    ("flags", "servers"),
    [
        ([], ("live", "queue")),
        (["--redis", "live"], ("live", "queue")),
        (["--data", "rehearsal"], (None, None)),
        (["--redis", "other"], ("other", None)),
        (["--data", "rehearsal", "--queue-redis", "other"], (None, "other")),
    ],
)
def test_a_service_on_another_store_leaves_the_live_queue_alone(monkeypatch, flags, servers):
    monkeypatch.setenv("FOURCURES_REDIS", "live")
    monkeypatch.setenv("FOURCURES_QUEUE_REDIS", "queue")
    read = main.get_command(None, "serve").make_context("serve", flags).params
    assert (read["redis"], read["queue_redis"]) == servers
