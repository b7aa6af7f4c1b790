"""The planner's opinion of a batch's games."""

import threading

import numpy as np
from numpy.typing import NDArray

from fourcures_sim.learning.stepping.games import Games
from fourcures_sim.model.state import ACTING, PLAYING, RESPONDING, WON, State
from fourcures_sim.native.jit import prepare

from ..planner.compiling import compile_once
from ..planner.search.effort import Effort, Width, make_workspace
from ..planner.search.entry import search
from ..planner.search.workspace import Workspace
from ..planner.value import weights

# The network judges the end of a turn's actions, so a narrow search leads there first.
_EFFORT = Effort(Width(beam=(3, 1, 1), judged=(6, 2, 2), guesses=2))


class _PerThread(threading.local):
    def __init__(self) -> None:
        compile_once(lambda: prepare(search, Workspace, State))
        trained = weights.Trained.read(weights.SHIPPED)
        self.workspace = make_workspace(_EFFORT, trained.score, trained.open_hands)


_OWN = _PerThread()


def chances(games: Games) -> NDArray[np.float64]:
    states = np.array(games["state"], State.dtype)
    states["private"] = states["known"] = states["hinted"] = states["collected"] = 0
    # The planner arranges Forecast's cards for the infections to come, whenever it was played.
    states["stage"][(states["forecasting"] != 0) & (states["stage"] == ACTING)] = RESPONDING
    workspace = _OWN.workspace
    of_plans = np.asarray(workspace.plans.items)["chance"]
    found: NDArray[np.float64] = (states["status"] == WON).astype(np.float64)
    for game in np.flatnonzero(states["status"] == PLAYING).tolist():
        found[game] = of_plans[search(workspace, states[game])]
    return found
