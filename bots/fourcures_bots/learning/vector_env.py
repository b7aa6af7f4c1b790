"""Games on the compiled model as a Gymnasium vector environment."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from fourcures_sim.learning.encoding import Encoding
from fourcures_sim.learning.stepping import games as compiled
from fourcures_sim.learning.stepping.entry import CURES, LAST_CURES, SEAT, STATUS
from fourcures_sim.learning.stepping.games import Observations
from fourcures_sim.model.state import PLAYING, WON

from .options import origin_of, whole_number
from .seeds import luck_from

Infos = dict[str, Any]


class VectorEnvironment(VectorEnv[Observations, Any, Any]):
    """One policy plays every seat. A win is rewarded with 1; a game that ends is dealt anew."""

    def __init__(self, n: int, options: Mapping[str, Any]) -> None:
        self.num_envs, self.encoding = whole_number("n", n, 1), Encoding()
        self.metadata = {
            "name": f"fourcures_v{self.encoding.version}",
            "autoreset_mode": AutoresetMode.SAME_STEP,
            "render_modes": [],
        }
        self._origin = origin_of({name: v for name, v in options.items() if name != "seed"})
        self._luck = luck_from(options.get("seed"))
        self._games: compiled.Games | None = None
        self._endings = compiled.blank_observations(self.num_envs)
        self.single_observation_space = spaces.Box(0, self.encoding.high, dtype=np.uint8)
        self.single_action_space = spaces.Discrete(len(self.encoding.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Deals every game anew. A seed fixes all later deals too."""
        if options:
            raise ValueError(f"reset takes no options, and got {', '.join(options)}")
        luck = self._luck if seed is None else luck_from(seed)
        if type(seed) is int and seed >= 0:
            super().reset(seed=seed)
        self._games, self._luck = compiled.dealt(self._origin, self.num_envs, luck), luck_from(luck)
        infos = _infos(np.array(self._games["you"]), compiled.cures_of(self._games))
        return compiled.observations_of(self._games), infos

    def step(self, actions: Any) -> tuple[Observations, Any, Any, Any, Infos]:
        """Raises `ValueError` if any action is illegal, and then changes no game."""
        games, endings = self._dealt(), self._endings
        observations, summary = compiled.step_or_deal(games, actions, self._origin, endings)
        over, infos = summary[STATUS] != PLAYING, _infos(summary[SEAT], summary[CURES])
        if ended := over.nonzero()[0].tolist():
            last = np.empty(self.num_envs, object)
            for game, ending in zip(ended, endings, strict=False):
                last[game] = ending.copy()
            infos["final_info"] = {"cures": summary[LAST_CURES], "_cures": over.copy()}
            infos.update(final_obs=last, _final_obs=over.copy(), _final_info=over.copy())
        rewards = (summary[STATUS] == WON).astype(np.float64)
        return observations, rewards, over, np.zeros(self.num_envs, np.bool_), infos

    def action_masks(self) -> NDArray[np.bool_]:
        return compiled.masks_of(self._dealt())

    def _dealt(self) -> compiled.Games:
        if self._games is None:
            raise RuntimeError("no game is being played; call reset() first")
        return self._games


def _infos(seat: NDArray[np.int64], cures: NDArray[np.int64]) -> Infos:
    present = np.ones((2, len(seat)), np.bool_)
    return {"seat": seat, "_seat": present[0], "cures": cures, "_cures": present[1]}
