"""The start of a turn."""

from ..native.jit import compiled
from ..tables import GENERALIST, TROUBLESHOOTER
from .arrays import ACTIONS
from .infection_deck import show_top
from .lasting import end_lasting
from .queries import is_solo, rate_in_force, seat_after
from .state import ACTING, PLAYING, State
from .terrorist import take_turn


@compiled
def start_next_turn(state: State) -> None:
    """After the infection step, or in place of one that One Quiet Night skips."""
    state.quiet_night &= state.infections_done > 0
    if is_solo(state):
        state.stage, state.cdc_acts, state.actions_left = ACTING, 1, 1
        state.rate_triggered = 0
        return
    if state.terrorist.plays and state.status == PLAYING:
        take_turn(state)
    start_turn(state, seat_after(state, 1))


@compiled
def start_turn(state: State, seat: int) -> None:
    start_turn_blind(state, seat)
    if state.role[seat] == TROUBLESHOOTER:
        show_top(state, rate_in_force(state))


@compiled
def start_turn_blind(state: State, seat: int) -> None:
    """Without the Troubleshooter's look at the deck, which a plan cannot foresee."""
    role = state.role[seat]
    state.stage, state.active, state.actions_left = ACTING, seat, ACTIONS[role]
    state.actions_over = state.infections_done = state.rate_triggered = state.cdc_acts = 0
    state.used = state.hospital = state.orders = state.treated = 0
    state.was_generalist = role == GENERALIST
    end_lasting(state, 1 << seat)
