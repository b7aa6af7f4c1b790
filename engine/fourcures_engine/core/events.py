"""What has happened. Events carry their results, so replaying them needs no rule and no chance.

The service stores an event's fields by position: add new ones last, with a default.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import ClassVar, Literal

from .board import City, Color
from .commands import Command
from .options import Player, Variant
from .pieces import Card, Disease, Loss, Phase, Role


@dataclass(frozen=True, slots=True)
class Event:
    type: ClassVar[str]


@dataclass(frozen=True, slots=True)
class GameStarted(Event):
    """The table is laid: by the deal, or from a position."""

    type = "game_started"
    seed: str = field(repr=False)
    variant: Variant
    seats: tuple[Player, ...]
    active: int
    actions_left: int
    stations: tuple[City, ...]
    cubes: Mapping[City, Mapping[Color, int]]
    supply: Mapping[Color, int]
    diseases: Mapping[Color, Disease]
    outbreaks: int
    epidemics_drawn: int
    infection_rate: int
    player_deck: tuple[Card, ...] = field(repr=False)
    pile_sizes: tuple[int, ...]
    player_discard: tuple[Card, ...]
    infection_deck: tuple[City, ...] = field(repr=False)
    layer_sizes: tuple[int, ...]
    infection_discard: tuple[City, ...]


@dataclass(frozen=True, slots=True)
class MoveMade(Event):
    """A seat's command was accepted. The events that it caused follow."""

    type = "move_made"
    seat: int
    command: Command


@dataclass(frozen=True, slots=True)
class PhaseChanged(Event):
    """The game now waits in another phase, or for other seats."""

    type = "phase_changed"
    phase: Phase
    waiting_for: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class TurnStarted(Event):
    """The next seat's turn began."""

    type = "turn_started"
    turn: int
    seat: int
    actions_left: int


@dataclass(frozen=True, slots=True)
class ActionSpent(Event):
    """The active seat used one action."""

    type = "action_spent"
    actions_left: int


@dataclass(frozen=True, slots=True)
class ActionsEnded(Event):
    """The active seat's actions are over, used or given up."""

    type = "actions_ended"
    seat: int


@dataclass(frozen=True, slots=True)
class PawnMoved(Event):
    """A pawn moved. `by` is the type of the command that moved it."""

    type = "pawn_moved"
    pawn: int
    origin: City
    to: City
    by: str


@dataclass(frozen=True, slots=True)
class StationBuilt(Event):
    """A station was built, or moved from `replaced`."""

    type = "station_built"
    city: City
    replaced: City | None


@dataclass(frozen=True, slots=True)
class CubesRemoved(Event):
    """A seat treated a city; `automatic` is the Medic clearing a cured color at no cost."""

    type = "cubes_removed"
    seat: int
    city: City
    color: Color
    count: int
    automatic: bool


@dataclass(frozen=True, slots=True)
class CardHandedOver(Event):
    """A city card changed hands, in everybody's sight."""

    type = "card_handed_over"
    giver: int
    receiver: int
    card: Card


@dataclass(frozen=True, slots=True)
class CardsDiscarded(Event):
    """Cards were paid for an action, or shed to the hand limit."""

    type = "cards_discarded"
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class CureDiscovered(Event):
    """A disease was cured."""

    type = "cure_discovered"
    seat: int
    color: Color


@dataclass(frozen=True, slots=True)
class DiseaseEradicated(Event):
    """A cured disease has no cube left, and never returns."""

    type = "disease_eradicated"
    color: Color


@dataclass(frozen=True, slots=True)
class EventStored(Event):
    """The Contingency Planner took an event card from the discard pile."""

    type = "event_stored"
    seat: int
    card: Card


@dataclass(frozen=True, slots=True)
class EventPlayed(Event):
    """An event card was played: from a hand to the discard pile, or if stored, out of the game."""

    type = "event_played"
    seat: int
    card: Card
    stored: bool


@dataclass(frozen=True, slots=True)
class QuietNightDeclared(Event):
    """The next infection step that has not begun will be skipped."""

    type = "quiet_night_declared"


@dataclass(frozen=True, slots=True)
class InfectionCardRemoved(Event):
    """A card of the infection discard pile left the game."""

    type = "infection_card_removed"
    city: City


@dataclass(frozen=True, slots=True)
class ForecastShown(Event):
    """The top infection cards were shown to the table, for `seat` to arrange."""

    type = "forecast_shown"
    seat: int
    cards: tuple[City, ...]


@dataclass(frozen=True, slots=True)
class ForecastArranged(Event):
    """The forecast cards went back in this order, top first."""

    type = "forecast_arranged"
    order: tuple[City, ...]


@dataclass(frozen=True, slots=True)
class CardsDrawn(Event):
    """The active seat drew player cards, listed by id. `open` tells whether the hand was open."""

    type = "cards_drawn"
    seat: int
    cards: tuple[Card, ...]
    open: bool


@dataclass(frozen=True, slots=True)
class EpidemicStruck(Event):
    """The game's `number`-th epidemic drew the bottom infection card, if the deck had one."""

    type = "epidemic_struck"
    number: int
    infection_rate: int
    city: City | None


@dataclass(frozen=True, slots=True)
class Intensified(Event):
    """The infection discard pile was shuffled onto the deck."""

    type = "intensified"
    order: tuple[City, ...] = field(repr=False)


@dataclass(frozen=True, slots=True)
class InfectionCardDrawn(Event):
    """The top infection card was turned, if the deck had one."""

    type = "infection_card_drawn"
    city: City | None


@dataclass(frozen=True, slots=True)
class InfectionSkipped(Event):
    """One Quiet Night skipped this turn's infection step."""

    type = "infection_skipped"


@dataclass(frozen=True, slots=True)
class CubesPlaced(Event):
    """Cubes were put on a city."""

    type = "cubes_placed"
    city: City
    color: Color
    count: int


@dataclass(frozen=True, slots=True)
class InfectionPrevented(Event):
    """A city got no cube: `by` is the role that protected it, or `eradication`."""

    type = "infection_prevented"
    city: City
    color: Color
    by: Role | Literal["eradication"]


@dataclass(frozen=True, slots=True)
class OutbreakOccurred(Event):
    """The game's `number`-th outbreak; in a chain, `source` is the city that set it off."""

    type = "outbreak_occurred"
    city: City
    color: Color
    number: int
    source: City | None


@dataclass(frozen=True, slots=True)
class WindowPassed(Event):
    """A seat plays no event in this window, or with `for_turn`, until the turn ends."""

    type = "window_passed"
    seat: int
    for_turn: bool


@dataclass(frozen=True, slots=True)
class ConsentRequested(Event):
    """A seat's command waits for these teammates to agree."""

    type = "consent_requested"
    seat: int
    command: Command
    teammates: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class ConsentGiven(Event):
    """A teammate agreed. With the last one, the proposal is carried out."""

    type = "consent_given"
    seat: int


@dataclass(frozen=True, slots=True)
class ConsentDeclined(Event):
    """A teammate turned the proposal down."""

    type = "consent_declined"
    seat: int


@dataclass(frozen=True, slots=True)
class HandShown(Event):
    """A private hand is open from now on."""

    type = "hand_shown"
    seat: int
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class GameWon(Event):
    """The last cure was discovered."""

    type = "game_won"


@dataclass(frozen=True, slots=True)
class GameLost(Event):
    """The game was lost to outbreaks, or for want of cubes or player cards."""

    type = "game_lost"
    loss: Loss


EVENT_TYPES: dict[str, type[Event]] = {
    kind.type: kind
    for kind in list(globals().values())
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not Event
}
