"""Carrying a command out, once the teammates whom it concerns have agreed."""

from collections.abc import Callable, Sequence
from operator import attrgetter
from typing import TYPE_CHECKING, Any

from ..core import commands as cmd
from ..core import events as ev
from ..core.declarations import SeatNumber, fields_of, per_class
from ..core.requests import DeclinedRequest
from .draft import Draft
from .phase import Phase
from .rule import PlainAnswer, Rule, shared
from .state import Question, State

if TYPE_CHECKING:
    from ..core.view import View


def propose(game: Draft, seat: int, rule: Rule[Any], command: cmd.Command) -> None:
    """Carries a legal command out, or first asks the teammates whom it concerns."""
    teammates = rule.partners(seat, command)
    if teammates and game.variant.consent == "ask":
        shown = rule.cards_shown(game, seat, command) if game.variant.talk == "free" else ()
        news = [(n, card) for n, card in shown if not game.hand_open[n] and card in game.hands[n]]
        game.emit(ev.ConsentRequested(seat, command, teammates, tuple(news)))
    else:
        rule.pay(game, seat, command)
        rule.perform(game, seat, command)


def decliner(state: State, seat: int, command: cmd.Command) -> int | None:
    """A teammate who has just declined this type of command, and would be asked again."""
    rule = rules_that_may_ask(state, seat).get(type(command))
    for teammate in rule.partners(seat, command) if rule else ():
        if DeclinedRequest(seat, command.type, teammate) in state.declined:
            return teammate
    return None


def without_declined(
    state: State, seat: int, commands: Sequence[cmd.Command]
) -> Sequence[cmd.Command]:
    """The commands that would not put the same type to the same teammate again."""
    for declined in state.declined:
        if declined.seat == seat:
            kind, teammate = cmd.COMMAND_TYPES[declined.type], declined.teammate
            partners, named = rules_that_may_ask(state, seat)[kind].partners, _seats_named(kind)
            commands = [
                c
                for c in commands
                if type(c) is not kind
                or teammate not in named(c)
                or teammate not in partners(seat, c)
            ]
    return commands


@per_class
def _seats_named(kind: type[cmd.Command]) -> Callable[[cmd.Command], tuple[object, ...]]:
    """Only a seat that a command names can be asked, and this is far quicker to look up."""
    names = [name for name, field in fields_of(kind).items() if field.mark(SeatNumber)]
    return attrgetter("type", *names)


def rules_that_may_ask(state: State, seat: int) -> dict[type[cmd.Command], Rule[Any]]:
    # Only actions and event cards need consent, and that phase takes both.
    return state.rules.answers["actions"][state.roles[seat]].rules


class Consent(Phase):
    id = "consent"

    def safe_answer(self, view: "View") -> cmd.Command:
        return cmd.Accept()

    def question_in(self, view: "View") -> Question:
        return Question(self.id, view.waiting_for, view.proposal)


class Accept(PlainAnswer[cmd.Accept]):
    offer = cmd.Accept()
    phases = ("consent",)

    def perform(self, game: Draft, seat: int, command: cmd.Accept) -> None:
        proposal = game.proposal
        assert proposal is not None
        game.emit(shared(ev.ConsentGiven, seat))
        if game.proposal is None:
            rule = rules_that_may_ask(game, proposal.seat)[type(proposal.command)]
            rule.pay(game, proposal.seat, proposal.command)
            rule.perform(game, proposal.seat, proposal.command)


class Decline(PlainAnswer[cmd.Decline]):
    offer = cmd.Decline()
    phases = ("consent",)

    def perform(self, game: Draft, seat: int, command: cmd.Decline) -> None:
        game.emit(shared(ev.ConsentDeclined, seat))
