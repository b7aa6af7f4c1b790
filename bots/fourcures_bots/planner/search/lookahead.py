"""Choosing among the best plans by playing sampled futures, halving the field each round."""

from fourcures_sim.model.chance import deal_unseen, run_to_decision, set_luck
from fourcures_sim.model.state import ACTING, PLAYING, WON, State
from fourcures_sim.native.bits import count, lowest, members, mix
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import copy, word

from .default_policy import finish_forecast
from .evaluation import turn_seed
from .plans import propose
from .workspace import MEMO_SLOTS, Plans, Workspace

_STATE_WORDS = State.dtype.itemsize // 8


@compiled
def look_ahead(workspace: Workspace, seed: int) -> int:
    """Refine the chances of `workspace.plans`, and return the index of the best."""
    plans, lookahead = workspace.plans, workspace.lookahead
    field = 1
    for index in range(1, plans.length if lookahead.samples else 0):
        field |= (plans.items[0].odds - plans.items[index].odds < lookahead.margin) << index
    sampled = 0
    while plans.items[0].chance < 1 and not _begin_alike(plans, field):
        for index in members(field):
            plan = plans.items[index]
            summed = plan.chance * (lookahead.prior + sampled)
            for sample in range(sampled, sampled + lookahead.samples):
                summed += _recall_or_play(workspace, plan.state, seed, sample)
            plan.chance = summed / (lookahead.prior + sampled + lookahead.samples)
        sampled += lookahead.samples
        field = _best_of(plans, field, (count(field) + 1) // 2)
    return lowest(_best_of(plans, field, 1))


@compiled
def decide(workspace: Workspace, state: State) -> int:
    """Fill `workspace.plans` for the decision in this state, and return the index of the best."""
    propose(workspace, state, workspace.breadth, workspace.plans)
    return look_ahead(workspace, turn_seed(state))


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
            if plans.items[index].chance > plans.items[best].chance:
                best = index
        kept |= 1 << best
    return kept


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
    deal_unseen(state, state.luck)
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
