"""What has happened. Events carry their results, so replaying them needs no rule and no chance.

The service stores an event's fields by position: add new ones last, with a default.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, TypedDict

from ..messages.narration import signal_words
from ..messages.wording import Pen, display_name, joined
from .board import City, Color
from .commands import Command
from .declarations import Vocabulary
from .options import PositionSeat, Variant
from .pieces import (
    EPIDEMIC,
    EVERYTHING,
    ROLE,
    Card,
    CommandType,
    Cubes,
    Diseases,
    EventCardId,
    InfectionCard,
    Loss,
    Phase,
    RoleId,
    Seat,
    Step,
)

PROTECTION = Vocabulary(
    "Protection", "a protection", "What kept a cube off a city.", ROLE, ("eradication",), grows=True
)

EVENT_TYPES: dict[str, type["Event"]] = {}
"""Filled as content is installed."""

ActionsLeft = Annotated[int, "Actions left in this turn."]
Count = Annotated[int, "How many cubes."]
Number = Annotated[int, "Its number in this game, from 1."]
TopCard = Annotated[City | None, "Null if the infection deck was empty."]
TopCards = Annotated[tuple[InfectionCard, ...], "Top first."]


@dataclass(frozen=True, slots=True)
class Event:
    """Viewers get the fields that `public` lists and what `screened` gives them, and no other."""

    type: ClassVar[str]
    public: ClassVar[tuple[str, ...]] = ()
    shown_as: ClassVar[str | None] = None
    """The `type` that viewers get, if it is another event's."""
    turns_up_a_card: ClassVar[bool] = False

    def screened(self, viewer: int | None) -> Mapping[str, Any]:
        """An override returns a `TypedDict`, which declares its fields to the contract."""
        return {}


def sees(viewer: int | None, seat: int) -> bool:
    """Whether a viewer may know a seat's secrets."""
    return viewer in (seat, EVERYTHING)


class StartingSeat(TypedDict):
    """A seat as the game begins."""

    role: RoleId
    city: Annotated[City | None, "Where its pawn stands; null for a Bio-Terrorist out of sight."]
    hand: Annotated[tuple[Card, ...] | None, "Its cards; null if they are hidden from you."]
    hand_size: Annotated[int, "How many cards it holds."]
    stored: Annotated[EventCardId | None, "The Contingency Planner's stored event."]


class _Start(TypedDict):
    seats: Annotated[tuple[StartingSeat, ...], "In seat order."]


class _Draw(TypedDict):
    cards: Annotated[
        tuple[Card, ...] | None, "Those that joined the hand; null if hidden from you."
    ]
    count: Annotated[int, "How many joined the hand."]
    epidemics: Annotated[int, "How many were epidemics."]


class _Shuffle(TypedDict):
    cities: Annotated[tuple[InfectionCard, ...], "The shuffled cards, sorted by id."]


@dataclass(frozen=True, slots=True)
class GameStarted(Event):
    """The table is laid: by the deal, or from a position."""

    type = "game_started"
    public = (
        "active",
        "actions_left",
        "stations",
        "cubes",
        "diseases",
        "outbreaks",
        "epidemics_drawn",
        "player_discard",
        "infection_discard",
    )
    seed: str = field(repr=False)
    variant: Variant
    seats: tuple[PositionSeat, ...]
    active: Annotated[Seat, "Whose turn it is."]
    actions_left: ActionsLeft
    stations: tuple[City, ...]
    cubes: Cubes
    supply: Mapping[Color, int]
    diseases: Diseases
    outbreaks: int
    epidemics_drawn: int
    infection_rate: int
    player_deck: tuple[Card, ...] = field(repr=False)
    pile_sizes: tuple[int, ...]
    player_discard: Annotated[tuple[Card, ...], "Oldest first."]
    infection_deck: tuple[InfectionCard, ...] = field(repr=False)
    layer_sizes: tuple[int, ...]
    infection_discard: Annotated[tuple[InfectionCard, ...], "Oldest first."]
    rivals: tuple[int, ...] = ()
    spent_events: tuple[Card, ...] = ()

    def screened(self, viewer: int | None) -> _Start:
        return _Start(seats=tuple(self._seat(index, viewer) for index in range(len(self.seats))))

    def _seat(self, index: int, viewer: int | None) -> StartingSeat:
        seat, is_own = self.seats[index], sees(viewer, index)
        hidden = index in self.rivals and not is_own
        visible = is_own or (self.variant.hands == "open" and not hidden)
        return StartingSeat(
            role=seat.role,
            city=None if hidden else seat.city,
            hand=seat.hand if visible else None,
            hand_size=len(seat.hand),
            stored=seat.stored,
        )


