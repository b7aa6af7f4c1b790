"""`fourcures tournament` as its users run it."""

import csv
import json
import os
import shutil
import signal
import time
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from fourcures.cli import main
from tests.support.services import is_running
from tests.support.waiting import wait_until
from tests.tournaments.commands import lines, refusal, run, running

BAD_BOTS = Path(__file__).parent / "bad_bots.py"
MINE = """
import os, pathlib, time

class Mine:
    def choose(self, view, rng):
        print("thinking")
        if view.turn == 5 and view.outbreaks == 1:
            raise ValueError("[bold]\\x1b[2Jlost")
        while len(view.seats) == 3 and view.seats[0].role == "medic" and os.path.exists("stall"):
            pathlib.Path("stalled").touch()
            time.sleep(0.05)
        return rng.choice(view.legal)
"""
ARGUMENTS = ["mine.py:Mine+random", "random", "--games", "30", "--players", "2,3"]
ARGUMENTS += ["--move-seconds", "100"]


def results(out):
    """All that does not depend on a clock, or on where the bot's file is."""
    standings = json.loads((out / "standings.json").read_text())
    games = [(game["team"], game["deal"], game["record"]) for game in lines(out)]
    return games, standings["teams"], standings["comparisons"], (out / "standings.csv").read_text()


