"""A fixed list of positions with the planner's answers, so that a change to its play shows at once.

After a change that is meant, write them anew: python -m tests.planner.test_answers
"""

import os
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest

from fourcures_bots.heuristic.brink import is_terrorist
from fourcures_bots.planner.bot import Planner
from fourcures_bots.planner.searcher import Searcher
from fourcures_engine.core.commands import ShowHand
from fourcures_engine.game import Game
from tests.sim.positions import LAB_VARIANTS, VARIANTS, seat_counts

ANSWERS = Path(__file__).with_name("answers.txt")
TABLES = {"open": [], "silent": [], "mixed": [0]}  # who shows a private hand
TURNS = 3
TERRORIST = {"expansions": ["on_the_brink"], "challenges": ["bio_terrorist"], "seats": 3}


def answers():
    """The first turns of seeded deals: each command, and the search's chance to the last bit."""
    planner, searcher, lines = Planner(), Searcher(Planner.effort, Planner.guessing_effort), []
    games = {}
    for number in range(len(VARIANTS) * len(TABLES)):
        table = list(TABLES)[number % len(TABLES)]
        options = VARIANTS[number % len(VARIANTS)] | {"consent": "auto", "epidemics": 6}
        hands = "open" if table == "open" else "private"
        game = Game(seats=2 + number // 5, hands=hands, seed=f"answers {number}", **options)
        for seat in TABLES[table]:
            game.play(seat, ShowHand())
        games[f"Deal {number}, {table}"] = game
    for number, variant in enumerate([*LAB_VARIANTS, TERRORIST]):
        options = {"seats": seat_counts(variant)[0], "consent": "auto"} | variant
        games[f"Variant {number}"] = Game(seed=f"answers {number}", **options)
    for name, game in games.items():
        lines.append(f"# {name}")
        while game.status == "playing" and game.view().turn <= TURNS:
            view = game.view(game.waiting_for[0])
            command = planner.choose(view, Random(0))
            chance = None if is_terrorist(view) else searcher.best(view).chance
            lines.append(f"{view.you} {command!r} {chance!r}")
            game.play(view.you, command)
    return lines


def test_it_gives_the_same_answers_as_ever():
    assert answers() == ANSWERS.read_text().splitlines()


@pytest.mark.long
def test_code_for_the_plainest_processor_gives_them_too():
    code = "from tests.planner import test_answers as t; print(*t.answers(), sep='\\n')"
    plain = os.environ | {"NUMBA_CPU_NAME": "generic", "NUMBA_CPU_FEATURES": ""}
    printed = subprocess.check_output(
        [sys.executable, "-c", code], cwd=Path(__file__).parents[2], env=plain, text=True
    )
    assert printed == ANSWERS.read_text()


if __name__ == "__main__":
    ANSWERS.write_text("\n".join(answers()) + "\n")
