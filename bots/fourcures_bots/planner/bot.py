"""The planner as a bot, at three levels of effort."""

import functools
import math
import threading
from random import Random
from typing import ClassVar

from fourcures_bots.bot import Advice, Bot
from fourcures_bots.planner.compiling import compile_once
from fourcures_bots.planner.explaining import reason_for
from fourcures_engine.core.commands import Accept, Airlift, Command, GovernmentGrant
from fourcures_engine.core.view import View
from fourcures_sim.model.from_view import state_from
from fourcures_sim.model.state import State
from fourcures_sim.model.to_command import command_for, passing
from fourcures_sim.native.jit import entry_point, prepare

from .compiling import CACHE
from .search import lookahead
from .search.effort import Effort, Width, make_workspace
from .search.workspace import Workspace
from .value import weights


class Planner(Bot):
    """Plans the rest of the turn anew at every decision.

    It has no use for `rng`, which changes from move to move: its samples are seeded by what stays
    the same through a turn, so that each decision comes to the plan that the last one began.
    """

    shows_hand = True
    effort: ClassVar[Effort] = Effort(Width((24, 12, 10), (80, 40, 30), 12, plans=5), samples=3)
    # With private hands the time goes to guessing them rather than to looking ahead.
    private_effort: ClassVar[Effort] = Effort(Width((16, 8, 6), (28, 12, 8), 10))
    # The network expects the quick search that it was trained with. A larger one gains about this
    # much in log-odds for each turn left (fitted for `planner` with open hands).
    edge: ClassVar[float] = 0.054

    def __init__(self, trained: weights.Trained | None = None) -> None:
        trained = trained or _shipped()
        self._open = make_workspace(self.effort, trained.score, trained.open_hands)
        self._private = make_workspace(self.private_effort, trained.score, trained.private_hands)
        self._lock = threading.Lock()
        compile_once(_load_compiled_code)

    def choose(self, view: View, rng: Random) -> Command:
        return _obvious_command(view) or command_for(self._search(view)[0][0], view)

    def explain(self, view: View, rng: Random) -> Advice:
        moves, chance = self._search(view)
        obvious = _obvious_command(view)
        if view.phase == "discard":
            moves = moves[:1]  # what follows may be another seat's to play
        plan = (obvious,) if obvious else tuple(command_for(move, view) for move in moves)
        if not _has_hidden_hands(view):
            raised = chance * math.exp(self.edge * view.player_deck_size / 2)
            chance = raised / (raised + (1 - chance))
        return Advice(plan[0], reason_for(plan, view), chance, plan)

    def _search(self, view: View) -> tuple[list[int], float]:
        """The best plan's moves, and its chance of winning."""
        if view.you not in view.waiting_for:
            raise ValueError(f"the game is not waiting for seat {view.you}")
        state = state_from(view)
        workspace = self._private if _has_hidden_hands(view) else self._open
        with self._lock:
            best = _decide(workspace, state)
            plan = workspace.plans.items[best]
            moves = plan.moves
            return [int(moves[place]) for place in range(plan.length)], float(plan.chance)


class FastPlanner(Planner):
    effort = Effort(Width((12, 6, 4), (40, 16, 10), 8))
    private_effort = Effort(Width((8, 4, 3), (14, 6, 4), 4))
    edge = 0.0


class DeepPlanner(Planner):
    effort = Effort(Width((40, 20, 20), (160, 80, 60), 32, plans=8), samples=10)
    private_effort = Effort(Width((24, 12, 10), (60, 24, 16), 32))


def _has_hidden_hands(view: View) -> bool:
    return any(seat.hand is None for seat in view.seats)


def _obvious_command(view: View) -> Command | None:
    """The answer to a decision that needs no search."""
    match view.phase:
        case "consent":
            return Accept()
        case "before_draw":
            # The other event cards are better played once the cards are drawn.
            moves_things = any(type(each) in (Airlift, GovernmentGrant) for each in view.legal)
            return None if moves_things else passing(view)
        case "between_epidemics":
            return passing(view)
        case "before_infection" if view.infections_drawn:
            return passing(view)
    return None


@entry_point(CACHE)
def _decide(workspace: Workspace, state: State) -> int:
    return lookahead.decide(workspace, state)


@functools.cache
def _load_compiled_code() -> None:
    prepare(_decide, Workspace, State)


@functools.cache
def _shipped() -> weights.Trained:
    return weights.Trained.read(weights.SHIPPED)
