"""What an infection card and an epidemic do to the board and to the infection deck."""

from ..native.bits import count, has, lowest
from ..native.jit import compiled
from ..tables import LOSING_OUTBREAK
from .arrays import COLOR_OF, NEIGHBORS
from .moves import CITY_BITS, CITY_FIELD
from .state import LOST, MAX_LAYERS, State, protected


@compiled
def infect(state: State, city: int, cubes: int) -> None:
    """Turn the city's card: one cube from the top of the deck, three in an epidemic."""
    take_from_deck(state, city)
    state.infection_discard |= 1 << city
    color = COLOR_OF[city]
    safe = protected(state, color)
    if has(state.eradicated, color) or has(safe, city):
        return
    for _ in range(cubes):
        if _add_cubes(state, 1 << city, color):
            _break_out(state, city, color, safe)
            break
    if state.supply[color] < 0 or state.outbreaks >= LOSING_OUTBREAK:
        state.status = LOST


@compiled
def intensify(state: State) -> None:
    put_on_deck(state, state.infection_discard)
    state.infection_discard = 0


@compiled
def arrange(state: State, order: int, cards: int) -> None:
    """Put Forecast's cards back, packed as in an ARRANGE move."""
    for place in range(cards - 1, -1, -1):
        city = order >> place * CITY_BITS & CITY_FIELD
        take_from_deck(state, city)
        put_on_deck(state, 1 << city)
    state.forecasting = 0


@compiled
def take_from_deck(state: State, city: int) -> None:
    kept = 0
    for index in range(state.layers):
        state.layer[kept] = state.layer[index] & ~(1 << city)
        kept += state.layer[kept] != 0
    state.layers = kept


@compiled
def put_on_deck(state: State, cities: int) -> None:
    if state.layers == MAX_LAYERS:
        # Only a custom position is cut this finely: forget the order of its deepest cards.
        state.layer[1] |= state.layer[0]
        for index in range(MAX_LAYERS - 1):
            state.layer[index] = state.layer[index + 1]
        state.layers -= 1
    state.layer[state.layers] = cities
    state.layers += cities != 0


@compiled
def _add_cubes(state: State, cities: int, color: int) -> int:
    """Add a cube to each of the cities, and return those that were full already."""
    full = state.cubes[color, 2] & cities
    state.cubes[color, 2] |= state.cubes[color, 1] & cities
    state.cubes[color, 1] |= state.cubes[color, 0] & cities
    state.cubes[color, 0] |= cities
    state.supply[color] -= count(cities & ~full)
    return full


@compiled
def _break_out(state: State, origin: int, color: int, safe: int) -> None:
    # The order of a chain can change only which loss comes first, which the search ignores.
    waiting = 1 << origin
    done = 0
    while waiting:
        city = lowest(waiting)
        done |= 1 << city
        state.outbreaks += 1
        waiting = (waiting | _add_cubes(state, NEIGHBORS[city] & ~safe, color)) & ~done
