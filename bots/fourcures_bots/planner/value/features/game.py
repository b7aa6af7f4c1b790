"""Inputs that no action can change: the table, the clock and the infection deck."""

from fourcures_sim.model.state import DRAWING, State, infection_rate, turns_before, turns_left
from fourcures_sim.native.bits import count
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import ROLES

from ..beliefs import Beliefs
from ..inputs import Inputs, Layout, mark, weigh

SLOTS = 12  # see `slot_of`
_block = Layout(0, 336).block

# Each comment gives the block's dimensions.
_TABLE = _block(3, 7)  # seats, epidemics to come
_CLOCK = _block(28, 2)  # turns left, drawn already
_OUTBREAKS = _block(8, 7)  # outbreaks, epidemics to come
_RATE = _block(3, 2, 2)  # infection rate, quiet night, drawn already
_EPIDEMIC = _block(3, 2, 3)  # horizon, drawn already, rate: its chance
_ROLE = _block(ROLES, SLOTS)
_ROLE_PAIR = _block(ROLES, ROLES)
_DISCARDS = _block(16)  # infection cards discarded
_TOP_LAYER = _block(14)  # its size


@compiled
def describe_game(state: State, beliefs: Beliefs, inputs: Inputs) -> None:
    """Add what no action can change."""
    drawn = int(state.stage > DRAWING)
    rate = infection_rate(state.epidemics_drawn) - 2
    to_come = state.epidemics_due
    for pile in range(state.piles):
        to_come += state.pile_epidemics[pile]
    mark(inputs, _TABLE, state.seats - 2, to_come, 0)
    mark(inputs, _CLOCK, turns_left(state), drawn, 0)
    mark(inputs, _OUTBREAKS, state.outbreaks, to_come, 0)
    mark(inputs, _RATE, rate, state.quiet_night, drawn)
    mark(inputs, _DISCARDS, count(state.infection_discard), 0, 0)
    mark(inputs, _TOP_LAYER, count(state.layer[max(0, state.layers - 1)]), 0, 0)
    for horizon in range(3):
        weigh(inputs, beliefs.epidemic_within[horizon], _EPIDEMIC, horizon, drawn, rate)
    for seat in range(state.seats):
        role = state.role[seat]
        mark(inputs, _ROLE, role, slot_of(state, seat), 0)
        mark(inputs, _ROLE_PAIR, role, state.role[(seat + 1) % state.seats], 0)


@compiled
def slot_of(state: State, seat: int) -> int:
    """A seat's place in the order of play at a table of this size; one about to draw is apart."""
    first = (state.seats - 2) * (state.seats + 3) // 2
    return first + turns_before(state, seat) + (seat == state.active and state.stage <= DRAWING)
