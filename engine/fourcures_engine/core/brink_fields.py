"""The shapes that On the Brink adds to views and positions."""

from dataclasses import dataclass
from typing import Annotated

from .board import City, Color
from .declarations import Between, Vocabulary
from .pieces import EventCardId, Seat

VIRULENT_CARD = Vocabulary("VirulentCard", "a virulent card", "An epidemic's extra.", grows=True)
TERRORIST_STATE = Vocabulary(
    "TerroristState",
    "a state",
    "How the Bio-Terrorist stands.",
    ("hidden", "spotted", "captured", "out"),
    grows=True,
)
VirulentCardId = Annotated[str, VIRULENT_CARD]
_FEW = Between(0, 48)


@dataclass(frozen=True, slots=True)
class LastingEvent:
    """An event card that lies in no hand or pile while it is in force."""

    card: EventCardId
    seat: Annotated[Seat | None, "It ends as this seat's next turn starts; if null, otherwise."]
    stored: Annotated[bool, "Whether it was played from storage, and so will leave the game."]


@dataclass(frozen=True, slots=True)
class LastingEventInPosition:
    """An event card that is in force."""

    card: EventCardId
    seat: Annotated[Seat | None, "It ends as this seat's next turn starts."] = None
    stored: Annotated[bool, "Whether it will leave the game."] = False


@dataclass(frozen=True, slots=True)
class Virulent:
    """The Virulent Strain challenge."""

    strain: Annotated[Color | None, "Null until the first epidemic."]
    drawn: Annotated[tuple[VirulentCardId, ...], "The cards shown, oldest first."]
    treated: Annotated[tuple[City, ...], "Where the strain was treated this turn, sorted."]
    cubes_removed: Annotated[int, "Strain cubes that have left the game."]
    rate_triggered: Annotated[bool, "Whether this infection step has turned a strain city."]


@dataclass(frozen=True, slots=True)
class VirulentInPosition:
    """The Virulent Strain challenge in a position."""

    strain: Annotated[Color | None, "Without one, the next epidemic fixes it."] = None
    drawn: Annotated[tuple[VirulentCardId, ...], _FEW, "Cards already resolved."] = ()
    deck: Annotated[tuple[VirulentCardId, ...], _FEW, "The next cards; the rest follow."] = ()
    treated: Annotated[tuple[City, ...], _FEW, "Where the strain was treated this turn."] = ()
    cubes_removed: Annotated[int, Between(0, 4), "Strain cubes that have left the game."] = 0


@dataclass(frozen=True, slots=True)
class Sighting:
    """The city of the card that the Bio-Terrorist paid for a flight or an escape."""

    turn: int
    city: City


@dataclass(frozen=True, slots=True)
class Terrorist:
    """What everybody knows of the Bio-Terrorist."""

    seat: Seat
    state: Annotated[str, TERRORIST_STATE]
    captured_by: Annotated[Seat | None, "Null unless he is captured."]
    follows: Annotated[Seat | None, "In his turn, the seat that played last; else null."]
    sightings: Annotated[tuple[Sighting, ...], "Oldest first."]
    known_cards: Annotated[tuple[City, ...], "Cards that only he can hold, sorted."]


@dataclass(frozen=True, slots=True)
class TerroristInPosition:
    """The Bio-Terrorist in a position. His seat gives his city and his hand."""

    captured_by: Annotated[Seat | None, "Makes him this seat's prisoner."] = None
