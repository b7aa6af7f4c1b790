"""The whole of training, stage by stage, with a checkpoint to resume from."""

import json
import time
from collections.abc import Iterator
from dataclasses import asdict, dataclass
from itertools import accumulate
from pathlib import Path
from typing import Any, cast

import numpy as np

from ..value.weights import FORMAT, Trained, write_archive
from .memory import Memory
from .recipe import RECIPE
from .selfplay import MAX_SAMPLES_A_GAME
from .training_loop import untrained_network
from .tuning import first_guess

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
        self._checkpoint, self._samples = folder / "checkpoint.npz", folder / "samples.bin"
        self._seed, self._scale, self._threads = seed, scale, threads
        self._stages = [stage.scaled(scale) for stage in RECIPE]
        self._games_by_step = [s.games_a_step for s in self._stages for _ in range(s.steps)]
        self._step = 0  # counted through all stages
        self._memory = Memory(self._samples, self.games_in_all * MAX_SAMPLES_A_GAME)
        network = untrained_network(np.random.default_rng(seed))
        self._trained = Trained(first_guess(), network, first_guess(), network, network)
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
            for trained, win_rate in stage.run(self._trained, steps, self._memory, self._threads):
                self._trained = trained
                self._step += 1
                if self._step == end:
                    self._memory.forget()
                is_due = time.monotonic() > saved_at + _SECONDS_A_CHECKPOINT
                if self._step == end or is_due or self._memory.needs_checkpoint:
                    self._save()
                    saved_at = time.monotonic()
                yield Progress(stage.name, self.games_played, win_rate)
            first = end
        self._samples.unlink(missing_ok=True)

    def _rng(self, step: int) -> np.random.Generator:
        return np.random.default_rng([self._seed, 1 + step])

    def _save(self) -> None:
        self._trained.write(self.weights_file)
        played = {"games_played": self.games_played, "games_in_all": self.games_in_all}
        settings = {"format": FORMAT, "seed": self._seed, "scale": self._scale}
        described = json.dumps(settings | played | {"stages": self.recipe()})
        self.weights_file.with_suffix(".json").write_text(described + "\n")
        state = vars(self._trained) | self._memory.saved()
        recipe = json.dumps(self._recipe_so_far())
        write_archive(self._checkpoint, False, step=self._step, recipe=recipe, **settings, **state)

    def recipe(self) -> list[object]:
        return [{"name": stage.name, **asdict(cast(Any, stage))} for stage in self._stages]

    def _recipe_so_far(self) -> list[object]:
        """Stages that have not begun may still be changed."""
        starts = accumulate((stage.steps for stage in self._stages), initial=0)
        return self.recipe()[: sum(start < self._step for start in starts)]

    def _resume(self) -> None:
        """A checkpoint holds all that the next step depends on, so the result is the same."""
        try:
            with np.load(self._checkpoint, allow_pickle=False) as saved:
                self._step = int(saved["step"])
                self._check(saved)
                self._trained = Trained(*(saved[name] for name in vars(self._trained)))
                self._memory.restore(saved)
        except CheckpointError:
            raise
        except Exception as error:  # a damaged archive fails in many ways
            raise CheckpointError(f"cannot read {self._checkpoint}: {error}") from error

    def _check(self, saved: Any) -> None:
        seed, scale = int(saved["seed"]), float(saved["scale"])
        if (seed, scale) != (self._seed, self._scale):
            raise CheckpointError(
                f"{self._checkpoint} was begun with --seed {seed} --scale {scale:g};"
                " give those to resume it, or choose another folder"
            )
        if saved["format"] != FORMAT or saved["recipe"] != json.dumps(self._recipe_so_far()):
            raise CheckpointError(
                f"{self._checkpoint} is from another version of the planner; choose another folder"
            )
