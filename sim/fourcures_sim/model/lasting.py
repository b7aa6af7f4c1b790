"""The event cards that stay in force, in no hand or pile."""

from ..native.bits import has
from ..native.jit import compiled
from ..tables import BROKEN_THROUGH
from .arrays import LASTING_CARDS
from .state import NO_TURN, State


@compiled
def begin_lasting(state: State, event: int, was_stored: bool) -> None:
    state.player_discard &= ~(1 << LASTING_CARDS[event])
    state.lasting[event] = NO_TURN if event == BROKEN_THROUGH else 1 << state.active
    state.lasting_stored |= was_stored << event
    state.discount += event == BROKEN_THROUGH


@compiled
def end_lasting(state: State, until: int) -> None:
    """Those that last until this seat's turn, as a mask, or until NO_TURN."""
    for event in range(len(LASTING_CARDS)):
        if state.lasting[event] == until:
            state.player_discard |= (not has(state.lasting_stored, event)) << LASTING_CARDS[event]
            state.lasting[event] = 0
            state.lasting_stored &= ~(1 << event)
            state.discount -= event == BROKEN_THROUGH
