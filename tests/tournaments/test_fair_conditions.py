"""How a bot is wrapped changes no game, and what does differ between teams is said."""

import sys
from pathlib import Path

import pytest

import fourcures
from tests.support.api import Api
from tests.support.entrants import playing, when_over
from tests.support.waiting import wait_until
from tests.tournaments.commands import lines, read, tournament, write

pytestmark = pytest.mark.usefixtures("folder")

WRAPPED = """
import json, random, sys
from fourcures import load_bot
from fourcures_engine.wire.commands import command_to_json
from fourcures_engine.wire.views import view_from_json

class Wrapped:
    choose = load_bot("heuristic").choose

class Shy(Wrapped):
    shows_hand = False

if __name__ == "__main__":
    for view in map(json.loads, sys.stdin):
        command = Wrapped.choose(view_from_json(view), random.Random(view["rng_seed"]))
        print(json.dumps(command_to_json(command)), flush=True)
"""


def assert_is_heuristics(record):
    alone = fourcures.play(["heuristic"] * 2, seed=record["options"]["seed"], epidemics=5)
    assert record["moves"] == alone.record()["moves"]


@pytest.mark.parametrize(
    ("flags", "kind", "said"),
    [
        ([], "sandbox", "ran in the sandbox"),
        (["--no-sandbox"], "no_sandbox", "without the sandbox"),
    ],
)
def test_a_name_a_class_and_a_program_play_alike_and_differences_are_said(flags, kind, said):
    write({"bot.py": WRAPPED})
    own = ["bot.py:Wrapped", f"exec:{sys.executable} bot.py", "bot.py:Shy"]
    printed = tournament("heuristic", *own, "--epidemics=5", "--games=1", "--out=out", *flags)
    *alike, shy = (game["record"] for game in lines(Path("out")))
    for record in alike:
        assert_is_heuristics(record)
    assert "show_hand" not in str(shy["moves"])
    assert read("out", "standings")["conditions"] == [
        {"kind": "hidden_hand", "bots": ["bot.py:Shy"]},
        {"kind": kind, "bots": own},
    ]
    for text in (printed, Path("out/report.html").read_text()):
        assert "bot.py:Shy played with a hidden hand" in text
        assert said in text
    assert read("out", "manifest")["libraries"]["python"] == sys.version.split()[0]


def test_so_does_an_entrant_beside_a_built_in_teammate(service_url):
    api = Api(service_url)
    with fourcures.Client(service_url) as client:
        ada = client.register("wrapped", public=True)
        options = {"teams": ["@wrapped+heuristic"], "games": 2, "epidemics": 5, "move_seconds": 60}
        started = api.post("/v1/tournaments", options).ok(201)
        with playing(ada, "heuristic"):
            over = wait_until(lambda: when_over(api, started), "the end", pause=0.2)
    assert over["standings"]["conditions"] == []
    for game in (1, 2):
        assert_is_heuristics(api.get(f"/v1/tournaments/{over['id']}/games/{game}/record").ok())
