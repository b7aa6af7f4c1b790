"""The store's primary changes, or a server stops answering without closing its connections."""

import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace

import pytest
import redis
import requests

from fourcures.launch.operator_redis import check_servers
from fourcures.launch.redis_program import find_redis
from fourcures.launch.supervisor import Child, Supervisor
from fourcures_service.wiring import connect
from fourcures_storage.connection import STORE_ERRORS, open_server
from tests.support.api import Api, Stream
from tests.support.cutting_proxy import CuttingProxy
from tests.support.redis_servers import DURABLE, EXHAUSTIVE, RedisServer, free_port
from tests.support.stores import create
from tests.support.waiting import wait_until


@pytest.fixture
def pair(tmp_path):
    quick = DURABLE | {"repl_diskless_sync_delay": 0}
    with RedisServer(tmp_path / "a", **quick) as old, RedisServer(tmp_path / "b", **quick) as new:
        new.client.replicaof("127.0.0.1", old.port)
        wait_until(lambda: new.client.info()["master_link_status"] == "up", "the replica")
        yield old, new


def says(service, game, token):
    with suppress(*STORE_ERRORS):
        return service.play.chat(game, token, "hello")


def is_primary(server):
    with suppress(redis.ConnectionError):  # Sentinel cuts off a server's clients as it promotes it.
        return server.client.info()["role"] == "master"


def caught_up(old, new):
    return new.client.info()["slave_repl_offset"] == old.client.info()["master_repl_offset"]


def test_one_refusal_moves_every_connection_off_a_demoted_server(pair, settings):
    old, new = pair
    with CuttingProxy(old.port, b"", 1) as address:
        url = f"redis://127.0.0.1:{address.port}"
        with closing(connect(replace(settings, redis=url))) as one:
            game, tokens = create(one)
            pool = one.redis.connection_pool
            for connection in [pool.get_connection() for _ in range(5)]:
                pool.release(connection)
            wait_until(lambda: caught_up(old, new), "replication")
            new.client.replicaof("NO", "ONE")
            old.client.replicaof("127.0.0.1", new.port)
            address.target_port = new.port
            assert not says(one, game, tokens[0])
            held = [pool.get_connection() for _ in range(4)]
            assert says(one, game, tokens[0])
            for connection in held:
                pool.release(connection)


def test_sentinel_names_the_primary_before_and_after_a_failover(pair, settings, tmp_path):
    old, new = pair
    port, config = free_port(), tmp_path / "sentinel.conf"
    config.write_text(
        f"bind 127.0.0.1\nport {port}\ndir {tmp_path}\nrequirepass sesame\n"
        f"sentinel monitor cures 127.0.0.1 {old.port} 1\n"
    )
    url = (
        f"redis+sentinel://127.0.0.1:{free_port()},127.0.0.1:{port}/cures?sentinel_password=sesame"
    )
    with Supervisor() as supervisor, redis.Redis(port=port, password="sesame") as sentinel:
        argv = [str(find_redis().path), str(config), "--sentinel"]
        supervisor.start(Child("sentinel", argv, output=tmp_path / "sentinel.log"))

        def answers(*command):
            with suppress(redis.RedisError):
                return sentinel.execute_command(*command)

        wait_until(lambda: answers("PING"), "Sentinel")
        assert check_servers(url, None) == []
        with closing(connect(replace(settings, redis=url, queue_redis=""))) as service:
            game, tokens = create(service)
            wait_until(lambda: caught_up(old, new), "replication")
            wait_until(lambda: answers("SENTINEL", "FAILOVER", "cures"), "a failover")
            wait_until(lambda: is_primary(new), "the promotion")
            old.stop()
            version = wait_until(lambda: says(service, game, tokens[0]), "a write")["version"]
            assert new.client.xlen(service.keys.game(game)) == version


def test_a_unix_socket_whose_connect_times_out_is_a_store_error(tmp_path_factory, monkeypatch):
    def times_out(*_):
        raise TimeoutError  # As under gevent, once the server's backlog is full.

    monkeypatch.setattr(socket.socket, "connect", times_out)
    with pytest.raises(redis.TimeoutError):
        open_server(f"unix://{tmp_path_factory.mktemp('s')}/s").ping()


@contextmanager
def paused(process):
    process.send_signal(signal.SIGSTOP)
    try:
        yield
    finally:
        process.send_signal(signal.SIGCONT)


def test_streams_outlast_a_paused_store_and_requests_get_503(start_service):
    service = start_service(workers=0, env={"FOURCURES_HEARTBEAT_SECONDS": "1"})
    game, (store,) = Api(service.url).game(), service.processes("events")
    url, version = service.url + game.path, game.view()["version"]
    with ExitStack() as stack, ThreadPoolExecutor(20) as pool:
        count, seconds = (480, 25) if EXHAUSTIVE else (40, 0)
        streams = [
            stack.enter_context(Stream(f"{url}/stream", None, version)) for _ in range(count)
        ]
        with paused(store), ExitStack() as backlog:
            with suppress(BlockingIOError):  # A long pause fills it; this is quicker.
                while not EXHAUSTIVE:
                    waiting = backlog.enter_context(socket.socket(socket.AF_UNIX))
                    waiting.setblocking(False)
                    waiting.connect(service.redis_url.removeprefix("unix://"))
            statuses, until = set(), time.monotonic() + seconds
            while not statuses or time.monotonic() < until:
                statuses.update(pool.map(lambda _: requests.get(url).status_code, range(20)))
        assert statuses == {503}
        wait_until(lambda: requests.get(url).ok, "the store")
        game.post(0, "/chat", {"text": "back"}).ok()
        assert all(stream.until(version + 1)[-1]["text"] == "back" for stream in streams)


def test_commands_stop_asking_a_hung_queue_until_it_answers(api_on, tmp_path):
    with RedisServer(tmp_path) as queue, CuttingProxy(queue.port, b"ZADD", 1) as proxy:
        api = api_on(queue_redis=f"redis://127.0.0.1:{proxy.port}", limits=True)
        game = api.game(
            move_seconds=60, position={"seats": [{"role": "medic"}, {"role": "scientist"}]}
        )
        proxy.cutting, proxy.every = True, 10**6  # It only counts.
        with paused(queue.child.process):
            for city in ("miami", "atlanta", "miami"):
                game.do(0, "drive", to=city)
            assert proxy.marked <= 1
        wait_until(lambda: api.game(move_seconds=60) and proxy.marked > 1, "a timer to be set")


@pytest.fixture
def api_on(settings):
    with ExitStack() as stack:
        yield lambda **changes: stack.enter_context(Api.in_process(replace(settings, **changes)))


def test_a_worker_gives_up_a_queue_connection_that_went_silent(start_service, tmp_path):
    with RedisServer(tmp_path) as queue, CuttingProxy(queue.port, b"BLPOP", 1) as proxy:
        api = Api(start_service("--queue-redis", f"redis://127.0.0.1:{proxy.port}").url)
        proxy.cutting = proxy.silently = True
        wait_until(lambda: proxy.cuts, "a reply to be lost")
        proxy.cutting = False
        game = api.lobby(seats=[{"bot": "random"}] * 2)
        wait_until(lambda: game.view()["moves"], "a bot's move")
