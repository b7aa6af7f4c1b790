"""`heuristic` and `random` can play whatever may be set up."""

from itertools import islice, product
from random import Random

import pytest

from fourcures import Game
from fourcures_bots.catalog import load_named
from fourcures_bots.decision import ask
from fourcures_bots.playing import play_out
from fourcures_engine.core.refusals import Malformed

EXPANSIONS = ([], ["on_the_brink"], ["on_the_brink", "in_the_lab"])
CHALLENGES = [
    [name for name in names if name]
    for names in product(
        (None, "virulent_strain"),
        (None, "lab"),
        (None, "mutation", "worldwide_panic", "bio_terrorist"),
    )
]
MOST_MOVES = 3000


def allowed_games(label):
    """Each with a difficulty and a way to talk of its own."""
    for expansions, challenges, seats in product(EXPANSIONS, CHALLENGES, range(1, 6)):
        seed = f"{label} {expansions} {challenges} {seats}"
        rng = Random(seed)
        options = {
            "epidemics": rng.randint(4, 7 if expansions else 6),
            "talk": rng.choice(["free", "free", "none"]),
            "consent": rng.choice(["ask", "auto"]),
            **({"mode": "solo"} if seats == 1 else {}),
        }
        try:
            yield Game(
                seed=seed, seats=seats, expansions=expansions, challenges=challenges, **options
            )
        except Malformed:
            continue


@pytest.mark.parametrize(
    "names", [["heuristic"], ["random"], ["heuristic", "random"]], ids="+".join
)
def test_every_answer_is_legal_and_every_game_ends(names):
    bots, played = [load_named(name) for name in names] * 5, 0
    for game in allowed_games(names):
        for _ in islice(play_out(game, bots, ask), MOST_MOVES):
            pass
        assert game.status in ("won", "lost"), game.record()["options"]
        played += 1
    # By expansion: the sets of challenges without the Bio-Terrorist, and with, times their seats.
    assert played == 3 + (4 * 4 + 2 * 3) + (12 * 5 + 4 * 3)
