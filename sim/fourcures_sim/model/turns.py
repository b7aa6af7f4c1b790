"""The start of a turn."""

from ..native.bits import has
from ..native.jit import compiled
from ..tables import BAN_CARD, GENERALIST, TROUBLESHOOTER
from .arrays import ACTIONS
from .infection_deck import show_top
from .queries import rate_in_force, seat_after
from .state import ACTING, State


@compiled
def start_next_turn(state: State) -> None:
    """After the infection step, or in place of one that One Quiet Night skips."""
    state.quiet_night &= state.infections_done > 0
    start_turn(state, seat_after(state, 1))


@compiled
def start_turn(state: State, seat: int) -> None:
    role = state.role[seat]
    state.stage, state.active, state.actions_left = ACTING, seat, ACTIONS[role]
    state.actions_over = state.infections_done = state.rate_triggered = 0
    state.used = state.hospital = state.orders = state.treated = 0
    state.was_generalist = role == GENERALIST
    if has(state.ban, seat):
        state.player_discard |= (not state.ban_stored) << BAN_CARD
        state.ban = state.ban_stored = 0
    if role == TROUBLESHOOTER:
        show_top(state, rate_in_force(state))
