"""Discovering a cure. The functions take a hand and a price, since not only seats can cure."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from ..core import commands as cmd
from ..core import events as ev
from ..core.board import COLOR_OF, COLORS, Color
from ..core.pieces import Card
from ..core.refusals import Refusal
from .draft import Draft
from .effects import clear_cured_cubes, eradicate_if_gone
from .endings import win_if_all_beaten
from .rule import Action
from .state import State

Cards = tuple[Card, ...]


class Cure(Action[cmd.Cure]):
    commands = (cmd.Cure,)

    def offers(self, state: State, seat: int) -> Sequence[cmd.Cure]:
        if state.pawns[seat] not in state.stations:
            return ()
        hand, usual = state.hands[seat], state.role(seat).cure_cards
        if len(hand) < usual and not state.rules.hooks.cure_price:
            return ()
        return [cmd.Cure(color, cards) for color, cards in payments(state, hand, usual)]

    def why_not(self, state: State, seat: int, command: cmd.Cure) -> Refusal:
        city = state.pawns[seat]
        if state.diseases[command.color] == "active" and city not in state.stations:
            return Refusal("no_station", city=city, cities=state.stations)
        if command.samples and state.diseases[command.color] == "active":
            return Refusal("field_not_allowed", field="samples")
        return why_no_cure(state, state.hands[seat], state.role(seat).cure_cards, command)

    def perform(self, game: Draft, seat: int, command: cmd.Cure) -> None:
        game.emit(ev.CardsDiscarded(seat, command.cards))
        discover(game, seat, command.color)


def price(state: State, color: Color, usual: int) -> int:
    for cure_price in state.rules.hooks.cure_price:
        usual = cure_price(state, color, usual)
    return usual


def curable(state: State) -> list[Color]:
    hooks = state.rules.hooks.why_no_cure
    return [c for c in state.uncured() if not (hooks and any(hook(state, c) for hook in hooks))]


def payments(state: State, hand: Cards, usual: int) -> Iterator[tuple[Color, Cards]]:
    """Each way to pay for a cure, for somebody whose price is as a rule `usual`."""
    for color in curable(state):
        if color in COLORS:
            fitting, needed = [card for card in hand if COLOR_OF.get(card) == color], 0
        else:
            fitting, needed = [card for card in hand if card in COLOR_OF], _infected(state, color)
        for cards in combinations(fitting, price(state, color, usual)):
            if not needed or sum(state.count(card, color) > 0 for card in cards) >= needed:
                yield color, cards


def why_not_curable(state: State, color: Color) -> Refusal | None:
    if state.diseases[color] != "active":
        return Refusal("already_cured", color=color)
    return next(filter(None, (hook(state, color) for hook in state.rules.hooks.why_no_cure)), None)


def why_no_cure(state: State, hand: Cards, usual: int, command: cmd.Cure) -> Refusal:
    color = command.color
    if obstacle := why_not_curable(state, color):
        return obstacle
    for card in command.cards:
        if color in COLORS and COLOR_OF.get(card) != color:
            return Refusal("wrong_color", card=card, color=color)
        if card not in COLOR_OF:
            return Refusal("not_a_city_card", card=card)
        if card not in hand:
            return Refusal("card_not_held", card=card)
    count = price(state, color, usual)
    if color in COLORS:
        return Refusal("wrong_card_count", count=count, color=color)
    if len(set(command.cards)) == len(command.cards) == count:
        return Refusal("needs_infected_cities", count=_infected(state, color), color=color)
    return Refusal("wrong_city_card_count", count=count)


def discover(game: Draft, seat: int, color: Color) -> None:
    """All that follows once a cure's cards are paid."""
    for on_cure_paid in game.rules.hooks.on_cure_paid:
        on_cure_paid(game, color)
    game.emit(ev.CureDiscovered(seat, color))
    for player in game.players:
        clear_cured_cubes(game, player)
    eradicate_if_gone(game, color)
    win_if_all_beaten(game)
    for after_cure in game.rules.hooks.after_cure:
        if game.status == "playing":
            after_cure(game, color)


def _infected(state: State, color: Color) -> int:
    needed = 0
    for hook in state.rules.hooks.infected_cards_needed:
        needed = hook(state, color, needed)
    return needed
