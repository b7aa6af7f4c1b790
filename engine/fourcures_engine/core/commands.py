"""What a seat can ask for. Each class is the protocol's command of the same `type`."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal

from .board import City, Color
from .declarations import Between, Noun, fields_of
from .lab_fields import Dish
from .pieces import Card, InfectionCard, Seat
from .reveals import AnyCard

COMMAND_TYPES: dict[str, type["Command"]] = {}
"""Filled as content is installed."""

Goal = Annotated[City, "Where the pawn goes."]
Pawn = Annotated[Seat, "The seat whose pawn moves."]
Holder = Annotated[Seat | None, "The teammate whose card you ask for."]
Replaced = Annotated[
    City | None, "The station to move; named when all six are built, and only then."
]
SEVERAL = Between(0, 14)


@dataclass(frozen=True)
class Command:
    type: ClassVar[str]

    @cached_property
    def _json(self) -> dict[str, Any]:
        # Kept on the command: a view lists hundreds, and they are shared between games.
        given = {name: _plain(getattr(self, name)) for name in fields_of(type(self))}
        return {"type": self.type} | {name: v for name, v in given.items() if v is not None}


def _plain(value: Any) -> Any:
    if isinstance(value, tuple):
        return tuple(map(_plain, value))
    if isinstance(value, Command):
        return value._json
    return vars(value) if hasattr(value, "__dataclass_fields__") else value


@dataclass(frozen=True)
class Travel(Command):
    """One of the four ordinary ways to move."""

    to: Goal
    pawn: Annotated[Seat | None, "The teammate whose pawn you move; by default, your own."] = None


@dataclass(frozen=True)
class Drive(Travel):
    """Move to a linked city."""

    type = "drive"
    color: Annotated[Color | None, "Under Mobile Hospital: the color to take there."] = None


@dataclass(frozen=True)
class DirectFlight(Travel):
    """Discard a city's card to move there."""

    type = "direct_flight"


@dataclass(frozen=True)
class CharterFlight(Travel):
    """Discard the card of the city where the pawn stands to move anywhere."""

    type = "charter_flight"


@dataclass(frozen=True)
class ShuttleFlight(Travel):
    """Move from one station to another."""

    type = "shuttle_flight"


@dataclass(frozen=True)
class Dispatch(Command):
    """Dispatcher: move any pawn to a city that has another pawn."""

    type = "dispatch"
    pawn: Pawn
    to: Goal


@dataclass(frozen=True)
class OperationsFlight(Command):
    """Operations Expert, once a turn: discard any city card to fly anywhere from a station."""

    type = "operations_flight"
    to: Goal
    card: Annotated[Card, "The city card to pay."]


@dataclass(frozen=True)
class BuildStation(Command):
    """Discard the card of your city to build a station there."""

    type = "build_station"
    replace: Replaced = None


@dataclass(frozen=True)
class Treat(Command):
    """Remove a cube from your city; all of that color if it is cured or you are the Medic."""

    type = "treat"
    color: Annotated[Color, "The color to treat."]
    city: Annotated[City | None, "By default, your own."] = None
    dish: Annotated[Dish | None, "With the Lab: the dish that gets one of the cubes."] = None


@dataclass(frozen=True)
class HandOver(Command):
    """A city card changes hands between you and `seat`."""

    card: Annotated[Card, "The city card that changes hands."]
    seat: Annotated[Seat, "The other party."]


@dataclass(frozen=True)
class GiveCard(HandOver):
    """Give a teammate in your city that city's card; the Researcher gives any city card."""

    type = "give_card"


@dataclass(frozen=True)
class TakeCard(HandOver):
    """Take your city's card from a teammate there; from the Researcher, any city card."""

    type = "take_card"


@dataclass(frozen=True)
class Cure(Command):
    """At a station, discard cards of a color, as a rule five, to cure it."""

    type = "cure"
    color: Annotated[Color, "The disease to cure."]
    cards: Annotated[tuple[Card, ...], SEVERAL, "The cards, in any order."]
    samples: Annotated[bool | None, "Whether three samples stand in for two cards."] = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", tuple(sorted(self.cards)))
        object.__setattr__(self, "samples", self.samples or None)


