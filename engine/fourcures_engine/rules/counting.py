"""Counting real cards: which can come next, and what is known of a deck once one has.

A card from deeper than it should lie shows that the parts down to it were not kept apart. They
count as one from then on, which claims nothing false however it came about.
"""

from typing import NamedTuple

from ..core.board import COLOR_OF
from ..core.pieces import EPIDEMIC, EVENT_CARD

Cards = tuple[str, ...]


class Stock(NamedTuple):
    cards: Cards
    unused: Cards = ()
    """Event cards, of which any could be there in place of one that is."""

    def left(self, named: Cards) -> set[str]:
        rest = self.without(named)
        has_an_event = any(card in EVENT_CARD for card in rest.cards)
        return {*rest.cards, *(rest.unused if has_an_event else ())}

    def without(self, named: Cards) -> "Stock":
        cards, unused = [*self.cards], [*self.unused]
        for card in named:
            if card not in cards:
                place = next(n for n, held in enumerate(cards) if held in EVENT_CARD)
                unused[unused.index(card)], cards[place] = cards[place], card
            cards.remove(card)
        return Stock(tuple(cards), tuple(unused))


class PlayerDeck:
    """Of each pile only its size and its epidemics are known. A draw's cards come in any order."""

    def __init__(self, piles: list[Cards], unused: Cards) -> None:
        self._piles = [(len(pile), pile.count(EPIDEMIC)) for pile in piles]
        self._stock = Stock(sum(piles, ()), unused)

    def choices(self, count: int, named: Cards) -> tuple[set[str], set[str]]:
        possible, struck = self._stock.left(named), named.count(EPIDEMIC)
        least, most = map(sum, zip(*_epidemics_in_top(self._piles, count), strict=True))
        expected = {EPIDEMIC} if struck < most else set()
        if struck + count - len(named) > least:
            expected |= possible - {EPIDEMIC}
        return expected, possible

    def with_on_top(self, named: Cards) -> tuple[Cards, tuple[int, ...], Cards]:
        """The deck, its piles' sizes, and the unused event cards."""
        piles, struck = self._piles, named.count(EPIDEMIC)
        while True:
            bounds = _epidemics_in_top(piles, len(named))
            least, most = map(sum, zip(*bounds, strict=True))
            if least <= struck <= most:
                break
            first, second, *deeper = piles
            piles = [(first[0] + second[0], first[1] + second[1]), *deeper]
        rest = self._stock.without(named)
        others = [card for card in named + rest.cards if card != EPIDEMIC]
        deck: list[str] = []
        for (size, epidemics), (fewest, at_most) in zip(piles, bounds, strict=True):
            extra = min(at_most - fewest, struck - least)
            drawn, least, cities = fewest + extra, least + extra, size - epidemics
            deck += [*[EPIDEMIC] * drawn, *others[:cities], *[EPIDEMIC] * (epidemics - drawn)]
            del others[:cities]
        return tuple(deck), tuple(size for size, _ in piles), rest.unused


def _epidemics_in_top(piles: list[tuple[int, int]], count: int) -> list[tuple[int, int]]:
    """For each pile, the fewest and the most that it gives to the deck's top cards."""
    bounds = []
    for size, epidemics in piles:
        taken = min(size, count)
        bounds.append((max(0, epidemics - size + taken), min(epidemics, taken)))
        count -= taken
    return bounds


def without_top(layers: list[Cards], named: Cards) -> list[Cards]:
    for card in named:
        depth = _depth(layers, card) + 1
        top = tuple(other for layer in layers[:depth] for other in layer if other != card)
        layers = [top, *layers[depth:]] if top else layers[depth:]
    return layers


def next_on_top(layers: list[Cards], named: Cards) -> tuple[set[str], set[str]]:
    rest = without_top(layers, named)
    return {*rest[0]}, {*sum(rest, ())}


def lowest(layers: list[Cards]) -> tuple[set[str], set[str]]:
    return COLOR_OF.keys() & layers[_deepest_city(layers)], COLOR_OF.keys() & sum(layers, ())


def with_lowest(layers: list[Cards], city: str) -> list[Cards]:
    top, end = _depth(layers, city), _deepest_city(layers) + 1
    others = [card for layer in layers[top:end] for card in layer if card != city]
    return [*layers[:top], (*others, city), *layers[end:]]


def _depth(layers: list[Cards], card: str) -> int:
    return next(depth for depth, layer in enumerate(layers) if card in layer)


def _deepest_city(layers: list[Cards]) -> int:
    return max(depth for depth, layer in enumerate(layers) if COLOR_OF.keys() & layer)
