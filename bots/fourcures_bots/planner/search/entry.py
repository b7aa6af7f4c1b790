"""Python's one way into the compiled search: each further one would compile it all again."""

import functools

from fourcures_sim.model.chance import end_stage
from fourcures_sim.model.moves import PASS
from fourcures_sim.model.queries import cards_to_cure, seat_after
from fourcures_sim.model.state import ACTING, PLAYING, RESPONDING, State
from fourcures_sim.model.turns import start_turn
from fourcures_sim.native.bits import members, mix
from fourcures_sim.native.jit import compiled, entry_point, prepare
from fourcures_sim.native.records import copy
from fourcures_sim.tables import COLORS

from ..compiling import CACHE, compile_once
from .beam import carry_out
from .evaluation import evaluate, prepare_evaluator, turn_seed
from .futures import mean_future
from .lookahead import decide
from .workspace import Workspace


@entry_point(CACHE)
def search(workspace: Workspace, state: State) -> int:
    """The index of the best of `workspace.plans`, or of the best after the query's move."""
    query = workspace.query
    if state.forecasting:  # its cards are arranged for the infections to come, whenever played
        state.stage, state.cdc_acts = RESPONDING, 0
    state.private *= state.seats > 1
    for seat in range(state.seats):
        for color in range(COLORS):
            query.prices[seat, color] = cards_to_cure(state, seat, color)
    if query.starts_turn:
        start_turn(state, seat_after(state, 1))
    for index in members(query.weighed):
        plan = workspace.plans.items[index]
        plan.chance = mean_future(workspace, plan, _fresh_seed(state), query.samples)
    if query.weighed:
        return 0
    if query.samples:
        return _appraise(workspace, state)
    return decide(workspace, state)


@functools.cache
def load_search() -> None:
    """Have `search` ready, compiled by this process or by another."""
    compile_once(lambda: prepare(search, Workspace, State))


@compiled
def _appraise(workspace: Workspace, state: State) -> int:
    move, after = workspace.query.move, workspace.query.after
    copy(after, state)
    carry_out(after, move)
    after.just_cured *= move != PASS  # passing that window does not end the actions
    goes_on = state.stage == ACTING and (move != PASS or state.just_cured != 0)
    goes_on &= after.status == PLAYING
    best = decide(workspace, after) if goes_on else 0
    plan = workspace.plans.items[best]
    if not goes_on:
        prepare_evaluator(workspace.evaluator, state)
        plan.odds = evaluate(workspace.evaluator, after, workspace.breadth.guesses)
        plan.length = 0
        copy(plan.state, after)
        if move == PASS:
            end_stage(plan.state)
    plan.chance = mean_future(workspace, plan, _fresh_seed(state), workspace.query.samples)
    return best


@compiled
def _fresh_seed(state: State) -> int:
    """Of other futures than those that chose a plan, which flatter it."""
    return mix(turn_seed(state), 1)
