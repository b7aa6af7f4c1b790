"""In `play` and `join` no bot hangs the command, and none outlives it."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner

from fourcures import Client
from fourcures.cli import main
from fourcures_bots.running.child import kinds
from tests.support.services import FOURCURES, is_running
from tests.support.waiting import wait_until

ONE_TURN = {"seats": [{"role": "medic"}, {"role": "scientist"}], "player_deck": ["lima"]}
LOOPS = "class Loops:\n    def choose(self, view, rng):\n        while True: pass\n"


@pytest.fixture(autouse=True)
def in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("start.json").write_text(json.dumps(ONE_TURN))


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def test_a_class_that_loops_for_ever_is_held_to_its_time_in_play_and_join(service_url):
    Path("loops.py").write_text(LOOPS)
    played = run("play", "loops.py:Loops", "random", "--position=start.json", "--move-seconds=1")
    with Client(service_url) as client:
        link = client.create(seats=[{}, {"bot": "random"}], position=ONE_TURN).link
    for result in (played, run("join", link, "--bot", "loops.py:Loops", "--move-seconds=1")):
        assert (result.exit_code, "Result: lost (cards)" in result.stdout) == (0, True)
        assert "ran out of time: no answer within 1 s. Playing end_actions" in result.stderr
        assert "line 3 in choose" in result.stderr


def test_a_program_that_dies_as_it_loads_takes_no_seat(service_url):
    Path("bot.py").write_text("import time\ntime.sleep(0.3)\nimport not_installed")
    with Client(service_url) as client:
        host = client.create()
        result = run("join", host.link, "--bot", f"exec:{sys.executable} -S bot.py")
        assert (result.exit_code, "No module named 'not_installed'" in result.stderr) == (1, True)
        assert all(seat.open for seat in host.view().occupants)


def test_a_programs_loading_is_on_no_clock_but_has_a_limit(monkeypatch):
    monkeypatch.setattr(kinds, "FIRST_ANSWER_SECONDS", 0)
    Path("slow.sh").write_text("""sleep 1.5; read view; echo '{"type": "end_actions"}'""")
    command = ["play", "exec:sh slow.sh", "random", "--position=start.json", "--move-seconds=1"]
    result = run(*command)
    assert (result.exit_code, result.stderr) == (0, "")
    monkeypatch.setattr(kinds, "PROGRAM_LOAD_SECONDS", 0.1)
    result = run(*command)
    assert (result.exit_code, "did not begin to read its input" in result.stderr) == (1, True)


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGHUP])
def test_nothing_outlives_a_signal(number):
    # `timeout` moves to a process group of its own.
    Path("bot.sh").write_text("read view; timeout 600 sh -c 'touch thinking; sleep 600'; true")
    argv = [*FOURCURES, "play", "exec:sh bot.sh", "random", "--position", "start.json"]
    with subprocess.Popen(argv, stdout=subprocess.DEVNULL) as command:
        wait_until(Path("thinking").exists, "the program to think")
        family = psutil.Process(command.pid).children(recursive=True)
        command.send_signal(number)
    assert command.returncode == -number
    wait_until(lambda: not any(map(is_running, family)), "its processes to end", 20)


def test_a_class_may_read_the_keyboard():
    source = "class Asks:\n    def choose(self, view, rng):\n        return {'type': input()}\n"
    Path("asks.py").write_text(source)
    argv = [*FOURCURES, "play", "asks.py:Asks", "random", "--position", "start.json"]
    done = subprocess.run(argv, input=b"end_actions\n", capture_output=True, check=True)
    assert done.stderr == b""


def test_signals_and_reasons_are_told_unless_there_is_no_talk():
    command = ["play", "heuristic", "heuristic", "--seed", "1", "--epidemics", "5"]
    talking, silent = run(*command), run(*command, "--talk", "none")
    for words in ("plays with an open hand", ": I am collecting"):
        assert (words in talking.stdout, words in silent.stdout) == (True, False)
    assert (": My plan: " in talking.stderr, silent.stderr) == (True, "")
    assert run(*command, "--hands", "private").stdout == talking.stdout
