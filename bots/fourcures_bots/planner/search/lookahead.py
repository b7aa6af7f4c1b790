"""Choosing among the best plans by a race: they meet the same futures, round after round.

A plan stays in while the hope that it proves better than the leader is worth its futures. So
time goes to the few decisions in which much is at stake and the network is unsure.
"""

import math

from fourcures_sim.model.queries import turns_left
from fourcures_sim.model.state import State
from fourcures_sim.native.bits import count, lowest, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.powers import exponential

from ..value.network import chance_of
from .evaluation import turn_seed
from .futures import future_of
from .plans import heed_wishes, propose
from .workspace import Lookahead, Plans, Race, Workspace

_KEPT_A_ROUND = 0.6  # of the field, at most
_LATER_PRIOR = 7  # futures: later turns bring twice the luck of the next, and less news
_LATER_DOUBT = 1.6  # how much of a plan's worth only they can show, beside what the next turn does
_LATER_SURPRISE = 0.6
_USUAL_SURPRISE = 0.08  # between two plans in one future, midway through an even game
_POOLED = 4  # futures: a plan's own few say less of its spread than the whole field's


@compiled
def decide(workspace: Workspace, state: State) -> int:
    """Fill `workspace.plans` for the decision in this state, and return the index of the best."""
    propose(workspace, state, workspace.breadth, workspace.plans)
    wishes = workspace.beam.wishes
    if wishes.meet | wishes.treat | wishes.cards:
        heed_wishes(workspace, state)
    return _look_ahead(workspace, state)


@compiled
def _look_ahead(workspace: Workspace, state: State) -> int:
    """Refine the chances of `workspace.plans`, and return the index of the best."""
    plans, race, lookahead = workspace.plans, workspace.race, workspace.lookahead
    _start(race, lookahead, plans, state)
    while race.futures < lookahead.most_futures and plans.items[0].chance < 1:
        _thin_field(race, lookahead)
        if _is_settled(workspace, race.field):
            break
        _run_round(workspace, turn_seed(state))
        _note_spreads(race)
    return race.leader


@compiled
def _start(race: Race, lookahead: Lookahead, plans: Plans, state: State) -> None:
    """The network errs more as the end nears, when much hangs on single moves."""
    lateness = 24 / (turns_left(state) + 12)
    race.field, race.futures, race.full_futures = (1 << plans.length) - 1, 0, 0
    _note_merits(race, plans)
    first = plans.items[race.leader]
    evenness = 2 * math.sqrt(first.chance * (1 - first.chance) + 1e-9)
    race.usual = _USUAL_SURPRISE / 2 * evenness * lateness * lateness
    least = first.odds + first.favor - lookahead.margin * lateness
    for index in range(plans.length):
        runner, plan = race.runners[index], plans.items[index]
        runner.soon, runner.later, runner.spread = 0.0, 0.0, race.usual * 1.4
        race.field ^= (plan.odds + plan.favor < least) << index


@compiled
def _thin_field(race: Race, lookahead: Lookahead) -> None:
    known = lookahead.prior + race.futures
    doubt = 1 / known + _LATER_DOUBT / (_LATER_PRIOR + race.full_futures) * (lookahead.turns > 1)
    hopeful, lead = 0, race.runners[race.leader].merit
    for index in members(race.field ^ 1 << race.leader):
        runner = race.runners[index]
        error = runner.spread * math.sqrt(doubt)
        # About what knowing its true worth would gain; large errors are commoner than normal.
        runner.hope = 0.4 * error * exponential(1.2 * (runner.merit - lead) / error)
        hopeful |= (runner.hope > lookahead.price * known) << index
    room = max(2, math.ceil(count(race.field) * (_KEPT_A_ROUND if race.futures else 1)))
    while count(hopeful) >= room:
        worst = lowest(hopeful)
        for index in members(hopeful):
            worst = index if race.runners[index].hope <= race.runners[worst].hope else worst
        hopeful ^= 1 << worst
    race.field = hopeful | 1 << race.leader


@compiled
def _run_round(workspace: Workspace, seed: int) -> None:
    """Most of what the network misses shows in the next turn, so that will do for the crowd."""
    race, lookahead = workspace.race, workspace.lookahead
    start, turns = race.futures, lookahead.turns if race.futures else 1
    race.futures = min(lookahead.most_futures, start + max(2, start // 2 + 1))
    race.full_futures += (race.futures - start) * (turns > 1)
    for index in members(race.field):
        runner, plan = race.runners[index], workspace.plans.items[index]
        opinion = chance_of(plan.odds)
        for sample in range(start, race.futures):
            future = future_of(workspace, plan, seed, sample, turns)
            soon, later = future.soon - opinion, future.later - future.soon
            runner.soon += soon
            runner.later += later
            runner.surprises[sample] = soon + later * _LATER_SURPRISE
        chance = opinion + runner.soon / (lookahead.prior + race.futures)
        chance += runner.later / (_LATER_PRIOR + race.full_futures)
        plan.chance = max(0.0, min(chance, 1.0))
    _note_merits(race, workspace.plans)


@compiled
def _note_merits(race: Race, plans: Plans) -> None:
    race.leader = lowest(race.field)
    for index in members(race.field):
        plan = plans.items[index]
        raised = plan.chance * exponential(plan.favor)
        race.runners[index].merit = raised / (raised + (1 - plan.chance))
        if race.runners[index].merit > race.runners[race.leader].merit:
            race.leader = index


@compiled
def _note_spreads(race: Race) -> None:
    """How far each plan's surprises have been from the leader's."""
    leader, pooled = race.runners[race.leader], 0.0
    for index in members(race.field):
        runner = race.runners[index]
        runner.spread = 0.0
        for sample in range(race.futures):
            apart = runner.surprises[sample] - leader.surprises[sample]
            runner.spread += apart * apart
        pooled += runner.spread / (count(race.field) - 1)
    pooled = (pooled + 2 * race.usual * race.usual) / (race.futures + 1)
    for index in members(race.field):
        runner = race.runners[index]
        variance = (runner.spread + _POOLED * pooled) / (race.futures + _POOLED)
        runner.spread = 0.8 * math.sqrt(variance) + 1e-9


@compiled
def _is_settled(workspace: Workspace, field: int) -> bool:
    return count(field) == 1 if workspace.query.whole_turn else _begin_alike(workspace.plans, field)


@compiled
def _begin_alike(plans: Plans, field: int) -> bool:
    """If so, the choice among them can wait until the next move."""
    first = plans.items[lowest(field)].moves[0]
    differing = 0
    for index in members(field):
        differing += plans.items[index].moves[0] != first
    return differing == 0