@dataclass(frozen=True, slots=True)
class MoveMade(Event):
    """A seat's command was accepted. The events that it caused follow."""

    type = "move_made"
    public: ClassVar[tuple[str, ...]] = ("seat", "command")
    seat: Seat
    command: Command


class _Said(TypedDict):
    text: Annotated[str, "Its words in English, unless the query's `text` asks for a sentence."]
    signal: Annotated[Command, "The `say` command."]


@dataclass(frozen=True, slots=True)
class SignalGiven(MoveMade):
    """A seat made the move `say`. It causes nothing else, and makes no view stale."""

    type = "signal_given"
    public = ("seat",)

    addressed: RoleId | None = None

    def screened(self, viewer: int | None) -> _Said:
        pen = Pen(seat_name=lambda _: display_name(self.addressed or ""))
        return _Said(text=joined(signal_words(self.command._json, pen)), signal=self.command)


@dataclass(frozen=True, slots=True)
class PhaseChanged(Event):
    """The game now waits in another phase, or for other seats."""

    type = "phase_changed"
    public = ("phase", "waiting_for")
    phase: Phase
    waiting_for: Annotated[tuple[Seat, ...], "The seats that have a decision to make."]


@dataclass(frozen=True, slots=True)
class StepChanged(Event):
    """The turn left its usual course, or came back to it."""

    type = "step_changed"
    public = ("step",)
    step: Step


@dataclass(frozen=True, slots=True)
class TurnStarted(Event):
    """The next seat's turn began."""

    type = "turn_started"
    public = ("turn", "seat", "actions_left")
    turn: Annotated[int, "The turn's number, from 1."]
    seat: Seat
    actions_left: ActionsLeft


@dataclass(frozen=True, slots=True)
class ActionSpent(Event):
    """The active seat used one action."""

    type = "action_spent"
    public = ("actions_left",)
    actions_left: ActionsLeft


@dataclass(frozen=True, slots=True)
class PowerUsed(Event):
    """A seat used a command that it has once a turn."""

    type = "power_used"
    public = ("seat", "power")
    seat: Seat
    power: CommandType


@dataclass(frozen=True, slots=True)
class ActionsEnded(Event):
    """The active seat's actions are over, used or given up."""

    type = "actions_ended"
    public = ("seat",)
    seat: Seat


@dataclass(frozen=True, slots=True)
class PawnMoved(Event):
    """A pawn moved. `by` is the type of the command that moved it."""

    type = "pawn_moved"
    public = ("pawn", "origin", "to", "by")
    pawn: Annotated[Seat, "The seat whose pawn moved."]
    origin: Annotated[City, "Where the pawn stood."]
    to: Annotated[City, "Where the pawn stands now."]
    by: CommandType


@dataclass(frozen=True, slots=True)
class StationBuilt(Event):
    """A station was built, or moved from `replaced`."""

    type = "station_built"
    public = ("city", "replaced")
    city: City
    replaced: Annotated[City | None, "Where the station stood, if it was moved."]


