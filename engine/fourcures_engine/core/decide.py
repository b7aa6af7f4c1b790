"""Judging a command: the events that it causes, or a refusal that says why not."""

from dataclasses import replace
from typing import Any, NamedTuple

from ..rules import book, turn
from . import commands as cmd
from .board import COLOR_OF, COLORS
from .events import Event, MoveMade
from .evolve import Draft
from .pieces import EPIDEMIC, EVENT_CARDS
from .refusals import Refusal
from .state import State

_CARDS = (*COLOR_OF, *EVENT_CARDS, EPIDEMIC)
_SEAT_FIELDS = ("pawn", "seat", "holder")
_VOCABULARY = {
    **dict.fromkeys(("to", "city", "replace"), tuple(COLOR_OF)),
    **dict.fromkeys(("card", "cards", "order"), _CARDS),
    "color": COLORS,
    "until": ("turn_end",),
}


class Outcome(NamedTuple):
    events: list[Event]
    state: State


def decide(state: State, seat: int, command: cmd.Command) -> list[Event]:
    """The events that a command causes, `MoveMade` first. Raises `Refusal`."""
    return advance(state, seat, command).events


def advance(state: State, seat: int, command: cmd.Command) -> Outcome:
    """`decide`, with the state that its events lead to."""
    game = Draft(state)
    carry_out(game, seat, judge(state, seat, command))
    return Outcome(game.events, game.freeze())


def carry_out(game: Draft, seat: int, command: cmd.Command) -> None:
    """Plays a command that `judge` has passed or `legal` has just listed. It cannot fail."""
    game.emit(MoveMade(seat, command))
    book.propose(game, seat, command)
    turn.run_on(game)


def _without_defaults(seat: int, command: Any) -> Any:
    if isinstance(command, cmd.Travel):
        return replace(command, pawn=None) if command.pawn == seat else command
    return replace(command, holder=None) if getattr(command, "holder", None) == seat else command


def judge(state: State, seat: int, command: cmd.Command) -> cmd.Command:
    """The command as it goes into the record. Raises `Refusal` if it is not legal."""
    command = _without_defaults(seat, command)
    _check_timing(state, seat, command)
    rule = book.RULES[type(command)]
    offers, listed = rule.offers(state, seat), rule.listed_form(state, command)
    try:
        # The rule's own copy, since a bot's `pawn=1.0` equals `pawn=1` and is no index.
        offer: cmd.Command = offers[offers.index(listed)]
    except ValueError:
        raise _unknown_value(state, command) or rule.why_not(state, seat, command) from None
    if state.declined and (teammate := book.decliner(state, seat, offer)) is not None:
        raise Refusal("just_declined", seat=teammate, type=offer.type)
    return offer if listed == command else command


def _check_timing(state: State, seat: int, command: cmd.Command) -> None:
    kind = type(command)
    if state.status != "playing":
        raise Refusal("game_over")
    if seat in state.waiting_for and (rule := book.BY_PHASE[state.phase].get(kind)):
        if rule.role not in (None, state.roles[seat]):
            raise Refusal("wrong_role", type=command.type, role=rule.role)
        return
    if not 0 <= seat < len(state.roles):
        raise Refusal("no_such_seat", seat=seat, count=len(state.roles))
    if kind is cmd.ShowHand or (kind in book.EVENTS and book.events_are_open(state)):
        return
    if kind not in book.RULES:
        raise Refusal("unknown_value", field="type", value=kind.__name__)
    if seat not in state.waiting_for:
        raise Refusal("not_your_decision", phase=state.phase, seats=state.waiting_for)
    types = [answer.type for answer in book.BY_PHASE[state.phase]]
    if state.phase == "actions":
        raise Refusal("action_expected", type=command.type)
    raise Refusal("wrong_phase", type=command.type, phase=state.phase, types=types)


def _unknown_value(state: State, command: cmd.Command) -> Refusal | None:
    """Commands built in Python have passed no schema, and a schema cannot count the seats."""
    for name, field in command.__dataclass_fields__.items():
        value = getattr(command, name, None)
        if name == "type" or (value is None and field.default is None):
            continue
        if name in _SEAT_FIELDS:
            if type(value) is not int or not 0 <= value < len(state.roles):
                return Refusal("no_such_seat", seat=repr(value), count=len(state.roles))
            continue
        for item in value if name in ("cards", "order") and isinstance(value, tuple) else (value,):
            if item not in _VOCABULARY[name]:
                return Refusal("unknown_value", field=name, value=repr(item))
    return None
