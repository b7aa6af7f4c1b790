"""The commands that In the Lab adds."""

from dataclasses import dataclass
from typing import Annotated

from ...core.board import City, Color
from ...core.commands import Command, Goal, Holder, Pawn
from ...core.declarations import Between, Vocabulary
from ...core.lab_fields import DISH, Dish
from ...core.pieces import (
    Card,
    RoleId,
    Seat,
)

_GOAL = Vocabulary(
    "ProcessGoal",
    "a dish or sequence",
    "A dish, or a line's card.",
    DISH,
    ("sequence",),
    grows=True,
)
LineNumber = Annotated[int, Between(0, 1), "The line of research: 0 or 1."]


@dataclass(frozen=True)
class MoveTeammate(Command):
    """Field Director, free and once a turn: move a pawn in or next to your city along a link."""

    type = "move_teammate"
    pawn: Pawn
    to: Goal


@dataclass(frozen=True)
class Fly(Command):
    """Pilot: fly up to three links, with at most one passenger from your city."""

    type = "fly"
    to: Goal
    passenger: Annotated[Seat | None, "The seat whose pawn comes along."] = None


@dataclass(frozen=True)
class SendCard(Command):
    """Local Liaison, once a turn: send a card of your city's color to a teammate in that color."""

    type = "send_card"
    card: Annotated[Card, "The city card that changes hands."]
    seat: Annotated[Seat, "The teammate."]


@dataclass(frozen=True)
class RemoveCube(Command):
    """Virologist: discard a city card to remove a cube of its color anywhere."""

    type = "remove_cube"
    card: Annotated[Card, "The city card to pay."]
    city: Annotated[City, "Where the cube is."]


@dataclass(frozen=True)
class InfectionZoneBan(Command):
    """Event: no outbreak sets off another until the active seat's next turn."""

    type = "infection_zone_ban"
    holder: Holder = None


@dataclass(frozen=True)
class ImprovedSanitation(Command):
    """Event: every treatment takes one more cube until the active seat's next turn."""

    type = "improved_sanitation"
    holder: Holder = None


@dataclass(frozen=True)
class SequencingBreakthrough(Command):
    """Event: the next cure takes one card fewer."""

    type = "sequencing_breakthrough"
    holder: Holder = None


@dataclass(frozen=True)
class Characterize(Command):
    """Lab: lay a city card on a line, to give it a color."""

    type = "characterize"
    line: LineNumber
    color: Color
    card: Card


@dataclass(frozen=True)
class Process(Command):
    """Lab: empty a dish along one of its routes."""

    type = "process"
    dish: Dish
    into: Annotated[str, _GOAL]
    color: Annotated[Color | None, "Into the centrifuge, and only then: the color to keep."] = None
    line: Annotated[LineNumber | None, "Into a sequence, and only then: which line."] = None


@dataclass(frozen=True)
class TestCure(Command):
    """Lab: lay a city card on a line that has a cube, and remove a cube of its color."""

    __test__ = False  # pytest would collect it by its name.

    type = "test_cure"
    line: LineNumber
    card: Card
    city: Annotated[City | None, "Where the cube is; absent only if the board has none."] = None


@dataclass(frozen=True)
class Sequence(Command):
    """Lab: show the top sequence card, to place it or not."""

    type = "sequence"


@dataclass(frozen=True)
class PlaceSequence(Command):
    """Put the sequence card that is shown on a line, or without one, discard it."""

    type = "place_sequence"
    line: LineNumber | None = None


@dataclass(frozen=True)
class CloseLine(Command):
    """Bio-Terrorist: choose the line that your sabotage closes."""

    type = "close_line"
    line: LineNumber


@dataclass(frozen=True)
class Skip(Command):
    """Do without the builder's lab action."""

    type = "skip"


@dataclass(frozen=True)
class Reassign(Command):
    """CDC: the seat, at a station, retires its role for an unused one."""

    type = "reassign"
    role: RoleId


@dataclass(frozen=True)
class Exchange(Command):
    """CDC: swap a card of the station's color for any city card of the seat's."""

    type = "exchange"
    give: Annotated[Card, "The card that leaves the CDC's hand."]
    take: Annotated[Card, "The card that joins it."]
