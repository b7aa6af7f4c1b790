"""A view, with what the rules keep asking of it: who collects which color, and what cards cost.

An expansion's subclass overrides what its roles and challenges change.
"""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import Any, Self, TypeVar

from fourcures_engine.core import commands as cmd
from fourcures_engine.core.board import CITIES, COLOR_OF, COLORS, City, Color
from fourcures_engine.core.pieces import CARDS_PER_DRAW, STATION_LIMIT, Card
from fourcures_engine.core.view import View
from fourcures_engine.messages.reasons import Reason
from fourcures_engine.rules.installed import ROLES

from . import risks
from . import weights as w
from .distances import Distances, distances_with
from .errand import Lift
from .favors import favors
from .reasons import because, tells_of_cards

T = TypeVar("T")

_CARDS_PER_COLOR = len(CITIES) // len(COLORS)
_LAST_TURNS = 6
_TURNS_AHEAD = 2
_CARDS_BEHIND_A_CLAIM = 3
"""What a private hand is taken to hold of a color that its seat says it collects."""


class Team:
    builds = True
    takes_flights = True
    pays_for_direct_flights = True

    def __init__(self, view: View) -> None:
        assert view.you is not None
        self.view = view
        self.me = view.you
        self.role = view.seats[self.me].role
        self.here = view.seats[self.me].city
        self.mates = [seat for seat in self._players() if seat != self.me]
        self.next_player = next((s for s in self.mates if s > self.me), [*self.mates, self.me][0])
        self.distances = distances_with(view.stations)
        self.ways = self.ways_of(self.me)
        self.uncured = [color for color in COLORS if view.diseases[color] == "active"]
        declined = view.declined_this_turn
        self.refused = {f for d in declined if d.seat == self.me for f in favors(d.command, d.seat)}
        self.hands = self._known_hands()
        self.sets = {seat: self._by_color(hand) for seat, hand in self.hands.items()}
        self.turns_left = view.player_deck_size // CARDS_PER_DRAW
        self.future = min(1, self.turns_left / _LAST_TURNS)
        """How much the future counts: 1, falling to 0 over the game's last turns."""
        self._worked_out: dict[object, Any] = {}

    def once(self, work_out: Callable[[Self], T]) -> T:
        """A result that several rules need."""
        if work_out not in self._worked_out:
            self._worked_out[work_out] = work_out(self)
        result: T = self._worked_out[work_out]
        return result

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

    @cached_property
    def chances(self) -> dict[City, float]:
        """Each city's chance of being infected within a round or so."""
        return risks.chances_in_turns(self.view, _TURNS_AHEAD)

    def weighed(self, color: Color, worths: list[float]) -> list[float]:
        """What a city's cubes of a color are worth under the effects in force."""
        return worths

    def station_bonus(self, site: City) -> float:
        """What a station is worth besides the ways that it shortens."""
        return 0

    def lifts(self, mate: int, to: City) -> Iterator[Lift]:
        """The ways that an expansion has to take a teammate's pawn somewhere."""
        return iter(())

    def ways_of(self, seat: int) -> Distances:
        """How a seat's pawn gets about."""
        return self.distances

    def adapted(self, command: cmd.Command) -> cmd.Command:
        """What to send for a command, under the effects in force."""
        return command

    def may_send(self, command: cmd.Command) -> bool:
        return command in self.view.legal and not self.was_refused(command)

    def was_refused(self, command: cmd.Command) -> bool:
        return bool(self.refused and self.refused & favors(command, self.me))

    def aloud(self, why: Reason) -> Reason:
        """The reason, unless it would tell the table of a card that not all have seen."""
        seats, card = self.view.seats, why.params.get("card")
        hidden = [self.hands[n] for n in self.mates if not seats[n].hand_open]
        unseen = any(card in hand for hand in hidden) and not any(card in s.known for s in seats)
        is_secret = unseen or (tells_of_cards(why) and not seats[self.me].hand_open)
        return because("private") if is_secret else why

    def holder_of(self, event_card: Card) -> int | None:
        """Who is seen to have an event card, in hand or stored, and can be asked for it."""
        for seat in (self.me, *self.mates):
            held = self.view.seats[seat]
            if event_card in (held.hand or ()) or held.stored == event_card:
                return seat
        return None

    def other(self, seat: int) -> int | None:
        """A seat as a command's `pawn` or `holder`, which leave one's own out."""
        return None if seat == self.me else seat

    def station_to_replace(self) -> City | None:
        all_built = len(self.view.stations) >= STATION_LIMIT
        return self.distances.least_useful_station() if all_built else None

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
