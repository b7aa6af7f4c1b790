"""Self-play: play a round of games with the network, learn from recent rounds, and repeat."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from fourcures_bots.planner.effort import Effort, make_mind
from fourcures_bots.planner.network import NARROW, WIDE, Network
from fourcures_bots.planner.training import matches
from fourcures_bots.planner.training.learning import Learner, learn
from fourcures_bots.planner.training.selfplay import MAX_LESSONS_A_GAME, Lesson
from fourcures_bots.planner.weights import flat

ROUND_GAMES = 250
_MOST_LESSONS = 2_000_000
_USES = 3  # of each lesson, on average; many more and the network learns games by heart
_SCORE_SHARE = 0.1


@dataclass(frozen=True)
class Course:
    rounds: int
    effort: Effort
    first_rate: float
    last_rate: float
    private: bool = False
    guided_rounds: int = 0  # over these, the hand-made score's say fades to nothing
    decay: float = 0.75  # TD's lambda, for each of a turn's two lessons
    averaging: float = 0.04  # how far a round moves the playing network towards the learning one


def untrained_network(rng: np.random.Generator) -> NDArray[np.float32]:
    network: Any = Network.blank()
    network.first = rng.normal(0, 0.02, network.first.shape)
    network.second = rng.normal(0, (2 / WIDE) ** 0.5, (WIDE, NARROW))
    network.output = rng.normal(0, 0.1, NARROW)
    return flat(network, np.float32).copy()


class School:
    def __init__(
        self, course: Course, score: NDArray[np.float64], network: NDArray[np.float32], threads: int
    ) -> None:
        self.course = course
        self.network = network.copy()
        self._minds = [make_mind(course.effort, score, network) for _ in range(threads)]
        self._learner = Learner.blank()
        flat(self._learner.network, np.float32)[:] = network
        self._lessons = Lesson.zeros(
            min(_MOST_LESSONS, course.rounds * ROUND_GAMES * MAX_LESSONS_A_GAME)
        )
        self._written = 0

    def hold_round(self, number: int, rng: np.random.Generator) -> float:
        """Play and learn; returns the share of the games that was won."""
        course = self.course
        guidance = max(0.0, 1 - number / course.guided_rounds) if course.guided_rounds else 0.0
        for mind in self._minds:
            flat(mind.judge.network, np.float32)[:] = self.network
            mind.judge.score_share = _SCORE_SHARE * guidance**2
        games = matches.deal(ROUND_GAMES, course.private, rng)
        # While the network knows little, the games' results count for more than its estimates.
        lessons = matches.play(self._minds, games, course.decay + (0.95 - course.decay) * guidance)
        self._remember(lessons)
        self._study(len(lessons) * _USES, number / course.rounds, rng)
        averaging = max(course.averaging * (1 - 0.75 * number / course.rounds), guidance / 2)
        self.network += averaging * (flat(self._learner.network, np.float32) - self.network)
        return float(games["won"].mean())

    def _remember(self, lessons: Any) -> None:
        places = (self._written + np.arange(len(lessons))) % len(self._lessons)
        raw = f"V{Lesson.dtype.itemsize}"
        self._lessons.view(raw)[places] = lessons.view(raw)
        self._written += len(lessons)

    def _study(self, count: int, progress: float, rng: np.random.Generator) -> None:
        course = self.course
        recent = min(len(self._lessons), self._written // 2 + count // _USES, self._written)
        chosen = (self._written - 1 - rng.integers(recent, size=count)) % len(self._lessons)
        rate = course.first_rate + (course.last_rate - course.first_rate) * progress
        learn(self._learner, self._lessons, chosen, rate)
