"""The whole of training, stage by stage, with a checkpoint to resume from."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from fourcures_bots.planner.training.stages import RECIPE
from fourcures_bots.planner.training.tuning import first_guess

from ..value.weights import FORMAT, Trained, write_archive
from .training_loop import untrained_network

_SECONDS_A_CHECKPOINT = 30


class CheckpointError(ValueError):
    pass


@dataclass(frozen=True)
class Progress:
    stage: str
    games_played: int
    win_rate: float


class Training:
    """Iterate over `run()`. Each checkpoint also writes `weights_file`, which is fit to play."""

    def __init__(self, folder: Path, seed: int, scale: float, threads: int) -> None:
        self.weights_file = folder / "weights.npz"
        self._checkpoint = folder / "checkpoint.npz"
        self._seed, self._scale, self._threads = seed, scale, threads
        self._stages = [stage.scaled(scale) for stage in RECIPE]
        self._games_by_step = [s.games_a_step for s in self._stages for _ in range(s.steps)]
        self._step = 0  # counted through all stages
        network = untrained_network(np.random.default_rng(seed))
        self._trained = Trained(first_guess(), network, network)
        if self._checkpoint.exists():
            self._resume()

    @property
    def games_in_all(self) -> int:
        return sum(self._games_by_step)

    @property
    def games_played(self) -> int:
        return sum(self._games_by_step[: self._step])

    def run(self) -> Iterator[Progress]:
        first, saved_at = 0, time.monotonic()
        self._save()
        for stage in self._stages:
            end = first + stage.steps
            steps = ((step - first, self._rng(step)) for step in range(self._step, end))
            for trained, win_rate in stage.run(self._trained, steps, self._threads):
                self._trained = trained
                self._step += 1
                if self._step == end or time.monotonic() > saved_at + _SECONDS_A_CHECKPOINT:
                    self._save()
                    saved_at = time.monotonic()
                yield Progress(stage.name, self.games_played, win_rate)
            first = end

    def _rng(self, step: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, 1 + step])

    def _save(self) -> None:
        self._trained.write(self.weights_file)
        settings = {"format": FORMAT, "seed": self._seed, "scale": self._scale}
        write_archive(self._checkpoint, step=self._step, **settings, **vars(self._trained))

    def _resume(self) -> None:
        """The samples and Adam's means are not kept: they build up again in a few rounds."""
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
