"""`fourcures connect`, with either side killed, and the store moved meanwhile."""

import contextlib
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor

from click.testing import CliRunner

import fourcures
from fourcures.cli import main
from fourcures_storage.connection import open_store
from tests.support.api import Api
from tests.support.entrants import Remote, when_over
from tests.support.services import FOURCURES, clean_environment
from tests.support.waiting import wait_until

SLOW_BOT = """
import time

class Slow:
    def choose(self, view, rng):
        time.sleep(0.005)
        return rng.choice(view.legal)
"""


def run(*args):
    return CliRunner().invoke(main, list(map(str, args)), env={"FOURCURES_REDIS": None})


@contextlib.contextmanager
def connected(folder, url, *options):
    """Gives what it printed on connecting. It ends by SIGKILL."""
    argv = [*FOURCURES, "connect", url, "--name", "ada", "--bot", "slow.py:Slow", *options]
    pipes = {"stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(argv, cwd=folder, env=clean_environment(), **pipes) as process:
        try:
            lines = []
            while not lines or (lines[-1] and "is connected" not in lines[-1]):
                lines.append(process.stdout.readline())
            yield "".join(lines)
        finally:
            process.kill()


def test_kills_and_a_restore_lose_and_double_nothing(start_service, tmp_path):
    (tmp_path / "slow.py").write_text(SLOW_BOT)
    service = start_service()
    api, options = Api(service.url), {"open": True, "games": 12, "move_seconds": 120}
    competition = api.post("/v1/tournaments", options).ok(201)
    path, invited = (
        f"/v1/tournaments/{competition['id']}",
        ["--invitation", competition["invitation"]],
    )

    def wait_for_a_game():
        before = api.get(path).ok()["progress"]["played"]
        wait_until(lambda: api.get(path).ok()["progress"]["played"] > before, "a game")

    with connected(tmp_path, f"{service.url}/tournaments/{competition['id']}", *invited) as printed:
        assert "attempt 1: 12 games" in printed
        token = re.search(r"--token (\S+)", printed)[1]
        api.post(f"{path}/close").ok()
        wait_for_a_game()
        service.kill()
        service.start()
    assert api.get(path).ok()["status"] == "running"
    assert run("backup", tmp_path / "backup", "--data", service.data).exit_code == 0
    service.stop()
    service.data.rename(tmp_path / "lost")
    assert "Tournaments: 1." in run("restore", tmp_path / "backup", "--data", service.data).output
    service.start()
    with connected(tmp_path, service.url, "--token", token, *invited) as printed:
        assert "Not entered anew" in printed
        over = wait_until(lambda: when_over(api, competition), "the end", pause=0.5)

    assert (over["standings"]["games"], over["standings"]["forfeits"]) == (12, [])
    for game in range(1, 13):
        record = api.get(f"{path}/games/{game}/record").ok()
        alone = fourcures.play(["random"] * 2, seed=record["options"]["seed"])
        assert record["moves"] == alone.record()["moves"]

    store = open_store(service.redis_url)
    wait_until(lambda: not store.zcard("fourcures:{0}:competitions.running"), "the last count")
    assert store.keys("*:game:*") == store.keys("*:entrant_games:*") == []
    store.delete(*(k for k in store.scan_iter() if store.type(k) in (b"zset", b"hash")))
    store.close()
    assert run("rebuild", "--data", service.data).exit_code == 0
    again = api.get(path).ok()
    assert (again["standings"], again["progress"]) == (over["standings"], over["progress"])
    assert [row["id"] for row in api.get("/v1/tournaments").ok()["tournaments"]] == [over["id"]]


def test_the_newest_connection_wins_and_the_old_one_is_told(live, tmp_path):
    (tmp_path / "slow.py").write_text(SLOW_BOT)
    with fourcures.Client(live.url) as client, ThreadPoolExecutor() as pool:
        token = client.register("ada").token
        old = pool.submit(run, "connect", live.url, "--name=ada", "--bot=random", "--token", token)
        game = client.create(seats=[{"bot": "@ada"}] * 2, entrant_token=token)
        assert list(game.views())[-1].is_over
        with connected(tmp_path, live.url, "--token", token) as printed:
            assert "Any other connection as @ada is told to stop" in printed
            assert old.result(60).exit_code == 1
            assert "@ada connected again" in old.result().output
            game = client.create(seats=[{"bot": "@ada"}] * 2, entrant_token=token)
            assert list(game.views())[-1].is_over


def test_mistakes_are_named_and_take_no_name(live, tmp_path):
    ada, bob = Remote(live), Remote(live)
    (tmp_path / "broken.py").write_text("import not_there")

    def refusal(name, *options, bot="random"):
        result = run("connect", live.url, "--name", name, "--bot", bot, *options)
        assert result.exit_code == 1
        return result.output

    assert "add its --token" in refusal(ada.name)
    assert f"is for {bob.bot}" in refusal(ada.name, "--token", bob.token)
    assert "no entrant's token" in refusal(ada.name, "--token", "entrant1_x")
    assert "invitation" in refusal("unused", "--invitation", "x_y")
    assert "not_there" in refusal("unused", bot=f"{tmp_path}/broken.py:Bot")
    Remote(live, "unused")
