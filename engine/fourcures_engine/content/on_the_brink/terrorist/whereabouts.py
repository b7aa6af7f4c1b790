"""The Bio-Terrorist's part of the state, and the events that change it.

His city and hand are here alone, not among the pawns and hands that other rules read.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, ClassVar, Self, TypedDict

from ....core import events as ev
from ....core.board import CITIES, LINKS, City
from ....core.brink_fields import Sighting
from ....core.commands import Command
from ....core.events import Event
from ....core.pieces import (
    InfectionCard,
    Seat,
)
from ....rules.draft import Draft, effect, without_item
from ....rules.state import Part
from ..commands import Secret

COMMANDS_PER_TURN, ACTIONS_PER_TURN = 3, 2


@dataclass(frozen=True)
class Whereabouts(Part):
    seat: int = 0
    city: City | None = field(default=None, repr=False)
    hand: tuple[City, ...] = field(default=(), repr=False)
    left_behind: Mapping[City, tuple[City, ...]] = field(default_factory=dict, repr=False)
    """For each card in hand, the unseen cards of the layer that it came from."""
    standing: str = "hidden"
    captured_by: int | None = None
    follows: int | None = None
    actions_left: int = 0
    sightings: tuple[Sighting, ...] = ()
    could_be: frozenset[City] = frozenset(CITIES)

    def in_next_turn(self) -> Self:
        return replace(self, follows=None, actions_left=0)

    def after_seeing(self, cards: tuple[InfectionCard, ...]) -> Self:
        left = {
            held: tuple(card for card in layer if card not in cards)
            for held, layer in self.left_behind.items()
        }
        return replace(self, left_behind=left)


class _Command(TypedDict):
    command: Command


class _City(TypedDict):
    city: Annotated[City | None, "Where he is now; null if hidden from you, or if nowhere."]


class _Card(TypedDict):
    card: Annotated[City | None, "Null if hidden from you."]


@dataclass(frozen=True, slots=True)
class SecretMoveMade(ev.MoveMade):
    """A command of his, which the others get as `secret`."""

    type = "secret_move_made"
    shown_as = "move_made"
    public = ("seat",)

    def screened(self, viewer: int | None) -> _Command:
        return _Command(command=self.command if ev.sees(viewer, self.seat) else Secret())


@effect
def _secret_move_made(game: Draft, event: SecretMoveMade) -> None:
    part = Whereabouts.of(game)
    if event.command.type not in ("drive", "wait", "hide"):
        game.change(Whereabouts, actions_left=part.actions_left - 1)


@dataclass(frozen=True, slots=True)
class _Located(Event):
    public: ClassVar[tuple[str, ...]] = ("seat",)
    seat: Seat
    city: City | None = field(repr=False)

    def screened(self, viewer: int | None) -> _City:
        return _City(city=self.city if ev.sees(viewer, self.seat) else None)


@dataclass(frozen=True, slots=True)
class TerroristSeated(_Located):
    """The Bio-Terrorist has his first cards."""

    type = "terrorist_seated"
    hand: tuple[City, ...] = field(repr=False)


@effect
def _seated(game: Draft, event: TerroristSeated) -> None:
    lowest = game.infection_deck[len(game.infection_deck) - sum(game.layer_sizes[-1:]) :]
    left = dict.fromkeys(event.hand, lowest)
    game.change(Whereabouts, seat=event.seat, city=event.city, hand=event.hand, left_behind=left)


@dataclass(frozen=True, slots=True)
class TerroristTurnStarted(Event):
    """The Bio-Terrorist's turn began, after that of the seat that he `follows`."""

    type = "terrorist_turn_started"
    public = ("seat", "follows", "actions_left")
    seat: Seat
    follows: Seat
    actions_left: ev.ActionsLeft


@effect
def _turn_started(game: Draft, event: TerroristTurnStarted) -> None:
    game.begin_turn(event.seat, event.actions_left, "terrorist")
    game.change(Whereabouts, follows=event.follows, actions_left=ACTIONS_PER_TURN)


@dataclass(frozen=True, slots=True)
class TerroristMoved(_Located):
    """The Bio-Terrorist hid, drove or waited."""

    type = "terrorist_moved"


@effect
def _moved(game: Draft, event: TerroristMoved) -> None:
    was = Whereabouts.of(game).could_be
    game.change(Whereabouts, city=event.city, could_be=was.union(*(LINKS[city] for city in was)))


@dataclass(frozen=True, slots=True)
class TerroristFlew(_Located):
    """The Bio-Terrorist flew to the city of a card, or from it."""

    type = "terrorist_flew"
    public = ("seat", "card")
    card: City


@effect
def _flew(game: Draft, event: TerroristFlew) -> None:
    may_have_left = event.card in Whereabouts.of(game).could_be
    _sight(game, event.card, event.city, CITIES if may_have_left else [event.card])


