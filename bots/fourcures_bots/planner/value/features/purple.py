"""Inputs for purple's spread and its cure, and for the Bio-Terrorist."""

from fourcures_sim.model.arrays import NEIGHBORS
from fourcures_sim.model.queries import distances, protected, seat_after, turns_before, turns_left
from fourcures_sim.model.state import State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.lanes import greatest, load, only, total
from fourcures_sim.tables import ALL_COLORS, CITIES, PURPLE, ROLES

from ..beliefs import NEXT, SOON, Beliefs
from ..inputs import INPUTS, Inputs, Layout, mark, weigh
from ..purple_cure import purple_lacking
from .powers import steps_to

_block = Layout(11100, INPUTS).block

# Each comment gives the block's dimensions.
_SUPPLY = _block(2, 25)  # cured, supply
_SHORTAGE = _block(10, 2)  # supply, horizon: cubes expected
_HAND = _block(4, 4, 4)  # for each seat near the cure: cards lacking, steps to a station, wait
_BEST_HAND = _block(5, 5, 3)  # cards lacking, other cures, turns left
_CITIES = _block(2, 9, 5)  # cured, cities with purple, other cures
_LAST_TURNS = _block(2, 8, 6)  # with three other cures or four: turns left, cities
_REACH_WAIT = _block(2, 4, 2)  # cured, a seat's wait, cities or cubes: the amount within reach
_REACH_ROLE = _block(2, ROLES)
_NEAREST = _block(6, 4)  # a seat's steps to a cube, its wait
_CHAINS = _block(4, 8)  # a full city's full neighbors, outbreaks: its chance
_SUSPECTS = _block(8, 6)  # cities where he could be, the next player's steps to the nearest
_HIS_CARDS = _block(2, 4)  # captured, cards
_AMBUSH = _block(4)  # his cards: the chance of capturing him this turn
_SEARCH = _block(1)  # that of seeing him
_HIS_REACH = _block(5)  # the chance that he is at a station, is warded off, or on 1 to 3 cubes
_HUNTERS = _block(4)  # a seat's wait: how near he is


@compiled
def describe_spread(state: State, beliefs: Beliefs, inputs: Inputs) -> None:
    cities, full = state.cubes[PURPLE, 0], state.cubes[PURPLE, 2]
    cured, cures = int(has(state.cured, PURPLE)), count(state.cured & ALL_COLORS)
    supply = max(0, state.supply[PURPLE])
    mark(inputs, _SUPPLY, cured, supply, 0)
    mark(inputs, _CITIES, cured, count(cities), cures)
    if cures >= 3 and not cured:
        mark(inputs, _LAST_TURNS, cures - 3, turns_left(state), count(cities))
    if supply < 10:
        soon = load(beliefs.drawn, SOON, CITIES)
        weigh(inputs, total(only(soon, cities)), _SHORTAGE, supply, 0, 0)
        weigh(inputs, total(only(soon, full)), _SHORTAGE, supply, 1, 0)
    for city in members(full):
        chance = beliefs.drawn[NEXT, city] + beliefs.drawn[SOON, city]
        weigh(inputs, chance, _CHAINS, count(NEIGHBORS[city] & full), state.outbreaks, 0)
    fewest = 4
    for seat in range(state.seats):
        wait, city = turns_before(state, seat), state.city[seat]
        reach = greatest(distances(state, city) * -0.125 + 0.5, 0.0)
        near, piled = total(only(reach, cities)), total(only(reach, state.cubes[PURPLE, 1]))
        weigh(inputs, near, _REACH_WAIT, cured, wait, 0)
        weigh(inputs, piled, _REACH_WAIT, cured, wait, 1)
        weigh(inputs, near + piled, _REACH_ROLE, cured, state.role[seat], 0)
        mark(inputs, _NEAREST, steps_to(state, seat, cities), wait, 0)
        missing = purple_lacking(state, seat)
        if not cured and missing < 4:
            mark(inputs, _HAND, missing, state.to_station[city], wait)
    for hand in range(0 if cured else state.hands):
        fewest = min(fewest, purple_lacking(state, hand))
    if not cured:
        mark(inputs, _BEST_HAND, fewest, cures, turns_left(state) // 6)


@compiled
def describe_terrorist(state: State, inputs: Inputs) -> None:
    him = state.terrorist
    mark(inputs, _HIS_CARDS, int(not him.suspects), him.cards, 0)
    if not him.suspects:
        return
    share = 1 / count(him.suspects)
    weigh(inputs, count(him.ambushed) * share, _AMBUSH, him.cards, 0, 0)
    weigh(inputs, count(him.searched) * share, _SEARCH, 0, 0, 0)
    steps = steps_to(state, seat_after(state, 1), him.suspects)
    mark(inputs, _SUSPECTS, count(him.suspects) - 1, steps, 0)
    weigh(inputs, count(him.suspects & state.stations) * share, _HIS_REACH, 0, 0, 0)
    weigh(inputs, count(him.suspects & protected(state, PURPLE)) * share, _HIS_REACH, 1, 0, 0)
    for level in range(3):
        cities = him.suspects & state.cubes[PURPLE, level]
        weigh(inputs, count(cities) * share, _HIS_REACH, 2 + level, 0, 0)
    for seat in range(state.seats):
        reach = greatest(distances(state, state.city[seat]) * -0.25 + 1.0, 0.0)
        near = total(only(reach, him.suspects)) * share
        weigh(inputs, near, _HUNTERS, turns_before(state, seat), 0, 0)
