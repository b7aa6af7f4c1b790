"""The planner as a bot, at three levels of effort."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import ClassVar

from fourcures_bots.bot import Advice, Bot, Rating
from fourcures_engine.core.commands import Accept, Command, Discard, EndActions, Say
from fourcures_engine.core.view import View
from fourcures_sim.model.to_command import passing

from ..heuristic.bot import Heuristic
from ..heuristic.brink import is_terrorist
from ..talk.announcing import announced
from ..talk.explaining import plan_aloud, reason_for, said
from ..talk.rehearsal import Rehearsal, rehearse
from .chances import honest
from .listening import arriving_last
from .parameters import PARAMETERS
from .search.effort import Effort, Width
from .searcher import Found, Searcher, scaled
from .speaking import signal_for

_BEFORE_THE_DRAW = ("airlift", "borrowed_time", "government_grant", "new_assignment")
_STUDY_FUTURES = 48
WORTH_NAMING = 0.01
"""The least difference in the chance of winning that is no mere noise."""


class Planner(Bot):
    """Plans a turn once, and anew only when it is asked again.

    It has no use for `rng`, which changes from move to move: its samples are seeded by what stays
    the same through a turn, so that each decision comes to the plan that the last one began.
    In the Bio-Terrorist's seat it leaves every move to the heuristic.
    """

    shows_hand = True
    parameters = PARAMETERS
    effort: ClassVar[Effort] = Effort(Width((80, 40, 28), (48, 36, 24), 80, 12, 24), samples=9)
    guessing_effort: ClassVar[Effort] = Effort(
        Width((24, 12, 8), (16, 10, 6), 16, 8, 12), samples=7, prior=6.0
    )
    handicap: ClassVar[float] = 0.0
    """The log-odds of winning that it loses to `planner` in each turn. Only its estimate cares."""

    def __init__(
        self, *, width: float = 1.0, samples: int | None = None, turns: int | None = None
    ) -> None:
        efforts = (self.effort, self.guessing_effort)
        seeing, guessing = (_adjusted(effort, width, samples, turns) for effort in efforts)
        self._searcher = Searcher(seeing, guessing)

    def choose(self, view: View, rng: Random) -> Command:
        _check(view)
        if obvious := obvious_command(view):
            return obvious
        found = self._search(view)
        return signal_for(view, found, self._searcher) or found.plan[0]

    def choose_turn(self, view: View, rng: Random) -> Sequence[Command]:
        if view.phase != "actions":
            return [self.choose(view, rng)]
        _check(view)
        return self._rehearsed(view, self._search(view)).commands

    def explain(self, view: View, rng: Random) -> Advice:
        _check(view)
        if is_terrorist(view):
            return Heuristic().explain(view, rng)
        found = self._search(view)
        chance = self._chance(found, view)
        if view.phase != "actions":
            plan = (obvious,) if (obvious := obvious_command(view)) else found.plan
            why, aloud = reason_for(plan, view), plan_aloud(plan[:1], view)
            return Advice(plan[0], None, chance, plan, why, aloud, plan[:1])
        turn = self._rehearsed(view, found)
        aloud, asides = announced(view, turn)
        plan = turn.commands
        why = said("signal") if isinstance(plan[0], Say) else reason_for(plan, view)
        return Advice(plan[0], None, chance, plan, why, aloud, plan, asides)

    def other_plans(self, view: View, advice: Advice, count: int) -> Sequence[Advice]:
        """Each falls short of the advice by what it loses to it in the same futures."""
        if obvious_command(view) or advice.win_chance is None:
            return []
        best, *others = self._searcher.ranked(view, count + 2, _STUDY_FUTURES)
        plans = {advice.plan: advice}
        for found in sorted(others, key=lambda found: -found.chance):
            plan = _in_order(found, view).plan
            if view.phase == "actions":
                plan = self._rehearsed(view, replace(found, plan=(*plan, EndActions()))).commands
            odds_ratio = min(
                1.0, _odds(self._chance(found, view)) / _odds(self._chance(best, view))
            )
            odds = _odds(advice.win_chance) * odds_ratio
            chance = min(advice.win_chance, odds / (1 + odds))
            plans.setdefault(plan, Advice(plan[0], None, chance, plan, reason_for(plan, view)))
        return [*plans.values()][1 : 1 + count]

    def rate_turn(self, start: View, view: View, last: Command) -> Rating:
        best = self._searcher.after(start, self._search(start).plan[0], _STUDY_FUTURES)
        own = self._chance(self._searcher.after(view, last, _STUDY_FUTURES), view)
        most = max(own, self._chance(best, start))
        if most - own < WORTH_NAMING:
            return Rating(own, most, ())
        return Rating(own, most, best.plan, reason_for(best.plan, start))

    def _chance(self, found: Found, view: View) -> float:
        return honest(found.chance, view, self.handicap)

    def _search(self, view: View) -> Found:
        found = self._searcher.best(view, True, whole_turn=view.phase == "actions")
        return _in_order(found, view)

    def _rehearsed(self, view: View, found: Found) -> Rehearsal:
        """With its signals, and without the discards that are its teammates' to choose."""
        rest, is_stale = list(found.plan), False

        def next_command(seen: View) -> Command | None:
            nonlocal found, is_stale
            if seen.phase == "discard" and not (rest and isinstance(rest[0], Discard)):
                # The search left its own discard to a rule of thumb, so it now looks closer.
                rest[:], is_stale = [], True
                return self._search(seen).plan[0]
            while rest and isinstance(rest[0], Discard) and seen.phase != "discard":
                del rest[0]
            # A plan may leave actions over, and a search from its end may find a use for them.
            if seen.phase == "actions" and (is_stale or not (rest or _may_be_offered(seen))):
                found, is_stale = self._search(seen), False
                rest[:] = found.plan
            say = signal_for(seen, replace(found, plan=tuple(rest)), self._searcher)
            return say or (rest.pop(0) if rest else None)

        return rehearse(view, next_command)


