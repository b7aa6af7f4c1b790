"""Inputs for the solo game's CDC."""

from fourcures_sim.model.arrays import CITIES_OF, COLOR_OF
from fourcures_sim.model.queries import cities_with, lacking, turns_left
from fourcures_sim.model.state import State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import ALL_CITIES, ALL_COLORS, CDC, ROLES

from ..inputs import Inputs, Layout, mark, weigh
from .powers import steps_to

_block = Layout(10500, 11100).block

# Each comment gives the block's dimensions. These are for each color that is not cured:
_SPLIT = _block(6, 6)  # the cards that the seat lacks, those that the CDC holds
_TO_COME = _block(6, 8)  # what the CDC lacks, the color's cards in the deck
_DRAWING = _block(6, 6)  # as _SPLIT: the chance that the card which it has called for has the color
_TO_SEAT = _block(4, 3, 5)  # the seat's lacking, the CDC's cards, steps to a station of the color
_TO_CDC = _block(4, 3, 5)  # the reverse, with steps to one whose color it can spare
# And for the whole:
_HANDS = _block(9, 2, 4)  # the CDC's cards, it has called for one, those of cured colors
_DECK = _block(2, 2, 14)  # it has called for a card, one would be left over, turns left
_ROLE = _block(ROLES, 5)  # the seat's, cures
_AT_A_STATION = _block(ROLES)
_RETIRED = _block(ROLES)
_FARES = _block(4)  # it holds the card of the pawn's city; those of stations, two cubes or three


@compiled
def describe_cdc(state: State, inputs: Inputs) -> None:
    hand, useless, giving = state.hand[CDC], ALL_CITIES, 0
    for color in members(ALL_COLORS & ~state.cured):
        useless &= ~CITIES_OF[color]
    for card in members(hand & ALL_CITIES):
        giving |= CITIES_OF[COLOR_OF[card]]
    for color in members(ALL_COLORS & ~state.cured):
        suit = CITIES_OF[color]
        own, its, held = lacking(state, 0, color), lacking(state, CDC, color), count(hand & suit)
        mark(inputs, _SPLIT, own, held, 0)
        mark(inputs, _TO_COME, its, count(state.deck & suit), 0)
        if state.cdc_draws:
            weigh(inputs, 4 * count(state.deck & suit) / state.deck_size, _DRAWING, own, held, 0)
        if held and own:
            mark(inputs, _TO_SEAT, own - 1, held - 1, steps_to(state, 0, state.stations & suit))
        if its and state.hand[0] & suit:
            steps = steps_to(state, 0, state.stations & giving & ~suit)
            mark(inputs, _TO_CDC, its - 1, count(state.hand[0] & suit) - 1, steps)
    mark(inputs, _HANDS, count(hand), state.cdc_draws, count(hand & useless))
    left_over = (state.deck_size - state.cdc_draws) % 2
    mark(inputs, _DECK, state.cdc_draws, left_over, turns_left(state) // 2)
    mark(inputs, _ROLE, state.role[0], count(state.cured & ALL_COLORS), 0)
    if has(state.stations, state.city[0]):
        mark(inputs, _AT_A_STATION, state.role[0], 0, 0)
    for role in members(state.retired):
        mark(inputs, _RETIRED, role, 0, 0)
    weigh(inputs, 1.0 * has(hand, state.city[0]), _FARES, 0, 0, 0)
    weigh(inputs, 1.0 * count(hand & state.stations), _FARES, 1, 0, 0)
    weigh(inputs, 1.0 * count(hand & cities_with(state, 2)), _FARES, 2, 0, 0)
    weigh(inputs, 1.0 * count(hand & cities_with(state, 3)), _FARES, 3, 0, 0)
