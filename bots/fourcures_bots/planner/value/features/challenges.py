"""Inputs for the virulent strain and for purple."""

from fourcures_sim.model.arrays import CITIES_OF
from fourcures_sim.model.queries import (
    cards_to_cure,
    cubes_in,
    distance,
    lacking,
    turns_left,
)
from fourcures_sim.model.state import State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.lanes import load, only, total
from fourcures_sim.tables import (
    ALL_CITIES,
    ALL_COLORS,
    CITIES,
    INTERFERENCE,
    PURPLE,
    PURPLE_SUPPLY,
    VIRULENT_NAMES,
)

from ..beliefs import LATER, NEXT, Beliefs
from ..inputs import SECRETS, Inputs, Layout, mark, weigh
from .cures import best_hand

_block = Layout(6000, SECRETS[0]).block
_ANY_CARD = len(VIRULENT_NAMES)
_PURPLE_CUBES = PURPLE_SUPPLY[False]

# Each comment gives the block's dimensions.
_STRAIN_SUPPLY = _block(20)
_STRAIN_CURE = _block(
    _ANY_CARD + 1, 7
)  # virulent card in force; cards lacking, or cured, or eradicated
_STRAIN_CUBES = _block(_ANY_CARD + 1, 3)  # card, at least so many cubes: cities
_STRAIN_RISK = _block(_ANY_CARD + 1, 3)  # card, at least so many cubes: cards expected
_SEALED = _block(3)  # a pawn that may not leave: the cubes in its city
_PURPLE_OUT = _block(6, _PURPLE_CUBES + 1)  # other cures, or 5 if purple is cured; cubes
_PURPLE_ERADICATED = _block(6)  # turns left
_PURPLE_LATE = _block(5, 8, 2)  # cities, turns left, other cures from 3
_PURPLE_CURE = _block(6, 4, 3)  # the best hand's cards lacking, steps to a station, other cures
_PURPLE_CITY = _block(3, 6, 3)  # cubes, the nearest pawn's steps, other cures
_PURPLE_RISK = _block(3, 2, 5)  # cubes, horizon, the nearest pawn's steps: its chance


@compiled
def describe_strain(state: State, beliefs: Beliefs, inputs: Inputs) -> None:
    strain = state.strain
    progress = 5 + has(state.eradicated, strain)
    if not has(state.cured, strain):
        progress = min(4, lacking(state, best_hand(state, strain), strain))
    mark(inputs, _STRAIN_SUPPLY, max(0, state.supply[strain]), 0, 0)
    later = only(load(beliefs.drawn, LATER, CITIES), CITIES_OF[strain])
    for card in members(state.in_force | 1 << _ANY_CARD):
        mark(inputs, _STRAIN_CURE, card, progress, 0)
        for level in range(3):
            cities = state.cubes[strain, level]
            weigh(inputs, count(cities) / 6, _STRAIN_CUBES, card, level, 0)
            weigh(inputs, total(only(later, cities)) / 3, _STRAIN_RISK, card, level, 0)
    for seat in range(state.seats if has(state.in_force, INTERFERENCE) else 0):
        if has(state.cubes[strain, 0], state.city[seat]):
            mark(inputs, _SEALED, cubes_in(state, state.city[seat], strain) - 1, 0, 0)


@compiled
def describe_purple(state: State, beliefs: Beliefs, inputs: Inputs) -> None:
    if has(state.eradicated, PURPLE):
        mark(inputs, _PURPLE_ERADICATED, turns_left(state) // 4, 0, 0)
        return
    cities, is_cured = state.cubes[PURPLE, 0], has(state.cured, PURPLE)
    cures = count(state.cured & ALL_COLORS)
    lateness = 0 if is_cured else max(0, cures - 2)
    cubes = _PURPLE_CUBES - max(0, state.supply[PURPLE]) // (1 + state.panic)
    mark(inputs, _PURPLE_OUT, 5 if is_cured else cures, cubes, 0)
    if lateness:
        mark(inputs, _PURPLE_LATE, count(cities), turns_left(state), lateness - 1)
    if cities and not is_cured:
        _describe_purple_cure(state, inputs, lateness)
    for city in members(cities):
        steps, level = 99, cubes_in(state, city, PURPLE) - 1
        for seat in range(state.seats):
            steps = min(steps, distance(state, state.city[seat], city))
        mark(inputs, _PURPLE_CITY, level, steps, lateness)
        weigh(inputs, beliefs.drawn[NEXT, city], _PURPLE_RISK, level, 0, steps)
        weigh(inputs, beliefs.drawn[LATER, city], _PURPLE_RISK, level, 1, steps)


@compiled
def _describe_purple_cure(state: State, inputs: Inputs, lateness: int) -> None:
    fewest, steps = 5, 0
    for seat in range(state.seats):
        if state.hand[seat] & state.cubes[PURPLE, 0]:
            cards = count(state.hand[seat] & ALL_CITIES)
            missing = max(0, cards_to_cure(state, seat, PURPLE) - cards)
            if missing < fewest:
                fewest, steps = missing, state.to_station[state.city[seat]]
    mark(inputs, _PURPLE_CURE, fewest, steps, lateness)
