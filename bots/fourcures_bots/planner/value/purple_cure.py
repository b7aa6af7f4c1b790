"""How far a hand is from curing purple."""

from fourcures_sim.model.queries import cards_to_cure, infected_cards_needed
from fourcures_sim.model.state import State
from fourcures_sim.native.bits import count
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import ALL_CITIES, PURPLE


@compiled
def purple_lacking(state: State, hand: int) -> int:
    """The card of a city with purple is hard to come by, so it counts for two."""
    cards = state.hand[hand] & ALL_CITIES
    infected = max(0, infected_cards_needed(state) - count(cards & state.cubes[PURPLE, 0]))
    return max(cards_to_cure(state, hand, PURPLE) - count(cards), infected) + infected
