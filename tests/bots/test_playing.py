import os
import shutil
from pathlib import Path

import pytest

from fourcures import Bot, Malformed, play
from fourcures_bots.heuristic import Heuristic

ROOT = Path(__file__).parents[2]
PYTHON_BOT, JAVASCRIPT_BOT = ROOT / "examples/first_bot.py", ROOT / "examples/first_bot.mjs"


def test_a_seed_gives_the_same_game_however_the_bots_are_named():
    first = play(["heuristic", "random"], seed=5).record()
    assert first["status"] in ("won", "lost")
    assert [seat["bot"] for seat in first["options"]["seats"]] == ["heuristic", "random"]
    for heuristic in (Heuristic, Heuristic()):
        assert play([heuristic, "random"], seed="5").record()["moves"] == first["moves"]


def test_options_reach_the_game():
    view = play(["random"] * 3, seats=[{}, {"role": "medic"}, {}], epidemics=6).view()
    assert (view.seats[1].role, view.options.epidemics) == ("medic", 6)


def test_of_several_seats_waited_for_the_lowest_goes_first():
    class Watching(Heuristic):
        def choose(self, view, rng):
            asked.append((view.you, view.waiting_for))
            return super().choose(view, rng)

    asked = []
    seats = [{"role": "medic", "hand": ["forecast"]}, {"role": "scientist", "hand": ["airlift"]}]
    play([Watching, Watching], seed=1, position={"seats": seats})
    assert (0, (0, 1)) in asked
    assert all(seat == waiting[0] for seat, waiting in asked)


def test_a_broken_bot_does_not_hang_the_game(caplog):
    class Broken(Bot):
        def choose(self, view, rng):
            raise RuntimeError("oops")

    assert play([Broken(), Broken()], seed=1).status == "lost"
    assert "raised RuntimeError: oops" in caplog.text


@pytest.mark.parametrize(
    ("bots", "options", "cause"),
    [
        ("random", {}, "one for each seat"),
        (["random"], {}, "takes 2 to 4"),
        (["random"] * 2, {"seats": 3}, "2 bots for 3 seats"),
        (["random"] * 3, {"position": {"seats": [{"role": "medic"}] * 2}}, "3 bots for 2 seats"),
        (["random"] * 2, {"epidemic": 5}, "did you mean epidemics"),
    ],
)
def test_what_makes_no_game_is_refused(bots, options, cause):
    with pytest.raises(Malformed, match=cause):
        play(bots, **options)


@pytest.mark.parametrize(
    "spec",
    [
        f"{PYTHON_BOT}:FirstBot",
        pytest.param(
            f"exec:node '{JAVASCRIPT_BOT}'",
            marks=pytest.mark.skipif(
                not shutil.which("node") and not os.environ.get("CI"), reason="needs node"
            ),
        ),
    ],
    ids=["python", "javascript"],
)
def test_the_first_bots_play_whole_games_without_a_fault(spec, caplog):
    moves = play([spec, spec], seed=2).record()["moves"]
    assert {"treat", "drive", "discard"} <= {move["command"]["type"] for move in moves}
    assert not caplog.text


@pytest.mark.parametrize("example", [PYTHON_BOT, JAVASCRIPT_BOT])
def test_the_docs_show_the_first_bots_which_take_ten_lines(example):
    source = example.read_text()
    assert len(source.splitlines()) <= 10
    assert source in (ROOT / "docs/bots.md").read_text()
