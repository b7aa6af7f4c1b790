"""Turning cards up: the one place where chance enters a game.

A seeded game reads its decks. A manual one has each card named, and first lays its deck so.
"""

from dataclasses import dataclass, field
from functools import partial

from ..core.board import COLOR_OF, City
from ..core.events import Event
from ..core.pieces import Card, InfectionCard
from ..core.reveals import Purpose
from . import counting
from .counting import Cards, Stock
from .draft import Draft, cut, effect
from .state import Part


@dataclass(frozen=True)
class Unused(Part):
    """The pool's event cards that a manual game's deck lacks so far. Any may yet turn up."""

    cards: Cards = ()


@dataclass(frozen=True, slots=True)
class PlayerDeckLaid(Event):
    """With manual draws, the player deck was counted anew."""

    type = "player_deck_laid"
    cards: tuple[Card, ...] = field(repr=False)
    pile_sizes: tuple[int, ...]
    unused: tuple[Card, ...]


@effect
def _player_deck_laid(game: Draft, event: PlayerDeckLaid) -> None:
    game.player_deck, game.pile_sizes = event.cards, event.pile_sizes
    game.change(Unused, cards=event.unused)


@dataclass(frozen=True, slots=True)
class InfectionDeckLaid(Event):
    """With manual draws, the infection deck was counted anew."""

    type = "infection_deck_laid"
    cards: tuple[InfectionCard, ...] = field(repr=False)
    layer_sizes: tuple[int, ...]


@effect
def _infection_deck_laid(game: Draft, event: InfectionDeckLaid) -> None:
    game.infection_deck, game.layer_sizes = event.cards, event.layer_sizes


def top_player_cards(game: Draft, count: int) -> tuple[Cards, Cards]:
    """Sorted, with the Mutation events apart."""
    if game.names:
        deck = counting.PlayerDeck([*cut(game.player_deck, game.pile_sizes)], Unused.of(game).cards)
        named = game.names.take("draw", game.active, count, partial(deck.choices, count))
        game.emit(PlayerDeckLaid(*deck.with_on_top(named)))
    cards, apart = tuple(sorted(game.player_deck[:count])), game.rules.mutation_events
    if not apart:
        return cards, ()
    return tuple(c for c in cards if c not in apart), tuple(c for c in cards if c in apart)


def top_infection_cards(game: Draft, most: int, purpose: Purpose = "look") -> Cards:
    if game.names and (count := min(most, len(game.infection_deck))):
        layers = [*cut(game.infection_deck, game.layer_sizes)]
        named = game.names.take(purpose, game.active, count, partial(counting.next_on_top, layers))
        _lay(game, [*((card,) for card in named), *counting.without_top(layers, named)])
    return game.infection_deck[:most]


def lowest_city(game: Draft) -> City | None:
    """What a draw from the bottom takes. Cards that are no city stay where they lie."""
    if game.names and not COLOR_OF.keys().isdisjoint(game.infection_deck):
        layers = [*cut(game.infection_deck, game.layer_sizes)]
        (city,) = game.names.take("bottom", game.active, 1, lambda _: counting.lowest(layers))
        _lay(game, counting.with_lowest(layers, city))
    return next((card for card in reversed(game.infection_deck) if card in COLOR_OF), None)


def deal(game: Draft, stock: Stock, count: int, purpose: Purpose, seat: int) -> tuple[Cards, Stock]:
    """The top cards of a pile of whose order nobody knows anything, and the rest."""
    if not game.names:
        return stock.cards[:count], Stock(stock.cards[count:], stock.unused)
    named = game.names.take(purpose, seat, count, lambda cards: (stock.left(cards),) * 2)
    return named, stock.without(named)


def top_card(game: Draft, cards: Cards, purpose: Purpose) -> str:
    return deal(game, Stock(cards), 1, purpose, game.active)[0][0]


def _lay(game: Draft, layers: list[Cards]) -> None:
    game.emit(InfectionDeckLaid(sum(layers, ()), tuple(map(len, layers))))
