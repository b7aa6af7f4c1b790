"""How lucky a draw was. Taken out of a lesson's target, it leaves the same mean and less noise."""

from fourcures_bots.planner.chance import run_to_decision, set_luck
from fourcures_bots.planner.judging import appraise
from fourcures_bots.planner.mind import Judge, Mind
from fourcures_bots.planner.native.bits import mix
from fourcures_bots.planner.native.jit import compiled
from fourcures_bots.planner.native.records import copy
from fourcures_bots.planner.network import chance_of
from fourcures_bots.planner.state import DRAWING, LOST, State

_OTHER_DRAWS = 6


@compiled
def draw_and_measure(mind: Mind, state: State) -> float:
    """Let chance play, and return by how much it did better than other draws would have.

    Only player cards are measured: what an infection is worth depends too much on the next turn.
    """
    if state.stage != DRAWING:
        run_to_decision(state)
        return 0.0
    seed = mix(mix(state.luck, state.deck_size), state.deck)
    usual = 0.0
    for sample in range(_OTHER_DRAWS):
        copy(mind.future, state)
        set_luck(mind.future, seed, sample)
        run_to_decision(mind.future)
        usual += _glance(mind.judge, mind.future) / _OTHER_DRAWS
    run_to_decision(state)
    return _glance(mind.judge, state) - usual


@compiled
def _glance(judge: Judge, state: State) -> float:
    """The chance of winning, without a search for the decision that is due."""
    return 0.0 if state.status == LOST else chance_of(appraise(judge, state, 1))
