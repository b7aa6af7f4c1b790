"""Games in a real child process, with real bad bots."""

import json
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

import fourcures
from fourcures_bots.errors import BotLoadError
from fourcures_bots.running.fingerprints import identity
from fourcures_engine.play.record import check
from fourcures_engine.wire.records import record_from_json
from fourcures_tournaments.running.referee import play_game
from fourcures_tournaments.running.runner import LocalBot, Runner
from fourcures_tournaments.schedule.options import plan_from_json
from tests.support.services import FOURCURES

BOTS = Path(__file__).with_name("bad_bots.py")


@pytest.fixture(scope="module")
def runner(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, closing(Runner()) as shared:
        patch.chdir(tmp_path_factory.mktemp("bots"))
        yield shared


def play(runner, *teams, start=0, **options):
    plan = plan_from_json({"teams": teams, "games": 1, "seed": "s", "move_seconds": 60} | options)
    local_bots = {bot: LocalBot(bot, identity(bot)) for bot in plan.bots}
    played = runner.play(plan, local_bots, range(start, plan.total))
    lines = [json.loads(game.line()) for game in played]
    for line in lines:
        *_, end = check(record_from_json(line["record"]))
        assert (end.state.turn, end.state.outbreaks) == (line["turns"], line["outbreaks"])
    return lines


def test_a_game_is_the_one_that_play_gives_for_its_seed(runner):
    for line in play(runner, "heuristic+random", games=2, players=3, epidemics=5):
        options, seats = line["record"]["options"], line["seats"]
        game = fourcures.play([seat["bot"] for seat in seats], seed=options["seed"], epidemics=5)
        assert line["record"] == game.record()
        asked = [m for m in line["record"]["moves"] if m["command"]["type"] != "show_hand"]
        assert sum(seat["moves"] for seat in seats) == len(asked)
        assert sum(seat["turns"] for seat in seats) == line["turns"]
        assert 0 < sum(seat["seconds"] for seat in seats) < line["seconds"]


@pytest.mark.parametrize(
    ("bot", "kind", "reason", "details"),
    [
        ("Raises", "raised", "KeyError: 'paris'", "in misbehave"),
        ("CallsExit", "exited", "sys.exit(4)", "in misbehave"),
        ("Cheats", "illegal", "illegal cure", ""),
        ("Vanishes", "exited", "status 3", "my last output"),
        ("Crashes", "exited", "signal 11", "in misbehave"),
        ("KilledAlways", "exited", "signal 9", ""),
        ("Floods", "flooded", "16 MB", "xxxx"),
        ("HangsInNativeCode", "timeout", "in 1 s", "in misbehave"),
    ],
)
def test_a_bad_bot_forfeits_and_the_next_game_is_played(runner, bot, kind, reason, details):
    spec, seconds = f"{BOTS}:{bot}", 1 if kind == "timeout" else 60
    bad, good = play(runner, f"random+{spec}", "random", move_seconds=seconds)
    forfeit = bad["forfeit"]
    assert (forfeit["kind"], forfeit["seat"], forfeit["bot"]) == (kind, 1, spec)
    assert reason in forfeit["reason"]
    assert details in forfeit["details"]
    assert bad["status"] == bad["record"]["status"] == "abandoned"
    assert bad["turns"] >= 3
    # The move that failed counts, with its time, and so do those before it.
    assert sum(seat["moves"] for seat in bad["seats"]) == len(bad["record"]["moves"]) + 1
    assert all(0 < seat["slowest"] <= seat["seconds"] < bad["seconds"] for seat in bad["seats"])
    assert sum(bad["actions"].values()) >= 8
    if kind == "timeout":
        assert (bad["seats"][1]["slowest"] >= 1, bad["seats"][1]["cpu_seconds"] > 0) == (True, True)
    assert bad["record"]["moves"] == good["record"]["moves"][: len(bad["record"]["moves"])]
    assert (good["forfeit"], good["status"]) == (None, "lost")


@pytest.mark.parametrize("bot", ["Prints", "KilledOnce", "KillsTheReferee", "SlowToLoad"])
def test_what_is_no_fault_changes_nothing(runner, bot):
    seconds = 1 if bot == "SlowToLoad" else 60
    line, plain = play(runner, f"{BOTS}:{bot}", "random", move_seconds=seconds)
    assert line["forfeit"] is None
    assert line["record"]["moves"] == plain["record"]["moves"]


@pytest.mark.parametrize(
    ("script", "kind", "details"),
    [
        ("read view; echo broken >&2; exit 1", "exited", "broken"),
        ("read view; echo hello; read more", "illegal", ""),
        ("cat /dev/zero", "flooded", ""),
    ],
)
def test_a_bad_program_forfeits_each_game(runner, tmp_path, script, kind, details):
    (tmp_path / "bot.sh").write_text(script)
    for line in play(runner, f"exec:sh {tmp_path / 'bot.sh'}", games=2):
        assert line["forfeit"]["kind"] == kind
        assert details in line["forfeit"]["details"]


def test_a_program_plays(runner, tmp_path):
    (tmp_path / "bot.py").write_text(
        "import json, sys\n"
        "for line in sys.stdin: print(json.dumps(json.loads(line)['legal'][0]), flush=True)"
    )
    (line,) = play(runner, f"exec:{sys.executable} {tmp_path / 'bot.py'}")
    assert (line["status"], line["seats"][0]["cpu_seconds"]) == ("lost", None)


def test_whole_turns_are_played_as_in_this_process_or_not_at_all(runner):
    whole, lost = play(runner, f"{BOTS}:Turns", f"{BOTS}:GetsLost", event_cards=[])
    seed = whole["record"]["options"]["seed"]
    here = fourcures.play([f"{BOTS}:Turns"] * 2, seed=seed, event_cards=[])
    assert whole["record"] == here.record()
    assert whole["actions"] == {"drive": 4 * whole["turns"]}
    assert sum(seat["moves"] for seat in whole["seats"]) == len(whole["record"]["moves"])
    assert (lost["forfeit"]["kind"], lost["record"]["moves"]) == ("illegal", [])
    assert "illegal drive: sydney is not next to" in lost["forfeit"]["reason"]


def test_a_built_in_bot_is_held_to_its_time():
    class Slow:
        def choose(self, view, rng):
            sum(range(3_000_000))
            return view.legal[0]

    plan = plan_from_json({"teams": ["slow"], "games": 1, "move_seconds": 0.001})
    assert json.loads(play_game(plan, 0, {"slow": Slow()}).result)["forfeit"]["kind"] == "timeout"


HANGS_AS_MEDIC = """
from fourcures_bots.random_bot import RandomBot
def spin(self, view, rng):
    while view.seats[view.you].role == "medic":
        pass
    return view.legal[0]
RandomBot.choose = spin
"""


def test_a_built_in_bot_that_hangs_forfeits_and_the_next_game_is_played(tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(HANGS_AS_MEDIC)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    roles = [["medic", "scientist"], ["researcher", "scientist"]]
    with closing(Runner()) as own:
        hung, played = play(own, "random", roles=roles, move_seconds=0.2)
    assert (hung["forfeit"]["kind"], played["forfeit"]) == ("timeout", None)
    assert "in spin" in hung["forfeit"]["details"]


def test_a_plug_in_plays_outside_the_referees_process(tmp_path, monkeypatch):
    source = "import sys\nclass Mine:\n  def choose(self, *_): raise OSError(sys.orig_argv[3])"
    (tmp_path / "my_plug_in.py").write_text(source)
    (info := tmp_path / "my_plug_in-1.0.dist-info").mkdir()
    (info / "METADATA").write_text("Name: my-plug-in\nVersion: 1.0\n")
    (info / "entry_points.txt").write_text("[fourcures.bots]\nmine = my_plug_in:Mine\n")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    checked = subprocess.run([*FOURCURES, "check", "mine"], capture_output=True, text=True)
    assert "raised OSError: fourcures_bots.running.child.host" in checked.stdout


def test_a_programs_loading_is_in_none_of_its_times(runner, tmp_path):
    (tmp_path / "bot.sh").write_text("sleep 4.2; read view; echo hello; read more")
    (line,) = play(runner, f"exec:sh {tmp_path / 'bot.sh'}", move_seconds=1)
    assert line["forfeit"]["kind"] == "illegal"
    assert sum(seat["seconds"] for seat in line["seats"]) < 4


def test_even_a_careless_bot_is_repeatable(runner):
    first = play(runner, f"{BOTS}:Careless", games=3)[2]
    runner.close()
    (again,) = play(runner, f"{BOTS}:Careless", games=3, start=2)
    assert again["record"] == first["record"]


def test_a_bot_that_dies_as_it_loads_is_reported(runner):
    with pytest.raises(BotLoadError, match=r"OnLoading: it exited with status 5.*\nno weights"):
        play(runner, f"{BOTS}:VanishesOnLoading")


def test_a_file_that_changed_is_not_loaded(runner, tmp_path):
    spec = f"{shutil.copy(BOTS, tmp_path)}:Steady"
    local_bots = {spec: LocalBot(spec, identity(spec))}
    (tmp_path / BOTS.name).write_text("raise SystemExit")
    with pytest.raises(BotLoadError, match="has changed"):
        runner.load(plan_from_json({"teams": [spec], "games": 1}), local_bots, spec)
