"""Self-play: play a round of games with the network, learn from recent rounds, and repeat."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..search.effort import Effort, make_workspace
from ..value.network import NARROW, WIDE, Network
from ..value.weights import flat
from . import matches
from .learning import learn
from .memory import Memory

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
    network.second = rng.normal(0, (2 / WIDE) ** 0.5, (WIDE, NARROW))
    network.output = rng.normal(0, 0.1, NARROW)
    return flat(network, np.float32).copy()


class TrainingLoop:
    def __init__(
        self,
        schedule: Schedule,
        score: NDArray[np.float64],
        network: NDArray[np.float32],
        memory: Memory,
        threads: int,
    ) -> None:
        self.schedule = schedule
        self.network = network.copy()
        self._memory = memory
        self._workspaces = [make_workspace(schedule.effort, score, network) for _ in range(threads)]

    def run_round(self, number: int, rng: np.random.Generator) -> float:
        """Play, and meanwhile learn from earlier rounds. Returns the share of the games won."""
        schedule, memory = self.schedule, self._memory
        if number == 0:
            memory.begin(self.network)
        progress = number / schedule.rounds
        guidance = max(0.0, 1 - number / schedule.guided_rounds) if schedule.guided_rounds else 0.0
        for workspace in self._workspaces:
            flat(workspace.evaluator.network, np.float32)[:] = self.network
            workspace.evaluator.score_share = _SCORE_SHARE * guidance**2
        games = matches.deal(schedule.games, schedule.mix, rng)
        chosen, samples = memory.choose(memory.fresh * _USES, rng), memory.samples
        rate = schedule.first_rate + (schedule.last_rate - schedule.first_rate) * progress
        # While the network knows little, the games' results count for more than its estimates.
        decay = schedule.decay + (0.95 - schedule.decay) * guidance
        memory.store(
            matches.play(
                self._workspaces, games, decay, lambda: learn(memory.learner, samples, chosen, rate)
            )
        )
        averaging = max(schedule.averaging * (1 - 0.75 * progress), guidance / 2)
        self.network += averaging * (flat(memory.learner.network, np.float32) - self.network)
        return float(games["won"].mean())
