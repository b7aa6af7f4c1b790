"""The stages of training. Each takes the weights so far and improves them step by step."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Protocol, Self

import numpy as np

from fourcures_sim.model.state import PLAYING

from ..search.effort import Effort, Width, make_workspace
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
        return replace(trained, score=score), float(np.mean(win_rates))


class TuneToPropose(_Tuning):
    """The score is tuned to lead a narrow beam to the plans that the network likes.

    No game is played out, so there is little noise: this is far cheaper than tuning for wins.
    """

    name = "Tuning the score to the network"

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
        games = matches.deal(self.deals, mixes.OPEN_HANDS, rng)
        games["last_turn"] = rng.integers(2, 27, self.deals)
        workspaces = [
            make_workspace(self.effort, trained.score, trained.open_hands) for _ in range(threads)
        ]
        matches.play(workspaces, games, 0.0)
        stopped = games[games["state"]["status"] == PLAYING]

        def fitness(score: tuning.Vector) -> float:
            return mean_best_chance(make_workspace(self.effort, score, trained.open_hands), stopped)

        score = tuning.next_generation(trained.score, 0.35 - 0.2 * step / self.steps, fitness, rng)
        return replace(trained, score=score), fitness(score)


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
        # The two networks are one until the schedule with private hands, which is the last.
        loop = TrainingLoop(self.schedule, trained.score, trained.private_hands, memory, threads)
        for step, rng in steps:
            win_rate = loop.run_round(step, rng)
            open_hands = trained.open_hands if self.schedule.mix[0].private else loop.network
            yield Trained(trained.score, open_hands, loop.network), win_rate


def _effort(judged: tuple[int, int, int], guesses: int) -> Effort:
    return Effort(Width(beam=(6, 3, 2), judged=judged, guesses=guesses))


RECIPE: tuple[Stage, ...] = (
    TuneToWin(steps=14, deals=150, effort=_effort((1, 1, 1), 2)),
    SelfPlay(
        "Self-play, guided by the score",
        Schedule(
            240,
            mixes.FIRST_GAMES,
            _effort((20, 8, 5), 3),
            first_rate=1e-3,
            last_rate=2e-4,
            guided_rounds=80,
        ),
    ),
    TuneToPropose(steps=20, deals=600, effort=_effort((8, 3, 2), 3)),
    SelfPlay(
        "Self-play, open hands",
        Schedule(1900, mixes.OPEN_HANDS, _effort((24, 9, 6), 3), first_rate=6e-4, last_rate=3e-5),
    ),
    SelfPlay(
        "Self-play, private hands",
        # The network has much to unlearn, so results and new samples count for more.
        Schedule(
            240, mixes.PRIVATE_HANDS, _effort((10, 4, 3), 3), 5e-4, 3e-5, decay=0.85, averaging=0.08
        ),
    ),
)
