"""`heuristic` and `random` can play whatever may be set up."""

from itertools import islice
from random import Random

import pytest

from fourcures import Game
from fourcures_bots.running.catalog import load_named
from tests.support.playing import Playing
from tests.support.variants import VARIANTS, case_of

BASE_GAME = {"expansions": [], "challenges": [], "mode": "standard"}
MOST_MOVES = 3000
TEAMS = (["heuristic"], ["heuristic", "random"])


def seat_counts(variant):
    if variant["mode"] == "solo":
        return [1]
    fewest = 3 if "bio_terrorist" in variant["challenges"] else 2
    return range(fewest, 6 if variant["expansions"] else 5)


@pytest.mark.parametrize(
    "variant", [pytest.param(BASE_GAME, id="base"), *map(case_of, VARIANTS, VARIANTS)]
)
def test_every_answer_is_legal_and_every_game_ends(variant):
    for seats in seat_counts(variant):
        seed = f"{variant} {seats}"
        rng = Random(seed)
        for names in (rng.choice(TEAMS) if seats > 1 else ["heuristic"], ["random"]):
            game = Game(
                seed=seed,
                seats=seats,
                epidemics=rng.randint(4, 7 if variant["expansions"] else 6),
                talk=rng.choice(["free", "free", "none"]),
                consent=rng.choice(["ask", "auto"]),
                **variant,
            )
            bots = [load_named(name) for name in names] * seats
            for _ in islice(playing := Playing(game, bots), MOST_MOVES):
                pass
            assert playing.table.state.status in ("won", "lost"), (seats, names)