@dataclass(frozen=True)
class StoreEvent(Command):
    """Contingency Planner: take an event card from the discard pile for one more use."""

    type = "store_event"
    card: Annotated[Card, "An event card in the discard pile."]


@dataclass(frozen=True)
class EndActions(Command):
    """Give up the turn's remaining actions."""

    type = "end_actions"


@dataclass(frozen=True)
class Discard(Command):
    """Discard a card from a hand that is over the limit."""

    type = "discard"
    card: Annotated[Card, "A card in your hand."]


@dataclass(frozen=True)
class Airlift(Command):
    """Event: move any pawn to any city."""

    type = "airlift"
    pawn: Pawn
    to: Goal
    holder: Holder = None


@dataclass(frozen=True)
class GovernmentGrant(Command):
    """Event: build a station in any city."""

    type = "government_grant"
    city: Annotated[City, "Where to build."]
    replace: Replaced = None
    holder: Holder = None


@dataclass(frozen=True)
class ResilientPopulation(Command):
    """Event: take a card of the infection discard pile out of the game."""

    type = "resilient_population"
    city: Annotated[City, "The infection card."]
    holder: Holder = None


@dataclass(frozen=True)
class OneQuietNight(Command):
    """Event: skip the next infection step that has not begun."""

    type = "one_quiet_night"
    holder: Holder = None


@dataclass(frozen=True)
class Forecast(Command):
    """Event: show the top six infection cards, for the holder to arrange."""

    type = "forecast"
    holder: Holder = None


@dataclass(frozen=True)
class Arrange(Command):
    """Put the forecast cards back, next to be drawn first."""

    type = "arrange"
    order: Annotated[tuple[InfectionCard, ...], SEVERAL, "The cards shown, next to be drawn first."]

    def __post_init__(self) -> None:
        object.__setattr__(self, "order", tuple(self.order))


@dataclass(frozen=True)
class Pass(Command):
    """Play no event in this window, or in any window until the turn ends."""

    type = "pass"
    until: Annotated[
        Literal["turn_end"] | None, Noun("a time"), "Also pass this turn's later windows."
    ] = None


@dataclass(frozen=True)
class Accept(Command):
    """Agree to the proposal."""

    type = "accept"


@dataclass(frozen=True)
class Decline(Command):
    """Turn the proposal down, at no cost to its sender."""

    type = "decline"


@dataclass(frozen=True)
class ShowHand(Command):
    """Open your private hand to everybody for the rest of the game."""

    type = "show_hand"


SignalKind = Annotated[
    Literal["collecting", "meet", "treat", "holding", "never_mind", "listening", "plan"],
    Noun("a kind of signal"),
]


@dataclass(frozen=True)
class Say(Command):
    """Tell the table something, at any time and at no cost. It is never in `legal`."""

    type = "say"
    kind: Annotated[SignalKind, "`never_mind` withdraws all of your signals."]
    color: Annotated[Color | None, "With `collecting`: the color that you gather."] = None
    teammate: Annotated[Seat | None, "Whom you ask; with `treat`, if you like."] = None
    city: Annotated[City | None, "With `meet` and `treat`: where."] = None
    cards: Annotated[tuple[Card, ...] | None, SEVERAL, "With `holding`: cards of yours."] = None
    card: Annotated[Card | None, "With `meet`, if you like: the card to change hands."] = None
    steps: Annotated[
        tuple[Command, ...] | None, SEVERAL, "With `plan`: the teammate's next turn, with no `say`."
    ] = None

    def __post_init__(self) -> None:
        if self.cards is not None:
            object.__setattr__(self, "cards", tuple(sorted(self.cards)))


@dataclass(frozen=True)
class Withdraw(Command):
    """Take back your own pending proposal. It is never in `legal`."""

    type = "withdraw"


@dataclass(frozen=True)
class Reveal(Command):
    """With manual draws, name the card that was turned up."""

    type = "reveal"
    card: Annotated[AnyCard, "The card."]
