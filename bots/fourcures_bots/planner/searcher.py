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

from .chances import family_at, shift, table_of
from .listening import wishes_of
from .search.effort import Effort, Width, set_effort, set_weights
from .search.entry import load_search, search
from .search.wishes import Wishes
from .search.workspace import Workspace
from .value.shipping import shipped

_QUICK = Effort(Width((8, 4, 2), (10, 4, 2), 10, 2))
_SHARE_OF_EFFORT = {"on_the_brink": 1.1, "challenges": 1.1, "lab": 0.8, "solo_lab": 0.58}
"""The expansions repay more. The Lab's turns offer several times the plans, and are planned anew
after each sequence card."""


@dataclass(frozen=True)
class Found:
    plan: tuple[Command, ...]
    chance: float
    """Of winning, before `chances.honest` has corrected it."""
    outcome: State
    """Where the plan leads."""
    prices: list[list[int]]
    """The cards that a cure takes before it, by place and color."""


def scaled(width: Width, factor: float) -> Width:
    def each(counts: tuple[int, int, int]) -> tuple[int, int, int]:
        first, second, third = (max(1, round(count * factor)) for count in counts)
        return first, second, third

    more_ends = round(width.more_ends * factor)
    return replace(width, beam=each(width.beam), works=each(width.works), more_ends=more_ends)


def _in_silence(effort: Effort) -> Effort:
    """A future then says less, for it guesses at every hand. So it plays more, and shorter."""
    return replace(
        effort,
        later=scaled(effort.later, 2 / 3),
        turns=max(1, effort.turns - 1),
        samples=effort.samples * 2.2,
        prior=effort.prior * 2.8,
    )


@functools.lru_cache
def for_family(effort: Effort, family: str) -> Effort:
    if family == "silent":
        return _in_silence(effort)
    share = _SHARE_OF_EFFORT.get(family, 1.0)
    now, later = scaled(effort.now, share), scaled(effort.later, share)
    return replace(effort, now=now, later=later, samples=effort.samples * share)


def _is_one_move(view: View) -> bool:
    return view.phase in ("discard", "lab_bonus", "sequence") or view.acting_step == "cdc"


class Searcher:
    """Guessing at hidden hands takes time, so those tables have an effort of their own."""

    def __init__(self, effort: Effort, guessing_effort: Effort) -> None:
        self._seeing, self._guessing = effort, guessing_effort
        self._workspace, self._lock = Workspace.blank(), threading.RLock()
        # As arrays, whose fields NumPy finds many times faster than a record's.
        fields = np.asarray(self._workspace)
        self._plans, self._query = fields["plans"]["items"], fields["query"]
        self._wishes = fields["beam"]["wishes"]
        self._effort: Effort | None = None
        self._family: str | None = None
        self._best = 0
        self._salts: dict[tuple[Effort, str], int] = {}
        load_search()

    def best(self, view: View, heed_signals: bool = False, whole_turn: bool = False) -> Found:
        wishes = wishes_of(view, shift(view)) if heed_signals else Wishes.of()
        effort = self._effort_at(view)
        return self._run(effort, view, state_from(view), wishes, whole_turn=whole_turn)

    def ranked(self, view: View, count: int, samples: int) -> list[Found]:
        """The best plan and so many runners-up, with their chances by the same futures."""
        with self._lock:
            self.best(view, True, whole_turn=view.phase == "actions")
            known = self._plans["chance"][: self._workspace.plans.length].tolist()
            others = sorted({*range(len(known))} - {self._best}, key=lambda n: (-known[n], n))
            indexes = [self._best, *others[:count]]
            self._query["weighed"], self._query["samples"] = sum(1 << n for n in indexes), samples
            search(self._workspace, state_from(view))
            return [self._found(index, view) for index in indexes]

    def next_turn(self, outcome: State, view: View, with_care: bool = False) -> Found:
        """A plan for the seat after one that ended its turn so; `view` is in its name."""
        state = np.array([outcome], State.dtype)[0]
        effort = self._effort_at(view) if with_care else _QUICK
        return self._run(effort, view, state, Wishes.of(), whole_turn=with_care, starts_turn=True)

    def after(self, view: View, command: Command, samples: int) -> Found:
        """The best plan that starts with this command, and its chance by so many futures."""
        effort, move = self._effort_at(view), move_for(command, view)
        found = self._run(effort, view, state_from(view), Wishes.of(), move, samples)
        plan = (command,) if _is_one_move(view) else (command, *found.plan)
        return replace(found, plan=plan)

    def _effort_at(self, view: View) -> Effort:
        effort = self._guessing if table_of(view) == "some_hidden" else self._seeing
        return for_family(effort, family_at(view))

    def _run(
        self,
        effort: Effort,
        view: View,
        state: State,
        wishes: Wishes,
        move: int = 0,
        samples: int = 0,
        whole_turn: bool = False,
        starts_turn: bool = False,
    ) -> Found:
        with self._lock:
            self._set_up(effort, family_at(view))
            query = self._query
            self._wishes[()] = wishes
            query["move"], query["samples"], query["weighed"] = move, samples, 0
            query["starts_turn"], query["whole_turn"] = starts_turn, whole_turn
            self._best = search(self._workspace, state)
            return self._found(self._best, view, closes_window=not move)

    def _found(self, index: int, view: View, closes_window: bool = True) -> Found:
        plans = self._plans
        moves = plans["moves"][index, : plans["length"][index]].tolist()
        if _is_one_move(view):
            moves = moves[:1]  # what follows may be another seat's to play, or another turn's
        commands = [command_for(move, view) for move in moves]
        if view.just_cured and closes_window and kind_of(moves[0]) not in (VACCINE, PASS):
            commands.insert(0, passing(view))  # the model needs no move to close this window
        outcome = plans["state"][index : index + 1].copy()[0]
        chance, prices = float(plans["chance"][index]), self._query["prices"].tolist()
        return Found(tuple(commands), chance, outcome, prices)

    def _set_up(self, effort: Effort, family: str) -> None:
        """One workspace serves all, for each holds a copy of a network."""
        if effort is self._effort and family == self._family:
            return
        set_effort(self._workspace, effort)
        if family != self._family:
            set_weights(self._workspace, shipped(family))
        self._effort, self._family = effort, family
        self._workspace.memo_salt = self._salts.setdefault((effort, family), len(self._salts))