@dataclass(frozen=True, slots=True)
class CubesRemoved(Event):
    """A seat treated a city; `automatic` is the Medic clearing a cured color at no cost."""

    type = "cubes_removed"
    public = ("seat", "city", "color", "count", "automatic")
    seat: Seat
    city: City
    color: Color
    count: Count
    automatic: bool


@dataclass(frozen=True, slots=True)
class CubesTaken(Event):
    """Cubes left a city otherwise than by a treatment."""

    type = "cubes_taken"
    public = ("city", "color", "count")
    city: City
    color: Color
    count: Count


@dataclass(frozen=True, slots=True)
class CardHandedOver(Event):
    """A city card changed hands, in everybody's sight."""

    type = "card_handed_over"
    public = ("giver", "receiver", "card")
    giver: Annotated[Seat, "The seat that held the card."]
    receiver: Annotated[Seat, "The seat that holds the card now."]
    card: Card


@dataclass(frozen=True, slots=True)
class CardShown(Event):
    """A seat showed a card to pay for something, and kept it."""

    type = "card_shown"
    public = ("seat", "card")
    seat: Seat
    card: Card


@dataclass(frozen=True, slots=True)
class CardsDiscarded(Event):
    """Cards were paid for an action, or shed to the hand limit."""

    type = "cards_discarded"
    public = ("seat", "cards")
    seat: Seat
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class CureDiscovered(Event):
    """A disease was cured."""

    type = "cure_discovered"
    public = ("seat", "color")
    seat: Seat
    color: Color


@dataclass(frozen=True, slots=True)
class DiseaseEradicated(Event):
    """A cured disease has no cube left, and never returns."""

    type = "disease_eradicated"
    public = ("color",)
    color: Color


@dataclass(frozen=True, slots=True)
class EventStored(Event):
    """The Contingency Planner took an event card from the discard pile."""

    type = "event_stored"
    public = ("seat", "card")
    seat: Seat
    card: EventCardId


@dataclass(frozen=True, slots=True)
class EventPlayed(Event):
    """An event card was played: from a hand to the discard pile, or if stored, out of the game."""

    type = "event_played"
    public = ("seat", "card", "stored")
    seat: Seat
    card: EventCardId
    stored: Annotated[bool, "Whether it was the Contingency Planner's stored event."]


@dataclass(frozen=True, slots=True)
class QuietNightDeclared(Event):
    """The next infection step that has not begun will be skipped."""

    type = "quiet_night_declared"


@dataclass(frozen=True, slots=True)
class InfectionCardRemoved(Event):
    """A card of the infection discard pile left the game."""

    type = "infection_card_removed"
    public = ("city",)
    city: City


@dataclass(frozen=True, slots=True)
class ForecastShown(Event):
    """The top infection cards were shown to the table, for `seat` to arrange."""

    type = "forecast_shown"
    turns_up_a_card = True
    public = ("seat", "cards")
    seat: Seat
    cards: TopCards


@dataclass(frozen=True, slots=True)
class ForecastArranged(Event):
    """The forecast cards went back in this order, top first."""

    type = "forecast_arranged"
    public = ("order",)
    order: TopCards


@dataclass(frozen=True, slots=True)
class CardsDrawn(Event):
    """The active seat drew player cards, listed by id. `open` tells whether the hand was open."""

    type = "cards_drawn"
    turns_up_a_card = True
    public = ("seat", "mutations")
    seat: Seat
    cards: tuple[Card, ...]
    open: bool
    mutations: Annotated[tuple[Card, ...], "The Mutation events drawn, besides."] = ()

    def screened(self, viewer: int | None) -> _Draw:
        kept = tuple([card for card in self.cards if card != EPIDEMIC])
        visible = self.open or sees(viewer, self.seat)
        return _Draw(
            cards=kept if visible else None, count=len(kept), epidemics=len(self.cards) - len(kept)
        )


