"""Any variant as a Gymnasium environment: one agent, with bots as its teammates."""

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from fourcures_engine.game import Game, options_from

from ..running.specs import BotLike
from .aec_env import RENDER_MODES, Environment

Observation = NDArray[np.uint8]


class SingleEnvironment(gymnasium.Env[Observation, Any]):
    """The agent plays every seat without a bot, and has the reward of the first of them."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012

    def __init__(
        self,
        bots: Sequence[BotLike | None] | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        if bots is None:
            bots = [None, *["heuristic"] * (len(options_from(options).seats) - 1)]
        self._env = env = Environment(bots, render_mode, options)
        self.render_mode, self.encoding = render_mode, env.encoding
        self._first = env.possible_agents[0]
        self.observation_space = env.observation_spaces[self._first]["observation"]
        self.action_space = env.action_spaces[self._first]
        self._mask: NDArray[np.bool_] | None = None

    @property
    def game(self) -> Game:
        """A copy of the game so far, secrets included."""
        return self._env.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        super().reset(seed=int(seed) if isinstance(seed, np.integer) else seed)
        self._env.reset(seed)
        return self._observe()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """An action that the mask rules out forfeits the game: Gymnasium allows no refusal."""
        env, mask = self._env, self.action_masks()
        is_ruled_out = action in self.action_space and not mask[action]
        if not is_ruled_out:
            env.step(action)
        observation, info = self._observe(is_ruled_out)
        if is_ruled_out and mask.any():
            info["illegal"] = True
        reward, env.rewards[self._first] = env.rewards[self._first], 0.0
        return observation, reward, not info["action_mask"].any(), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        if self._mask is None:
            raise RuntimeError("no game is being played; call reset() first")
        return self._mask.copy()

    def render(self) -> Any:
        return self._env.render() if self.render_mode else None

    def close(self) -> None:
        self._env.close()

    def _observe(self, has_ended: bool = False) -> tuple[Observation, dict[str, Any]]:
        agent = self._env.agent_selection
        seen = self._env.observe(agent)
        self._mask = (seen["action_mask"] != 0) & (not has_ended)
        info = {"seat": int(agent.removeprefix("seat_")), **self._env.infos[agent]}
        return seen["observation"], info | {"action_mask": self._mask.astype(np.int8)}
