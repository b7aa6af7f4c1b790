"""The hand limit, and what a hidden hand gives away."""

from collections import Counter
from collections.abc import Sequence
from typing import TYPE_CHECKING

from ..core import commands as cmd
from ..core import events as ev
from ..core.board import COLOR_OF
from ..core.pieces import Card
from ..core.refusals import Refusal
from .draft import Draft
from .phase import Phase
from .rule import Rule, shared
from .state import State

if TYPE_CHECKING:
    from ..core.view import View


def cards_on_offer(state: State, seat: int, teammate: int) -> set[Card]:
    """The cards that the seat's actions would list, if the teammate held them."""
    if seat != state.active or state.step != "actions":
        return set()
    return _on_offer(state, seat, teammate, has_actions=state.actions_left > 0)


def exposed_cards(state: State, seat: int) -> dict[int, list[Card]]:
    """By teammate, the cards of a private hand that would be listed for taking in their turn."""
    if state.hand_open[seat] or seat not in state.players:
        return {}
    near = (other for other in state.teammates(seat) if state.pawns[other] == state.pawns[seat])
    seen = {other: _on_offer(state, other, seat, True) & {*state.hands[seat]} for other in near}
    return {other: sorted(cards) for other, cards in seen.items() if cards}


def _on_offer(state: State, seat: int, teammate: int, has_actions: bool) -> set[Card]:
    answers = state.rules.answers["actions"][state.roles[seat]]
    rules = answers.actions if has_actions else answers.may_be_free
    return {card for rule in rules for card in rule.cards_it_would_list(state, seat, teammate)}


class OverTheLimit(Phase):
    id = "discard"
    allows_event_cards = True

    def safe_answer(self, view: "View") -> cmd.Command:
        """A city card of the color that is least likely to make a cure, if there is one."""
        hand = [command.card for command in view.legal if isinstance(command, cmd.Discard)]
        cities = [card for card in hand if card in COLOR_OF]
        wanted = Counter(COLOR_OF[c] for c in cities if view.diseases[COLOR_OF[c]] == "active")
        return cmd.Discard(min(cities, key=lambda city: wanted[COLOR_OF[city]], default=hand[0]))


class Discard(Rule[cmd.Discard]):
    commands = (cmd.Discard,)
    phases = ("discard",)

    def offers(self, state: State, seat: int) -> Sequence[cmd.Discard]:
        return [shared(cmd.Discard, card) for card in state.hands[seat]]

    def why_not(self, state: State, seat: int, command: cmd.Discard) -> Refusal:
        return Refusal("card_not_held", card=command.card)

    def perform(self, game: Draft, seat: int, command: cmd.Discard) -> None:
        game.emit(shared(ev.CardsDiscarded, seat, (command.card,)))
