"""Inputs for the roles that have a way of their own, and for In the Lab's event cards."""

from fourcures_sim.model.arrays import CITIES_OF, DRIVES, FLIGHT_RANGES, NEIGHBORS
from fourcures_sim.model.queries import (
    cards_held,
    cities_with,
    distance,
    lacking,
    pairs_beside,
    turns_before,
)
from fourcures_sim.model.state import DRAWING, NO_TURN, NOBODY, State
from fourcures_sim.native.bits import count, lowest, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import (
    ALL_COLORS,
    ARCHIVIST,
    EPIDEMIOLOGIST,
    FIELD_DIRECTOR,
    FIELD_OPERATIVE,
    LASTING_CARDS,
    LIAISON,
    PILOT,
    SAMPLES_PER_CURE,
    SANITIZED,
    VIROLOGIST,
    ZONES_BANNED,
)

from ..inputs import Block, Inputs, Layout, mark, weigh
from .cures import best_hand

_block = Layout(5300, 6000).block

# Each comment gives the block's dimensions. All are for one uncured color.
_RETRIEVAL = _block(5, 6, 3)  # the Archivist's cards lacking, steps to a discarded one, how many
_SAMPLES = _block(5, 4, 5)  # the Field Operative's cards lacking, samples, steps to a cube
_ACQUIRABLE = _block(5, 5)  # the Epidemiologist's cards lacking, those that teammates hold
_SENDING = _block(4, 5, 5)  # the best hand's cards lacking, its steps to the color, the Liaison's
_PAIRS = _block(6, 4, 2)  # the Virologist's cards of the color, her other pairs, some are cured
# These are for the whole position.
_LASTING = _block(len(LASTING_CARDS), 5, 2)  # an event in force, the turns that it has left, drawn
_UNCHAINED = _block(4)  # under Infection Zone Ban: cities of three cubes that have such a neighbor
_PILOT = _block(6, 4)  # a teammate's drives from him, the turns before his own
_FLIGHT_RANGE = _block(3, 4)  # at least so many cubes, his wait: cities in his range
_NEXT_DOOR = _block(3, 4)  # the same, for the Field Director's own and linked cities


@compiled
def describe_powers(state: State, inputs: Inputs) -> None:
    archivist, operative = state.seat_of[ARCHIVIST], state.seat_of[FIELD_OPERATIVE]
    epidemiologist = state.seat_of[EPIDEMIOLOGIST]
    for color in members(ALL_COLORS & ~state.cured):
        discarded = state.player_discard & CITIES_OF[color]
        if archivist != NOBODY and discarded and lacking(state, archivist, color):
            missing, steps = lacking(state, archivist, color), steps_to(state, archivist, discarded)
            mark(inputs, _RETRIEVAL, missing - 1, steps, count(discarded) - 1)
        if operative != NOBODY and lacking(state, operative, color):
            samples = state.samples[color]
            sources = state.cubes[color, 0] if samples < SAMPLES_PER_CURE else -1
            steps = steps_to(state, operative, sources & CITIES_OF[color])
            mark(inputs, _SAMPLES, lacking(state, operative, color) - 1, samples, steps)
        if epidemiologist != NOBODY and lacking(state, epidemiologist, color):
            others = cards_held(state) & ~state.hand[epidemiologist] & CITIES_OF[color]
            mark(inputs, _ACQUIRABLE, lacking(state, epidemiologist, color) - 1, count(others), 0)


@compiled
def describe_lab_roles(state: State, inputs: Inputs) -> None:
    liaison, virologist = state.seat_of[LIAISON], state.seat_of[VIROLOGIST]
    for color in members(ALL_COLORS & ~state.cured):
        suit = CITIES_OF[color]
        if liaison != NOBODY and state.hand[liaison] & suit:
            taker = best_hand(state, color)
            missing = lacking(state, taker, color)
            if taker != liaison and missing:
                ways = steps_to(state, taker, suit), steps_to(state, liaison, suit)
                mark(inputs, _SENDING, missing - 1, ways[0], ways[1])
        if virologist != NOBODY:
            hand = state.hand[virologist]
            spare = int(pairs_beside(hand & _cards_of(state.cured), color) > 0)
            mark(inputs, _PAIRS, count(hand & suit), pairs_beside(hand, color), spare)
    pilot, director = state.seat_of[PILOT], state.seat_of[FIELD_DIRECTOR]
    if pilot != NOBODY:
        _describe_reach(state, inputs, _FLIGHT_RANGE, pilot, FLIGHT_RANGES[state.city[pilot]])
        for seat in members((1 << state.seats) - 1 ^ 1 << pilot):
            drives = DRIVES[state.city[pilot], state.city[seat]]
            mark(inputs, _PILOT, drives, turns_before(state, pilot), 0)
    if director != NOBODY:
        _describe_reach(state, inputs, _NEXT_DOOR, director, NEIGHBORS[state.city[director]])


@compiled
def _cards_of(colors: int) -> int:
    cards = 0
    for color in members(colors):
        cards |= CITIES_OF[color]
    return cards


@compiled
def _describe_reach(state: State, inputs: Inputs, block: Block, seat: int, cities: int) -> None:
    for level in range(3):
        reached = count(cities_with(state, level + 1) & (cities | 1 << state.city[seat]))
        weigh(inputs, reached / (4 - level), block, level, turns_before(state, seat), 0)


@compiled
def describe_lasting(state: State, inputs: Inputs) -> None:
    for event in range(SANITIZED, len(LASTING_CARDS)):
        until = state.lasting[event]
        if until:
            turns = 0 if until == NO_TURN else turns_before(state, lowest(until))
            mark(inputs, _LASTING, event, turns, int(state.stage > DRAWING))
    if state.lasting[ZONES_BANNED]:
        full, chained = cities_with(state, 3), 0
        for city in members(full):
            chained += NEIGHBORS[city] & full != 0
        mark(inputs, _UNCHAINED, chained, 0, 0)


@compiled
def steps_to(state: State, seat: int, cities: int) -> int:
    """To the nearest of them."""
    steps = 99
    for city in members(cities):
        steps = min(steps, distance(state, state.city[seat], city))
    return steps
