"""Listing what a seat may do."""

from .commands import Command
from .rules import book
from .rules.event_cards import within_reach
from .state import State


def legal(state: State, seat: int) -> tuple[Command, ...]:
    """Every command that the seat may send now, once, without defaults, in a stable order.

    Also allowed, but not listed: `arrange` in another order, `pass` with `until`, `show_hand`.
    """
    commands: list[Command] = []
    if seat in state.waiting_for:
        role = state.roles[seat]
        for rule in book.BY_PHASE[state.phase].values():
            if rule.role is None or rule.role == role:
                commands += rule.offers(state, seat)
    if book.events_are_open(state):
        for card, holder in within_reach(state, seat):
            if card.fits_step(state):
                commands += card.uses(state, holder)
    if state.declined:
        types = {declined.type for declined in state.declined if declined.seat == seat}
        commands = [
            command
            for command in commands
            if command.type not in types or book.decliner(state, seat, command) is None
        ]
    return tuple(commands)
