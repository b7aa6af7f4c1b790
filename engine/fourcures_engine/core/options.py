"""What is chosen before a game starts."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from .board import City, Color
from .pieces import ACTIONS_PER_TURN, STARTING_CITY, Card, Disease, Role

REST_OF_DECK = "..."


@dataclass(frozen=True, slots=True)
class Variant:
    """The options that change the rules, which everybody may know."""

    epidemics: int
    event_cards: tuple[Card, ...]
    hands: Literal["open", "private"]
    consent: Literal["ask", "auto"]


@dataclass(frozen=True, slots=True)
class SeatChoice:
    """`bot` and `name` are only labels to the engine."""

    role: Role | None = None
    bot: str | None = None
    name: str | None = None


@dataclass(frozen=True, slots=True)
class Player:
    role: Role
    city: City = STARTING_CITY
    hand: tuple[Card, ...] = ()
    stored: Card | None = None


@dataclass(frozen=True, slots=True)
class Position:
    """A game in the middle of a turn's actions, as its author wrote it. Decks are top first."""

    seats: tuple[Player, ...]
    active: int = 0
    actions_left: int = ACTIONS_PER_TURN
    stations: tuple[City, ...] = (STARTING_CITY,)
    outbreaks: int = 0
    epidemics_drawn: int = 0
    cubes: Mapping[City, Mapping[Color, int]] = field(default_factory=dict)
    diseases: Mapping[Color, Disease] = field(default_factory=dict)
    player_deck: tuple[Card, ...] | None = None
    player_pile_sizes: tuple[int, ...] | None = None
    player_discard: tuple[Card, ...] = ()
    infection_deck: tuple[City, ...] | None = None
    infection_layer_sizes: tuple[int, ...] | None = None
    infection_discard: tuple[City, ...] = ()


@dataclass(frozen=True, slots=True)
class Options:
    """A game's options with the defaults filled in. The last three are for its host to apply."""

    seats: tuple[SeatChoice, ...]
    variant: Variant
    seed: str = field(repr=False)
    position: Position | None = field(default=None, repr=False)
    move_seconds: float | None = None
    bot_seconds: float = 0
    listed: bool = False
