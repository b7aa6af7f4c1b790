"""Any variant as a PettingZoo environment, played on the engine."""

from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from copy import copy, deepcopy
from dataclasses import replace
from io import BytesIO
from random import Random
from typing import Any, Self

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray
from pettingzoo import AECEnv
from PIL import Image

from fourcures_engine.core.pieces import EVERYTHING
from fourcures_engine.core.refusals import Malformed
from fourcures_engine.game import Game, options_from
from fourcures_engine.play.viewing import view as view_of
from fourcures_sim.learning.choice import Choice
from fourcures_sim.learning.encoding import Encoding
from fourcures_sim.learning.from_view import observation_of
from fourcures_table.play import play

from ..playing import options_for, play_out, require_seeded, seated
from ..running.loading import loaded
from ..running.specs import BotLike
from .seeds import checked_seed

RENDER_MODES = ["ansi", "human", "rgb_array"]


class Environment(AECEnv):  # type: ignore[misc]
    """Agents are the seats without a bot. Each of the game's winners is rewarded with 1."""

    def __init__(
        self,
        bots: Sequence[BotLike | None] | None,
        render_mode: str | None,
        options: Mapping[str, Any],
    ) -> None:
        if render_mode not in (None, *RENDER_MODES):
            cause = f"expected one of {', '.join(RENDER_MODES)}, not {render_mode!r}"
            raise Malformed([("render_mode", cause)])
        self.render_mode, self.encoding = render_mode, Encoding()
        self.metadata = {
            "name": f"fourcures_v{self.encoding.version}",
            "render_modes": RENDER_MODES,
            "render_fps": 2,
            "is_parallelizable": False,
        }
        options = {"consent": "auto", **options}
        self._first_seed = options.pop("seed", None)
        self._seeds = Random()
        if bots is None:
            bots = [None] * len(options_from(options).seats)
        _check_bots(bots)
        self._dealt = options_for(bots, **options, seed=self._first_seed or 0)
        require_seeded(self._dealt)
        self._seats = {f"seat_{seat}": seat for seat, bot in enumerate(bots) if bot is None}
        self.possible_agents = list(self._seats)
        self._load({seat: bot for seat, bot in enumerate(bots) if bot is not None})
        self._table = seated(self._dealt, self._bots)
        self.agents: list[str] = []
        self._choice: Choice | None = None
        self._view = view_of(self._table.state, None)
        self.action_spaces = {
            agent: spaces.Discrete(len(self.encoding.action_names)) for agent in self._seats
        }
        self.observation_spaces = {agent: self._observation_space() for agent in self._seats}
        self.state_space = self._observation_space()["observation"]

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        """A copy shares the bots, which remember nothing, and all that never changes."""
        table, twin = self._table, object.__new__(type(self))
        shared = (self._given, self._dealt, table.table, self._view)
        memo |= {id(each): each for each in shared}
        memo |= {id(table.events): table.events.copy(), id(self._choice): copy(self._choice)}
        twin.__dict__.update(
            deepcopy(self.__getstate__(), memo), _bots=self._bots, _closing=ExitStack()
        )
        return twin

    def __copy__(self) -> Self:
        return deepcopy(self)

    def __getstate__(self) -> dict[str, Any]:
        return {name: v for name, v in vars(self).items() if name not in ("_bots", "_closing")}

    def __setstate__(self, state: dict[str, Any]) -> None:
        self.__dict__.update(state)
        self._load(self._given)

    @property
    def game(self) -> Game:
        """A copy of the game so far, secrets included."""
        return self._table.game()

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | str | None = None, options: object = None) -> None:
        """A seed deals what `Game(seed=seed)` does, and fixes the deals of later resets."""
        chosen = self._first_seed if seed is None else checked_seed(seed)
        self._first_seed = None
        if chosen is None:
            chosen = f"{self._seeds.getrandbits(128):032x}"
        else:
            self._seeds.seed(str(chosen))
        self._table = seated(replace(self._dealt, seed=str(chosen)), self._bots)
        self.agents = self.possible_agents.copy()
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = self.rewards.copy()
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = self.terminations.copy()
        self._run_to_an_agent()

    def step(self, action: Any) -> None:
        """Raises `ValueError` for an action that the mask rules out, and changes nothing."""
        if not self.agents:
            raise RuntimeError("no game is being played; call reset() first")
        if self._choice is None:
            self._was_dead_step(action)
            return
        self._choice.take(action)
        if self._choice.command is not None:
            seat, command = self._seats[self.agent_selection], self._choice.command
            self._table.apply(lambda change: play(change, seat, command, None))
            self._run_to_an_agent()
            if self.render_mode == "human":
                self.render()

    def observe(self, agent: str) -> dict[str, Any]:
        if agent not in self._seats:
            raise ValueError(f"there is no agent {agent!r}; use one of {', '.join(self._seats)}")
        if self._choice is not None and agent == self.agent_selection:
            view, chosen, mask = self._view, self._choice.chosen, self._choice.mask()
        else:
            view, chosen = view_of(self._table.state, self._seats[agent]), ()
            mask = np.zeros(len(self.encoding.action_names), np.bool_)
        return {"observation": observation_of(view, chosen), "action_mask": mask.view(np.int8)}

    def state(self) -> NDArray[np.uint8]:
        """The deciding seat's observation with every hand and pawn in sight, but no deck."""
        seen = replace(view_of(self._table.state, EVERYTHING), you=self._view.you or 0)
        return observation_of(seen, self._choice.chosen if self._choice else ())

    def render(self) -> str | NDArray[np.uint8] | None:
        """The deciding agent's view in words or pixels; a spectator's when nobody decides."""
        view = self._view if self._choice else view_of(self._table.state, None)
        if self.render_mode == "rgb_array":
            return np.array(Image.open(BytesIO(view.png())).convert("RGB"))
        text = view.text()
        if self._choice and self._choice.chosen:
            begun = " ".join(self.encoding.action_names[action] for action in self._choice.chosen)
            text = f"{text.rstrip()}\n\nChosen so far: {begun}\n"
        if self.render_mode != "human":
            return text
        print(text)
        return None

    def close(self) -> None:
        self._closing.close()

    def _load(self, given: Mapping[int, BotLike]) -> None:
        self._closing = ExitStack()
        team = self._closing.enter_context(loaded(list(given.values())))
        self._bots = dict(zip(given, team, strict=True))
        self._given = {seat: getattr(bot, "loaded_from", bot) for seat, bot in given.items()}
        """What a pickle holds of them."""

    def _observation_space(self) -> spaces.Dict:
        return spaces.Dict(
            observation=spaces.Box(0, self.encoding.high, dtype=np.uint8),
            action_mask=spaces.Box(0, 1, (len(self.encoding.action_names),), np.int8),
        )

    def _run_to_an_agent(self) -> None:
        deque(play_out(self._table, self._bots), maxlen=0)
        game = self._table.state
        self._view = view = view_of(game, game.waiting_for[0] if game.waiting_for else None)
        cures = sum(disease != "active" for disease in view.diseases.values())
        self.infos = {agent: {"cures": cures} for agent in self.agents}
        if game.waiting_for:
            self.agent_selection, self._choice = f"seat_{view.you}", Choice(view)
        else:
            self._choice, winners = None, view.winners or ()
            self.rewards = {agent: float(seat in winners) for agent, seat in self._seats.items()}
            self.terminations = dict.fromkeys(self.agents, True)
            self._accumulate_rewards()


def _check_bots(bots: object) -> None:
    if not isinstance(bots, list | tuple) or None not in bots:
        cause = 'expected an entry for each seat and None for each agent, like [None, "heuristic"]'
        raise Malformed([("bots", cause)])
