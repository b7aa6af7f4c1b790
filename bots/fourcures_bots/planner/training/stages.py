"""The stages of training. Each takes the weights so far and improves them step by step."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from typing import Protocol, Self

import numpy as np

from fourcures_sim.model.state import PLAYING

from ..search.effort import Effort, make_workspace
from ..value.weights import Trained
from . import matches, mixes, tuning
from .memory import Memory
from .selfplay import mean_best_chance
from .training_loop import Schedule, TrainingLoop

# A step's number and source of chance go in; the new weights and their win rate come out.
Steps = Iterator[tuple[int, np.random.Generator]]
Results = Iterator[tuple[Trained, float]]


class Stage(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def steps(self) -> int: ...
    @property
    def games_a_step(self) -> int: ...
    def scaled(self, scale: float) -> Self: ...
    def run(self, trained: Trained, steps: Steps, memory: Memory, threads: int) -> Results: ...


@dataclass(frozen=True)
class _Tuning:
    steps: int
    deals: int
    effort: Effort

    def scaled(self, scale: float) -> Self:
        share = min(1.0, scale**0.5)
        steps, deals = round(self.steps * share), round(self.deals * share)
        return replace(self, steps=max(1, steps), deals=max(2, deals))


class TuneToWin(_Tuning):
    """The score plays alone, and is tuned for wins and cures."""

    name = "Tuning the score"

    @property
    def games_a_step(self) -> int:
        return tuning.CANDIDATES * self.deals

    def run(self, trained: Trained, steps: Steps, memory: Memory, threads: int) -> Results:
        for step, rng in steps:
            trained, win_rate = self._generation(trained, step, rng, threads)
            yield trained, win_rate

    def _generation(
        self, trained: Trained, step: int, rng: np.random.Generator, threads: int
    ) -> tuple[Trained, float]:
        deals = matches.deal(self.deals, mixes.FIRST_GAMES, rng)
        win_rates = []

        def fitness(score: tuning.Vector) -> float:
            games = deals.copy()
            matches.play(
                [make_workspace(self.effort, score, None) for _ in range(threads)], games, 0.0
            )
            win_rates.append(games["won"].mean())
            return float(games["won"].mean() + 0.15 * games["cures"].mean())

        score = tuning.next_generation(trained.score, 0.45 - 0.21 * step / self.steps, fitness, rng)
        return replace(trained, score=score, private_score=score), float(np.mean(win_rates))


@dataclass(frozen=True)
class TuneToPropose(_Tuning):
    """The score is tuned to lead a narrow beam to the plans that the network likes.

    No game is played out, so there is little noise: this is far cheaper than tuning for wins.
    """

    private: bool = False

    @property
    def name(self) -> str:
        return f"Tuning the score to the network{', private hands' if self.private else ''}"

    @property
    def games_a_step(self) -> int:
        return self.deals

    def run(self, trained: Trained, steps: Steps, memory: Memory, threads: int) -> Results:
        for step, rng in steps:
            trained, chance = self._generation(trained, step, rng, threads)
            yield trained, chance

    def _generation(
        self, trained: Trained, step: int, rng: np.random.Generator, threads: int
    ) -> tuple[Trained, float]:
        score = trained.private_score if self.private else trained.score
        network = trained.private_hands if self.private else trained.open_hands
        games = matches.deal(
            self.deals, mixes.PRIVATE_HANDS if self.private else mixes.OPEN_HANDS, rng
        )
        games["last_turn"] = rng.integers(2, 27, self.deals)
        critic = trained.critic if self.private else None
        workspace = partial(make_workspace, self.effort, network=network, critic=critic)
        matches.play([workspace(score) for _ in range(threads)], games, 0.0)
        stopped = games[games["state"]["status"] == PLAYING]

        def fitness(tried: tuning.Vector) -> float:
            return mean_best_chance(workspace(tried), stopped)

        score = tuning.next_generation(score, 0.35 - 0.2 * step / self.steps, fitness, rng)
        tuned = replace(
            trained, score=trained.score if self.private else score, private_score=score
        )
        return tuned, fitness(score)


@dataclass(frozen=True)
class SelfPlay:
    name: str
    schedule: Schedule

    @property
    def games_a_step(self) -> int:
        return self.schedule.games

    @property
    def steps(self) -> int:
        return self.schedule.rounds

    def scaled(self, scale: float) -> Self:
        # A round learns from those before it, so there are always a few.
        whole = self.schedule
        rounds = max(3, round(whole.rounds * scale))
        games = min(whole.games, max(20, round(whole.games * whole.rounds * scale / rounds)))
        guided = round(whole.guided_rounds * scale)
        schedule = replace(whole, rounds=rounds, guided_rounds=guided, games=games)
        return replace(self, schedule=schedule)

    def run(self, trained: Trained, steps: Steps, memory: Memory, threads: int) -> Results:
        # The three networks are one until the schedules with private hands, which come last.
        is_private = self.schedule.mix[0].private
        networks = [trained.critic, trained.private_hands] if is_private else [trained.open_hands]
        loop = TrainingLoop(self.schedule, trained.private_score, networks, memory, threads)
        for step, rng in steps:
            win_rate = loop.run_round(step, rng)
            critic, playing = loop.networks[0], loop.networks[-1]
            open_hands = trained.open_hands if is_private else playing
            now = replace(trained, open_hands=open_hands, private_hands=playing, critic=critic)
            yield now, win_rate
