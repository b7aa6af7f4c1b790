"""Listing what a seat may do."""

from collections.abc import Callable, Sequence
from functools import cache

from ..rules import book
from ..rules.event_cards import within_reach
from .commands import Command
from .pieces import Phase, Role
from .state import State


def legal(state: State, seat: int) -> tuple[Command, ...]:
    """Every command that the seat may send now, once, without defaults, in a stable order.

    Also allowed, but not listed: `arrange` in another order, `pass` with `until`, `show_hand`.
    """
    commands: list[Command] = []
    if seat in state.waiting_for:
        for offers in _offers_in(state.phase, state.roles[seat]):
            commands += offers(state, seat)
    if state.held_events and book.events_are_open(state):
        for card, holder in within_reach(state, seat):
            if card.fits_step(state):
                commands += card.uses(state, holder)
    for declined in state.declined:
        if declined.seat == seat:
            commands = book.without(commands, declined)
    return tuple(commands)


@cache
def _offers_in(phase: Phase, role: Role) -> list[Callable[[State, int], Sequence[Command]]]:
    rules = dict.fromkeys(book.BY_PHASE[phase].values())
    return [rule.offers for rule in rules if rule.role in (None, role)]
