"""The expansions as settings of a tournament, and as options of `play`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

import fourcures
from fourcures.cli import main
from tests.tournaments.commands import lines, read, refusal, tournament, write

pytestmark = pytest.mark.usefixtures("folder")

BRINK, LAB = ["--expansions", "on_the_brink"], ["--expansions", "on_the_brink,in_the_lab"]
TERROR = [*BRINK, "--challenges", "bio_terrorist"]
BOTS = """
class BaseOnly:
    can_play = ()
    def choose(self, view, rng): return view.legal[0]

class Rival:
    def choose(self, view, rng): return rng.choice(view.legal)

class Quits:
    def choose(self, view, rng): raise SystemExit
"""


def test_each_game_is_the_one_that_play_gives_for_its_setting():
    sets = ["--challenges", "none", "--challenges", "Virulent Strain,mutation"]
    flags = ["--mode", "standard,solo", "--players", "1,5", "--epidemics", "7"]
    tournament("random", *LAB, *sets, *flags, "--games", "1", "--out", "out")
    games = lines(Path("out"))
    assert [(g["players"], g.get("mode"), len(g.get("challenges", ()))) for g in games] == [
        (seats, mode, count) for seats, mode in [(1, "solo"), (5, None)] for count in (0, 2)
    ]
    for game in games:
        options = {
            name: game.get(name) for name in ("epidemics", "expansions", "challenges", "mode")
        }
        seed = game["record"]["options"]["seed"]
        again = fourcures.play(["random"] * game["players"], seed=seed, **options)
        assert game["record"] == again.record()


def test_both_sides_of_a_bio_terrorists_games_are_reported():
    write({"bots.py": BOTS})
    shown = tournament(
        "random", *TERROR, "--terrorist", "bots.py:Rival", "--games", "4", "--out", "out"
    )
    games = lines(Path("out"))
    for game in games:
        assert [seat["bot"] for seat in game["seats"]] == ["random", "random", "bots.py:Rival"]
        assert sum(seat["turns"] for seat in game["seats"][:2]) == game["turns"]
        assert game["seats"][2]["role"] == "bio_terrorist"
        assert fourcures.Game.from_record(game["record"]).record() == game["record"]
    (against,) = read("out", "standings")["terrorist"]["against"]
    assert 0 < against["wins"] == sum(game["record"]["winners"] == [2] for game in games)
    assert "Bio-Terrorist bots.py:Rival against Won" in shown
    assert "Bio-Terrorist" in Path("out/report.html").read_text()


def test_his_forfeit_is_no_loss_of_the_teams():
    write({"bots.py": BOTS})
    shown = tournament("random", *TERROR, "--terrorist=bots.py:Quits", "--games=1", "--out=out")
    (team,) = read("out", "standings")["teams"]
    assert (team["wins"], team["forfeits"]) == (1, 0)
    assert "The wins include 1 forfeit by the Bio-Terrorist." in shown


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["bots.py:BaseOnly", *BRINK, "--workers=1"], "BaseOnly cannot play with on_the_brink"),
        (["random", *TERROR, "--terrorist", "bots.py:BaseOnly"], "BaseOnly cannot play with"),
        (["random", "--players", "5"], "--players: "),
        (["random", "--epidemics", "7"], "--epidemics: "),
        (["random", "--challenges", "mutation"], "--challenges: "),
    ],
)
def test_what_cannot_be_played_is_refused(arguments, cause):
    write({"bots.py": BOTS})
    assert cause in refusal(*arguments, "--games", "1", "--out", "out")


@pytest.mark.parametrize(
    "arguments",
    [
        ["random"] * 5 + [*BRINK, "--epidemics", "7", "--challenges", "virulent_strain,mutation"],
        ["random", *LAB, "--mode", "solo", "--challenges", "lab"],
        ["random", "random", *TERROR, "--terrorist", "random"],
    ],
    ids=["five", "solo", "terrorist"],
)
def test_play_narrates_them_and_their_records_replay(arguments):
    def run(*words):
        return CliRunner().invoke(main, words, catch_exceptions=False)

    played = run("play", *arguments, "--seed", "1", "--record", "game.json")
    assert (played.exit_code, played.stderr) == (0, "")
    assert len(json.loads(Path("game.json").read_text())["options"]["seats"]) == arguments.count(
        "random"
    )
    assert run("replay", "game.json").stdout == played.stdout
    write({"bots.py": BOTS})
    refused = run("play", "bots.py:BaseOnly", *arguments[1:])
    assert (refused.exit_code, "BaseOnly cannot play with" in refused.stderr) == (1, True)
