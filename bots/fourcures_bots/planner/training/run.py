"""The whole of training, stage by stage, with a checkpoint to resume from."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from fourcures_bots.planner.effort import Effort, Width, make_mind
from fourcures_bots.planner.training import matches, tuning
from fourcures_bots.planner.training.school import ROUND_GAMES, Course, School, untrained_network
from fourcures_bots.planner.weights import FORMAT, Trained, write_archive

_TUNING_GENERATIONS = 14
_TUNING_DEALS = 150
_TUNING_EFFORT = Effort(Width(beam=(6, 3, 2), judged=(1, 1, 1), guesses=2))
_OPEN = Course(
    rounds=1600,
    effort=Effort(Width(beam=(6, 3, 2), judged=(20, 8, 5), guesses=3)),
    private=False,
    first_rate=1e-3,
    last_rate=5e-5,
    guided_rounds=80,
)
_PRIVATE = Course(
    rounds=160,
    effort=Effort(Width(beam=(6, 3, 2), judged=(10, 4, 3), guesses=3)),
    private=True,
    first_rate=6e-4,
    last_rate=5e-5,
)
_ROUNDS_A_CHECKPOINT = 25


class CheckpointError(ValueError):
    pass


@dataclass(frozen=True)
class Progress:
    stage: str
    games_played: int
    win_rate: float


class Training:
    """Iterate over `run()`; at its end, and at each checkpoint, `weights_file` is written."""

    def __init__(self, folder: Path, seed: int, scale: float, threads: int) -> None:
        self.weights_file = folder / "weights.npz"
        self._checkpoint = folder / "checkpoint.npz"
        self._seed, self._scale, self._threads = seed, scale, threads
        self._generations = max(1, round(_TUNING_GENERATIONS * min(1.0, scale**0.5)))
        self._deals = max(2, round(_TUNING_DEALS * min(1.0, scale**0.5)))
        self._courses = [_scaled(_OPEN, scale), _scaled(_PRIVATE, scale)]
        self._games_by_step = [tuning.CANDIDATES * self._deals] * self._generations
        self._games_by_step += [ROUND_GAMES] * sum(course.rounds for course in self._courses)
        self._step = 0  # generations and rounds, counted through
        network = untrained_network(np.random.default_rng(seed))
        self._trained = Trained(tuning.first_guess(), network, network)
        if self._checkpoint.exists():
            self._resume()

    @property
    def games_in_all(self) -> int:
        return sum(self._games_by_step)

    @property
    def games_played(self) -> int:
        return sum(self._games_by_step[: self._step])

    def run(self) -> Iterator[Progress]:
        while self._step < self._generations:
            yield self._finish_step("Tuning the score", self._tune(), save=True)
        first_step = self._generations
        for course in self._courses:
            yield from self._teach(course, first_step)
            first_step += course.rounds
        self._save()

    def _rng(self) -> np.random.Generator:
        return np.random.default_rng([self._seed, 1 + self._step])

    def _tune(self) -> float:
        rng = self._rng()
        deals = matches.deal(self._deals, False, rng)
        # The score alone wins too seldom at six epidemics to tell weights apart.
        deals["epidemics"] = np.minimum(deals["epidemics"], 5)
        win_rates = []

        def fitness(score: tuning.Vector) -> float:
            games = deals.copy()
            minds = [make_mind(_TUNING_EFFORT, score, None) for _ in range(self._threads)]
            matches.play(minds, games, 0.0)
            win_rates.append(games["won"].mean())
            return float(games["won"].mean() + 0.15 * games["cures"].mean())

        spread = 0.45 - 0.21 * self._step / self._generations
        score = tuning.next_generation(self._trained.score, spread, fitness, rng)
        self._trained = replace(self._trained, score=score)
        return float(np.mean(win_rates))

    def _teach(self, course: Course, first_step: int) -> Iterator[Progress]:
        # The two networks are one until the private course begins.
        school = School(course, self._trained.score, self._trained.private_hands, self._threads)
        stage = f"Self-play, {'private' if course.private else 'open'} hands"
        for number in range(self._step - first_step, course.rounds):
            win_rate = school.hold_round(number, self._rng())
            open_hands = self._trained.open_hands if course.private else school.network
            self._trained = Trained(self._trained.score, open_hands, school.network)
            yield self._finish_step(stage, win_rate, save=(number + 1) % _ROUNDS_A_CHECKPOINT == 0)

    def _finish_step(self, stage: str, win_rate: float, save: bool) -> Progress:
        self._step += 1
        if save:
            self._save()
        return Progress(stage, self.games_played, win_rate)

    def _save(self) -> None:
        self._trained.write(self.weights_file)
        settings = {"format": FORMAT, "seed": self._seed, "scale": self._scale}
        write_archive(self._checkpoint, step=self._step, **settings, **vars(self._trained))

    def _resume(self) -> None:
        """The lessons and Adam's means are not kept: they build up again in a few rounds."""
        try:
            with np.load(self._checkpoint, allow_pickle=False) as saved:
                began = int(saved["format"]), int(saved["seed"]), float(saved["scale"])
                self._step = int(saved["step"])
                self._trained = Trained(*(saved[name] for name in vars(self._trained)))
        except Exception as error:  # a damaged archive fails in many ways
            raise CheckpointError(f"cannot read {self._checkpoint}: {error}") from error
        if began[0] != FORMAT:
            raise CheckpointError(f"{self._checkpoint} is from another version of the planner")
        if began[1:] != (self._seed, self._scale):
            raise CheckpointError(
                f"{self._checkpoint} was begun with --seed {began[1]} --scale {began[2]:g};"
                " give those to resume it, or choose another folder"
            )


def _scaled(course: Course, scale: float) -> Course:
    rounds = max(1, round(course.rounds * scale))
    return replace(course, rounds=rounds, guided_rounds=min(course.guided_rounds, rounds // 3))
