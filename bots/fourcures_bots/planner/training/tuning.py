"""Tuning the hand-made score by a cross-entropy search in log space."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from ..value.score import Weights
from ..value.weights import flat

Vector = NDArray[np.float64]

CANDIDATES = 24
_ELITE = 8

_FIRST_GUESS = {
    "cure": 36,
    "eradication": 1,
    "best_hand": (21, 8, 3, 2, 0.6),
    "useful_card": 0.3,
    "any_card": 0.1,
    "unreachable_cure": 10,
    "set_from_station": 0.8,
    "hand_over": 4.6,
    "from_researcher": 2,
    "per_step_apart": 0.55,
    "per_card_lacking": 0.33,
    "full_next": 10,
    "full_later": 4,
    "full_always": 0.7,
    "full_neighbor": 0.6,
    "two_next": 0.3,
    "two_later": 1.6,
    "two_always": 0.4,
    "one_later": 0.4,
    "one_always": 0.15,
    "from_nearest": 0.1,
    "from_medic": 0.03,
    "from_next_player": 0.02,
    "quarantined": 1,
    "per_outbreak": 0.05,
    "late_threat": 4,
    "cube": 0.05,
    "short_supply": 0.03,
    "airlift": 1.7,
    "grant": 0.3,
    "other_event_card": 1,
    "coverage": 1.5,
    "pawn_from_station": 0.05,
    "retrieval": 5,
    "sample": 0.4,
    "strain": 0.3,
    "purple_cube": 0.5,
    "purple_per_cure": 0.15,
    "purple_per_step": 0.2,
    "purple_cure": 6,
}


def first_guess() -> Vector:
    weights = Weights.blank()
    for name, value in _FIRST_GUESS.items():
        setattr(weights, name, value)
    return flat(weights, np.float64).copy()


def next_generation(
    weights: Vector, spread: float, fitness: Callable[[Vector], float], rng: np.random.Generator
) -> Vector:
    """Try mirrored variations of the weights, and move to the mean of the best."""
    steps = rng.normal(0, spread, (CANDIDATES // 2, len(weights)))
    steps = np.concatenate([steps, -steps])
    ranked = np.argsort([-fitness(weights * np.exp(step)) for step in steps], kind="stable")
    return np.asarray(weights * np.exp(steps[ranked[:_ELITE]].mean(axis=0)))
