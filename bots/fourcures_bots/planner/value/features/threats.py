"""Inputs for the cubes on the board and the harm that they may do."""

from fourcures_sim.model.arrays import CITIES_OF, NEIGHBORS
from fourcures_sim.model.queries import (
    cities_with,
    distance,
    immune_cities,
    seat_after,
    turns_before,
    turns_left,
)
from fourcures_sim.model.state import DRAWING, NOBODY, State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.lanes import load, only, total
from fourcures_sim.tables import CITIES, COLORS, CUBES_PER_COLOR, MEDIC

from ..beliefs import LATER, NEXT, SOON, Beliefs
from ..inputs import Inputs, Layout, mark, weigh

_block = Layout(4750, 5300).block

# Each comment gives the block's dimensions.
_CUBES_OUT = _block(2, CUBES_PER_COLOR + 1)  # cured, cubes
_ERADICATED = _block(8)  # turns left
_TO_ERADICATE = _block(7, 4)  # cities with cubes of a cured color, turns left
_STRAYS = _block(2)  # two or three cubes of a color that is not the city's: how many cities
_SHORTAGE = _block(12, 2)  # supply, horizon: cubes expected
_EXPOSURE = _block(3, 3, 2)  # at least so many cubes, horizon, drawn already: cards expected
_EXPOSURE_OUTBREAKS = _block(2, 3, 8)  # two or three cubes, horizon, outbreaks: cards expected
_FULL_CITIES = _block(7, 8)  # cities of three cubes, outbreaks
_BOTTOM = _block(2)  # horizon: the chance that an epidemic strikes a city with cubes
# For a city of three cubes, by horizon, and weighed by its chance of being drawn:
_FULL_CHAIN = _block(3, 4, 2)  # full neighbors, immune_cities
_FULL_SPREAD = _block(7, 4)  # roads, neighbors with two cubes
_FULL_NEXT = _block(6, 2)  # the next player's steps, cured
_FULL_SECOND = _block(6, 6)  # the next player's steps, those of the one after
_FULL_NEAREST = _block(6, 4)  # the nearest pawn's steps, a station's
_FULL_MEDIC = _block(6, 4)  # the Medic's steps, his wait
_FULL_PLAIN = _block(6, 2)  # the nearest pawn's steps, discarded (not weighed)
# And of two:
_TWO_NEAREST = _block(6, 2, 2)  # the nearest pawn's steps, immune_cities, cured
_TWO_NEXT = _block(6, 3)  # the next player's steps, full neighbors


@compiled
def describe_cubes(state: State, beliefs: Beliefs, inputs: Inputs) -> None:
    twos = threes = 0
    for color in range(COLORS):
        if has(state.eradicated, color):
            mark(inputs, _ERADICATED, turns_left(state) // 3, 0, 0)
            continue
        cured, supply = int(has(state.cured, color)), max(0, state.supply[color])
        mark(inputs, _CUBES_OUT, cured, CUBES_PER_COLOR - supply, 0)
        if cured and count(state.cubes[color, 0]) <= 6:
            mark(inputs, _TO_ERADICATE, count(state.cubes[color, 0]), turns_left(state) // 6, 0)
        if supply < 12:
            soon = only(load(beliefs.drawn, SOON, CITIES), CITIES_OF[color])
            weigh(inputs, total(soon) / 2, _SHORTAGE, supply, 0, 0)
            weigh(inputs, total(only(soon, state.cubes[color, 2])), _SHORTAGE, supply, 1, 0)
        twos += count(state.cubes[color, 1] & ~CITIES_OF[color])
        threes += count(state.cubes[color, 2] & ~CITIES_OF[color])
    weigh(inputs, twos * 1.0, _STRAYS, 0, 0, 0)
    weigh(inputs, threes * 1.0, _STRAYS, 1, 0, 0)


@compiled
def describe_exposure(state: State, beliefs: Beliefs, inputs: Inputs) -> None:
    """How many cards are expected to fall on cities with cubes."""
    drawn = int(state.stage > DRAWING)
    exposed = ~immune_cities(state)
    for level in range(3):
        cities = cities_with(state, level + 1)
        for horizon in range(3):
            chances = load(beliefs.drawn, horizon, CITIES)
            cards = total(only(chances, cities if horizon == LATER else cities & exposed))
            weigh(inputs, cards / (3 - level), _EXPOSURE, level, horizon, drawn)
            if level:
                share = cards * level / 2
                weigh(inputs, share, _EXPOSURE_OUTBREAKS, level - 1, horizon, state.outbreaks)
    mark(inputs, _FULL_CITIES, count(cities_with(state, 3)), state.outbreaks, 0)
    if state.layers:
        infected = count(state.layer[0] & cities_with(state, 1)) / count(state.layer[0])
        weigh(inputs, 4 * infected * beliefs.epidemic_within[NEXT], _BOTTOM, 0, 0, 0)
        weigh(inputs, 4 * infected * beliefs.epidemic_within[LATER], _BOTTOM, 1, 0, 0)


@compiled
def describe_hot_spots(state: State, beliefs: Beliefs, inputs: Inputs) -> None:
    safe = immune_cities(state)
    first = state.city[seat_after(state, 1)]
    for color in range(COLORS):
        cured = int(has(state.cured, color))
        full = state.cubes[color, 2]
        for city in members(state.cubes[color, 1] & CITIES_OF[color]):
            steps = nearest = distance(state, first, city)
            for seat in range(state.seats):
                nearest = min(nearest, distance(state, state.city[seat], city))
            if has(full, city):
                _describe_full_city(state, beliefs, inputs, city, color, nearest, has(safe, city))
                continue
            later, soon = beliefs.drawn[LATER, city], beliefs.drawn[SOON, city]
            weigh(inputs, later, _TWO_NEAREST, nearest, int(has(safe, city)), cured)
            weigh(inputs, soon, _TWO_NEXT, steps, count(NEIGHBORS[city] & full), 0)


@compiled
def _describe_full_city(
    state: State, beliefs: Beliefs, inputs: Inputs, city: int, color: int, nearest: int, safe: bool
) -> None:
    now, soon = beliefs.drawn[NEXT, city], beliefs.drawn[SOON, city]
    later = beliefs.drawn[LATER, city]
    cured = int(has(state.cured, color))
    chain = count(NEIGHBORS[city] & state.cubes[color, 2])
    twos = count(NEIGHBORS[city] & state.cubes[color, 1]) - chain
    steps = distance(state, state.city[seat_after(state, 1)], city)
    seconds_steps = distance(state, state.city[seat_after(state, 2)], city)
    weigh(inputs, now, _FULL_CHAIN, NEXT, chain, int(safe))
    weigh(inputs, later, _FULL_CHAIN, LATER, chain, int(safe))
    weigh(inputs, later - now, _FULL_SECOND, steps, seconds_steps, 0)
    weigh(inputs, later, _FULL_NEAREST, nearest, state.to_station[city], 0)
    mark(inputs, _FULL_PLAIN, nearest, int(has(state.infection_discard, city)), 0)
    if not safe:
        weigh(inputs, soon, _FULL_SPREAD, count(NEIGHBORS[city]), twos, 0)
        weigh(inputs, soon - now, _FULL_NEXT, steps, cured, 0)
    medic = state.seat_of[MEDIC]
    if medic != NOBODY:
        medics_steps = distance(state, state.city[medic], city)
        weigh(inputs, later - now, _FULL_MEDIC, medics_steps, turns_before(state, medic), 0)
