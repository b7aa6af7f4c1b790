"""One family's training, step by step, with a checkpoint to resume from."""

import hashlib
import json
import time
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from ..search.effort import make_workspace, set_weights
from ..value.weights import Trained, flat, write_archive
from . import matches, tuning
from .learning import Learner, learn
from .recipes import Recipe

_SECONDS_A_CHECKPOINT = 30
_USES = 2  # of each group
_WARMING_ROUNDS = 5  # while Adam finds its scales


class CheckpointError(ValueError):
    pass


class Training:
    """Iterate over `run()`. Each checkpoint also writes `file`, whose weights are fit to play."""

    def __init__(self, file: Path, start: Trained, recipe: Recipe, seed: int) -> None:
        self.file, self.recipe = file, recipe
        self.step, self.steps = 0, recipe.sweeps + recipe.rounds
        self._checkpoint, self._seed = file.with_suffix(".checkpoint"), seed
        self._earlier_runs = start.runs
        self._settings = {"seed": seed, "start": _fingerprint(start), **asdict(recipe)}
        self._score = start.score
        self._networks = np.array(start.networks)  # those that play: an average of the learners'
        self._learners = Learner.zeros(len(start.networks))
        for learner, network in zip(self._learners, self._networks, strict=True):
            flat(learner.network, np.float32)[:] = network
        if self._checkpoint.exists():
            self._resume()

    @property
    def trained(self) -> Trained:
        network, *critic = self._networks
        run = self._settings | {"steps_done": self.step, "steps": self.steps}
        return Trained(
            self._score, network, critic[0] if critic else None, (*self._earlier_runs, run)
        )

    def run(self, threads: int) -> Iterator[float]:
        """Yields the share of each step's games that were won."""
        recipe = self.recipe
        workspaces = [make_workspace(recipe.effort, self.trained) for _ in range(threads)]
        saved_at = self._save()
        while self.step < self.steps:
            rng = np.random.default_rng([self._seed, self.step])
            done = self.step - max(0, min(self.step - recipe.guided, recipe.sweeps))
            if recipe.guided <= self.step < recipe.guided + recipe.sweeps:
                games = matches.deal(recipe.games * tuning.POSITIONS_A_GAME, recipe.mix, rng)
                self._score, won = tuning.tune(self.trained, games, rng, threads)
            else:
                for workspace in workspaces:
                    set_weights(workspace, self.trained)
                    workspace.evaluator.guidance = recipe.guidance(done)
                games = matches.deal(recipe.games, recipe.mix, rng)
                self._learn_from(matches.play(workspaces, games), done, rng)
                won = matches.share_won(games)
            self.step += 1
            if self.step == self.steps or time.monotonic() > saved_at + _SECONDS_A_CHECKPOINT:
                saved_at = self._save()
            yield won

    def _learn_from(self, groups: Any, done: int, rng: np.random.Generator) -> None:
        """A network of one view learns the groups of views; the last network, all others."""
        rate = self.recipe.rate * min((done + 1) / _WARMING_ROUNDS, 1 - done / self.recipe.rounds)
        for place, learner in enumerate(self._learners):
            own = np.flatnonzero(groups["of_view"] == (place < len(self._learners) - 1))
            for _ in range(_USES):
                learn(learner, groups, rng.permutation(own), rate)
            network = self._networks[place]
            network += self.recipe.averaging * (flat(learner.network, np.float32) - network)

    def _save(self) -> float:
        self.trained.write(self.file)
        write_archive(
            self._checkpoint,
            compress=False,
            settings=json.dumps(self._settings),
            step=self.step,
            score=self._score,
            networks=self._networks,
            learners=self._learners.view(np.uint8),
        )
        return time.monotonic()

    def _resume(self) -> None:
        """A checkpoint holds all that the next step depends on, so the result is the same."""
        try:
            with np.load(self._checkpoint, allow_pickle=False) as saved:
                self._check(json.loads(str(saved["settings"])))
                self.step, self._score = int(saved["step"]), saved["score"]
                self._networks[:] = saved["networks"]
                self._learners.view(np.uint8)[:] = saved["learners"]
        except CheckpointError:
            raise
        except Exception as error:  # a damaged archive fails in many ways
            raise CheckpointError(f"cannot read {self._checkpoint}: {error}") from error

    def _check(self, begun: dict[str, Any]) -> None:
        now = json.loads(json.dumps(self._settings))
        if changed := [name for name in now if begun.get(name) != now[name]]:
            then = ", ".join(f"{name} {begun.get(name)}" for name in changed)
            raise CheckpointError(
                f"{self._checkpoint} was begun with {then}; resume it with the same --seed,"
                " --scale and --start, or choose another folder"
            )


def _fingerprint(trained: Trained) -> str:
    numbers = b"".join(each.tobytes() for each in trained.networks)
    return hashlib.sha256(trained.score.tobytes() + numbers).hexdigest()[:12]
