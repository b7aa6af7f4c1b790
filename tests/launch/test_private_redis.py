import json
import os
import signal
import stat
import subprocess
import sys
from dataclasses import replace

import psutil
import pytest
import redis

from fourcures.launch import conda
from fourcures.launch.errors import LaunchError
from fourcures.launch.private_redis import private_redis
from fourcures.launch.redis_program import Release, find_redis
from tests.support.services import is_running
from tests.support.waiting import wait_until


def ask(url, *command):
    with redis.Redis.from_url(url, decode_responses=True) as client:
        return client.execute_command(*command)


def pid_of(url):
    try:
        return ask(url, "INFO")["process_id"]
    except redis.RedisError:
        return None


@pytest.mark.parametrize("name", ["plain", "São Paulo #1 ?%20 'x\"", "long" * 40])
def test_events_outlast_a_restart_and_the_queue_does_not(tmp_path_factory, name):
    folder = tmp_path_factory.mktemp("d") / name
    with private_redis(folder) as urls:
        ask(urls.events, "SET", "kept", "yes")
        ask(urls.queue, "SET", "kept", "yes")
    with private_redis(folder) as urls:
        assert ask(urls.events, "GET", "kept") == "yes"
        assert ask(urls.queue, "GET", "kept") is None


def test_the_events_server_is_synced_private_and_never_evicts(tmp_path):
    wanted = {"appendfsync": "always", "maxmemory-policy": "noeviction", "port": "0"}
    with private_redis(tmp_path) as urls:
        assert ask(urls.events, "CONFIG GET", *wanted) == wanted
    assert stat.S_IMODE((tmp_path / "events").stat().st_mode) == 0o700


def test_a_killed_server_comes_back_with_its_data(tmp_path):
    with private_redis(tmp_path) as urls:
        ask(urls.events, "SET", "kept", "yes")
        killed = pid_of(urls.events)
        os.kill(killed, signal.SIGKILL)
        wait_until(lambda: pid_of(urls.events) not in (None, killed), "a new server")
        wait_until(lambda: not ask(urls.events, "INFO")["loading"], "it to load")
        assert ask(urls.events, "GET", "kept") == "yes"


def test_a_folder_in_use_is_refused_and_its_servers_are_left_alone(tmp_path):
    with private_redis(tmp_path) as urls:
        server = pid_of(urls.events)
        refusal = pytest.raises(LaunchError, match=rf"in use .*process {os.getpid()}")
        with refusal, private_redis(tmp_path):
            pass
        assert pid_of(urls.events) == server


def test_orphaned_servers_are_stopped_before_new_ones_start(tmp_path):
    program = """
import pathlib, sys
from fourcures.launch import conda
from fourcures.launch.private_redis import private_redis
with private_redis(pathlib.Path(sys.argv[1])) as urls:
    print(urls.events, flush=True)
    input()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program, tmp_path], **pipes) as owner:
        url = owner.stdout.readline().strip()
        ask(url, "SET", "kept", "yes")
        orphan = psutil.Process(pid_of(url))
        owner.send_signal(signal.SIGSTOP)
        for child in psutil.Process(owner.pid).children():
            if "fourcures-guardian" in " ".join(child.cmdline()):
                child.kill()
        owner.kill()
    assert is_running(orphan)
    with private_redis(tmp_path) as urls:
        assert pid_of(urls.events) != orphan.pid
        assert ask(urls.events, "GET", "kept") == "yes"
    assert not is_running(orphan)


def test_a_file_in_place_of_the_folder_is_refused(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(LaunchError, match="it is a file"), private_redis(tmp_path / "file"):
        pass


def test_a_server_that_cannot_start_is_quoted(tmp_path):
    with private_redis(tmp_path) as urls:
        ask(urls.events, "SET", "kept", "yes")
    (log,) = tmp_path.glob("events/appendonlydir/*.incr.aof")
    log.write_bytes(b"damaged\r\n" + log.read_bytes())
    with pytest.raises(LaunchError, match="Bad file format"), private_redis(tmp_path):
        pass


@pytest.fixture
def offline(monkeypatch, tmp_path):
    async def refuse(package, prefix):
        raise OSError("no network")

    monkeypatch.setattr(conda, "_install", refuse)
    monkeypatch.setenv("FOURCURES_CACHE", str(tmp_path / "cache"))


def test_without_any_server_the_message_says_how_to_get_one(offline, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(LaunchError, match=r"(?s)no network.*apt install.*brew install"):
        find_redis()


def test_data_of_a_server_that_is_not_here_is_left_untouched(offline, tmp_path):
    note = json.dumps({"format": 1, "kind": "valkey", "version": [99, 0], "urls": {}})
    (tmp_path / "servers.json").write_text(note)
    with pytest.raises(LaunchError, match=r"saved by Valkey 99\.0"), private_redis(tmp_path):
        pass
    assert (tmp_path / "servers.json").read_text() == note


@pytest.mark.parametrize(
    ("reader", "maker", "reads"),
    [
        (("valkey", (9, 1)), ("redis", (7, 0)), True),
        (("redis", (7, 0)), ("valkey", (9, 1)), False),
        (("redis", (8, 2)), ("valkey", (8, 0)), False),
        (("valkey", (9, 1)), ("redis", (7, 4)), False),
        (("redis", (8, 0)), ("redis", (7, 4)), True),
        (("redis", (7, 0)), ("redis", (7, 2)), False),
    ],
)
def test_which_server_reads_which_files(reader, maker, reads):
    assert Release(*reader).reads_files_of(Release(*maker)) is reads


def test_the_servers_do_not_need_the_users_locale(tmp_path, monkeypatch):
    # Redis 8 refuses a locale that is not installed; this makes any release do so.
    real, strict = find_redis(), tmp_path / "redis-server"
    strict.write_text(
        f'#!/bin/sh\ncase "${{LC_ALL:-$LANG}}" in xx*) exit 1; esac\nexec "{real.path}" "$@"'
    )
    strict.chmod(0o755)
    program = replace(real, path=strict)
    monkeypatch.setattr("fourcures.launch.private_redis.find_redis", lambda _: program)
    monkeypatch.setenv("LANG", "xx_XX.UTF-8")
    monkeypatch.setenv("LC_ALL", "xx_XX.UTF-8")
    with private_redis(tmp_path) as urls:
        assert ask(urls.events, "PING")