@pytest.fixture(scope="module")
def first(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    (folder / "mine.py").write_text(MINE)
    run(folder, *ARGUMENTS, "--seed", "7", "--workers", "1", "--out", "out")
    return folder


@pytest.fixture
def here(folder):
    (folder / "mine.py").write_text(MINE)
    return folder


def test_the_files_are_the_protocols(first):
    games = lines(first / "out")
    assert len({(game["team"], game["players"], game["deal"]) for game in games}) == 120
    for game in games:
        seed = sha256(f"7|{game['players']}|{game['epidemics']}|{game['deal']}".encode())
        assert game["record"]["options"]["seed"] == seed.hexdigest()
        assert game["seconds"] > 0
    manifest = json.loads((first / "out/manifest.json").read_text())
    assert (manifest["seed"], len(manifest["settings"])) == ("7", 2)
    assert manifest["bots"][0]["sha256"] == sha256(MINE.encode()).hexdigest()
    with (first / "out/standings.csv").open() as file:
        assert [row["games"] for row in csv.DictReader(file)] == ["60"] * 2 + ["30"] * 4
    assert "mine.py:Mine+random" in (first / "out/report.html").read_text()


def test_forfeits_are_told_and_prints_are_kept_apart(first):
    forfeited = [game for game in lines(first / "out") if game["forfeit"]]
    assert 'mine.py", line 8' in forfeited[0]["forfeit"]["details"]
    shown = (first / "stdout").read_text()
    assert f"mine.py:Mine forfeited {len(forfeited)} games" in shown
    assert "[bold]\\x1b[2Jlost" in shown
    assert "too close to call" in shown
    assert 'mine.py", line 8' in (first / "stderr").read_text()
    assert "thinking" not in shown + (first / "stderr").read_text()
    assert (first / "out/bots.log").read_text().startswith("thinking")


def test_records_replay(first):
    games = lines(first / "out")
    for game in (games[-1], next(game for game in games if game["forfeit"])):
        arguments = ["replay", str(first / "out/games.jsonl"), "--line", str(game["game"])]
        assert CliRunner().invoke(main, arguments).exit_code == 0


def test_killed_midway_it_leaves_nothing_behind_and_resumes_to_the_same_results(first, here):
    (here / "stall").touch()
    arguments, begun = [*ARGUMENTS, "--out", "out"], ["--seed=7", "--workers=1", "--no-sandbox"]
    with running(here, "tournament", *arguments, *begun) as process:
        wait_until(lambda: (here / "stalled").exists() and lines(here / "out"), "some games")
        assert "is in use" in refusal(*arguments, "--workers", "1")
        family = psutil.Process(process.pid).children(recursive=True)
    wait_until(lambda: not any(map(is_running, family)), "its processes to end")
    before = lines(here / "out")
    (here / "stall").unlink()
    run(here, *arguments, "--workers", "2")
    assert results(here / "out") == results(first / "out")
    assert lines(here / "out")[: len(before)] == before, "stored games are not played again"
    assert "Resuming after" in (here / "stderr").read_text()


def test_ctrl_c_ends_even_a_bot_that_hangs_in_native_code(here):
    arguments = [f"{BAD_BOTS}:HangsInNativeCode", "--games", "1", "--move-seconds", "600"]
    with running(here, "tournament", *arguments, "--no-sandbox", "--out", "out") as process:
        wait_until(lambda: (here / "hanging").exists(), "the bot to hang")
        family = psutil.Process(process.pid).children(recursive=True)
        os.kill(process.pid, signal.SIGINT)
        assert process.wait(60) == 130
    assert "again to resume" in (here / "stderr").read_text()
    wait_until(lambda: not any(map(is_running, family)), "its processes to end")


def test_a_worker_elsewhere_plays_the_same_games_with_its_own_copy(first, here, settings):
    (elsewhere := here / "elsewhere").mkdir()
    (elsewhere / "theirs.py").write_text(MINE)
    servers = ["--redis", settings.redis, "--queue-redis", settings.queue_redis]
    allowed = ["--allow-bot", "theirs.py:Mine"]
    with running(elsewhere, "worker", *servers, *allowed, FOURCURES_PREFIX=settings.prefix):
        arguments = [*ARGUMENTS, "--seed", "7", "--workers", "0", "--out", "out", *servers]
        run(here, *arguments, FOURCURES_PREFIX=settings.prefix)
    assert results(here / "out") == results(first / "out")
    assert not (here / "out/store").exists()
    assert "worker --redis URL --allow-bot mine.py:Mine" in (here / "stderr").read_text()


def test_another_tournament_in_the_same_folder_is_refused(first, here):
    (here / "out").mkdir()
    for name in ("manifest.json", "games.jsonl"):
        shutil.copy(first / "out" / name, here / "out")
    arguments = [*ARGUMENTS, "--out", "out"]
    assert "games was 30 and is now 31" in refusal(*arguments, "--games", "31")
    assert 'seed was "7" and is now "8"' in refusal(*arguments, "--seed", "8")
    (here / "mine.py").write_text(MINE + "# tuned")
    assert "the bot mine.py:Mine has changed" in refusal(*arguments)
    (here / "out/manifest.json").write_text("[]")
    assert "not a tournament's manifest" in refusal(*arguments)
    (here / "out/manifest.json").unlink()
    assert "games.jsonl would be overwritten" in refusal(*arguments)
    assert lines(here / "out") == lines(first / "out")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["heuristc"], "did you mean heuristic?"),
        (["random+missing.py:Bot"], "there is no file missing.py"),
        (["exec:no-such-program"], "there is no such program"),
        (["random", "mine.py:Mien", "--workers", "1"], "has no class Mien; use mine.py:Mine"),
        (["random", "--players", "2,five"], "--players: expected a whole number"),
        (["random", "--roles", "Medic,Sceintist"], "--roles: 'sceintist' is not a role; did"),
        (["random", "--sprt"], "--sprt: it compares exactly two teams"),
        (["random", "--workers", "0"], "--workers 0 needs --redis"),
    ],
)
def test_what_cannot_be_played_is_reported_before_anything_is_written(here, arguments, cause):
    assert cause in refusal(*arguments, "--games", "5", "--out", "out")
    assert not (here / "out").exists()


@pytest.mark.parametrize("whole_worker", [True, False])
def test_time_during_which_the_worker_was_paused_is_on_no_clock(here, whole_worker):
    arguments = [f"{BAD_BOTS}:Pausable", "--games", "2", "--move-seconds", "2", "--workers", "1"]
    with running(here, "tournament", *arguments, "--no-sandbox", "--out", "out") as process:
        wait_until(lambda: (here / "thinking").exists(), "the bot to think")
        command = psutil.Process(process.pid)
        referees = [child for child in command.children() if "referee" in str(child.cmdline())]
        paused = [command, *referees] if whole_worker else referees
        for each in paused:
            each.suspend()
        time.sleep(2.5)
        (here / "go_on").touch()
        for each in reversed(paused):
            with suppress(psutil.NoSuchProcess):
                each.resume()
        assert process.wait(120) == 0
    games = lines(here / "out")
    assert [game["forfeit"] for game in games] == [None, None]
    assert max(seat["slowest"] for game in games for seat in game["seats"]) < 2
