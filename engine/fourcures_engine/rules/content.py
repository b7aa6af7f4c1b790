"""What can be plugged in: sets of roles, event cards and challenges, with their hooks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar

from ..core import pieces
from ..core.board import Color
from ..core.draft import Draft
from ..core.events import Event
from ..core.options import Options, Position
from ..core.pieces import InfectionCard
from ..core.state import State
from .phase import Phase
from .role import Role
from .rule import Amendment, Rule

if TYPE_CHECKING:
    from ..core.view import View
    from .event_card import EventCard

Fault = tuple[str, str]
"""A field's path, and what is wrong with it."""


@dataclass(frozen=True)
class Disease:
    id: Color
    cubes: int = pieces.CUBES_PER_COLOR


class Content:
    """Base of event cards and challenges. Its methods are the hooks: override those you need.

    A hook that takes a `Draft` acts by emitting events. One whose last argument is also its
    result is a fold: each piece of content gets what the one before it gave.
    """

    rules: tuple[Rule[Any], ...] = ()
    amendments: tuple[Amendment[Any], ...] = ()
    new_phases: tuple[Phase, ...] = ()
    events: tuple[type[Event], ...] = ()
    """The kinds of event that it brings."""

    def faults(self, options: Options) -> Iterator[Fault]:
        """What is wrong with a game's options, its position included."""
        return iter(())

    def finish_deal(self, options: Options, position: Position) -> Position:
        """After the hands are dealt, and before the epidemics go in."""
        return position

    def on_start(self, game: Draft, position: Position, dealt: bool) -> None:
        """Sets up the content's part of the state, from the deal or from a user's position."""

    def show(self, state: State, viewer: int | None, fields: dict[str, Any]) -> None:
        """Writes its part into the fields of a view."""

    def sample(self, game: Draft, view: "View", rng: Random) -> None:
        """Sets its part from a view, inventing what is secret."""

    def on_turn_start(self, game: Draft) -> None:
        pass

    def after_move(self, game: Draft) -> None:
        """After any command, before the game runs on."""

    def could_show_secret(self, state: State, seat: int, events: Sequence[Event]) -> bool:
        """Whether a move with these direct results could tell its sender a secret."""
        return False

    def cure_price(self, state: State, color: Color, cards: int) -> int:
        return cards

    def on_infection_card(self, game: Draft, card: InfectionCard) -> None:
        """After a card is turned in an infection step, and its city infected."""


class Challenge(Content):
    """Chosen by the option `challenges`."""

    id: ClassVar[str]
    diseases: ClassVar[tuple[Disease, ...]] = ()


@dataclass(frozen=True)
class ContentSet:
    """The base game, or an expansion."""

    id: str | None
    """What the option `expansions` calls it; None for the base game."""
    roles: tuple[Role, ...] = ()
    event_cards: tuple["EventCard[Any]", ...] = ()
    challenges: tuple[Challenge, ...] = ()
    diseases: tuple[Disease, ...] = ()
    always: tuple[Content, ...] = ()
    """What else is in force in every game with this set."""
