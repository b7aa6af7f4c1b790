"""Choosing among the best plans by playing sampled futures, halving the field each round."""

import math

from fourcures_sim.model.chance import end_stage, run_to_decision
from fourcures_sim.model.dealing import deal_unseen
from fourcures_sim.model.queries import turns_left
from fourcures_sim.model.shuffling import set_luck
from fourcures_sim.model.state import ACTING, DRAWING, PLAYING, WON, State
from fourcures_sim.native.bits import count, lowest, members, mix
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import copy, word

from ..value.network import chance_of
from .default_policy import finish_forecast
from .evaluation import evaluate, prepare_evaluator, turn_seed
from .plans import heed_wishes, propose
from .playing import deciders, follow_plan, look
from .workspace import MEMO_SLOTS, Plan, Plans, Workspace

_STATE_WORDS = State.dtype.itemsize // 8


@compiled
def look_ahead(workspace: Workspace, seed: int) -> int:
    """Refine the chances of `workspace.plans`, and return the index of the best."""
    plans, lookahead = workspace.plans, workspace.lookahead
    first = lowest(_best_of(plans, (1 << plans.length) - 1, 1))
    least = plans.items[first].odds + plans.items[first].favor - lookahead.margin
    field = 1 << first
    for index in range(plans.length if lookahead.samples else 0):
        field |= (plans.items[index].odds + plans.items[index].favor > least) << index
    # A game that is as good as won or lost has less to gain from a closer look.
    chance = plans.items[first].chance
    sampled, samples = 0, math.ceil(lookahead.samples * 2 * math.sqrt(chance * (1 - chance) + 1e-9))
    samples = min(samples, lookahead.samples)
    while plans.items[0].chance < 1 and not _is_settled(workspace, field):
        for index in members(field):
            plan = plans.items[index]
            summed = plan.chance * (lookahead.prior + sampled)
            for sample in range(sampled, sampled + samples):
                summed += _recall_or_play(workspace, plan.state, seed, sample)
            plan.chance = summed / (lookahead.prior + sampled + samples)
        sampled += samples
        field = _best_of(plans, field, (count(field) + 1) // 2)
    return lowest(_best_of(plans, field, 1))


@compiled
def decide(workspace: Workspace, state: State) -> int:
    """Fill `workspace.plans` for the decision in this state, and return the index of the best."""
    propose(workspace, state, workspace.breadth, workspace.plans)
    wishes = workspace.beam.wishes
    if wishes.meet | wishes.treat | wishes.cards:
        heed_wishes(workspace, state)
    return look_ahead(workspace, turn_seed(state))


@compiled
def mean_future(workspace: Workspace, plan: Plan, seed: int, samples: int) -> float:
    """A plan's chance by so many futures, with the weight that the network's own opinion has."""
    prior = workspace.lookahead.prior
    summed = chance_of(plan.odds) * prior
    for sample in range(samples):
        summed += _recall_or_play(workspace, plan.state, seed, sample)
    return summed / (prior + samples)


@compiled
def _is_settled(workspace: Workspace, field: int) -> bool:
    return count(field) == 1 if workspace.whole_turn else _begin_alike(workspace.plans, field)


@compiled
def _begin_alike(plans: Plans, field: int) -> bool:
    """If so, the choice among them can wait until the next move."""
    first = plans.items[lowest(field)].moves[0]
    differing = 0
    for index in members(field):
        differing += plans.items[index].moves[0] != first
    return differing == 0


@compiled
def _best_of(plans: Plans, field: int, wanted: int) -> int:
    kept = 0
    for _ in range(wanted):
        best = lowest(field & ~kept)
        for index in members(field & ~kept):
            if _merit(plans.items[index]) > _merit(plans.items[best]):
                best = index
        kept |= 1 << best
    return kept


@compiled
def _merit(plan: Plan) -> float:
    raised = plan.chance * math.exp(plan.favor)
    return raised / (raised + (1 - plan.chance))


@compiled
def _recall_or_play(workspace: Workspace, state: State, seed: int, sample: int) -> float:
    """Each action of a turn weighs much the same plans, so their futures are remembered.

    The key covers every byte that the result depends on: the memo saves time and changes nothing.
    """
    future = workspace.future
    copy(future, state)
    set_luck(future, seed, sample)
    key = 0
    for index in range(_STATE_WORDS):
        key = mix(key, word(future, index))
    slot = key & MEMO_SLOTS - 1
    if workspace.memo_key[slot] != key:
        workspace.memo_chance[slot] = _play_on(workspace, future)
        workspace.memo_key[slot] = key
    return workspace.memo_chance[slot]


@compiled
def _play_on(workspace: Workspace, state: State) -> float:
    """The chance of winning a few quickly played turns later."""
    deal_unseen(state)
    if workspace.evaluator.one_view:
        return _play_on_in_silence(workspace, state)
    turns = workspace.lookahead.turns
    best = workspace.later_plans.items[0]
    while state.status == PLAYING:
        if state.forecasting:
            finish_forecast(state)
        run_to_decision(state)
        if state.status == PLAYING:
            propose(workspace, state, workspace.lookahead.breadth, workspace.later_plans)
            turns -= state.stage == ACTING
            if turns == 0:
                return best.chance
            copy(state, best.state)
    return 1.0 if state.status == WON else 0.0


@compiled
def _play_on_in_silence(workspace: Workspace, state: State) -> float:
    """As `_play_on`, but each seat decides from its own view, and the critic judges the end."""
    seen, plans = workspace.seen, workspace.later_plans
    last_turn = turns_left(state) - workspace.lookahead.turns
    passed = state.hinted = 0
    while state.status == PLAYING:
        if state.forecasting:
            finish_forecast(state)
        if state.stage == DRAWING and turns_left(state) == last_turn > 0:
            prepare_evaluator(workspace.critic, state)
            return chance_of(evaluate(workspace.critic, state, 1))
        run_to_decision(state)
        waiting = deciders(state) & ~passed
        if waiting and state.status == PLAYING:
            look(seen, state, lowest(waiting))
            propose(workspace, seen, workspace.lookahead.breadth, plans)
            passed |= follow_plan(state, seen, plans.items[0]) << lowest(waiting)
        elif state.status == PLAYING:
            end_stage(state)
            passed = 0
    return 1.0 if state.status == WON else 0.0
