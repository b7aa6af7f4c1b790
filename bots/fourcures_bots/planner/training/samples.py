"""What the networks learn from: the ends of one decision's plans, each with its chance."""

from fourcures_sim.model.state import State
from fourcures_sim.native.bits import mix
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import Record, Row, array

from ..search.workspace import Evaluator
from ..value.beliefs import estimate_beliefs
from ..value.features import describe_game, describe_position
from ..value.inputs import Inputs

GROUP = 4  # plans of one decision that are compared


class Group(Record):
    size: int
    of_view: int  # it shows what one seat saw, where the others show every hand
    chance: Row[float] = array(float, GROUP)
    inputs: Row[Inputs] = array(Inputs, GROUP)


@compiled
def add_sample(group: Group, evaluator: Evaluator, state: State) -> None:
    """Its chance is for the caller to fill in."""
    inputs = group.inputs[group.size]
    inputs.length, group.of_view = 0, evaluator.one_view
    estimate_beliefs(state, evaluator.beliefs)
    describe_game(state, evaluator.beliefs, inputs)
    describe_position(state, evaluator.beliefs, evaluator.scorer.survey, inputs, evaluator.one_view)
    group.size += 1


@compiled
def best_and_others(plans: int, key: int) -> int:
    """A group's worth of ranks, as a mask: the first, and others at random."""
    chosen = 1
    for tries in range(min(plans, GROUP) - 1):
        rank = 1 + mix(key, tries) % (plans - 1)
        while chosen >> rank & 1:
            rank = 1 + rank % (plans - 1)
        chosen |= 1 << rank
    return chosen