@dataclass(frozen=True, slots=True)
class EpidemicStruck(Event):
    """The game's `number`-th epidemic drew the bottom infection card, if the deck had one."""

    type = "epidemic_struck"
    public = ("number", "infection_rate", "city")
    number: Number
    infection_rate: int
    city: TopCard


@dataclass(frozen=True, slots=True)
class Intensified(Event):
    """The infection discard pile was shuffled onto the deck."""

    type = "intensified"
    order: tuple[InfectionCard, ...] = field(repr=False)

    def screened(self, viewer: int | None) -> _Shuffle:
        return _Shuffle(cities=tuple(sorted(self.order)))


@dataclass(frozen=True, slots=True)
class InfectionCardDrawn(Event):
    """The top infection card was turned, if the deck had one."""

    type = "infection_card_drawn"
    public = ("city",)
    city: TopCard


@dataclass(frozen=True, slots=True)
class InfectionSkipped(Event):
    """One Quiet Night skipped this turn's infection step."""

    type = "infection_skipped"


@dataclass(frozen=True, slots=True)
class CubesPlaced(Event):
    """Cubes were put on a city."""

    type = "cubes_placed"
    public = ("city", "color", "count")
    city: City
    color: Color
    count: Count


@dataclass(frozen=True, slots=True)
class InfectionPrevented(Event):
    """A city got no cube: `by` is the role that protected it, or `eradication`."""

    type = "infection_prevented"
    public = ("city", "color", "by")
    city: City
    color: Color
    by: Annotated[str, PROTECTION]


@dataclass(frozen=True, slots=True)
class OutbreakOccurred(Event):
    """The game's `number`-th outbreak; in a chain, `source` is the city that set it off."""

    type = "outbreak_occurred"
    public = ("city", "color", "number", "source")
    city: City
    color: Color
    number: Number
    source: City | None


@dataclass(frozen=True, slots=True)
class WindowPassed(Event):
    """A seat plays no event in this window, or with `for_turn`, until the turn ends."""

    type = "window_passed"
    public = ("seat", "for_turn")
    seat: Seat
    for_turn: bool


@dataclass(frozen=True, slots=True)
class ConsentRequested(Event):
    """A seat's command waits for these teammates to agree."""

    type = "consent_requested"
    public = ("seat", "command", "teammates")
    seat: Seat
    command: Command
    teammates: Annotated[tuple[Seat, ...], "The seats that are asked."]
    shown: tuple[tuple[int, Card], ...] = ()
    """Cards of hidden hands, each after its holder, that the request makes known."""


@dataclass(frozen=True, slots=True)
class ConsentGiven(Event):
    """A teammate agreed. With the last one, the proposal is carried out."""

    type = "consent_given"
    public = ("seat",)
    seat: Seat


@dataclass(frozen=True, slots=True)
class ConsentDeclined(Event):
    """A teammate turned the proposal down."""

    type = "consent_declined"
    public = ("seat",)
    seat: Seat


@dataclass(frozen=True, slots=True)
class ConsentWithdrawn(Event):
    """A seat took its proposal back."""

    type = "consent_withdrawn"
    public = ("seat",)
    seat: Seat


@dataclass(frozen=True, slots=True)
class HandShown(Event):
    """A private hand is open from now on."""

    type = "hand_shown"
    public = ("seat", "cards")
    seat: Seat
    cards: tuple[Card, ...]


@dataclass(frozen=True, slots=True)
class GameWon(Event):
    """The last cure was discovered."""

    type = "game_won"


@dataclass(frozen=True, slots=True)
class GameLost(Event):
    """The game was lost to outbreaks, or for want of cubes or player cards."""

    type = "game_lost"
    public = ("loss", "winners")
    loss: Loss
    winners: Annotated[tuple[Seat, ...], "The players' rivals, if they win by it."] = ()


CORE_EVENTS: tuple[type[Event], ...] = tuple(
    kind
    for kind in list(globals().values())
    if isinstance(kind, type) and issubclass(kind, Event) and kind is not Event
)
