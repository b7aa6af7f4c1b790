"""A view, with what the rules keep asking of it: who collects which color, and what cards cost."""

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import CITIES, COLOR_OF, COLORS, City, Color
from fourcures_engine.core.pieces import CARDS_PER_DRAW, STATION_LIMIT, Card
from fourcures_engine.core.view import View
from fourcures_engine.rules.installed import ROLES

from . import weights as w
from .distances import distances_with

_CARDS_PER_COLOR = len(CITIES) // len(COLORS)
_LAST_TURNS = 6


class Team:
    def __init__(self, view: View) -> None:
        assert view.you is not None
        self.view = view
        self.me = view.you
        self.role = view.seats[self.me].role
        self.here = view.seats[self.me].city
        self.mates = [seat for seat in range(len(view.seats)) if seat != self.me]
        self.distances = distances_with(view.stations)
        self.uncured = [color for color in COLORS if view.diseases[color] == "active"]
        self.hands = [self._known_hand(seat) for seat in range(len(view.seats))]
        self.sets = [self._by_color(hand) for hand in self.hands]
        self.turns_left = view.player_deck_size // CARDS_PER_DRAW
        self.future = min(1, self.turns_left / _LAST_TURNS)
        """How much the future counts: 1, falling to 0 over the game's last turns."""
        self.price = self._prices()
        """What it costs the team if I spend one of my city cards."""

    def lacking(self, seat: int, color: Color) -> int:
        return max(0, ROLES[self.view.seats[seat].role].cure_cards - len(self.sets[seat][color]))

    def fewest_lacking(self, color: Color) -> int:
        return min([self.lacking(seat, color) for seat in range(len(self.hands))])

    def holder_of(self, event_card: Card) -> int | None:
        """Who is seen to have an event card, in hand or stored."""
        for seat, hand in enumerate(self.hands):
            if event_card in hand or self.view.seats[seat].stored == event_card:
                return seat
        return None

    def other(self, seat: int) -> int | None:
        """A seat as a command's `pawn` or `holder`, which leave one's own out."""
        return None if seat == self.me else seat

    def station_to_replace(self) -> City | None:
        all_built = len(self.view.stations) >= STATION_LIMIT
        return self.distances.least_useful_station() if all_built else None

    def _known_hand(self, seat: int) -> tuple[Card, ...]:
        """Of a private hand, only the cards that could be taken from it now."""
        hand = self.view.seats[seat].hand
        if hand is not None:
            return hand
        takes = (command for command in self.view.legal if type(command) is cmd.TakeCard)
        return tuple(take.card for take in takes if take.seat == seat)

    def _by_color(self, hand: tuple[Card, ...]) -> dict[Color, list[City]]:
        sets: dict[Color, list[City]] = {color: [] for color in COLORS}
        for card in hand:
            if card in COLOR_OF:
                sets[COLOR_OF[card]].append(card)
        return sets

    def _prices(self) -> dict[City, float]:
        prices: dict[City, float] = {}
        for color, cards in self.sets[self.me].items():
            if cards:
                spare = color not in self.uncured or len(cards) > ROLES[self.role].cure_cards
                prices |= dict.fromkeys(cards, w.SPARE_CARD + (0 if spare else self._need(color)))
        return prices

    def _need(self, color: Color) -> float:
        hand = w.HAND_BY_CARDS_LACKING
        mine = self.lacking(self.me, color)
        theirs = min([self.lacking(mate, color) for mate in self.mates])
        if not theirs:
            return 0
        for_me = hand[mine] - hand[mine + 1] if mine <= theirs else 0
        for_them = w.CARD_FOR_TEAMMATE * (hand[theirs - 1] - hand[theirs])
        gone = sum([COLOR_OF.get(card) == color for card in self.view.player_discard])
        to_spare = _CARDS_PER_COLOR - gone - ROLES[self.role].cure_cards
        return max(for_me, for_them) + w.SCARCE_CARD / max(1, to_spare)
