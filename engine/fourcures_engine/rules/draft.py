"""A state that is being changed, and the bookkeeping that events' effects have in common."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any, TypeVar

from ..core.board import City, Color
from ..core.events import Event
from ..core.pieces import EPIDEMIC, SPARE_HAND, Card, CommandType, InfectionCard, Step
from .state import HeldEventCard, Part, Question, State

if TYPE_CHECKING:
    from .naming import Names

T = TypeVar("T")

_EFFECTS: dict[type[Event], Callable[["Draft", Any], None]] = {}


def effect(apply: Callable[["Draft", Any], None]) -> Callable[["Draft", Any], None]:
    """Declares how the state changes by the kind of event that `apply` takes as `event`."""
    _EFFECTS[apply.__annotations__["event"]] = apply
    return apply


class Draft(State):
    """A private, writable copy of a state, so that a command's events cost one copy in all.

    Rules change it by `emit` alone; the other methods are for effects.
    """

    __slots__ = ("events",)
    __setattr__ = object.__setattr__  # type: ignore[assignment]
    names: "Names | None" = None
    """While a manual game attempts something: the cards that have been named for it."""

    def __init__(self, state: State | None = None) -> None:
        if state is not None:
            self.__dict__ = state.__dict__.copy()
        self.events: list[Event] = []

    def emit(self, event: Event) -> None:
        self.events.append(event)
        _EFFECTS[type(event)](self, event)

    def freeze(self) -> State:
        """The finished state. The draft must not be used again."""
        state = State()
        object.__setattr__(state, "__dict__", self.__dict__)
        return state

    def change(self, kind: type[Part], /, **changes: Any) -> None:
        part: Any = kind.of(self)
        self.parts = {**self.parts, kind: replace(part, **changes)}

    def begin_turn(self, seat: int, actions_left: int, step: Step) -> None:
        self.active, self.actions_left, self.step = seat, actions_left, step
        self.acting_step, self.mutations_pending = step, ()
        self.epidemics_pending = self.infections_drawn = 0
        self.used = self.passed = self.passed_for_turn = self.declined = ()
        self.declined_this_turn = self.said_this_turn = ()
        if self.parts:
            self.parts = {kind: part.in_next_turn() for kind, part in self.parts.items()}

    def enter(self, step: Step) -> None:
        self.step = step
        self.passed = self.declined = ()

    def draw(self, hand: int, cards: tuple[Card, ...], mutations: tuple[Card, ...]) -> None:
        count = len(cards) + len(mutations)
        self.player_deck = self.player_deck[count:]
        self.pile_sizes = less_top(self.pile_sizes, count)
        self.epidemics_pending, self.mutations_pending = cards.count(EPIDEMIC), mutations
        self.add_to_hand(hand, [card for card in cards if card != EPIDEMIC])
        self.go_on_from_draw()

    def go_on_from_draw(self) -> None:
        if self.epidemics_pending or self.mutations_pending:
            self.enter("between_epidemics")
        else:
            self.enter("before_infection" if self.acting_step == "actions" else self.acting_step)

    def use(self, power: CommandType) -> None:
        self.used = tuple(sorted({*self.used, power}))

    def ask(self, question: Question) -> None:
        self.questions += (question,)

    def close_question(self) -> Question:
        question, self.questions = self.questions[-1], self.questions[:-1]
        return question

    def add_cubes(self, city: City, color: Color, count: int) -> None:
        """From the supply, or with a negative count to it."""
        cubes = {**self.cubes}
        if city not in cubes:
            cubes[city] = {color: count}
        elif here := plus(cubes[city], color, count):
            cubes[city] = here
        else:
            del cubes[city]
        self.cubes = cubes
        self.supply = {**self.supply, color: self.supply[color] - count}

    def add_to_supply(self, color: Color, count: int) -> None:
        self.supply = {**self.supply, color: self.supply[color] + count}

    def add_to_hand(self, seat: int, cards: Sequence[Card]) -> None:
        self._set_hand(seat, sorted([*self.hands[seat], *cards]), cards)

    def take_from_hand(self, seat: int, cards: Sequence[Card]) -> None:
        hand = list(self.hands[seat])
        for card in cards:
            hand.remove(card)
        self._set_hand(seat, hand, cards)
        if self.known[seat]:
            self.known = with_item(
                self.known, seat, tuple(c for c in self.known[seat] if c in hand)
            )

    def hand_holding(self, seat: int, card: Card) -> int:
        """A seat also plays the cards of the spare hand."""
        return seat if card in self.hands[seat] else SPARE_HAND

    def make_known(self, seat: int, cards: Sequence[Card]) -> None:
        if not self.hand_open[seat]:
            self.known = with_item(self.known, seat, tuple(sorted({*self.known[seat], *cards})))

    def _set_hand(self, seat: int, hand: list[Card], changed: Sequence[Card]) -> None:
        self.hands = with_item(self.hands, seat, tuple(hand))
        if self.rules.event_card_ids.isdisjoint(changed):
            self.largest_hand = max(map(len, self.hands))
        else:
            self.index_hands()

    def index_hands(self) -> None:
        self.largest_hand = max(map(len, self.hands))
        held = [HeldEventCard(card, seat, False) for seat, card in enumerate(self.stored) if card]
        for seat, hand in enumerate(self.hands):
            for card in self.rules.event_card_ids.intersection(hand):
                held.append(HeldEventCard(card, seat % len(self.roles), True))
        self.held_event_cards = tuple(sorted(held))

    def take_infection_card(self, card: InfectionCard) -> None:
        """Takes a card out of the infection deck, wherever it lies."""
        deck, sizes = self.infection_deck, self.layer_sizes
        depth = deck.index(card)
        self.infection_deck = deck[:depth] + deck[depth + 1 :]
        layer = 0
        while depth >= sizes[layer]:
            depth, layer = depth - sizes[layer], layer + 1
        self.layer_sizes = sizes[:layer] + less_top(sizes[layer:], 1)

    def discard_infection_card(self, card: InfectionCard) -> None:
        """Turns a card of the deck face up."""
        if card == self.infection_deck[0]:
            self.infection_deck = self.infection_deck[1:]
            self.layer_sizes = less_top(self.layer_sizes, 1)
        else:
            self.take_infection_card(card)
        self.infection_discard += (card,)
        if self.parts:
            self._note_seen((card,))

    def show_infection_cards(self, count: int) -> None:
        """Everybody knows the order of the top cards from now on."""
        self.layer_sizes = (1,) * count + less_top(self.layer_sizes, count)
        self._note_seen(self.infection_deck[:count])

    def _note_seen(self, cards: tuple[InfectionCard, ...]) -> None:
        self.parts = {kind: part.after_seeing(cards) for kind, part in self.parts.items()}


def plus(counts: Any, color: Color, count: int) -> dict[Color, int]:
    """Counts by color with some added or taken away, without zeros."""
    changed: dict[Color, int] = {**counts}
    changed[color] = changed.get(color, 0) + count
    if not changed[color]:
        del changed[color]
    return changed


def with_item(values: tuple[T, ...], index: int, value: T) -> tuple[T, ...]:
    changed = list(values)
    changed[index] = value
    return tuple(changed)


def without_item(values: tuple[T, ...], value: T) -> tuple[T, ...]:
    index = values.index(value)
    return values[:index] + values[index + 1 :]


def less_top(sizes: tuple[int, ...], count: int) -> tuple[int, ...]:
    """The sizes of a deck's piles once `count` cards are taken from its top."""
    while sizes and sizes[0] <= count:
        count, sizes = count - sizes[0], sizes[1:]
    return (sizes[0] - count, *sizes[1:]) if count else sizes


def cut(deck: tuple[str, ...], sizes: tuple[int, ...]) -> Iterator[tuple[str, ...]]:
    top = 0
    for size in sizes:
        yield deck[top : top + size]
        top += size
