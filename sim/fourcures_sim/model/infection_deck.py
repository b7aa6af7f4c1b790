"""The infection deck: layers of cards whose order within each is up to the state's luck."""

from ..native.bits import mix
from ..native.jit import compiled
from ..tables import ALL_CITIES
from .moves import CITY_BITS, CITY_FIELD
from .shuffling import BOTTOM, pick, pick_after_cut
from .state import MAX_LAYERS, NOBODY, State


@compiled
def top_infection_card(state: State) -> int:
    key = mix(state.series or state.luck, state.epidemics_drawn)
    return pick_after_cut(state.layer[state.layers - 1], key, state.cut)


@compiled
def turn_bottom_city(state: State) -> int:
    """Discard the lowest city and return it, or NOBODY. Mutation cards stay where they lie."""
    for index in range(state.layers):
        if state.layer[index] & ALL_CITIES:
            key = mix(mix(state.luck, BOTTOM), state.epidemics_drawn)
            city = pick(state.layer[index] & ALL_CITIES, key)
            turn_over(state, city)
            return city
    return NOBODY


@compiled
def turn_over(state: State, card: int) -> None:
    take_from_deck(state, card)
    state.infection_discard |= 1 << card


@compiled
def show_top(state: State, most: int) -> int:
    """Make a layer of each of the top cards, and return how many there were."""
    order = cards = 0
    while cards < most and state.layers:
        card = top_infection_card(state)
        take_from_deck(state, card)
        order |= card << cards * CITY_BITS
        cards += 1
    _stack(state, order, cards)
    return cards


@compiled
def arrange(state: State, order: int, cards: int) -> None:
    """Put Forecast's cards back, packed as in an ARRANGE move."""
    _stack(state, order, cards)
    state.forecasting = 0


@compiled
def _stack(state: State, order: int, cards: int) -> None:
    for place in range(cards):
        take_from_deck(state, order >> place * CITY_BITS & CITY_FIELD)
    for place in range(cards - 1, -1, -1):
        put_on_deck(state, 1 << (order >> place * CITY_BITS & CITY_FIELD))


@compiled
def take_from_deck(state: State, card: int) -> None:
    kept = 0
    for index in range(state.layers):
        state.layer[kept] = state.layer[index] & ~(1 << card)
        kept += state.layer[kept] != 0
    state.layers = kept


@compiled
def put_on_deck(state: State, cards: int) -> None:
    if state.layers == MAX_LAYERS:
        # Only a custom position is cut this finely: forget the order of its deepest cards.
        state.layer[1] |= state.layer[0]
        for index in range(MAX_LAYERS - 1):
            state.layer[index] = state.layer[index + 1]
        state.layers -= 1
    state.layer[state.layers] = cards
    state.layers += cards != 0
