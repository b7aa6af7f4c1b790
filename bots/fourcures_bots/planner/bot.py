"""The planner as a bot, at three levels of effort."""

from random import Random
from typing import ClassVar

from fourcures_bots.bot import Advice, Bot
from fourcures_engine.core.commands import Accept, Airlift, Command, GovernmentGrant
from fourcures_engine.core.view import View
from fourcures_sim.model.to_command import passing

from .chances import honest
from .explaining import reason_aloud, reason_for, said
from .listening import why_not
from .search.effort import Effort, Width
from .searcher import Found, Searcher
from .value import weights


class Planner(Bot):
    """Plans the rest of the turn anew at every decision.

    It has no use for `rng`, which changes from move to move: its samples are seeded by what stays
    the same through a turn, so that each decision comes to the plan that the last one began.
    """

    shows_hand = True
    effort: ClassVar[Effort] = Effort(Width((24, 12, 10), (80, 40, 30), 12, plans=5), samples=3)
    guessing_effort: ClassVar[Effort] = Effort(
        Width((16, 8, 6), (28, 12, 8), 10, plans=5), samples=3
    )
    handicap: ClassVar[float] = 0.0
    """The log-odds of winning that it loses to `planner` in each turn."""

    def __init__(self, trained: weights.Trained | None = None) -> None:
        self._searcher = Searcher(self.effort, self.guessing_effort, trained)

    def choose(self, view: View, rng: Random) -> Command:
        return obvious_command(view) or self._search(view).plan[0]

    def explain(self, view: View, rng: Random) -> Advice:
        found, obvious = self._search(view), obvious_command(view)
        plan = (obvious,) if obvious else found.plan
        aloud = reason_aloud(plan, view)
        if view.phase == "actions" and (refusal := why_not(view, plan, found.outcome)):
            aloud = said("why_not", refusal=refusal, instead=aloud)
        chance = honest(found.chance, view, self.handicap)
        return Advice(plan[0], None, chance, plan, reason_for(plan, view), aloud)

    def _search(self, view: View) -> Found:
        if view.you not in view.waiting_for:
            raise ValueError(f"the game is not waiting for seat {view.you}")
        return self._searcher.best(view, heed_signals=True, handicap=self.handicap)


class FastPlanner(Planner):
    effort = Effort(Width((12, 6, 4), (40, 16, 10), 8))
    guessing_effort = Effort(Width((8, 4, 3), (14, 6, 4), 4))
    handicap = 0.054


class DeepPlanner(Planner):
    effort = Effort(Width((40, 20, 20), (160, 80, 60), 32, plans=8), samples=10)
    guessing_effort = Effort(Width((24, 12, 10), (60, 24, 16), 32, plans=8), samples=10)


def obvious_command(view: View) -> Command | None:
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
