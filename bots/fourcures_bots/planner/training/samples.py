"""What the networks learn from: positions as inputs, each with the chance to say for it."""

from fourcures_sim.model.queries import turns_left
from fourcures_sim.model.state import PLAYING, State
from fourcures_sim.native.bits import mix
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import Record, Row, copy

from ..search.beam import follow
from ..search.evaluation import settle
from ..search.workspace import SPENDINGS, Beam, Evaluator, Workspace
from ..value.beliefs import estimate_beliefs
from ..value.features import describe_game, describe_position
from ..value.inputs import Inputs
from ..value.network import chance_of, first_layer, log_odds

GROUP = 4  # plans of one decision that are compared


class Sample(Record):
    inputs: Inputs
    chance: float
    luck: float  # of the draw that came next
    of_view: int  # it shows what one seat saw, where the others show every hand


@compiled
def write_sample(evaluator: Evaluator, state: State, sample: Sample) -> None:
    """With the evaluator's own estimate as its chance."""
    _describe(evaluator, state, sample)
    summed = first_layer(evaluator.network, sample.inputs)
    sample.chance = chance_of(log_odds(evaluator.network, summed, evaluator.activity))


@compiled
def _describe(evaluator: Evaluator, state: State, sample: Sample) -> None:
    estimate_beliefs(state, evaluator.beliefs)
    sample.inputs.length, sample.of_view = 0, evaluator.one_view
    describe_game(state, evaluator.beliefs, sample.inputs)
    describe_position(state, evaluator.beliefs, sample.inputs, evaluator.one_view)


@compiled
def write_views(workspace: Workspace, truth: State, samples: Row[Sample], start: int) -> bool:
    """Plans of the latest decision as its seat saw them, with the critic's chances for them."""
    beam, seen, real = workspace.beam, workspace.future, workspace.seen
    finalists = 0
    for spent in range(SPENDINGS):
        finalists += beam.finalists[spent].length
    if finalists < 2 or turns_left(truth) == 0:
        return False
    for place in range(GROUP):
        if place:
            _follow_finalist(beam, mix(truth.luck + truth.deck_size, place) % finalists, seen)
        else:
            follow(beam, workspace.ranking.node[0], workspace.ranking.move[0], seen)
        if seen.status != PLAYING or seen.forecasting:
            return False
        copy(real, seen)
        for seat in range(real.seats):
            hidden = truth.hand[seat] & seen.deck
            real.hand[seat] |= hidden
            real.deck ^= hidden
            real.unseen[seat] = 0
        settle(seen)
        settle(real)
        write_sample(workspace.critic, real, samples[start + place])
        _describe(workspace.evaluator, seen, samples[start + place])
    return True


@compiled
def _follow_finalist(beam: Beam, number: int, state: State) -> None:
    for spent in range(SPENDINGS):
        finalists = beam.finalists[spent]
        if 0 <= number < finalists.length:
            follow(beam, finalists.node[number], finalists.move[number], state)
        number -= finalists.length
