"""A power cut tears the log's last write. That write is lost whole, and nothing after it is."""

import shutil
from contextlib import closing, contextmanager

import pytest

from fourcures.launch import torn_log
from fourcures.launch.errors import LaunchError
from fourcures.launch.private_redis import private_redis
from fourcures_engine.core import commands
from fourcures_service.settings import Settings
from fourcures_service.wiring import connect
from tests.support.redis_servers import EXHAUSTIVE
from tests.support.stores import create

# Text that looks like the end of a transaction.
CHAT = "\r\n*1\r\n$4\r\nEXEC\r\n"


@contextmanager
def running(folder):
    with private_redis(folder) as urls, closing(connect(Settings(urls.events, urls.queue))) as one:
        yield one


def log_of(folder):
    (path,) = (folder / "events/appendonlydir").glob("*.incr.aof")
    return path


@pytest.fixture(scope="module")
def stopped(tmp_path_factory):
    """A folder, its game and token, and where the log's last write begins."""
    folder = tmp_path_factory.mktemp("whole")
    with running(folder) as service:
        position = {"seats": [{"role": "medic"}, {"role": "scientist"}]}
        game, tokens = create(service, position=position)
        service.play.chat(game, tokens[0], CHAT)
        start = log_of(folder).stat().st_size
        service.play.command(game, tokens[0], commands.Drive("miami"))
    return folder, game, tokens[0], start


def tear(whole, cut, zeros):
    return whole[:cut] + b"\0" * (len(whole) + 4096 - cut if zeros else 0)


@pytest.mark.parametrize("zeros", [False, True])
def test_every_cut_goes_back_to_the_last_whole_write_and_is_kept(stopped, tmp_path, zeros):
    folder, _, _, start = stopped
    whole = log_of(folder).read_bytes()
    log = tmp_path / "appendonlydir" / log_of(folder).name
    log.parent.mkdir()
    for cut in range(start + 1, len(whole)):
        log.write_bytes(torn := tear(whole, cut, zeros))
        torn_log.mend(tmp_path, refused=True)
        (copy,) = tmp_path.glob("torn-*")
        assert (log.read_bytes(), copy.read_bytes()) == (whole[:start], torn[start:])
        copy.unlink()


def test_a_move_made_after_a_tear_outlasts_the_next_restart(stopped, tmp_path):
    folder, game, token, start = stopped
    whole = log_of(folder).read_bytes()
    between_commands = whole.rindex(b"*1\r\n$4\r\n")
    tears = [(between_commands - 9, False), (between_commands, False), (len(whole) - 2, True)]
    if EXHAUSTIVE:
        tears = [(cut, zeros) for cut in range(start, len(whole)) for zeros in (False, True)]
    for cut, zeros in tears:
        shutil.copytree(folder / "events", tmp_path / "torn/events")
        log_of(tmp_path / "torn").write_bytes(tear(whole, cut, zeros))
        with running(tmp_path / "torn") as service:
            acknowledged = service.play.command(game, token, commands.Drive("chicago"))
        with running(tmp_path / "torn") as service:
            view = service.views.view(game, token)
        assert (view["version"], view["actions_left"]) == (acknowledged["version"], 3)
        assert view["seats"][0]["city"] == "chicago"
        shutil.rmtree(tmp_path / "torn")


def test_damage_with_data_after_it_is_left_for_the_operator(stopped, tmp_path):
    folder, _, _, start = stopped
    shutil.copytree(folder / "events", tmp_path / "events")
    whole = log_of(folder).read_bytes()
    log_of(tmp_path).write_bytes(damaged := whole[:start] + b"\0" * 40 + whole[start:])
    with pytest.raises(LaunchError, match="check-aof"), running(tmp_path):
        pass
    assert log_of(tmp_path).read_bytes() == damaged
