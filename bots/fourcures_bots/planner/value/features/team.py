"""Inputs for the pawns, hands, event cards and stations."""

from fourcures_sim.model.arrays import CITIES_OF, NEIGHBORS
from fourcures_sim.model.queries import cards_held, cities_with, distance, distances, turns_left
from fourcures_sim.model.state import NOBODY, State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.lanes import greatest, load, only, total
from fourcures_sim.tables import (
    AIRLIFT_CARD,
    ALL_EVENT_CARDS,
    CITIES,
    CONTINGENCY,
    EVENT_CARDS,
    ROLES,
)

from ..beliefs import LATER, Beliefs
from ..inputs import Inputs, Layout, mark, weigh
from .game import SLOTS, slot_of

_block = Layout(3800, 4750).block

# Each comment gives the block's dimensions.
_HAND = _block(9, SLOTS)  # cards, slot
_USELESS = _block(5, SLOTS)  # cards of cured colors, slot
_STATION_SLOT = _block(5, SLOTS)  # steps to a station, slot
_STATION_ROLE = _block(5, ROLES)
_CHARTER = _block(2, ROLES)  # holding the card of one's city: of a cured color, role
_LINKS = _block(7)  # roads from a pawn's city
_APART = _block(6, SLOTS)  # steps to the next player, slot
_WORK_SLOT = _block(2, SLOTS)  # cubes or risk, slot: the amount within reach
_WORK_ROLE = _block(2, ROLES)
_EVENT_CARD = _block(EVENT_CARDS, 6)  # event card held, turns left
_EVENT_CARD_SLOT = _block(SLOTS)
_EVENT_CARD_STORED = _block(1)
_EVENT_CARD_TO_COME = _block(EVENT_CARDS)  # its chance of being in the game
_EVENT_CARD_TO_STORE = _block(EVENT_CARDS)
_STATIONS = _block(7, 4)  # stations, turns left
_COVERAGE = _block(4)  # turns left: mean steps to a station
_REMOTENESS = _block(1)  # risk times steps to a station


@compiled
def describe_pawns(state: State, beliefs: Beliefs, inputs: Inputs) -> None:
    useless = 0
    for color in members(state.cured):
        useless |= CITIES_OF[color]
    later = load(beliefs.drawn, LATER, CITIES)
    cubes = only(later + 0.25, cities_with(state, 1)) + only(later, cities_with(state, 2))
    risk = only(later, cities_with(state, 2)) + only(later * 2, cities_with(state, 3))
    for seat in range(state.seats):
        slot, role, city = slot_of(state, seat), state.role[seat], state.city[seat]
        mark(inputs, _HAND, count(state.hand[seat]) + state.unseen[seat], slot, 0)
        if state.hand[seat] & useless:
            mark(inputs, _USELESS, count(state.hand[seat] & useless), slot, 0)
        mark(inputs, _STATION_SLOT, state.to_station[city], slot, 0)
        mark(inputs, _STATION_ROLE, state.to_station[city], role, 0)
        mark(inputs, _LINKS, count(NEIGHBORS[city]), 0, 0)
        following = state.city[seat + 1 if seat + 1 < state.seats else 0]
        mark(inputs, _APART, distance(state, city, following), slot, 0)
        if has(state.hand[seat], city):
            mark(inputs, _CHARTER, int(has(useless, city)), role, 0)
        weigh(inputs, count(state.hand[seat] & ALL_EVENT_CARDS) * 1.0, _EVENT_CARD_SLOT, slot, 0, 0)
        reach = greatest(distances(state, city) * -0.125 + 0.5, 0.0)
        near_cubes, near_risk = total(reach * cubes), total(reach * risk)
        weigh(inputs, near_cubes, _WORK_SLOT, 0, slot, 0)
        weigh(inputs, near_cubes, _WORK_ROLE, 0, role, 0)
        weigh(inputs, near_risk, _WORK_SLOT, 1, slot, 0)
        weigh(inputs, near_risk, _WORK_ROLE, 1, role, 0)
    weigh(
        inputs, min(20.0, total(risk * load(state.to_station, 0, CITIES)) / 8), _REMOTENESS, 0, 0, 0
    )


@compiled
def describe_assets(state: State, inputs: Inputs) -> None:
    turns = turns_left(state)
    for card in members(cards_held(state) & ALL_EVENT_CARDS):
        mark(inputs, _EVENT_CARD, card - AIRLIFT_CARD, (turns + 2) // 4, 0)
    unseen = state.deck & ALL_EVENT_CARDS
    for card in members(unseen):
        weigh(
            inputs,
            1 - state.surplus / count(unseen),
            _EVENT_CARD_TO_COME,
            card - AIRLIFT_CARD,
            0,
            0,
        )
    if state.stored:
        mark(inputs, _EVENT_CARD_STORED, 0, 0, 0)
    if state.seat_of[CONTINGENCY] != NOBODY:
        for card in members(state.player_discard & ALL_EVENT_CARDS):
            mark(inputs, _EVENT_CARD_TO_STORE, card - AIRLIFT_CARD, 0, 0)
    mark(inputs, _STATIONS, count(state.stations), turns // 6, 0)
    coverage = total(load(state.to_station, 0, CITIES)) / CITIES
    weigh(inputs, coverage - 2, _COVERAGE, turns // 6, 0, 0)
