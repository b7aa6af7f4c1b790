"""Inputs that no action can change: the table, the clock and the decks."""

from fourcures_sim.model.queries import infection_rate, turns_before, turns_left
from fourcures_sim.model.state import DRAWING, State
from fourcures_sim.native.bits import count, lowest, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import COLORS, MUTATION_CARDS, ROLES, TRAVEL_BANNED, VIRULENT_NAMES

from ..beliefs import Beliefs
from ..inputs import Inputs, Layout, mark, weigh

SLOTS = 18  # see `slot_of`
_block = Layout(0, 1100).block

# Each comment gives the block's dimensions.
_TABLE = _block(4, 8)  # seats, epidemics to come
_CLOCK = _block(30, 2)  # turns left, drawn already
_OUTBREAKS = _block(8, 8)  # outbreaks, epidemics to come
_RATE = _block(3, 2, 2)  # infection rate, quiet night, drawn already
_EPIDEMIC = _block(3, 2, 3)  # horizon, drawn already, rate: its chance
_ROLE = _block(ROLES, SLOTS)
_ROLE_PAIR = _block(ROLES, ROLES)
_DISCARDS = _block(16)  # infection cards discarded
_TOP_LAYER = _block(14)  # its size
_BAN = _block(5, 3)  # infection steps that it still covers after this one, rate
_VIRULENT_TO_COME = _block(len(VIRULENT_NAMES), 4)  # card, epidemics to come
_MUTATION_TO_COME = _block(3, 5)  # Mutation event, turns left
_MUTATION_CARDS = _block(3, 3, 3)  # how many are discarded, in the top layer; that layer's size


@compiled
def describe_game(state: State, beliefs: Beliefs, inputs: Inputs) -> None:
    """Add what no action can change."""
    drawn = int(state.stage > DRAWING)
    rate = infection_rate(state.epidemics_drawn) - 2
    to_come = state.epidemics_due
    for pile in range(state.piles):
        to_come += state.pile_epidemics[pile]
    mark(inputs, _TABLE, state.hands - 2, to_come, 0)
    mark(inputs, _CLOCK, turns_left(state), drawn, 0)
    mark(inputs, _OUTBREAKS, state.outbreaks, to_come, 0)
    mark(inputs, _RATE, rate, state.quiet_night, drawn)
    mark(inputs, _DISCARDS, count(state.infection_discard), 0, 0)
    top = state.layer[max(0, state.layers - 1)]
    mark(inputs, _TOP_LAYER, count(top), 0, 0)
    for horizon in range(3):
        weigh(inputs, beliefs.epidemic_within[horizon], _EPIDEMIC, horizon, drawn, rate)
    ban = state.lasting[TRAVEL_BANNED]
    if ban:
        mark(inputs, _BAN, turns_before(state, lowest(ban)), rate, 0)
    for card in members(state.virulent & ~state.in_force):
        mark(inputs, _VIRULENT_TO_COME, card, to_come, 0)
    for event in members(state.mutations):
        mark(inputs, _MUTATION_TO_COME, event, turns_left(state) // 5, 0)
    if state.colors > COLORS:
        discarded = count(state.infection_discard & MUTATION_CARDS)
        mark(inputs, _MUTATION_CARDS, discarded, count(top & MUTATION_CARDS), count(top) // 5)
    for seat in range(state.seats):
        role = state.role[seat]
        mark(inputs, _ROLE, role, slot_of(state, seat), 0)
        mark(inputs, _ROLE_PAIR, role, state.role[(seat + 1) % state.seats], 0)


@compiled
def slot_of(state: State, seat: int) -> int:
    """A seat's place in the order of play at a table of this size; one about to draw is apart."""
    first = (state.hands - 2) * (state.hands + 3) // 2
    return first + turns_before(state, seat) + (seat == state.active and state.stage <= DRAWING)
