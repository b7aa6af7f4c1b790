"""The team's cards as one seat knows them: who collects which color, and what cards cost."""

from functools import cached_property

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import CITIES, COLOR_OF, COLORS, City, Color
from fourcures_engine.core.pieces import Card
from fourcures_engine.core.view import View
from fourcures_engine.rules.installed import ROLES

from . import weights as w

_CARDS_PER_COLOR = len(CITIES) // len(COLORS)
_CARDS_BEHIND_A_CLAIM = 3
"""What a private hand is taken to hold of a color that its seat says it collects."""


class Hands:
    def __init__(self, view: View) -> None:
        assert view.you is not None
        self.view = view
        self.me = view.you
        self.uncured = [color for color in COLORS if view.diseases[color] == "active"]
        self.hands = self._known_hands()
        self.sets = {seat: self._by_color(hand) for seat, hand in self.hands.items()}

    def cure_price(self, seat: int, color: Color) -> int:
        return ROLES[self.view.seats[seat].role].cure_cards

    def cure(self, color: Color) -> cmd.Cure | None:
        """The cure that my hand could make at a station."""
        cards = self.sets[self.me][color][: self.cure_price(self.me, color)]
        return cmd.Cure(color, tuple(cards)) if self.can_cure(self.me, color) else None

    def can_cure(self, seat: int, color: Color) -> bool:
        return not self.lacking(seat, color)

    def urgency(self, color: Color) -> float:
        """How much a hand-over in this color matters now."""
        return 1

    def lacking(self, seat: int, color: Color) -> int:
        return self._lacking[seat, color]

    def fewest_lacking(self, color: Color) -> int:
        return min([self._lacking[seat, color] for seat in self.hands])

    def gain(self, seat: int, color: Color) -> float:
        """How much nearer to a cure than any hand is one more card would bring this one."""
        best = self.fewest_lacking(color)
        return w.hand_worth(self.lacking(seat, color) - 1) - w.hand_worth(best) if best else 0

    def in_play(self, color: Color) -> int:
        """The cards of a color that are in a hand or still to come."""
        return _CARDS_PER_COLOR - sum([COLOR_OF.get(c) == color for c in self.view.player_discard])

    def leads(self, color: Color, rival: int) -> bool:
        """Whether I go on with a color although a teammate has claimed it."""
        if color not in self.uncured or self.collectors.get(color) == rival:
            return False
        return self.lacking(self.me, color) < self.lacking(rival, color)

    @cached_property
    def collectors(self) -> dict[Color, int]:
        """Who has last claimed each color, unless another hand is clearly nearer to its cure."""
        claims: dict[Color, int] = {}
        for signal in self.view.signals:
            if signal.color and signal.color in self.uncured:
                fewest = self.fewest_lacking(signal.color)
                if self.lacking(signal.seat, signal.color) <= fewest + (fewest > 2):
                    claims[signal.color] = signal.seat
        return claims

    @cached_property
    def price(self) -> dict[City, float]:
        """What it costs the team if I spend one of my city cards."""
        return self.prices(self.me)

    def prices(self, holder: int) -> dict[City, float]:
        prices: dict[City, float] = {}
        for color, cards in self.sets[holder].items():
            if cards:
                need = self._need(holder, color) if color in self.uncured else 0
                prices |= dict.fromkeys(cards, w.SPARE_CARD + need)
        return prices

    def _players(self) -> list[int]:
        return list(range(len(self.view.seats)))

    def _known_hands(self) -> dict[int, tuple[Card, ...]]:
        """Of a private hand, the cards that are known, and those that could be taken now."""
        hands: dict[int, tuple[Card, ...]] = {}
        for number in self._players():
            seat = self.view.seats[number]
            if seat.hand is None:
                offered = self._on_offer(number)
                hands[number] = tuple(dict.fromkeys([*offered, *seat.known]))
            else:
                hands[number] = seat.hand
        return hands

    def _on_offer(self, seat: int) -> list[Card]:
        return [c.card for c in self.view.legal if type(c) is cmd.TakeCard and c.seat == seat]

    @cached_property
    def _lacking(self) -> dict[tuple[int, Color], int]:
        counts = {(s, color): self._count(s, color) for s in self.hands for color in COLORS}
        for signal in self.view.signals:
            seat, key = self.view.seats[signal.seat], (signal.seat, signal.color or "")
            if seat.hand is None and key in counts:
                most = counts[key] + seat.hand_size - len(self.hands[signal.seat])
                counts[key] = max(counts[key], min(most, _CARDS_BEHIND_A_CLAIM))
        return {key: max(0, self.cure_price(*key) - count) for key, count in counts.items()}

    def _count(self, seat: int, color: Color) -> int:
        """A hand's cards towards a cure."""
        return len(self.sets[seat][color])

    def _by_color(self, hand: tuple[Card, ...]) -> dict[Color, list[City]]:
        sets: dict[Color, list[City]] = {color: [] for color in COLORS}
        for card in hand:
            if card in COLOR_OF:
                sets[COLOR_OF[card]].append(card)
        return sets

    def _need(self, holder: int, color: Color) -> float:
        """What one of a hand's cards of a color adds to the chance of its cure."""
        price = self.cure_price(holder, color)
        others = [self.lacking(seat, color) for seat in self.hands if seat != holder]
        mine, theirs = self.lacking(holder, color), min(others)
        if len(self.sets[holder][color]) > price or not theirs:
            return 0
        for_me = w.card_worth(mine + 1) if mine <= theirs else 0
        for_them = w.CARD_FOR_TEAMMATE * w.card_worth(theirs)
        if self.collectors.get(color, holder) != holder:
            for_them += w.CLAIMED_CARD
        return max(for_me, for_them) + w.SCARCE_CARD / max(1, self.in_play(color) - price)
