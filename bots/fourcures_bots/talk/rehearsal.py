"""A turn played through on an invented game, to learn what it would really do."""

from collections.abc import Callable
from contextlib import suppress
from itertools import takewhile
from random import Random
from typing import NamedTuple

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.events import Event, TurnStarted
from fourcures_engine.core.refusals import Refusal
from fourcures_engine.core.view import View
from fourcures_engine.play.decide import advance
from fourcures_engine.play.sampling import sample
from fourcures_engine.play.viewing import view as view_of
from fourcures_engine.rules.state import State

TAKINGS = ("take_card", "acquire_card")
_OWN_PHASES = ("actions", "discard", "before_draw", "lab_bonus")


class Rehearsal(NamedTuple):
    commands: tuple[cmd.Command, ...]
    views: tuple[View, ...]
    """Before each command."""
    events: list[Event]
    """Up to the first card that is turned."""
    stops_to_learn: bool
    """Whether it ends while the seat still has actions to plan, as when a card is turned."""


def rehearse(view: View, choose: Callable[[View], cmd.Command | None]) -> Rehearsal:
    """Asks for commands until the draw, or until `choose` has none. Teammates agree to all."""
    me, seen, state = view.you, view, sample(view, Random(0))
    assert me is not None
    commands: list[cmd.Command] = []
    views: list[View] = []
    events: list[Event] = []
    with suppress(Refusal):  # A plan may hope for a card that this game lacks.
        while (command := choose(seen)) and not (commands and _takes_unseen(command, view)):
            caused, state = _played(state, me, command, seen.legal)
            commands.append(command)
            views.append(seen)
            known = list(takewhile(_is_foreseen, caused))
            events += known
            if known != caused or me not in state.waiting_for or state.phase not in _OWN_PHASES:
                break
            seen = view_of(state, me)
    goes_on = state.active == me and state.turn == view.turn and state.actions_left > 0
    return Rehearsal(tuple(commands), tuple(views), events, stops_to_learn=goes_on)


def _played(
    state: State, me: int, command: cmd.Command, legal: tuple[cmd.Command, ...]
) -> tuple[list[Event], State]:
    events, state = advance(state, me, command, legal)
    while state.phase in ("consent", "discard") and (mate := state.waiting_for[0]) != me:
        answer = state.rules.phases[state.phase].safe_answer(view_of(state, mate))
        more, state = advance(state, mate, answer)
        events += more
    return events, state


def _is_foreseen(event: Event) -> bool:
    return not (event.turns_up_a_card or isinstance(event, TurnStarted))


def _takes_unseen(command: cmd.Command, view: View) -> bool:
    """Whether it takes a card that was only invented."""
    if command.type not in TAKINGS or command in view.legal:
        return False
    holder = view.seats[vars(command)["seat"]]
    return holder.hand is None and vars(command)["card"] not in holder.known
