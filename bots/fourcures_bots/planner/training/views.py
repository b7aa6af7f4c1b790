"""Samples for the network of one view, whose teacher is the critic."""

from fourcures_sim.model.queries import turns_left
from fourcures_sim.model.state import PLAYING, State
from fourcures_sim.native.bits import members
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.records import copy

from ..search.beam import follow
from ..search.evaluation import settle
from ..search.workspace import Workspace
from ..value.network import chance_of, first_layer, log_odds
from .samples import Group, add_sample, best_and_others


@compiled
def write_views(workspace: Workspace, truth: State, group: Group, ranks: int, key: int) -> None:
    """Some of the latest decision's best `ranks` plans, as its seat saw them."""
    ranking, critic = workspace.ranking, workspace.critic
    seen, real = workspace.future, workspace.seen
    group.size = 0
    for rank in members(best_and_others(min(ranks, ranking.length), key)):
        follow(workspace.beam, ranking.items[rank].node, ranking.items[rank].move, seen)
        if seen.status != PLAYING or seen.forecasting or not turns_left(seen):
            continue
        copy(real, seen)
        for seat in range(real.seats):
            hidden = truth.hand[seat] & seen.deck
            real.hand[seat] |= hidden
            real.deck ^= hidden
            real.unseen[seat] = 0
        settle(seen)
        settle(real)
        add_sample(group, critic, real)
        group.size -= 1  # the critic only needed the room
        summed = first_layer(critic.network, group.inputs[group.size])
        group.chance[group.size] = chance_of(log_odds(critic.network, summed, critic.activity))
        add_sample(group, workspace.evaluator, seen)
