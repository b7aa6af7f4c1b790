"""The plans for one decision: the beam proposes them and the network ranks them."""

import math

from fourcures_sim.model.chance import end_stage
from fourcures_sim.model.moves import PASS
from fourcures_sim.model.state import ACTING, PLAYING, State
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import copy

from ..value.network import chance_of
from .beam import follow, key_without_pawns, position_key, search_turn, start_beam
from .default_policy import hopes
from .evaluation import evaluate, prepare_evaluator
from .pruning import list_responses
from .shortlist import MAX_LISTED, clear, offer
from .wishes import granted
from .workspace import MAX_PLANS, NOTHING, SPENDINGS, Beam, Breadth, Plan, Plans, Workspace

_MOST_ALIKE = 2  # plans that differ only in where the pawns stand
_SURE = 0.999
_LEAST_KEPT = 0.5  # of a slim chance, however few points that is


@compiled
def propose(workspace: Workspace, state: State, breadth: Breadth, plans: Plans) -> None:
    """The network's best plans, best first: the rest of the actions, or one move after them."""
    beam = workspace.beam
    start_beam(beam, state)
    if state.stage == ACTING:
        prepare_evaluator(workspace.evaluator, state)
        search_turn(beam, workspace.evaluator.scorer, breadth)
    else:
        _enter_responses(beam, state)
    clear(workspace.ranking, 1 if breadth.plans == 1 else 8 * breadth.plans)
    for spent in range(SPENDINGS):
        finalists = beam.finalists[spent]
        for place in range(finalists.length):
            node, move = finalists.node[place], finalists.move[place]
            follow(beam, node, move, beam.child)
            odds = evaluate(workspace.evaluator, beam.child, breadth.guesses)
            odds += _favor(beam, beam.child)
            # Of two wins, the one from the earlier node takes fewer actions.
            offer(
                workspace.ranking, odds - (0 if beam.child.status == PLAYING else node), node, move
            )
    _collect_plans(workspace, breadth.plans, plans)


@compiled
def heed_wishes(workspace: Workspace, state: State) -> None:
    """Add plans that grant teammates' wishes to `workspace.plans`, and give each its favor."""
    beam, plans, obliging = workspace.beam, workspace.plans, workspace.later_plans
    wishes = beam.wishes
    chance = min(chance_of(plans.items[0].odds + wishes.shift), _SURE)
    lowered = max(chance - wishes.price, chance * _LEAST_KEPT) + 1e-12
    wishes.weight = math.log((chance + 1e-12) / (1 - chance) * (1 - lowered) / lowered)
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
        plans.items[index].favor = _favor(beam, plans.items[index].state)
    wishes.weight = 0.0


@compiled
def _favor(beam: Beam, state: State) -> float:
    wishes = beam.wishes
    return wishes.weight * granted(wishes, beam.nodes[0].state, state) if wishes.weight else 0.0


@compiled
def _enter_responses(beam: Beam, state: State) -> None:
    for spent in range(SPENDINGS):
        clear(beam.finalists[spent], MAX_LISTED)
    list_responses(state, beam.moves)
    for index in range(beam.moves.length):
        offer(beam.finalists[NOTHING], 0.0, 0, beam.moves.items[index])


@compiled
def _collect_plans(workspace: Workspace, wanted: int, plans: Plans) -> None:
    ranking = workspace.ranking
    plans.length = 0
    for place in range(ranking.length):
        plan = plans.items[plans.length]
        _write_plan(workspace, ranking.node[place], ranking.move[place], plan)
        plan.odds = ranking.value[place] - _favor(workspace.beam, plan.state)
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
