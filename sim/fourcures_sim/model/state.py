"""The compiled model's state, and the questions asked of it.

It holds public knowledge only, so the search cannot peek: a deck is the set of its cards, and a
simulated draw picks among them by `luck`.
"""

import numpy as np

from ..native.bits import count, has
from ..native.jit import compiled, inlined
from ..native.lanes import Lanes, least, load
from ..native.records import Grid, Record, Row, array
from ..tables import (
    ALL_EVENT_CARDS,
    CITIES,
    COLORS,
    HAND_LIMIT,
    MAX_SEATS,
    MEDIC,
    QUARANTINE,
    ROLES,
)
from .arrays import CARDS_TO_CURE, CITIES_OF, DRIVES, INFECTION_RATES, NEIGHBORS

MAX_LAYERS = 20
MAX_PILES = 8
NOBODY = -1
_FAR = 5

PLAYING, WON, LOST = range(3)
# A turn's stages. The team decides while ACTING, before INTENSIFYING and when RESPONDING to the
# cards drawn; the other two are chance.
ACTING, DRAWING, INTENSIFYING, RESPONDING, INFECTING = range(5)


class State(Record):
    status: int
    stage: int
    seats: int
    active: int
    actions_left: int
    operations_flight_used: int

    role: Row[int] = array(int, MAX_SEATS)
    seat_of: Row[int] = array(np.int8, ROLES)  # NOBODY for a role that is not in the game
    city: Row[int] = array(int, MAX_SEATS)
    hand: Row[int] = array(int, MAX_SEATS)
    unseen: Row[int] = array(np.int8, MAX_SEATS)  # how many more cards a private hand holds
    private: int  # the seats whose hands are not open to all
    hinted: int  # the cities where pawns with private hands stand, perhaps to offer that card
    known: int  # the cards in private hands that everybody knows of
    collected: Row[int] = array(int, MAX_SEATS)  # the colors that a seat says it gathers, as cards
    stored: int

    stations: int
    to_station: Row[int] = array(np.int8, CITIES)  # drives from each city to the nearest one
    cubes: Grid[int] = array(int, COLORS, 3)  # [color, n]: the cities with more than n cubes
    supply: Row[int] = array(int, COLORS)
    cured: int
    eradicated: int
    outbreaks: int

    deck: int  # the player cards not seen yet, those in private hands included
    deck_size: int
    player_discard: int
    piles: int  # the last one is on top
    pile_size: Row[int] = array(np.int8, MAX_PILES)
    pile_epidemics: Row[int] = array(np.int8, MAX_PILES)
    epidemics_drawn: int
    epidemics_due: int  # drawn this turn, and still to strike

    layers: int  # the last one is on top
    layer: Row[int] = array(int, MAX_LAYERS)
    infection_discard: int
    infections_done: int
    quiet_night: int
    forecasting: int  # Forecast is played, and its cards are still to be arranged

    withheld: int  # event cards that the deciding seat cannot count on now
    refusals: int  # see `moves.refusal`

    luck: int  # seeds every simulated shuffle
    epidemic_luck: float  # in [0, 1): the lower, the sooner the next epidemic


@compiled
def cubes_in(state: State, city: int, color: int) -> int:
    cubes = state.cubes
    return has(cubes[color, 0], city) + has(cubes[color, 1], city) + has(cubes[color, 2], city)


@inlined
def cities_with(state: State, cubes: int) -> int:
    """The cities with at least so many cubes of their own color, the one their card adds."""
    cities = 0
    for color in range(COLORS):
        cities |= state.cubes[color, cubes - 1] & CITIES_OF[color]
    return cities


@compiled
def protected(state: State, color: int) -> int:
    """The cities where a role keeps cubes of this color away."""
    cities = 0
    specialist, medic = state.seat_of[QUARANTINE], state.seat_of[MEDIC]
    if specialist != NOBODY:
        cities = 1 << state.city[specialist] | NEIGHBORS[state.city[specialist]]
    if medic != NOBODY and has(state.cured, color):
        cities |= 1 << state.city[medic]
    return cities


@compiled
def immune_cities(state: State) -> int:
    """The cities whose infection card would do nothing now."""
    cities = 0
    for color in range(COLORS):
        safe = -1 if has(state.eradicated, color) else protected(state, color)
        cities |= safe & CITIES_OF[color]
    return cities


@inlined
def distance(state: State, start: int, end: int) -> int:
    """Moves from one city to another, by road and shuttle."""
    return min(DRIVES[start, end], state.to_station[start] + 1 + state.to_station[end])


@inlined
def distances(state: State, start: int) -> Lanes:
    by_shuttle = load(state.to_station, 0, CITIES) + (state.to_station[start] + 1)
    return least(load(DRIVES, start, CITIES), by_shuttle)


@compiled
def steps_to_offer(state: State, giver: int, card: int) -> int:
    """The giver's way to a card's city.

    Nobody knows where to meet a private hand until its pawn waits there, so until then it counts
    as far away. That is the bots' one convention: wait where you can give, go where others wait.
    """
    steps = distance(state, state.city[giver], card)
    is_secret = has(state.private, giver) and not has(state.known, card)
    return max(steps, _FAR) if steps and is_secret else steps


@compiled
def pawn_cities(state: State) -> int:
    cities = 0
    for seat in range(state.seats):
        cities |= 1 << state.city[seat]
    return cities


@compiled
def cards_held(state: State) -> int:
    return state.hand[0] | state.hand[1] | state.hand[2] | state.hand[3] | state.stored


@compiled
def playable_event_cards(state: State) -> int:
    return cards_held(state) & ALL_EVENT_CARDS & ~state.withheld


@compiled
def cards_to_cure(state: State, seat: int) -> int:
    return CARDS_TO_CURE[state.role[seat]]


@compiled
def lacking(state: State, seat: int, color: int) -> int:
    """How many more cards the seat needs to cure the color."""
    return max(0, cards_to_cure(state, seat) - count(state.hand[seat] & CITIES_OF[color]))


@compiled
def over_limit(state: State) -> int:
    """The seat that must discard, or NOBODY."""
    for seat in range(state.seats):
        if count(state.hand[seat]) > HAND_LIMIT:
            return seat
    return NOBODY


@compiled
def seat_after(state: State, turns: int) -> int:
    """Who plays so many turns from now; at most one round ahead."""
    seat = state.active + turns
    return seat - state.seats if seat >= state.seats else seat


@compiled
def turns_before(state: State, seat: int) -> int:
    """How many others play between this turn and the seat's next."""
    wait = seat - state.active - 1
    return wait + state.seats if wait < 0 else wait


@compiled
def turns_left(state: State) -> int:
    """How many more turns' actions can follow this turn's."""
    return state.deck_size // 2 + (state.stage > DRAWING)


@compiled
def infection_rate(epidemics: int) -> int:
    return INFECTION_RATES[min(epidemics, len(INFECTION_RATES) - 1)]
