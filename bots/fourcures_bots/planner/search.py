"""The plans for one decision: the beam proposes them and the network ranks them."""

from fourcures_bots.planner.beam import follow, key_without_pawns, plant, search_turn
from fourcures_bots.planner.chance import end_stage
from fourcures_bots.planner.judging import appraise, take_stock
from fourcures_bots.planner.mind import (
    NOTHING,
    SPENDINGS,
    Beam,
    Breadth,
    Mind,
    Plan,
    Plans,
)
from fourcures_bots.planner.moves import PASS
from fourcures_bots.planner.native.jit import compiled
from fourcures_bots.planner.network import chance_of
from fourcures_bots.planner.promising import list_responses
from fourcures_bots.planner.shortlist import MAX_LISTED, clear, offer
from fourcures_bots.planner.state import ACTING, PLAYING, State

_MOST_ALIKE = 2  # plans that differ only in where the pawns stand


@compiled
def propose(mind: Mind, state: State, breadth: Breadth, plans: Plans) -> None:
    """The network's best plans, best first: the rest of the actions, or one move after them."""
    beam = mind.beam
    plant(beam, state)
    if state.stage == ACTING:
        take_stock(mind.judge, state)
        search_turn(beam, mind.judge.scorer, breadth)
    else:
        _enter_responses(beam, state)
    clear(mind.ranking, 1 if breadth.plans == 1 else 8 * breadth.plans)
    for spent in range(SPENDINGS):
        finalists = beam.finalists[spent]
        for place in range(finalists.length):
            node, move = finalists.node[place], finalists.move[place]
            follow(beam, node, move, beam.child)
            odds = appraise(mind.judge, beam.child, breadth.guesses)
            # Of two wins, the one from the earlier node takes fewer actions.
            offer(mind.ranking, odds - (0 if beam.child.status == PLAYING else node), node, move)
    _collect_plans(mind, breadth.plans, plans)


@compiled
def _enter_responses(beam: Beam, state: State) -> None:
    for spent in range(SPENDINGS):
        clear(beam.finalists[spent], MAX_LISTED)
    list_responses(state, beam.moves)
    for index in range(beam.moves.length):
        offer(beam.finalists[NOTHING], 0.0, 0, beam.moves.items[index])


@compiled
def _collect_plans(mind: Mind, wanted: int, plans: Plans) -> None:
    ranking = mind.ranking
    plans.length = 0
    for place in range(ranking.length):
        plan = plans.items[plans.length]
        _write_plan(mind.beam, ranking.node[place], ranking.move[place], plan)
        plan.odds = ranking.value[place]
        plan.chance = chance_of(plan.odds)
        plans.length += _is_distinct(plans, plan) or mind.beam.nodes[0].state.forecasting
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
def _write_plan(beam: Beam, node: int, move: int, plan: Plan) -> None:
    follow(beam, node, move, plan.state)
    if plan.state.stage == ACTING or move == PASS:
        end_stage(plan.state)
    plan.length = 1
    ancestor = node
    while ancestor:
        ancestor = beam.nodes[ancestor].parent
        plan.length += 1
    for place in range(plan.length - 1, -1, -1):
        plan.moves[place] = move
        node, move = beam.nodes[node].parent, beam.nodes[node].move
