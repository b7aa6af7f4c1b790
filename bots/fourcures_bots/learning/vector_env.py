"""Games on the compiled model as a Gymnasium vector environment."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from fourcures_engine.core.refusals import Malformed
from fourcures_sim.learning.encoding import Encoding
from fourcures_sim.learning.stepping import games as compiled
from fourcures_sim.learning.stepping.entry import CURES, LAST_CURES, SEAT, STATUS
from fourcures_sim.learning.stepping.games import Observations
from fourcures_sim.model.state import PLAYING, WON

from .options import origin_of, whole_number
from .seeds import luck_from

Infos = dict[str, Any]
Flags = NDArray[np.bool_]


class VectorEnvironment(VectorEnv[Observations, Any, Any]):
    """One policy plays every seat. A win is rewarded with 1."""

    def __init__(
        self,
        n: int,
        options: Mapping[str, Any],
        autoreset_mode: AutoresetMode | str,
        forfeits: bool = False,
    ) -> None:
        """With `forfeits`, an illegal action loses its game; otherwise it is an error."""
        self.num_envs, self.encoding = whole_number("n", n, 1), Encoding()
        self.autoreset_mode, self._forfeits = _mode(autoreset_mode), forfeits
        self.metadata = {
            "name": f"fourcures_v{self.encoding.version}",
            "autoreset_mode": self.autoreset_mode,
            "render_modes": [],
        }
        self._origin = origin_of({name: v for name, v in options.items() if name != "seed"})
        self._games, self._is_dealt = compiled.dealt(self._origin, n, luck_from(None)), False
        self._seed(options.get("seed"), np.ones(n, np.bool_))
        self._endings = compiled.blank_observations(self.num_envs)
        self.single_observation_space = spaces.Box(0, self.encoding.high, dtype=np.uint8)
        self.single_action_space = spaces.Discrete(len(self.encoding.action_names))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(
        self, *, seed: Any = None, options: dict[str, Any] | None = None
    ) -> tuple[Observations, Infos]:
        """Deals every game anew, or those of `options["reset_mask"]`.

        Game i takes `seed + i`, or `seed[i]` of a list, which fixes its later deals too.
        """
        if others := set(options or ()) - {"reset_mask"}:
            raise ValueError(f"reset's only option is reset_mask, not {', '.join(others)}")
        which = np.asarray((options or {}).get("reset_mask", [True] * self.num_envs))
        if which.shape != (self.num_envs,) or which.dtype != np.bool_:
            raise ValueError(f"reset_mask is an array of {self.num_envs} booleans, not {which!r}")
        if not which.all():
            self._dealt()
        self._seed(seed, which)
        if isinstance(seed, Integral) and int(seed) >= 0:
            super().reset(seed=int(seed))
        self._is_dealt = True
        return compiled.deal_next(self._games, which, self._origin), self._infos()

    def step(self, actions: Any) -> tuple[Observations, Any, Any, Any, Infos]:
        """What it raises leaves every game unchanged."""
        games = self._dealt()
        was_over = None if self.autoreset_mode is AutoresetMode.SAME_STEP else self._over()
        illegal = compiled.forfeit_illegal(games, actions) if self._forfeits else None
        if was_over is None:
            observations, status, infos = self._step_or_deal(actions)
        else:
            compiled.step(games, actions)
            is_next = was_over & (self.autoreset_mode is AutoresetMode.NEXT_STEP)
            observations = compiled.deal_next(games, is_next, self._origin)
            status, infos = games["state"]["status"], self._infos()
        # A win that waits to be reset is rewarded only once.
        won = status == WON if was_over is None else (status == WON) & ~was_over
        if illegal is not None and illegal.any():
            infos.get("final_info", infos).update(illegal=illegal, _illegal=illegal.copy())
        truncated = np.zeros(self.num_envs, np.bool_)
        return observations, won.astype(np.float64), status != PLAYING, truncated, infos

    def action_masks(self) -> Flags:
        return compiled.masks_of(self._dealt())

    def _step_or_deal(self, actions: Any) -> tuple[Observations, NDArray[np.int64], Infos]:
        games, endings = self._games, self._endings
        observations, summary = compiled.step_or_deal(games, actions, self._origin, endings)
        over, infos = summary[STATUS] != PLAYING, self._infos(summary[SEAT], summary[CURES])
        if ended := over.nonzero()[0].tolist():
            last = np.empty(self.num_envs, object)
            for game, ending in zip(ended, endings, strict=False):
                last[game] = ending.copy()
            infos["final_info"] = {"cures": summary[LAST_CURES], "_cures": over.copy()}
            infos.update(final_obs=last, _final_obs=over.copy(), _final_info=over.copy())
        return observations, summary[STATUS], infos

    def _seed(self, seed: Any, which: Flags) -> None:
        """A game's next deal comes of its luck."""
        count = self.num_envs
        if isinstance(seed, list | tuple | np.ndarray):
            if len(seed) != count:
                raise Malformed([("seed", f"expected one for each of {count} games, or just one")])
        elif isinstance(seed, Integral) and not isinstance(seed, bool):
            seed = range(int(seed), int(seed) + count)
        elif seed is None:
            return
        else:
            seed = [f"{luck_from(seed)}|{game}" for game in range(count)]
        seeded = [game for game in which.nonzero()[0].tolist() if seed[game] is not None]
        self._games["state"]["luck"][seeded] = [luck_from(seed[game]) for game in seeded]

    def _over(self) -> Flags:
        return np.asarray(self._games["state"]["status"] != PLAYING)

    def _dealt(self) -> compiled.Games:
        if not self._is_dealt:
            raise RuntimeError("no game is being played; call reset() first")
        return self._games

    def _infos(self, *summary: NDArray[np.int64]) -> Infos:
        seat, cures = summary or (np.array(self._games["you"]), compiled.cures_of(self._games))
        infos = {"seat": seat, "cures": cures, "action_mask": self.action_masks().view(np.int8)}
        present = np.ones((3, self.num_envs), np.bool_)
        return infos | dict(zip(("_seat", "_cures", "_action_mask"), present, strict=True))


def _mode(given: AutoresetMode | str) -> AutoresetMode:
    try:
        return AutoresetMode(given)
    except ValueError:
        known = ", ".join(repr(mode.value) for mode in AutoresetMode)
        raise Malformed([("autoreset_mode", f"expected one of {known}, not {given!r}")]) from None
