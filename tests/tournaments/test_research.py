"""Sweeps, labels, growth, positions and broken entries, as the command's users meet them."""

import json
import shutil
from collections import Counter
from pathlib import Path

import pytest
from click.testing import CliRunner

import fourcures
from fourcures.cli import main
from tests.tournaments.commands import lines, read, refusal, tournament, write

pytestmark = pytest.mark.usefixtures("folder")

MINE = """
class Mine:
    def __init__(self, reach=1, note=""):
        self.reach = reach

    def choose(self, view, rng):
        return rng.choice(view.legal[: self.reach])
"""
BROKEN = {
    "bad.py": "import not_installed",
    "raises.py": "class B:\n def choose(self, v, r): 1 / 0",
    "dies.sh": "echo no such module >&2; exit 3",
}


def test_a_labelled_sweep_is_a_team_for_each_value_and_is_plotted():
    write({"mine.py": MINE})
    shown = tournament("m=mine.py:Mine(reach=3|1, note='a+b')", "--games", "1", "--out", "out")
    wide, narrow = lines(Path("out"))
    assert (wide["team"], narrow["team"]) == ("m(reach=3)", "m(reach=1)")
    alone = fourcures.load_bot("mine.py:Mine(reach=3)")
    again = fourcures.play([alone] * 2, seed=wide["record"]["options"]["seed"]).record()
    assert (alone.reach, again["moves"]) == (3, wide["record"]["moves"])
    assert wide["record"]["moves"] != narrow["record"]["moves"]
    (sweep,) = read("out", "standings")["sweeps"]
    assert sweep["series"][0]["name"] == "m"
    assert [point["value"] for point in sweep["series"][0]["points"]] == [1, 3]
    assert "Win rate by reach" in Path("out/report.html").read_text()
    assert "mine.py" not in shown + Path("out/standings.csv").read_text()


def test_a_finished_folder_grows_by_what_is_missing_to_the_same_results():
    write({"mine.py": MINE})
    flags = ["--players", "2,3", "--out"]
    tournament("random", "--games", "3", *flags, "out")
    before = lines(Path("out"))
    shutil.rmtree("out/store")
    larger = ["mine.py:Mine(reach=4)", "random", "--games", "5", *flags]
    assert "grew from 1 team on 3 deals" in tournament(*larger, "out")
    after = lines(Path("out"))
    assert [game["game"] for game in after] == list(range(1, 21))
    # With their times, which no game that was played again would repeat.
    assert [old | {"game": 2 * old["game"]} for old in before] == after[1:12:2]
    tournament(*larger, "whole")
    assert [game["record"] for game in after] == [g["record"] for g in lines(Path("whole"))]
    assert read("out", "standings")["teams"] == read("whole", "standings")["teams"]
    assert "second look" in Path("out/report.html").read_text()
    assert "second look" not in Path("whole/report.html").read_text()
    smaller = ["random", "--games", "5", "--move-seconds", "100", *flags, "out"]
    assert "holds a different tournament: teams was" in refusal(*smaller)


def test_positions_are_settings_whose_unnamed_cards_are_shuffled_for_each_deal():
    two = {"seats": [{"role": "medic", "hand": ["paris"]}, {"role": "scientist"}]}
    three = {
        "seats": [*two["seats"], {"role": "researcher"}],
        "player_deck": ["lima", "..."],
        "epidemics_left": 0,
    }
    write({"two.json": json.dumps(two), "three.json": json.dumps(three)})
    positions = ["--position", "two.json", "--position", "three.json"]
    tournament("heuristic", *positions, "--talk", "none", "--games", "2", "--out", "out")
    games = lines(Path("out"))
    assert [(game["position"], game["players"], game["talk"]) for game in games] == 2 * [
        ("two.json", 2, "none"),
        ("three.json", 3, "none"),
    ]
    assert games[0]["record"]["moves"] != games[2]["record"]["moves"]
    for game in games:
        assert fourcures.Game.from_record(game["record"], 0).view(0).seats[0].hand == ("paris",)
        # Every turn but the last has four actions, spent or given up.
        assert 0 <= 4 * game["turns"] - sum(game["actions"].values()) < 4
        moves = Counter(move["command"]["type"] for move in game["record"]["moves"])
        assert (game["actions"]["treat"], moves["say"], moves["show_hand"]) == (
            moves["treat"],
            0,
            0,
        )
    write({"two.json": json.dumps(two | {"stations": ["lima", "lima"]})})
    assert "--position: two.json: " in refusal("random", *positions, "--games", "1", "--out", "new")


def test_every_broken_entry_is_named_and_with_skip_broken_the_rest_play():
    write(BROKEN)
    teams = ["random", "bad.py:B", "random+gone.py:B", "exec:sh dies.sh", "heuristic"]
    command = [*teams, "--games", "1", "--out", "out"]
    causes = ["'not_installed'", "there is no file gone.py", "status 3", "no such module"]
    shown = refusal(*command, "--workers", "1")
    assert all(cause in shown for cause in [*causes, "With --skip-broken, the other 2 teams"])
    assert not Path("out").exists()
    shown = tournament(*command, "--skip-broken")
    assert all(cause in shown for cause in causes)
    assert [game["team"] for game in lines(Path("out"))] == ["random", "heuristic"]
    assert len(read("out", "manifest")["skipped"]) == 3
    assert "random+gone.py:B" in Path("out/report.html").read_text()


def test_check_names_every_broken_bot_with_its_cause():
    write(BROKEN | {"mine.py": MINE})
    bots = ["bad.py:B", "mine.py:Mine(reach=2)", "raises.py:B", "heuristc", "mine.py:Mine(deep=2)"]
    result = CliRunner().invoke(main, ["check", *bots, "--move-seconds", "100"])
    *verdicts, sandbox = [line for line in result.stdout.splitlines() if not line.startswith(" ")]
    causes = ["'not_installed'", "of 4 games", "ZeroDivision", "did you mean", "argument 'deep'"]
    assert [line.split()[0] for line in verdicts] == ["BROKEN", "ok", *3 * ["BROKEN"]]
    assert sandbox == "Files and programs ran in the sandbox."
    assert all(cause in line for cause, line in zip(causes, verdicts, strict=True))
    assert (result.exit_code, "4 of 5 bots are broken" in result.stderr) == (1, True)
    assert CliRunner().invoke(main, ["check", "random"]).exit_code == 0
