"""Discovering a cure, and winning."""

from collections.abc import Sequence
from itertools import combinations

from ..core import commands as cmd
from ..core import events as ev
from ..core.board import COLOR_OF, Color
from ..core.draft import Draft
from ..core.refusals import Refusal
from ..core.state import State
from .effects import clear_cured_cubes, eradicate_if_gone
from .rule import Action


def price(state: State, seat: int, color: Color) -> int:
    cards = state.role(seat).cure_cards
    for cure_price in state.rules.hooks.cure_price:
        cards = cure_price(state, color, cards)
    return cards


class Cure(Action[cmd.Cure]):
    commands = (cmd.Cure,)

    def offers(self, state: State, seat: int) -> Sequence[cmd.Cure]:
        if state.pawns[seat] not in state.stations:
            return ()
        hand = state.hands[seat]
        if len(hand) < state.role(seat).cure_cards and not state.rules.hooks.cure_price:
            return ()
        return [
            cmd.Cure(color, cards)
            for color, disease in state.diseases.items()
            if disease == "active"
            for cards in combinations(
                [card for card in hand if COLOR_OF.get(card) == color], price(state, seat, color)
            )
        ]

    def why_not(self, state: State, seat: int, command: cmd.Cure) -> Refusal:
        if state.diseases[command.color] != "active":
            return Refusal("already_cured", color=command.color)
        if state.pawns[seat] not in state.stations:
            return Refusal("no_station", city=state.pawns[seat], cities=state.stations)
        for card in command.cards:
            if COLOR_OF.get(card) != command.color:
                return Refusal("wrong_color", card=card, color=command.color)
            if card not in state.hands[seat]:
                return Refusal("card_not_held", card=card)
        needed = price(state, seat, command.color)
        return Refusal("wrong_card_count", count=needed, color=command.color)

    def perform(self, game: Draft, seat: int, command: cmd.Cure) -> None:
        game.emit(ev.CardsDiscarded(seat, command.cards))
        game.emit(ev.CureDiscovered(seat, command.color))
        for player in game.players:
            clear_cured_cubes(game, player)
        eradicate_if_gone(game, command.color)
        if "active" not in game.diseases.values():
            game.emit(ev.GameWon())
