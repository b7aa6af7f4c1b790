"""What a card counter expects: the chance of an epidemic, and of each city being drawn."""

import numpy as np

from fourcures_sim.model.queries import infection_rate, turns_before
from fourcures_sim.model.state import DRAWING, State
from fourcures_sim.native.bits import count, lowest
from fourcures_sim.native.jit import compiled
from fourcures_sim.native.lanes import load, only, store
from fourcures_sim.native.records import Grid, Record, Row, array
from fourcures_sim.tables import CITIES, TRAVEL_BANNED

# Horizons: within 1, 2 and 4 infection steps, this turn's included.
NEXT, SOON, LATER = range(3)
_HORIZONS = 3
_TURNS = 4
_ONES = np.ones(CITIES, np.float32)


class Beliefs(Record):
    drawn: Grid[float] = array(np.float32, _HORIZONS, CITIES)  # from the top of the deck
    epidemic_within: Row[float] = array(float, _HORIZONS)
    first_epidemic: Row[float] = array(float, _TURNS)  # the chance that it comes in each turn


@compiled
def estimate_beliefs(state: State, beliefs: Beliefs) -> None:
    """Work out the chances. No action changes them, so once a turn is enough."""
    _time_next_epidemic(state, beliefs)
    for horizon in range(_HORIZONS):
        _estimate_draws(state, beliefs, horizon)


@compiled
def _time_next_epidemic(state: State, beliefs: Beliefs) -> None:
    pile, taken, calm = state.piles - 1, 0, 1.0
    for turn in range(_TURNS):
        before = calm
        for _ in range(2 if turn else 2 * (state.stage <= DRAWING) + state.cdc_draws):
            if pile >= 0:
                calm *= max(0.0, 1 - state.pile_epidemics[pile] / (state.pile_size[pile] - taken))
                taken += 1
                if taken == state.pile_size[pile]:
                    pile, taken = pile - 1, 0
        beliefs.first_epidemic[turn] = before - calm


@compiled
def _estimate_draws(state: State, beliefs: Beliefs, horizon: int) -> None:
    """Add up the cases of the first epidemic's turn; a second one is too far off to matter."""
    turns = 1 << horizon
    store(beliefs.drawn, horizon, load(_ONES, 0, CITIES) * 0)
    calm = 1.0
    for turn in range(turns):
        chance = beliefs.first_epidemic[turn]
        if chance > 0:
            before = _draws(state, 0, turn, state.epidemics_drawn)
            after = _draws(state, turn, turns, state.epidemics_drawn + 1)
            _add_case(state, beliefs, horizon, chance, before, after)
            calm -= chance
    _add_case(state, beliefs, horizon, calm, _draws(state, 0, turns, state.epidemics_drawn), 0)
    beliefs.epidemic_within[horizon] = 1 - calm


@compiled
def _draws(state: State, start: int, end: int, epidemics: int) -> int:
    """How many infection cards are turned from turn `start` up to turn `end`; this turn is 0."""
    ban = state.lasting[TRAVEL_BANNED]
    banned = turns_before(state, lowest(ban)) + 1 if ban else 0
    done = 0 if state.cdc_acts else state.infections_done
    cards = 0
    for turn in range(start, end):
        if not (state.quiet_night and turn == (done > 0)):
            rate = 1 if turn < banned else infection_rate(epidemics)
            cards += rate if turn else max(0, rate - done)
    return cards


@compiled
def _add_case(
    state: State, beliefs: Beliefs, horizon: int, chance: float, before: int, after: int
) -> None:
    """The case of `before` cards turned, then an epidemic, then `after` more."""
    reshuffled = count(state.infection_discard) + before + 1
    weight = load(_ONES, 0, CITIES) * chance
    drawn = load(beliefs.drawn, horizon, CITIES)
    drawn += only(weight, state.infection_discard) * min(1.0, after / reshuffled)
    depth = before + max(0, after - reshuffled)
    index = state.layers - 1
    while depth > 0 and index >= 0:
        size = count(state.layer[index])
        drawn += only(weight, state.layer[index]) * min(1.0, depth / size)
        depth -= size
        index -= 1
    store(beliefs.drawn, horizon, drawn)
