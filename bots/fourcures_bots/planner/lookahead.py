"""Choosing among the best plans by playing sampled futures, halving the field each round."""

from fourcures_bots.planner.chance import deal_unseen, run_to_decision, set_luck
from fourcures_bots.planner.habits import finish_forecast
from fourcures_bots.planner.judging import turn_seed
from fourcures_bots.planner.mind import MEMO_SLOTS, Mind, Plans
from fourcures_bots.planner.native.bits import count, lowest, members, mix
from fourcures_bots.planner.native.jit import compiled
from fourcures_bots.planner.native.records import copy, word
from fourcures_bots.planner.search import propose
from fourcures_bots.planner.state import ACTING, PLAYING, WON, State

_STATE_WORDS = State.dtype.itemsize // 8


@compiled
def look_ahead(mind: Mind, seed: int) -> int:
    """Refine the chances of `mind.plans`, and return the index of the best."""
    plans, foresight = mind.plans, mind.foresight
    field = 1
    for index in range(1, plans.length if foresight.samples else 0):
        field |= (plans.items[0].odds - plans.items[index].odds < foresight.margin) << index
    sampled = 0
    while plans.items[0].chance < 1 and not _begin_alike(plans, field):
        for index in members(field):
            plan = plans.items[index]
            summed = plan.chance * (foresight.prior + sampled)
            for sample in range(sampled, sampled + foresight.samples):
                summed += _recall_or_play(mind, plan.state, seed, sample)
            plan.chance = summed / (foresight.prior + sampled + foresight.samples)
        sampled += foresight.samples
        field = _best_of(plans, field, (count(field) + 1) // 2)
    return lowest(_best_of(plans, field, 1))


@compiled
def decide(mind: Mind, state: State) -> int:
    """Fill `mind.plans` for the team's decision in this state, and return the best one's index."""
    propose(mind, state, mind.breadth, mind.plans)
    return look_ahead(mind, turn_seed(state))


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
def _recall_or_play(mind: Mind, state: State, seed: int, sample: int) -> float:
    """Each action of a turn weighs much the same plans, so their futures are remembered.

    The key covers every byte that the result depends on: the memo saves time and changes nothing.
    """
    future = mind.future
    copy(future, state)
    set_luck(future, seed, sample)
    key = 0
    for index in range(_STATE_WORDS):
        key = mix(key, word(future, index))
    slot = key & MEMO_SLOTS - 1
    if mind.memo_key[slot] != key:
        mind.memo_chance[slot] = _play_on(mind, future)
        mind.memo_key[slot] = key
    return mind.memo_chance[slot]


@compiled
def _play_on(mind: Mind, state: State) -> float:
    """The chance of winning a few quickly played turns later."""
    deal_unseen(state, state.luck)
    turns = mind.foresight.turns
    best = mind.later_plans.items[0]
    while state.status == PLAYING:
        if state.forecasting:
            finish_forecast(state)
        run_to_decision(state)
        if state.status == PLAYING:
            propose(mind, state, mind.foresight.breadth, mind.later_plans)
            turns -= state.stage == ACTING
            if turns == 0:
                return best.chance
            copy(state, best.state)
    return 1.0 if state.status == WON else 0.0
