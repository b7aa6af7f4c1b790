"""Inputs for the roles that have a way of their own to a cure."""

from fourcures_sim.model.arrays import CITIES_OF
from fourcures_sim.model.queries import cards_held, distance, lacking
from fourcures_sim.model.state import NOBODY, State
from fourcures_sim.native.bits import count, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import (
    ALL_COLORS,
    ARCHIVIST,
    EPIDEMIOLOGIST,
    FIELD_OPERATIVE,
    SAMPLES_PER_CURE,
)

from ..inputs import Inputs, Layout, mark

_block = Layout(4850, 5100).block

# Each comment gives the block's dimensions. All are for one uncured color.
_RETRIEVAL = _block(5, 6, 3)  # the Archivist's cards lacking, steps to a discarded one, how many
_SAMPLES = _block(5, 4, 5)  # the Field Operative's cards lacking, samples, steps to a cube
_ACQUIRABLE = _block(5, 5)  # the Epidemiologist's cards lacking, those that teammates hold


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
def steps_to(state: State, seat: int, cities: int) -> int:
    """To the nearest of them."""
    steps = 99
    for city in members(cities):
        steps = min(steps, distance(state, state.city[seat], city))
    return steps
