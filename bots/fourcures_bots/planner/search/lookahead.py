"""Choosing among the best plans by playing sampled futures, halving the field each round."""

import math

from fourcures_sim.model.dealing import deal_unseen
from fourcures_sim.model.shuffling import set_spread_luck
from fourcures_sim.model.state import ACTING, State
from fourcures_sim.native.bits import count, lowest, members, mix
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.powers import exponential
from fourcures_sim.native.records import copy, word

from ..value.network import chance_of
from .evaluation import turn_seed
from .plans import heed_wishes, propose
from .playing import play_turns
from .workspace import MEMO_SLOTS, Plan, Plans, Workspace

_FINALISTS = 3  # a round plays as much as `samples` futures for so many plans
_FEWEST_FUTURES = 1.5  # of full length for each plan in a round; else they are cut to one turn
_FIRST_GLIMPSE = 1000  # those so cut are other futures than the rest
_STATE_WORDS = State.dtype.itemsize // 8


@compiled
def look_ahead(workspace: Workspace, state: State) -> int:
    """Refine the chances of `workspace.plans`, and return the index of the best."""
    plans, lookahead, seed = workspace.plans, workspace.lookahead, turn_seed(state)
    first = lowest(_best_of(plans, (1 << plans.length) - 1, 1))
    least = plans.items[first].odds + plans.items[first].favor - lookahead.margin
    field = 1 << first
    for index in range(plans.length if lookahead.samples else 0):
        field |= (plans.items[index].odds + plans.items[index].favor > least) << index
    turns_a_round = _turns_a_round(workspace, state, plans.items[first].chance)
    field = _best_of(plans, field, max(1, min(count(field), turns_a_round)))
    weight, glimpses, futures = lookahead.prior, 0, 0
    while plans.items[0].chance < 1 and not _is_settled(workspace, field):
        # Most of what the network misses shows in the next turn, so that will do for a crowd.
        is_crowd = count(field) * lookahead.turns * _FEWEST_FUTURES > turns_a_round
        turns = 1 if is_crowd and count(field) > 2 else lookahead.turns
        start = futures if turns == lookahead.turns else _FIRST_GLIMPSE + glimpses
        samples = max(1, round(turns_a_round / (count(field) * turns)))
        for index in members(field):
            plan = plans.items[index]
            summed = plan.chance * weight
            for sample in range(start, start + samples):
                summed += _recall_or_play(workspace, plan.state, seed, sample, turns)
            plan.chance = summed / (weight + samples)
        weight += samples
        futures += samples * (turns == lookahead.turns)
        glimpses += samples * (turns != lookahead.turns)
        field = _best_of(plans, field, (count(field) + 1) // 2)
    return lowest(_best_of(plans, field, 1))


@compiled
def _turns_a_round(workspace: Workspace, state: State, chance: float) -> int:
    """Less is at stake in a game that is as good as won or lost, and late in a turn."""
    evenness = min(1.0, 2 * math.sqrt(chance * (1 - chance) + 1e-9))
    share = min(1.0, (state.actions_left + 1) / 5) if state.stage == ACTING else 0.5
    lookahead = workspace.lookahead
    return math.ceil(_FINALISTS * lookahead.samples * evenness * share) * lookahead.turns


@compiled
def decide(workspace: Workspace, state: State) -> int:
    """Fill `workspace.plans` for the decision in this state, and return the index of the best."""
    propose(workspace, state, workspace.breadth, workspace.plans)
    wishes = workspace.beam.wishes
    if wishes.meet | wishes.treat | wishes.cards:
        heed_wishes(workspace, state)
    return look_ahead(workspace, state)


@compiled
def mean_future(workspace: Workspace, plan: Plan, seed: int, samples: int) -> float:
    """A plan's chance by so many futures, with the weight that the network's own opinion has."""
    prior = workspace.lookahead.prior
    summed = chance_of(plan.odds) * prior
    for sample in range(samples):
        summed += _recall_or_play(workspace, plan.state, seed, sample, workspace.lookahead.turns)
    return summed / (prior + samples)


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
    raised = plan.chance * exponential(plan.favor)
    return raised / (raised + (1 - plan.chance))


@compiled
def _recall_or_play(
    workspace: Workspace, state: State, seed: int, sample: int, turns: int
) -> float:
    """Each action of a turn weighs much the same plans, so their futures are remembered.

    The key covers every byte that the result depends on: the memo saves time and changes nothing.
    """
    future = workspace.future
    copy(future, state)
    set_spread_luck(future, seed, sample)
    key = mix(workspace.memo_salt, turns)
    for index in range(_STATE_WORDS):
        key = mix(key, word(future, index))
    slot = key & MEMO_SLOTS - 1
    if workspace.memo_key[slot] != key:
        workspace.memo_chance[slot] = _play_on(workspace, future, turns)
        workspace.memo_key[slot] = key
    return workspace.memo_chance[slot]


@compiled
def _play_on(workspace: Workspace, state: State, turns: int) -> float:
    """The chance of winning a few turns later, with the hidden cards dealt."""
    deal_unseen(state)
    state.hinted *= not workspace.evaluator.one_view  # each seat will look for itself
    return play_turns(workspace, state, turns)
