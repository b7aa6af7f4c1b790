"""What comes of a plan in one sampled future: the draws, and the turns that follow."""

from fourcures_sim.model.shuffling import set_spread_luck
from fourcures_sim.model.state import State
from fourcures_sim.native.bits import mix
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import copy, word

from ..value.guessing import deal_unseen
from ..value.network import chance_of
from .playing import play_turns
from .workspace import MEMO_SLOTS, Future, Plan, Workspace

_STATE_WORDS = State.dtype.itemsize // 8


@compiled
def future_of(workspace: Workspace, plan: Plan, seed: int, sample: int, turns: int) -> Future:
    """Each action of a turn weighs much the same plans, so their futures are remembered.

    The key covers every byte that the result depends on: the memo saves time and changes nothing.
    """
    state = workspace.future
    copy(state, plan.state)
    set_spread_luck(state, seed, sample)
    key = mix(workspace.memo_salt, turns)
    for index in range(_STATE_WORDS):
        key = mix(key, word(state, index))
    future = workspace.memo[key & MEMO_SLOTS - 1]
    if future.key != key:
        deal_unseen(state)
        state.hinted *= not workspace.evaluator.one_view  # each seat will look for itself
        future.key = key
        future.soon = future.later = play_turns(workspace, state, 1)
        if turns > 1:
            future.later = play_turns(workspace, state, turns - 1)
    return future


@compiled
def mean_future(workspace: Workspace, plan: Plan, seed: int, samples: int) -> float:
    """A plan's chance by so many futures, with the weight that the network's own opinion has."""
    lookahead = workspace.lookahead
    summed = chance_of(plan.odds) * lookahead.prior
    for sample in range(samples):
        summed += future_of(workspace, plan, seed, sample, lookahead.turns).later
    return summed / (lookahead.prior + samples)
