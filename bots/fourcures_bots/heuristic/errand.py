"""What the rules propose."""

from typing import NamedTuple

from fourcures_engine.core.board import City
from fourcures_engine.core.commands import Command
from fourcures_engine.core.pieces import Card
from fourcures_engine.core.signals import Signal
from fourcures_engine.messages.reasons import Reason


class Errand(NamedTuple):
    worth: float
    city: City | None
    """Where my pawn must be; None for anywhere."""
    command: Command | None
    """What to do there; None if being there is enough."""
    why: Reason
    topic: object
    """Errands with the same topic are ways to the same end: only one of them counts."""
    actions: int = 1
    card: Card | None = None
    """The card that it needs, which cannot pay for the way."""
    ends_turn: bool = False
    asked: Signal | None = None
    """The teammate's signal that it answers."""
    invites: int | None = None
    """The teammate whom it is worth asking to come."""


class Cube(NamedTuple):
    """The topic of removing one cube."""

    city: City
    color: str
    from_top: int


class Lift(NamedTuple):
    """A way to take a teammate's pawn to a city."""

    command: Command
    """Its first step."""
    actions: int
    city: City | None = None
    """Where my pawn must be; None for anywhere."""
    cost: float = 0
