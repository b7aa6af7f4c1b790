"""Tuning the score to lead a narrow beam to the plans that the network likes.

No game is played out, so there is little noise.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourcures_sim.model.state import PLAYING

from ..search.effort import Effort, Width, make_workspace
from ..value.weights import Trained, flat
from . import matches
from .selfplay import mean_best_chance

Vector = NDArray[np.float64]

POSITIONS_A_GAME = 10  # of those in a round of self-play
_NARROW = Width(beam=(4, 2, 1), works=(6, 3, 2), more_ends=3, guesses=2)
_MOST_TURNS = 27
_FACTOR = 1.4
_LEAST_GAIN = 3e-5  # so a weight that these games have no use for stays as it is


def tune(
    trained: Trained, games: Any, rng: np.random.Generator, threads: int
) -> tuple[Vector, float]:
    """One sweep, on these games stopped at random turns: the score, and their mean chance."""
    workspaces = [make_workspace(Effort(_NARROW, _NARROW), trained) for _ in range(threads)]
    games["last_turn"] = rng.integers(2, _MOST_TURNS, len(games))
    matches.play(workspaces, games)
    stopped = games[games["state"]["status"] == PLAYING]

    def fitness(tried: Vector) -> float:
        flat(workspaces[0].evaluator.scorer.weights, np.float64)[:] = tried
        return mean_best_chance(workspaces[0], stopped)

    return sweep(trained.score, fitness)


def sweep(weights: Vector, fitness: Callable[[Vector], float]) -> tuple[Vector, float]:
    """Try each weight larger and smaller, and keep the changes that help."""
    best = fitness(weights)
    for place in range(len(weights)):
        for factor in (_FACTOR, 1 / _FACTOR):
            tried = weights.copy()
            tried[place] *= factor
            if (found := fitness(tried)) > best + _LEAST_GAIN:
                weights, best = tried, found
                break
    return weights, best
