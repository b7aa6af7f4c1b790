"""What can be plugged in: sets of roles, event cards and challenges."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar

from ..core import pieces
from ..core.board import Color
from ..core.declarations import Vocabulary
from ..core.events import Event
from .hooks import Hooks
from .phase import Phase
from .role import Role
from .rule import Amendment, Rule

if TYPE_CHECKING:
    from .event_card import EventCard


@dataclass(frozen=True)
class Disease:
    id: Color
    cubes: int = pieces.CUBES_PER_COLOR
    can_be_virulent: bool = True


class Content(Hooks):
    """Base of event cards, challenges and whatever else has hooks."""

    rules: tuple[Rule[Any], ...] = ()
    amendments: tuple[Amendment[Any], ...] = ()
    new_phases: tuple[Phase, ...] = ()
    events: tuple[type[Event], ...] = ()
    """The kinds of event that it brings."""
    words: Mapping[Vocabulary, tuple[str, ...]] = {}
    """Other ids that it brings, such as cards of its own."""
    only_with: ClassVar[str | None] = None
    """A challenge without which it stays out of the game."""


class Challenge(Content):
    """Chosen by the option `challenges`, or if its set lists it among `modes`, by `mode`."""

    id: ClassVar[str]
    diseases: ClassVar[tuple[Disease, ...]] = ()
    roles: ClassVar[tuple[Role, ...]] = ()
    excludes: ClassVar[tuple[str, ...]] = ()
    """Challenges, roles and event cards that cannot be in a game with it."""
    seats: ClassVar[range | None] = None


@dataclass(frozen=True)
class ContentSet:
    """The base game, or an expansion."""

    id: str | None
    """What the option `expansions` calls it; None for the base game."""
    roles: tuple[Role, ...] = ()
    event_cards: tuple["EventCard[Any]", ...] = ()
    challenges: tuple[Challenge, ...] = ()
    modes: tuple[Challenge, ...] = ()
    diseases: tuple[Disease, ...] = ()
    always: tuple[Content, ...] = ()
    """What else is in force in games with this set."""
    needs: tuple[str, ...] = ()
    most_seats: int = pieces.MAX_SEATS
    most_epidemics: int = pieces.MAX_EPIDEMICS
