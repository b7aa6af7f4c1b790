"""Listing what a seat may do."""

from ..core.commands import Command
from ..rules.consent import without_declined
from ..rules.event_card import within_reach
from ..rules.state import State


def legal(state: State, seat: int) -> tuple[Command, ...]:
    """Every command that the seat may send now, once, without defaults, in a stable order.

    Also allowed, but not listed: `arrange` in another order, `pass` with `until`, and table talk.
    """
    book, phase = state.rules, state.phase
    commands: list[Command] = []
    if seat in state.waiting_for:
        answers = book.answers[phase][state.roles[seat]]
        spent = not state.actions_left and phase == "actions"
        for offers in answers.free_offers if spent else answers.offers:
            commands += offers(state, seat)
    if phase in book.open_phases:
        if state.held_event_cards:
            for card, holder in within_reach(state, seat):
                if state.step in book.steps_of[card]:
                    commands += book.event_cards[card].uses(state, holder)
        for rule in book.like_event_cards[state.roles[seat]]:
            commands += rule.offers(state, seat)
    return tuple(without_declined(state, seat, commands) if state.declined else commands)
