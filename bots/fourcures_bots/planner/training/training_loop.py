"""Self-play: play a round of games with the network, learn from recent rounds, and repeat."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..search.effort import Effort, make_workspace, set_networks
from ..value.inputs import FIRST_SECRET
from ..value.network import NARROW, WIDE, Network
from ..value.weights import flat
from . import matches
from .learning import learn
from .memory import Memory
from .samples import GROUP

ROUND_GAMES = 250
_USES = 3  # of each sample, on average; many more and the network learns games by heart
_SCORE_SHARE = 0.1


@dataclass(frozen=True)
class Schedule:
    rounds: int
    mix: Sequence[matches.Kind]
    effort: Effort
    first_rate: float
    last_rate: float
    guided_rounds: int = 0  # over these, the hand-made score's say fades to nothing
    decay: float = 0.75  # TD's lambda, for each of a turn's two samples
    averaging: float = 0.04  # how far a round moves the playing network towards the learning one
    games: int = ROUND_GAMES  # in a round


def untrained_network(rng: np.random.Generator) -> NDArray[np.float32]:
    network: Any = Network.blank()
    network.first = rng.normal(0, 0.02, network.first.shape)
    network.first[FIRST_SECRET:] = 0
    network.second = rng.normal(0, (2 / WIDE) ** 0.5, (WIDE, NARROW))
    network.output = rng.normal(0, 0.1, NARROW)
    return flat(network, np.float32).copy()


class TrainingLoop:
    """The first of `networks` sees every hand. A second sees one seat's view, and then plays."""

    def __init__(
        self,
        schedule: Schedule,
        score: NDArray[np.float64],
        networks: Sequence[NDArray[np.float32]],
        memory: Memory,
        threads: int,
    ) -> None:
        self.schedule = schedule
        self.networks = [network.copy() for network in networks]
        self._memory = memory
        self._workspaces = [
            make_workspace(schedule.effort, score, networks[0]) for _ in range(threads)
        ]

    def run_round(self, number: int, rng: np.random.Generator) -> float:
        """Play, and meanwhile learn from earlier rounds. Returns the share of the games won."""
        schedule, memory = self.schedule, self._memory
        if number == 0:
            memory.begin(self.networks)
        progress = number / schedule.rounds
        guidance = max(0.0, 1 - number / schedule.guided_rounds) if schedule.guided_rounds else 0.0
        for workspace in self._workspaces:
            set_networks(
                workspace, self.networks[-1], self.networks[0] if self.networks[1:] else None
            )
            workspace.evaluator.score_share = _SCORE_SHARE * guidance**2
        games = matches.deal(schedule.games, schedule.mix, rng)
        rate = schedule.first_rate + (schedule.last_rate - schedule.first_rate) * progress
        chosen = memory.choose(memory.fresh * _USES, rng)
        fit = partial(learn, memory.learners[0], memory.samples, chosen, rate)
        # While the network knows little, the games' results count for more than its estimates.
        decay = schedule.decay + (0.95 - schedule.decay) * guidance
        samples = matches.play(self._workspaces, games, decay, fit)
        # Samples of a view are plenty and their targets age, so each is used once and at once.
        groups = rng.permutation(np.flatnonzero(samples["of_view"]).reshape(-1, GROUP))
        learn(memory.learners[1], samples, groups.ravel(), rate)
        memory.store(samples, samples["of_view"] == 0)
        averaging = max(schedule.averaging * (1 - 0.75 * progress), guidance / 2)
        for network, learner in zip(self.networks, memory.learners, strict=False):
            network += averaging * (flat(learner.network, np.float32) - network)
        return float(games["won"].mean())
