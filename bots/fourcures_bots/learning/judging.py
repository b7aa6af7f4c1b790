"""The planner's opinion of a batch's games."""

import functools
import threading

import numpy as np
from numpy.typing import NDArray

from fourcures_sim.learning.names import RULE_SETS
from fourcures_sim.learning.stepping.games import Games
from fourcures_sim.model.state import PLAYING, WON, State

from ..planner.families import family_of
from ..planner.search.effort import Effort, Width, make_workspace
from ..planner.search.entry import load_search, search
from ..planner.value.shipping import shipped

# The network judges the end of a turn's actions, so a narrow search leads there first.
_EFFORT = Effort(Width(beam=(3, 1, 1), works=(6, 3, 2), more_ends=3, guesses=2))


class _PerThread(threading.local):
    def __init__(self) -> None:
        load_search()
        self.workspace_for = functools.cache(lambda name: make_workspace(_EFFORT, shipped(name)))


_OWN = _PerThread()


def chances(games: Games) -> NDArray[np.float64]:
    states = np.array(games["state"], State.dtype)
    states["private"] = states["known"] = states["hinted"] = states["collected"] = 0
    rule_sets = int(games["rule_sets"][0]) if len(games) else 0
    parts = [name for name, place in RULE_SETS.items() if rule_sets >> place & 1]
    workspace = _OWN.workspace_for(family_of(parts))
    of_plans = np.asarray(workspace.plans.items)["chance"]
    found: NDArray[np.float64] = (states["status"] == WON).astype(np.float64)
    for game in np.flatnonzero(states["status"] == PLAYING).tolist():
        found[game] = of_plans[search(workspace, states[game])]
    return found
