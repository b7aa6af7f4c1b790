"""How hard to search, and a mind set up to do so."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from fourcures_bots.planner.mind import Breadth, Mind
from fourcures_bots.planner.weights import flat


@dataclass(frozen=True)
class Width:
    """See `Breadth`. The triples are for plans that spend nothing, a card and an event."""

    beam: tuple[int, int, int]
    judged: tuple[int, int, int]
    guesses: int
    plans: int = 1


@dataclass(frozen=True)
class Effort:
    """See `Foresight`."""

    now: Width
    later: Width = Width(beam=(3, 1, 1), judged=(6, 2, 2), guesses=2)
    turns: int = 2
    samples: int = 0
    prior: float = 8.0
    margin: float = 0.4


def make_mind(
    effort: Effort, score: NDArray[np.float64], network: NDArray[np.float32] | None
) -> Mind:
    """Without a network, the hand-made score alone judges."""
    mind = Mind.blank()
    _set_breadth(mind.breadth, effort.now)
    foresight = mind.foresight
    _set_breadth(foresight.breadth, effort.later)
    foresight.turns, foresight.samples = effort.turns, effort.samples
    foresight.prior, foresight.margin = effort.prior, effort.margin
    flat(mind.judge.scorer.weights, np.float64)[:] = score
    if network is None:
        mind.judge.score_share = 0.05
    else:
        mind.judge.use_network = True
        flat(mind.judge.network, np.float32)[:] = network
    return mind


def _set_breadth(breadth: Breadth, width: Width) -> None:
    for spent, (beam, judged) in enumerate(zip(width.beam, width.judged, strict=True)):
        breadth.beam[spent], breadth.judged[spent] = beam, judged
    breadth.guesses, breadth.plans = width.guesses, width.plans
