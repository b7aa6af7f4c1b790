"""How hard to search, and a workspace set up to do so."""

import math
from dataclasses import dataclass

import numpy as np

from ..value.weights import Trained, flat
from .workspace import AN_EVENT_CARD, MAX_FUTURES, Breadth, Lookahead, Workspace

_FUTURES_A_SAMPLE = 7
_PRICE = 0.017


@dataclass(frozen=True)
class Width:
    """See `Breadth`. The triples are for plans that spend nothing, a card and an event card."""

    beam: tuple[int, int, int]
    works: tuple[int, int, int]
    more_ends: int
    guesses: int
    plans: int = 1


@dataclass(frozen=True)
class Effort:
    """See `Lookahead`."""

    now: Width
    later: Width = Width(beam=(6, 3, 2), works=(8, 5, 3), more_ends=5, guesses=2)
    turns: int = 2
    samples: float = 0
    """The time taken grows about in step with it."""
    prior: float = 2.5
    margin: float = 0.8


def make_workspace(effort: Effort, trained: Trained) -> Workspace:
    workspace = Workspace.blank()
    set_effort(workspace, effort)
    set_weights(workspace, trained)
    return workspace


def set_effort(workspace: Workspace, effort: Effort) -> None:
    workspace.breadth = _breadth(effort.now)
    workspace.lookahead = Lookahead.of(
        breadth=_breadth(effort.later),
        turns=effort.turns,
        most_futures=min(MAX_FUTURES, math.ceil(effort.samples * _FUTURES_A_SAMPLE)),
        price=_PRICE / (effort.samples * effort.samples) if effort.samples else 0.0,
        prior=effort.prior,
        margin=effort.margin,
    )


def set_weights(workspace: Workspace, trained: Trained) -> None:
    evaluator = workspace.evaluator
    flat(evaluator.scorer.weights, np.float64)[:] = trained.score
    flat(evaluator.network, np.float32)[:] = trained.network
    evaluator.one_view = trained.critic is not None
    if trained.critic is not None:
        flat(workspace.critic.network, np.float32)[:] = trained.critic


def _breadth(width: Width) -> Breadth:
    """A power has the quota of any other event card."""
    return Breadth.of(
        beam=(*width.beam, width.beam[AN_EVENT_CARD]),
        works=(*width.works, width.works[AN_EVENT_CARD]),
        more_ends=width.more_ends,
        plans=width.plans,
        guesses=width.guesses,
    )
