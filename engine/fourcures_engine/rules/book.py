"""Which rule governs each command, and how a legal command is carried out."""

from typing import Any

from ..core import commands as cmd
from ..core import events as ev
from ..core.evolve import Draft
from ..core.pieces import WINDOWS
from ..core.state import Declined, State
from . import actions, answers, event_cards, movement
from .rule import Rule, shared

Rules = dict[type[cmd.Command], Rule[Any]]


class _Accept(answers.PlainAnswer[cmd.Accept]):
    offer = cmd.Accept()

    def perform(self, game: Draft, seat: int, command: cmd.Accept) -> None:
        proposal = game.proposal
        assert proposal is not None
        game.emit(ev.ConsentGiven(seat))
        if not game.yet_to_consent:
            _carry_out(game, proposal.seat, proposal.command)


class _Decline(answers.PlainAnswer[cmd.Decline]):
    offer = cmd.Decline()

    def perform(self, game: Draft, seat: int, command: cmd.Decline) -> None:
        game.emit(ev.ConsentDeclined(seat))


ACTIONS: Rules = {
    **dict.fromkeys(
        (cmd.Drive, cmd.DirectFlight, cmd.CharterFlight, cmd.ShuttleFlight), movement.Travel()
    ),
    cmd.Dispatch: movement.Dispatch(),
    cmd.OperationsFlight: movement.OperationsFlight(),
    cmd.BuildStation: actions.BuildStation(),
    cmd.Treat: actions.Treat(),
    **dict.fromkeys((cmd.GiveCard, cmd.TakeCard), actions.HandOver()),
    cmd.Cure: actions.Cure(),
    cmd.StoreEvent: actions.StoreEvent(),
}
EVENTS: Rules = {cmd.COMMAND_TYPES[card]: rule for card, rule in event_cards.BY_CARD.items()}
_IN_A_WINDOW: Rules = {cmd.Pass: answers.Pass()}
BY_PHASE: dict[str | None, Rules] = {
    "actions": ACTIONS | {cmd.EndActions: answers.EndActions()},
    "discard": {cmd.Discard: answers.Discard()},
    "consent": {cmd.Accept: _Accept(), cmd.Decline: _Decline()},
    "forecast": {cmd.Arrange: answers.Arrange()},
    **dict.fromkeys(WINDOWS, _IN_A_WINDOW),
}
"""What each phase takes from the seats that it waits for."""
RULES: Rules = EVENTS | {cmd.ShowHand: answers.ShowHand()}
for _rules in BY_PHASE.values():
    RULES |= _rules


def events_are_open(state: State) -> bool:
    return state.phase not in (None, "consent", "forecast")


def decliner(state: State, seat: int, command: cmd.Command) -> int | None:
    """A teammate who has just declined this type of command, and would be asked again."""
    for teammate in RULES[type(command)].partners(seat, command):
        if Declined(seat, command.type, teammate) in state.declined:
            return teammate
    return None


def without(commands: list[cmd.Command], declined: Declined) -> list[cmd.Command]:
    """The commands that would not put the same type to the same teammate again."""
    kind, seat, teammate = cmd.COMMAND_TYPES[declined.type], declined.seat, declined.teammate
    partners = RULES[kind].partners
    return [c for c in commands if type(c) is not kind or teammate not in partners(seat, c)]


def propose(game: Draft, seat: int, command: cmd.Command) -> None:
    """Carries a legal command out, or first asks the teammates whom it concerns."""
    teammates = RULES[type(command)].partners(seat, command)
    if teammates and game.variant.consent == "ask":
        game.emit(ev.ConsentRequested(seat, command, teammates))
    else:
        _carry_out(game, seat, command)


def _carry_out(game: Draft, seat: int, command: cmd.Command) -> None:
    if type(command) in ACTIONS:
        game.emit(shared(ev.ActionSpent, game.actions_left - 1))
    RULES[type(command)].perform(game, seat, command)
