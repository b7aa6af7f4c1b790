"""Self-play: play a round of games with the network, learn from recent rounds, and repeat."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..search.effort import Effort, make_workspace
from ..value.network import NARROW, WIDE, Network
from ..value.weights import flat
from . import matches
from .learning import Learner, learn
from .selfplay import MAX_SAMPLES_A_GAME, Sample

ROUND_GAMES = 250
_MOST_SAMPLES = 2_000_000
_USES = 3  # of each sample, on average; many more and the network learns games by heart
_SCORE_SHARE = 0.1


@dataclass(frozen=True)
class Schedule:
    rounds: int
    effort: Effort
    first_rate: float
    last_rate: float
    private: bool = False
    guided_rounds: int = 0  # over these, the hand-made score's say fades to nothing
    decay: float = 0.75  # TD's lambda, for each of a turn's two samples
    averaging: float = 0.04  # how far a round moves the playing network towards the learning one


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
        threads: int,
    ) -> None:
        self.schedule = schedule
        self.network = network.copy()
        self._workspaces = [make_workspace(schedule.effort, score, network) for _ in range(threads)]
        self._learner = Learner.blank()
        flat(self._learner.network, np.float32)[:] = network
        self._samples = Sample.zeros(
            min(_MOST_SAMPLES, schedule.rounds * ROUND_GAMES * MAX_SAMPLES_A_GAME)
        )
        self._written = 0

    def run_round(self, number: int, rng: np.random.Generator) -> float:
        """Play and learn; returns the share of the games that was won."""
        schedule = self.schedule
        guidance = max(0.0, 1 - number / schedule.guided_rounds) if schedule.guided_rounds else 0.0
        for workspace in self._workspaces:
            flat(workspace.evaluator.network, np.float32)[:] = self.network
            workspace.evaluator.score_share = _SCORE_SHARE * guidance**2
        games = matches.deal(ROUND_GAMES, schedule.private, rng)
        # While the network knows little, the games' results count for more than its estimates.
        samples = matches.play(
            self._workspaces, games, schedule.decay + (0.95 - schedule.decay) * guidance
        )
        self._store(samples)
        self._fit(len(samples) * _USES, number / schedule.rounds, rng)
        averaging = max(schedule.averaging * (1 - 0.75 * number / schedule.rounds), guidance / 2)
        self.network += averaging * (flat(self._learner.network, np.float32) - self.network)
        return float(games["won"].mean())

    def _store(self, samples: Any) -> None:
        places = (self._written + np.arange(len(samples))) % len(self._samples)
        raw = f"V{Sample.dtype.itemsize}"
        self._samples.view(raw)[places] = samples.view(raw)
        self._written += len(samples)

    def _fit(self, count: int, progress: float, rng: np.random.Generator) -> None:
        schedule = self.schedule
        recent = min(len(self._samples), self._written // 2 + count // _USES, self._written)
        chosen = (self._written - 1 - rng.integers(recent, size=count)) % len(self._samples)
        rate = schedule.first_rate + (schedule.last_rate - schedule.first_rate) * progress
        learn(self._learner, self._samples, chosen, rate)
