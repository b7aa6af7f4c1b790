"""Judging a command: the events that it causes, or a refusal that says why not."""

from dataclasses import replace
from functools import partial
from typing import Any, Literal, NamedTuple, get_args, get_origin

from ..core import commands as cmd
from ..core.declarations import Declared, SeatNumber, Vocabulary, marked_values
from ..core.events import Event
from ..core.refusals import Refusal
from ..core.reveals import REVEAL
from ..rules import consent, turn
from ..rules.draft import Draft
from ..rules.naming import Suspended, do_or_ask
from ..rules.rule import Rule, Unlisted
from ..rules.state import State

Listed = tuple[cmd.Command, ...]
"""What `legal` gave for this very state and seat, if the caller has it at hand."""


class Outcome(NamedTuple):
    events: list[Event]
    state: State


def decide(state: State, seat: int, command: cmd.Command) -> list[Event]:
    """The events that a command causes, `MoveMade` first. Raises `Refusal`."""
    return advance(state, seat, command).events


def advance(state: State, seat: int, command: cmd.Command, listed: Listed = ()) -> Outcome:
    """`decide`, with the state that its events lead to."""
    game = Draft(state)
    carry_out(game, seat, judge(state, seat, command, listed))
    return Outcome(game.events, game.freeze())


def carry_out(game: Draft, seat: int, command: cmd.Command) -> None:
    """Plays a command that `judge` has passed or `legal` has just listed. It cannot fail."""
    rule = game.rule_for(seat, command)
    game.emit(rule.announcement(game, seat, command))
    if game.manual:
        work = partial(consent.propose, seat=seat, rule=rule, command=command)
        do_or_ask(game, work, Suspended(seat, command, game.phase))
    else:
        consent.propose(game, seat, rule, command)
    if (hooks := game.rules.hooks.after_move) and not game.subject_of(REVEAL):
        for after_move in hooks:
            after_move(game)
    turn.run_on(game)


def without_defaults(seat: int, command: Any) -> cmd.Command:
    """A command without a `pawn` or a `holder` that only names its sender."""
    if isinstance(command, cmd.Travel):
        return replace(command, pawn=None) if command.pawn == seat else command
    asks_self = getattr(command, "holder", None) == seat
    plain: cmd.Command = replace(command, holder=None) if asks_self else command
    return plain


def judge(state: State, seat: int, command: cmd.Command, listed: Listed = ()) -> cmd.Command:
    """The command as it goes into the record. Raises `Refusal` if it is not legal."""
    for offer in listed:
        if offer is command:
            return command
    command = without_defaults(seat, command)
    rule = _rule_in_time(state, seat, command)
    if isinstance(rule, Unlisted):
        if refusal := wrong_value(state, seat, command) or rule.objection(state, seat, command):
            raise refusal
        return command
    spent = not state.actions_left and state.phase == "actions" and rule.is_action
    offers = rule.free_offers(state, seat) if spent else rule.offers(state, seat)
    form = rule.listed_form(state, command)
    try:
        # The rule's own copy, since a bot's `pawn=1.0` equals `pawn=1` and is no index.
        offer = offers[offers.index(form)]
    except ValueError:
        if spent and form in rule.offers(state, seat):
            raise Refusal("no_actions_left") from None
        raise wrong_value(state, seat, command) or rule.why_not(state, seat, command) from None
    if state.declined and (teammate := consent.decliner(state, seat, offer)) is not None:
        raise Refusal("just_declined", seat=teammate, type=offer.type)
    return offer if form == command else command


def _rule_in_time(state: State, seat: int, command: cmd.Command) -> Rule[Any]:
    """The command's rule, if the seat may send such a command at this moment."""
    kind, book = type(command), state.rules
    if state.status != "playing":
        raise Refusal("game_over")
    if not 0 <= seat < len(state.roles):
        raise Refusal("no_such_seat", seat=seat, count=len(state.roles))
    answers, waited_for = book.answers[state.phase][state.roles[seat]], seat in state.waiting_for
    if kind in answers.unasked or (waited_for and kind in answers.rules):
        return answers.rules[kind]
    if waited_for and kind in answers.of_other_roles:
        raise Refusal("wrong_role", type=command.type, role=answers.of_other_roles[kind])
    if cmd.COMMAND_TYPES.get(getattr(command, "type", "")) is not kind:
        raise Refusal("unknown_value", field="type", value=kind.__name__)
    if absence := book.why_absent(command.type):
        raise absence
    if not waited_for:
        raise Refusal("not_your_decision", phase=state.phase, seats=state.waiting_for)
    if state.phase == "actions":
        raise Refusal("action_expected", type=command.type)
    raise Refusal("wrong_phase", type=command.type, phase=state.phase, types=answers.types)


def wrong_value(state: State, seat: int, command: cmd.Command) -> Refusal | None:
    """Commands built in Python have passed no schema, and a schema does not know the game."""
    for name, field, value in marked_values(command):
        if field.mark(SeatNumber):
            if type(value) is not int or not 0 <= value < len(state.roles):
                return Refusal("no_such_seat", seat=repr(value), count=len(state.roles))
            if value not in state.players:
                return Refusal("not_a_teammate", seat=value)
        elif not _is_value_of(field, value):
            return Refusal("unknown_value", field=name, value=repr(value))
        elif field.mark(Vocabulary) and (absence := state.rules.why_absent(value)):
            return absence
    return None


def _is_value_of(field: Declared, value: object) -> bool:
    if (vocabulary := field.mark(Vocabulary)) is not None:
        return value in vocabulary
    if get_origin(field.kind) is Literal:
        return value in get_args(field.kind)
    return type(value) is field.kind
