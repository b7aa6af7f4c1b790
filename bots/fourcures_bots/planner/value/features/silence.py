"""Inputs for a game with private hands, seen whole: how likely the seats are to find each other."""

from fourcures_sim.model.arrays import CITIES_OF, COLOR_OF
from fourcures_sim.model.queries import distance, lacking, turns_before, turns_left
from fourcures_sim.model.state import State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import ALL_COLORS

from ..guessing import trust
from ..inputs import SECRETS, Inputs, Layout, mark, weigh
from .cures import best_hand

# No network has both these and those of `secrets.py`, so they share their places.
_block = Layout(*SECRETS).block

# Each comment gives the block's dimensions. "Lacking" counts from 1, for a color's best hand.
_KNOWN = _block(4, 3)  # lacking, its cards that everybody knows of
_RIVAL = _block(4, 4, 4)  # lacking, the most that a teammate holds of the color, cures
_OFFER_NEAR = _block(3, 5, 6)  # lacking; for the nearest offer: the giver's steps, the taker's
_OFFER_IN_TIME = _block(3, 4, 12)  # lacking, the giver's steps, turns left
_OFFER_CURES = _block(3, 4, 4)  # lacking, the giver's steps, cures
# A seat waits in the city of a card that it holds, and another would gain by it:
_OFFERED = _block(6, 6, 3)  # the taker's lacking and whether it moves first, steps, giver's cards
_OFFERED_IN_TIME = _block(3, 5, 10)  # the taker's lacking, its steps, turns left
_OFFERED_STATION = _block(3, 5, 4)  # the taker's lacking, its steps, those on to a station
# A seat seems to, and another may come in vain:
_MISLED = _block(3, 5, 4)  # its lacking, its steps, cures
# Both again, weighed by the taker's trust:
_OFFERED_TRUSTED = _block(6, 6)  # as `_OFFERED`
_MISLED_TRUSTED = _block(3, 5)


@compiled
def describe_silence(state: State, inputs: Inputs) -> None:
    for color in members(ALL_COLORS & ~state.cured):
        taker = best_hand(state, color)
        if 0 < lacking(state, taker, color) <= 4:
            _describe_color(state, inputs, taker, color)
    for giver in range(state.seats):
        city = state.city[giver]
        if not has(state.cured, COLOR_OF[city]) and not has(state.player_discard, city):
            for taker in members((1 << state.seats) - 1 ^ 1 << giver):
                _describe_hint(state, inputs, giver, taker)


@compiled
def _describe_color(state: State, inputs: Inputs, taker: int, color: int) -> None:
    suit, missing = CITIES_OF[color], lacking(state, taker, color) - 1
    most, nearest, givers, takers = 0, 99, 0, 0
    for giver in members((1 << state.seats) - 1 ^ 1 << taker):
        most = max(most, count(state.hand[giver] & suit))
        for card in members(state.hand[giver] & suit):
            going = distance(state, state.city[giver], card)
            coming = distance(state, state.city[taker], card)
            if 2 * going + coming < nearest:
                nearest, givers, takers = 2 * going + coming, going, coming
    mark(inputs, _KNOWN, missing, count(state.hand[taker] & suit & state.known), 0)
    mark(inputs, _RIVAL, missing, most, count(state.cured))
    if most and missing < 3:
        mark(inputs, _OFFER_NEAR, missing, givers, takers)
        mark(inputs, _OFFER_IN_TIME, missing, givers, turns_left(state) // 2)
        mark(inputs, _OFFER_CURES, missing, givers, count(state.cured))


@compiled
def _describe_hint(state: State, inputs: Inputs, giver: int, taker: int) -> None:
    city = state.city[giver]
    color, steps = COLOR_OF[city], distance(state, state.city[taker], city)
    missing = lacking(state, taker, color) - 1
    if not 0 <= missing < 3 or has(state.hand[taker], city):
        return
    trusted = 2 * trust(state, giver, taker)
    if has(state.hand[giver], city):
        is_first = turns_before(state, taker) < turns_before(state, giver)
        others = count(state.hand[giver] & CITIES_OF[color]) - 1
        mark(inputs, _OFFERED, 2 * missing + is_first, steps, others)
        weigh(inputs, trusted, _OFFERED_TRUSTED, 2 * missing + is_first, steps, 0)
        if is_first:
            mark(inputs, _OFFERED_IN_TIME, missing, steps, turns_left(state) // 2)
            mark(inputs, _OFFERED_STATION, missing, steps, state.to_station[city])
    elif not has(state.known, city):
        mark(inputs, _MISLED, missing, steps, count(state.cured))
        weigh(inputs, trusted, _MISLED_TRUSTED, missing, steps, 0)
