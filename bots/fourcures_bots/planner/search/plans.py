"""The plans for one decision: the beam proposes them and the network ranks them."""

import numpy as np

from fourcures_sim.model.chance import end_stage
from fourcures_sim.model.moves import PASS
from fourcures_sim.model.state import ACTING, PLAYING, State
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.powers import logarithm
from fourcures_sim.native.records import copy

from ..value.network import chance_of
from .beam import follow, key_without_pawns, position_key, search_turn, start_beam
from .default_policy import hopes
from .evaluation import evaluate, points_of, prepare_evaluator
from .pruning import list_responses
from .shortlist import clear, offer
from .wishes import granted
from .works import NO_END, Work, take_best_end
from .workspace import MAX_PLANS, SPENDINGS, Breadth, Plan, Plans, Workspace

_MOST_ALIKE = 2  # plans that differ only in where the pawns stand
_PER_END_SEEN = 0.03  # log-odds
_SURE = 0.999
_LEAST_KEPT = 0.5  # of a slim chance, however few points that is


@compiled
def propose(workspace: Workspace, state: State, breadth: Breadth, plans: Plans) -> None:
    """The network's best plans, best first: the rest of the actions, or one move after them."""
    beam = workspace.beam
    start_beam(beam, state)
    clear(workspace.ranking, 1 if breadth.plans == 1 else 8 * breadth.plans)
    if state.stage == ACTING:
        prepare_evaluator(workspace.evaluator, state)
        search_turn(beam, workspace.evaluator.scorer, breadth)
        _judge_works(workspace, breadth)
        _judge_more_ends(workspace, breadth)
    else:
        list_responses(state, beam.moves)
        for index in range(beam.moves.length):
            _judge(workspace, 0, beam.moves.items[index], breadth.guesses)
    _collect_plans(workspace, breadth.plans, plans)


@compiled
def _judge_works(workspace: Workspace, breadth: Breadth) -> None:
    beam, judged = workspace.beam, workspace.judged
    works, best = beam.works, beam.survivors
    for spent in range(SPENDINGS):
        clear(best[spent], breadth.works[spent])
    for index in range(works.length):
        if works.items[index].latest != NO_END:
            offer(best[works.items[index].spent], works.items[index].points, index, 0)
    clear(judged, max(1, breadth.more_ends))
    for spent in range(SPENDINGS):
        for place in range(best[spent].length):
            index = best[spent].items[place].node
            offer(judged, _judge_best_end(workspace, works.items[index], breadth), index, 1)


@compiled
def _judge_more_ends(workspace: Workspace, breadth: Breadth) -> None:
    """Each of a work's ends is less likely to be its best than the one before."""
    judged = workspace.judged
    for _ in range(breadth.more_ends):
        liked, most = judged.items[0], -np.inf
        for place in range(judged.length):
            entry = judged.items[place]
            if entry.value - _PER_END_SEEN * entry.move > most:
                liked, most = entry, entry.value - _PER_END_SEEN * entry.move
        odds = _judge_best_end(workspace, workspace.beam.works.items[liked.node], breadth)
        liked.value = max(liked.value, odds) if odds > -np.inf else odds
        liked.move += 1


@compiled
def _judge_best_end(workspace: Workspace, work: Work, breadth: Breadth) -> float:
    index = take_best_end(workspace.beam.works, work)
    if index == NO_END:
        return -np.inf
    end = workspace.beam.works.ends[index]
    return _judge(workspace, end.node, end.move, breadth.guesses)


@compiled
def _judge(workspace: Workspace, node: int, move: int, guesses: int) -> float:
    """Enter a plan in the ranking, and return the network's log-odds."""
    beam = workspace.beam
    follow(beam, node, move, beam.child)
    odds = evaluate(workspace.evaluator, beam.child, guesses) + _favor(workspace, beam.child)
    # Of two wins, the one from the earlier node takes fewer actions.
    offer(workspace.ranking, odds - (0 if beam.child.status == PLAYING else node), node, move)
    return odds


@compiled
def heed_wishes(workspace: Workspace, state: State) -> None:
    """Add plans that grant teammates' wishes to `workspace.plans`, and give each its favor."""
    beam, plans, obliging = workspace.beam, workspace.plans, workspace.later_plans
    wishes = beam.wishes
    chance = min(chance_of(plans.items[0].odds + wishes.shift), _SURE)
    lowered = max(chance - wishes.price, chance * _LEAST_KEPT) + 1e-12
    wishes.weight = logarithm((chance + 1e-12) / (1 - chance) * (1 - lowered) / lowered)
    propose(workspace, state, workspace.breadth, obliging)
    free = plans.length
    for index in range(min(obliging.length, MAX_PLANS - free)):
        plan, is_new = obliging.items[index], True
        for other in range(free):
            is_new &= position_key(plans.items[other].state) != position_key(plan.state)
        if is_new:
            copy(plans.items[plans.length], plan)
            plans.length += 1
    for index in range(plans.length):
        plans.items[index].favor = _favor(workspace, plans.items[index].state)
    wishes.weight = 0.0


@compiled
def _favor(workspace: Workspace, state: State) -> float:
    beam, wishes, evaluator = workspace.beam, workspace.beam.wishes, workspace.evaluator
    if evaluator.guidance:
        return evaluator.guidance * points_of(evaluator, state)
    return wishes.weight * granted(wishes, beam.nodes[0].state, state) if wishes.weight else 0.0


@compiled
def _collect_plans(workspace: Workspace, wanted: int, plans: Plans) -> None:
    ranking = workspace.ranking
    plans.length = 0
    for place in range(ranking.length):
        plan = plans.items[plans.length]
        ranked = ranking.items[place]
        _write_plan(workspace, ranked.node, ranked.move, plan)
        plan.odds = ranked.value - _favor(workspace, plan.state)
        plan.favor = 0.0
        plan.chance = chance_of(plan.odds)
        plans.length += _is_distinct(plans, plan) or workspace.beam.nodes[0].state.forecasting
        if plans.length == wanted:
            break


@compiled
def _is_distinct(plans: Plans, plan: Plan) -> bool:
    """Whether a plan adds to the better ones.

    A mere walk that the network likes less than staying put is left out. Lookahead might else
    prefer it, and walk back to where the last action came from.
    """
    alike = 0
    for index in range(plans.length):
        better = plans.items[index]
        if key_without_pawns(better.state) == key_without_pawns(plan.state):
            alike += _MOST_ALIKE if better.moves[0] == PASS else 1
    return alike < _MOST_ALIKE


@compiled
def _write_plan(workspace: Workspace, node: int, move: int, plan: Plan) -> None:
    beam = workspace.beam
    follow(beam, node, move, plan.state)
    # A plan that goes to see what a teammate offers leaves the rest of the turn open.
    is_open = workspace.evaluator.one_view and move != PASS and hopes(plan.state)
    if (plan.state.stage == ACTING or move == PASS) and not is_open:
        end_stage(plan.state)
    plan.length = 1
    ancestor = node
    while ancestor:
        ancestor = beam.nodes[ancestor].parent
        plan.length += 1
    for place in range(plan.length - 1, -1, -1):
        plan.moves[place] = move
        node, move = beam.nodes[node].parent, beam.nodes[node].move
