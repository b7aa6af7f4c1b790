"""What a seat can ask for. Each class is the protocol's command of the same `type`."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, ClassVar, Literal

from .board import City, Color
from .pieces import Card


@dataclass(frozen=True)
class Command:
    type: ClassVar[str]

    @cached_property
    def _json(self) -> dict[str, Any]:
        # Kept on the command: a view lists hundreds, and they are shared between games.
        values = ((field.name, getattr(self, field.name)) for field in fields(self))
        return {"type": self.type} | {name: value for name, value in values if value is not None}


@dataclass(frozen=True)
class Travel(Command):
    """One of the four ordinary ways to move. `pawn` is the seat that the Dispatcher moves."""

    to: City
    pawn: int | None = None


@dataclass(frozen=True)
class Drive(Travel):
    """Move to a linked city."""

    type = "drive"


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
    pawn: int
    to: City


@dataclass(frozen=True)
class OperationsFlight(Command):
    """Operations Expert, once a turn: discard any city card to fly anywhere from a station."""

    type = "operations_flight"
    to: City
    card: Card


@dataclass(frozen=True)
class BuildStation(Command):
    """Discard the card of your city to build a station there."""

    type = "build_station"
    replace: City | None = None


@dataclass(frozen=True)
class Treat(Command):
    """Remove a cube from your city; all of that color if it is cured or you are the Medic."""

    type = "treat"
    color: Color


@dataclass(frozen=True)
class HandOver(Command):
    """A city card changes hands between you and `seat`."""

    card: Card
    seat: int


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
    """At a station, discard five cards of a color (the Scientist four) to cure it."""

    type = "cure"
    color: Color
    cards: tuple[Card, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "cards", tuple(sorted(self.cards)))


@dataclass(frozen=True)
class StoreEvent(Command):
    """Contingency Planner: take an event card from the discard pile for one more use."""

    type = "store_event"
    card: Card


@dataclass(frozen=True)
class EndActions(Command):
    """Give up the turn's remaining actions."""

    type = "end_actions"


@dataclass(frozen=True)
class Discard(Command):
    """Discard a card from a hand that is over the limit."""

    type = "discard"
    card: Card


@dataclass(frozen=True)
class Airlift(Command):
    """Event: move any pawn to any city."""

    type = "airlift"
    pawn: int
    to: City
    holder: int | None = None


@dataclass(frozen=True)
class GovernmentGrant(Command):
    """Event: build a station in any city."""

    type = "government_grant"
    city: City
    replace: City | None = None
    holder: int | None = None


@dataclass(frozen=True)
class ResilientPopulation(Command):
    """Event: take a card of the infection discard pile out of the game."""

    type = "resilient_population"
    city: City
    holder: int | None = None


@dataclass(frozen=True)
class OneQuietNight(Command):
    """Event: skip the next infection step that has not begun."""

    type = "one_quiet_night"
    holder: int | None = None


@dataclass(frozen=True)
class Forecast(Command):
    """Event: show the top six infection cards, for the holder to arrange."""

    type = "forecast"
    holder: int | None = None


@dataclass(frozen=True)
class Arrange(Command):
    """Put the forecast cards back, next to be drawn first."""

    type = "arrange"
    order: tuple[City, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "order", tuple(self.order))


@dataclass(frozen=True)
class Pass(Command):
    """Play no event in this window, or in any window until the turn ends."""

    type = "pass"
    until: Literal["turn_end"] | None = None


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


EventCommand = Airlift | GovernmentGrant | ResilientPopulation | OneQuietNight | Forecast

COMMAND_TYPES: dict[str, type[Command]] = {
    kind.type: kind
    for kind in (
        *(Drive, DirectFlight, CharterFlight, ShuttleFlight, Dispatch, OperationsFlight),
        *(BuildStation, Treat, GiveCard, TakeCard, Cure, StoreEvent, EndActions, Discard),
        *(Airlift, GovernmentGrant, ResilientPopulation, OneQuietNight, Forecast, Arrange),
        *(Pass, Accept, Decline, ShowHand),
    )
}