def _may_be_offered(view: View) -> bool:
    """Whether its pawn stands by a hidden hand, of which only the real game can tell."""
    here = view.seats[view.active].city
    return any(seat.hand is None and seat.city == here for seat in view.seats)


def _odds(chance: float) -> float:
    return (chance + 1e-9) / (1 - chance + 1e-9)


def _in_order(found: Found, view: View) -> Found:
    return replace(found, plan=arriving_last(view, _with_time_first(found.plan, view)))


def _with_time_first(plan: tuple[Command, ...], view: View) -> tuple[Command, ...]:
    """Borrowed Time comes to the same sooner, and then the turn needs no window."""
    sooner = [step for step in plan if step.type == "borrowed_time" and step in view.legal][:1]
    place = plan.index(sooner[0]) if sooner else 0
    return (*sooner, *plan[:place], *plan[place + 1 :]) if place else plan


class FastPlanner(Planner):
    effort = Effort(Width((24, 12, 8), (24, 16, 10), 20, 8))
    guessing_effort = Effort(Width((12, 6, 4), (8, 6, 3), 7, 4))
    handicap = 0.044


class DeepPlanner(Planner):
    effort = Effort(
        Width((240, 120, 80), (120, 90, 60), 200, 32, 40),
        later=Width((32, 16, 10), (28, 16, 10), 20, 3),
        turns=3,
        samples=30,
        margin=1.0,
    )
    guessing_effort = replace(
        effort, now=Width((80, 40, 28), (48, 36, 24), 60, 32, 20), turns=2, prior=6.0
    )
    handicap = -0.021


def _adjusted(effort: Effort, width: float, samples: int | None, turns: int | None) -> Effort:
    futures = effort.samples if samples is None else samples
    plans = max(effort.now.plans, Planner.effort.now.plans if futures else 1)
    now = replace(scaled(effort.now, width), plans=plans)
    return replace(effort, now=now, samples=futures, turns=turns or effort.turns)


def _check(view: View) -> None:
    if view.you not in view.waiting_for:
        raise ValueError(f"the game is not waiting for seat {view.you}")


def obvious_command(view: View) -> Command | None:
    """The answer to a decision that needs no search."""
    if is_terrorist(view):
        return Heuristic().choose(view, Random(0))
    match view.phase:
        case "consent":
            return Accept()
        case "before_draw":
            # The other event cards are better played once the cards are drawn.
            moves_things = any(each.type in _BEFORE_THE_DRAW for each in view.legal)
            return None if moves_things else passing(view)
        case "mutation_order":
            # Sorted, the one that adds to purple's cities comes before those that make new ones.
            return view.legal[0]
        case "between_epidemics":
            return passing(view)
        case "before_infection" if view.infections_drawn:
            return passing(view)
    return None
