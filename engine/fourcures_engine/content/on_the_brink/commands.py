"""The commands that On the Brink adds."""

from dataclasses import dataclass
from typing import Annotated

from ...core.board import City, Color
from ...core.commands import SEVERAL, Command, Holder, Pawn
from ...core.pieces import (
    Card,
    RoleId,
    Seat,
)


@dataclass(frozen=True)
class RetrieveCard(Command):
    """Archivist, once a turn: take your city's card from the discard pile."""

    type = "retrieve_card"


@dataclass(frozen=True)
class AcquireCard(Command):
    """Epidemiologist, free and once a turn: take any city card from a teammate in your city."""

    type = "acquire_card"
    card: Annotated[Card, "The city card that changes hands."]
    seat: Annotated[Seat, "The teammate."]


@dataclass(frozen=True)
class TakeSample(Command):
    """Field Operative, once a turn: put a cube from your city onto your role."""

    type = "take_sample"
    color: Color


@dataclass(frozen=True)
class ReturnSample(Command):
    """Field Operative, whenever an event could be played: return a sample to the supply."""

    type = "return_sample"
    color: Color


@dataclass(frozen=True)
class BorrowedTime(Command):
    """Event: the active seat gets two more actions."""

    type = "borrowed_time"
    holder: Holder = None


@dataclass(frozen=True)
class CommercialTravelBan(Command):
    """Event: the infection rate is 1 until the active seat's next turn."""

    type = "commercial_travel_ban"
    holder: Holder = None


@dataclass(frozen=True)
class MobileHospital(Command):
    """Event: this turn, each drive of the active seat's pawn removes a cube where it arrives."""

    type = "mobile_hospital"
    holder: Holder = None


@dataclass(frozen=True)
class NewAssignment(Command):
    """Event: a seat swaps its role for one that nobody has."""

    type = "new_assignment"
    seat: Annotated[Seat, "Whose role changes."]
    role: RoleId
    holder: Holder = None


@dataclass(frozen=True)
class RapidVaccineDeployment(Command):
    """Event, right after a cure: remove up to five cubes of that color from linked cities."""

    type = "rapid_vaccine_deployment"
    cities: Annotated[tuple[City, ...], SEVERAL, "A city once for each cube, in any order."]
    holder: Holder = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "cities", tuple(sorted(self.cities)))


@dataclass(frozen=True)
class ReexaminedResearch(Command):
    """Event: a city card goes from the discard pile to a hand."""

    type = "reexamined_research"
    card: Annotated[Card, "A discarded city card."]
    seat: Annotated[Seat | None, "Who gets it; named unless `cdc` is."] = None
    holder: Holder = None
    cdc: Annotated[bool | None, "In the solo game: whether the CDC gets it."] = None

    def __post_init__(self) -> None:
        object.__setattr__(self, "cdc", self.cdc or None)


@dataclass(frozen=True)
class Cube:
    """One cube on the board."""

    city: City
    color: Color


@dataclass(frozen=True)
class RemoteTreatment(Command):
    """Event: remove any two cubes from the board."""

    type = "remote_treatment"
    cubes: Annotated[tuple[Cube, ...], SEVERAL, "In any order; one only if there is no second."]
    holder: Holder = None

    def __post_init__(self) -> None:
        cubes = [Cube(**cube) if isinstance(cube, dict) else cube for cube in self.cubes]
        object.__setattr__(self, "cubes", tuple(sorted(cubes, key=lambda c: (c.city, c.color))))


@dataclass(frozen=True)
class SpecialOrders(Command):
    """Event: this turn, the active seat may move another seat's pawn as its own."""

    type = "special_orders"
    pawn: Pawn
    holder: Holder = None


@dataclass(frozen=True)
class ResolveMutation(Command):
    """Choose which of two Mutation events goes first."""

    type = "resolve_mutation"
    card: Card


@dataclass(frozen=True)
class Capture(Command):
    """Capture the Bio-Terrorist, who is in your city."""

    type = "capture"


@dataclass(frozen=True)
class Hide(Command):
    """Bio-Terrorist: choose the city in which you start."""

    type = "hide"
    city: City


@dataclass(frozen=True)
class Wait(Command):
    """Bio-Terrorist: do nothing, which looks like an unseen drive."""

    type = "wait"


@dataclass(frozen=True)
class DrawCard(Command):
    """The Bio-Terrorist takes the top infection card; the CDC, the top player card."""

    type = "draw_card"


@dataclass(frozen=True)
class InfectLocally(Command):
    """Bio-Terrorist, unseen and once a turn: put a purple cube on your city."""

    type = "infect_locally"


@dataclass(frozen=True)
class InfectRemotely(Command):
    """Bio-Terrorist, unseen and once a turn: spend a card to put a purple cube on its city."""

    type = "infect_remotely"
    card: City


@dataclass(frozen=True)
class Sabotage(Command):
    """Bio-Terrorist, unseen and once a turn: spend a card of your city's color on its station."""

    type = "sabotage"
    card: City


@dataclass(frozen=True)
class Escape(Command):
    """Bio-Terrorist, when captured: spend a card, and be free in its city."""

    type = "escape"
    card: City


@dataclass(frozen=True)
class Secret(Command):
    """What others see of the Bio-Terrorist's command. Nobody may send it."""

    type = "secret"
