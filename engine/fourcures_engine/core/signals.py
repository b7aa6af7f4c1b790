"""What has been said at the table."""

from dataclasses import dataclass
from typing import Annotated

from .board import City, Color
from .commands import Command, Say, SignalKind
from .declarations import AbsentIfNull
from .pieces import Card, Seat

MOST_STANDING = 3
SAYS_PER_TURN = 3
"""For bots, which would otherwise never get round to a move."""


@dataclass(frozen=True, slots=True)
class Signal:
    """Something that a seat has said, and that still stands."""

    seat: Annotated[Seat, "Who said it."]
    turn: Annotated[int, "When."]
    kind: SignalKind
    color: Annotated[Color | None, AbsentIfNull()] = None
    teammate: Annotated[Seat | None, AbsentIfNull(), "Whom it is meant for."] = None
    city: Annotated[City | None, AbsentIfNull()] = None
    card: Annotated[Card | None, AbsentIfNull(), "Of a `meet`: what is to change hands."] = None
    steps: Annotated[
        tuple[Command, ...] | None, AbsentIfNull(), "Of a `plan`: those yet to be made."
    ] = None

    def as_said(self) -> Say:
        return Say(self.kind, self.color, self.teammate, self.city, None, self.card, self.steps)
