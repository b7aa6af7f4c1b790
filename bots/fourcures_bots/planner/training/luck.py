"""How lucky a draw was. Taken out of a sample's target, it leaves the same mean and less noise."""

from fourcures_sim.model.chance import run_to_decision
from fourcures_sim.model.shuffling import set_luck
from fourcures_sim.model.state import DRAWING, LOST, State
from fourcures_sim.native.bits import mix
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import copy

from ..search.evaluation import evaluate
from ..search.workspace import Evaluator
from ..value.network import chance_of

_OTHER_DRAWS = 6


@compiled
def draw_and_measure(evaluator: Evaluator, state: State, future: State) -> float:
    """Let chance play, and return by how much it did better than other draws would have.

    Only player cards are measured: what an infection is worth depends too much on the next turn.
    """
    if state.stage != DRAWING:
        run_to_decision(state)
        return 0.0
    seed = mix(mix(state.luck, state.deck_size), state.deck)
    usual = 0.0
    for sample in range(_OTHER_DRAWS):
        copy(future, state)
        set_luck(future, seed, sample)
        run_to_decision(future)
        usual += _quick_estimate(evaluator, future) / _OTHER_DRAWS
    run_to_decision(state)
    return _quick_estimate(evaluator, state) - usual


@compiled
def _quick_estimate(evaluator: Evaluator, state: State) -> float:
    """The chance of winning, without a search for the decision that is due."""
    return 0.0 if state.status == LOST else chance_of(evaluate(evaluator, state, 1))
