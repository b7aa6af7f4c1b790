"""How hard to search, and a workspace set up to do so."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ..value.weights import flat
from .workspace import AN_EVENT_CARD, SPENDINGS, Breadth, Workspace


@dataclass(frozen=True)
class Width:
    """See `Breadth`. The triples are for plans that spend nothing, a card and an event card."""

    beam: tuple[int, int, int]
    judged: tuple[int, int, int]
    guesses: int
    plans: int = 1


@dataclass(frozen=True)
class Effort:
    """See `Lookahead`."""

    now: Width
    later: Width = Width(beam=(3, 1, 1), judged=(6, 2, 2), guesses=2)
    turns: int = 2
    samples: int = 0
    prior: float = 8.0
    margin: float = 0.4


def make_workspace(
    effort: Effort,
    score: NDArray[np.float64],
    network: NDArray[np.float32] | None,
    critic: NDArray[np.float32] | None = None,
) -> Workspace:
    """Without a network, the hand-made score alone judges. With a critic, it is one of a view."""
    workspace = Workspace.blank()
    _set_breadth(workspace.breadth, effort.now)
    lookahead = workspace.lookahead
    _set_breadth(lookahead.breadth, effort.later)
    lookahead.turns, lookahead.samples = effort.turns, effort.samples
    lookahead.prior, lookahead.margin = effort.prior, effort.margin
    flat(workspace.evaluator.scorer.weights, np.float64)[:] = score
    if network is None:
        workspace.evaluator.score_share = 0.05
    else:
        set_networks(workspace, network, critic)
    return workspace


def set_networks(
    workspace: Workspace, network: NDArray[np.float32], critic: NDArray[np.float32] | None
) -> None:
    workspace.evaluator.use_network = workspace.critic.use_network = True
    flat(workspace.evaluator.network, np.float32)[:] = network
    if critic is not None:
        workspace.evaluator.one_view = True
        flat(workspace.critic.network, np.float32)[:] = critic


def _set_breadth(breadth: Breadth, width: Width) -> None:
    for spent in range(SPENDINGS):
        place = min(spent, AN_EVENT_CARD)
        breadth.beam[spent], breadth.judged[spent] = width.beam[place], width.judged[place]
    breadth.guesses, breadth.plans = width.guesses, width.plans