@dataclass(frozen=True, slots=True)
class TerroristEscaped(Event):
    """The Bio-Terrorist is free again, in a city whose card he paid."""

    type = "terrorist_escaped"
    public = ("seat", "city")
    seat: Seat
    city: City


@effect
def _escaped(game: Draft, event: TerroristEscaped) -> None:
    _sight(game, event.city, event.city, [event.city])
    game.change(Whereabouts, standing="hidden", captured_by=None)


def _sight(game: Draft, card: City, city: City | None, could_be: Iterable[City]) -> None:
    sightings = (*Whereabouts.of(game).sightings, Sighting(game.turn, card))
    game.change(Whereabouts, city=city, sightings=sightings, could_be=frozenset(could_be))


@dataclass(frozen=True, slots=True)
class TerroristDrew(Event):
    """The Bio-Terrorist took the top infection card."""

    type = "terrorist_drew"
    public = ("seat",)
    turns_up_a_card = True
    seat: Seat
    card: City = field(repr=False)

    def screened(self, viewer: int | None) -> _Card:
        return _Card(card=self.card if ev.sees(viewer, self.seat) else None)


@effect
def _drew(game: Draft, event: TerroristDrew) -> None:
    part = Whereabouts.of(game).after_seeing((event.card,))
    left = {**part.left_behind, event.card: game.infection_deck[1 : game.layer_sizes[0]]}
    game.take_infection_card(event.card)
    game.change(Whereabouts, hand=tuple(sorted([*part.hand, event.card])), left_behind=left)


@dataclass(frozen=True, slots=True)
class TerroristDiscarded(Event):
    """Cards of the Bio-Terrorist's went face up to the infection discard pile."""

    type = "terrorist_discarded"
    public = ("seat", "cards")
    seat: Seat
    cards: tuple[City, ...]


@effect
def _discarded(game: Draft, event: TerroristDiscarded) -> None:
    part = Whereabouts.of(game)
    hand = tuple(card for card in part.hand if card not in event.cards)
    game.change(Whereabouts, hand=hand, left_behind={c: part.left_behind[c] for c in hand})
    game.infection_discard += event.cards


@dataclass(frozen=True, slots=True)
class TerroristTraced(Event):
    """What the Bio-Terrorist did gave his city away."""

    type = "terrorist_traced"
    public = ("seat", "city")
    seat: Seat
    city: City


@effect
def _traced(game: Draft, event: TerroristTraced) -> None:
    game.change(Whereabouts, could_be=frozenset([event.city]))


@dataclass(frozen=True, slots=True)
class TerroristSpotted(Event):
    """The Bio-Terrorist is in a player's city."""

    type = "terrorist_spotted"
    public = ("seat", "city")
    seat: Seat
    city: City


@effect
def _spotted(game: Draft, event: TerroristSpotted) -> None:
    game.change(Whereabouts, standing="spotted", could_be=frozenset([event.city]))


@dataclass(frozen=True, slots=True)
class TerroristNotFound(Event):
    """The Bio-Terrorist is in none of the players' cities."""

    type = "terrorist_not_found"
    public = ("seat", "cities")
    seat: Seat
    cities: tuple[City, ...]


@effect
def _not_found(game: Draft, event: TerroristNotFound) -> None:
    could_be = Whereabouts.of(game).could_be.difference(event.cities)
    game.change(Whereabouts, standing="hidden", could_be=could_be)


@dataclass(frozen=True, slots=True)
class TerroristCaptured(Event):
    """A seat captured the Bio-Terrorist."""

    type = "terrorist_captured"
    public = ("seat",)
    turns_up_a_card = True
    seat: Seat


@effect
def _captured(game: Draft, event: TerroristCaptured) -> None:
    game.change(Whereabouts, city=None, could_be=frozenset())
    game.change(Whereabouts, standing="captured", captured_by=event.seat)


@dataclass(frozen=True, slots=True)
class TerroristOut(Event):
    """Purple is eradicated, and the Bio-Terrorist has lost."""

    type = "terrorist_out"
    public = ("seat",)
    seat: Seat


@effect
def _out(game: Draft, event: TerroristOut) -> None:
    game.change(Whereabouts, city=None, could_be=frozenset(), standing="out", captured_by=None)


@dataclass(frozen=True, slots=True)
class StationSabotaged(Event):
    """A station was destroyed."""

    type = "station_sabotaged"
    public = ("city",)
    city: City


@effect
def _sabotaged(game: Draft, event: StationSabotaged) -> None:
    game.stations = without_item(game.stations, event.city)


EVENTS = (
    *(SecretMoveMade, TerroristSeated, TerroristTurnStarted, TerroristMoved, TerroristFlew),
    *(TerroristEscaped, TerroristDrew, TerroristDiscarded, TerroristTraced, TerroristSpotted),
    *(TerroristNotFound, TerroristCaptured, TerroristOut, StationSabotaged),
)
