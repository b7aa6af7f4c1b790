"""The compiled search, as Python asks it: about a view, and in commands."""

import functools
import threading
from dataclasses import dataclass, replace

import numpy as np

from fourcures_engine.core.commands import Command
from fourcures_engine.core.view import View
from fourcures_sim.model.from_command import move_for
from fourcures_sim.model.from_view import state_from
from fourcures_sim.model.moves import PASS, VACCINE, kind_of
from fourcures_sim.model.state import State
from fourcures_sim.model.to_command import command_for, passing
from fourcures_sim.native.jit import prepare

from .chances import shift, table_of
from .compiling import compile_once
from .listening import wishes_of
from .search.effort import Effort, Width, make_workspace
from .search.entry import search
from .search.wishes import Wishes
from .search.workspace import Workspace
from .value import weights

_QUICK = Effort(Width((8, 4, 2), (20, 8, 4), 2))


@dataclass(frozen=True)
class Found:
    plan: tuple[Command, ...]
    chance: float
    """Of winning, before `chances.honest` has corrected it."""
    outcome: State
    """Where the plan leads."""


class Searcher:
    """Guessing at hidden hands takes time, so those tables have an effort of their own."""

    def __init__(
        self, effort: Effort, guessing_effort: Effort, trained: weights.Trained | None = None
    ) -> None:
        trained = trained or _shipped()
        seeing = make_workspace(effort, trained.score, trained.open_hands)
        # In silence a turn costs more to play on, since each seat looks and plans anew.
        silent = replace(effort, turns=max(1, effort.turns - 1))
        self._workspaces = {
            "open": seeing,
            "own_hidden": seeing,
            "some_hidden": make_workspace(guessing_effort, trained.score, trained.open_hands),
            "all_hidden": make_workspace(
                silent, trained.private_score, trained.private_hands, trained.critic
            ),
        }
        self._quick = make_workspace(_QUICK, trained.score, trained.open_hands)
        self._lock = threading.Lock()
        compile_once(_load_compiled_code)

    def best(
        self,
        view: View,
        heed_signals: bool = False,
        handicap: float = 0.0,
        whole_turn: bool = False,
    ) -> Found:
        wishes = wishes_of(view, shift(view, handicap)) if heed_signals else Wishes.of()
        return self._run(
            self._workspaces[table_of(view)], view, state_from(view), wishes, whole_turn=whole_turn
        )

    def sketch(self, state: State, view: View) -> Found:
        """A quick plan for an imagined position, whose deciding seat is that of `view`."""
        return self._run(self._quick, view, state, Wishes.of())

    def after(self, view: View, command: Command, samples: int) -> Found:
        """The best plan that starts with this command, and its chance by so many futures."""
        workspace, move = self._workspaces[table_of(view)], move_for(command, view)
        found = self._run(workspace, view, state_from(view), Wishes.of(), move, samples)
        plan = (command,) if view.phase == "discard" else (command, *found.plan)
        return Found(plan, found.chance, found.outcome)

    def _run(
        self,
        workspace: Workspace,
        view: View,
        state: State,
        wishes: Wishes,
        move: int = 0,
        samples: int = 0,
        whole_turn: bool = False,
    ) -> Found:
        with self._lock:
            workspace.beam.wishes, workspace.whole_turn = wishes, whole_turn
            workspace.appraisal.move, workspace.appraisal.samples = move, samples
            plan = workspace.plans.items[search(workspace, state)]
            moves = [int(plan.moves[place]) for place in range(plan.length)]
            chance, outcome = float(plan.chance), np.array([plan.state], State.dtype)[0]
        if view.phase == "discard":
            moves = moves[:1]  # what follows may be another seat's to play
        commands = [command_for(move, view) for move in moves]
        if state.just_cured and not move and kind_of(moves[0]) not in (VACCINE, PASS):
            commands.insert(0, passing(view))  # the model needs no move to close this window
        return Found(tuple(commands), chance, outcome)


@functools.cache
def _load_compiled_code() -> None:
    prepare(search, Workspace, State)


@functools.cache
def _shipped() -> weights.Trained:
    return weights.Trained.read(weights.SHIPPED)
