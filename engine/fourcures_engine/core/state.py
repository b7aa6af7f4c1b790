"""The whole of a game at one moment, secrets included."""

from collections.abc import Mapping
from dataclasses import FrozenInstanceError, dataclass, field
from typing import NamedTuple

from .board import City, Color
from .commands import Command
from .options import Variant
from .pieces import Card, Disease, Loss, Phase, Role, Status, Step


@dataclass(frozen=True, slots=True)
class Proposal:
    """A command that waits for teammates' consent."""

    seat: int
    command: Command


@dataclass(frozen=True, slots=True)
class Declined:
    """`seat` may not put a command of this `type` to `teammate` for now."""

    seat: int
    type: str
    teammate: int


class HeldEvent(NamedTuple):
    card: Card
    seat: int
    in_hand: bool
    """False if it is stored."""


@dataclass(init=False)
class State:
    """Immutable, as is every value in it, so states share what they have in common.

    It is frozen by hand because `evolve.Draft` inherits the fields and must write to them.
    """

    seed: str = field(repr=False)
    variant: Variant

    # One entry a seat. Hands are sorted, so they tell nothing of the deck's order.
    roles: tuple[Role, ...]
    pawns: tuple[City, ...]
    hands: tuple[tuple[Card, ...], ...]
    stored: tuple[Card | None, ...]
    hand_open: tuple[bool, ...]
    held_events: tuple[HeldEvent, ...]
    """An index of the event cards in `hands` and `stored`, which every decision looks at."""

    cubes: Mapping[City, Mapping[Color, int]]
    supply: Mapping[Color, int]
    diseases: Mapping[Color, Disease]
    stations: tuple[City, ...]
    outbreaks: int
    epidemics_drawn: int
    infection_rate: int
    quiet_night: bool

    # Decks, and the sizes of their piles and layers, are top first.
    player_deck: tuple[Card, ...] = field(repr=False)
    pile_sizes: tuple[int, ...]
    player_discard: tuple[Card, ...]
    spent_events: tuple[Card, ...]
    infection_deck: tuple[City, ...] = field(repr=False)
    layer_sizes: tuple[int, ...]
    infection_discard: tuple[City, ...]

    status: Status
    loss: Loss | None
    turn: int
    active: int
    step: Step
    actions_left: int
    operations_flight_used: bool
    epidemics_pending: int
    infections_drawn: int

    phase: Phase | None
    waiting_for: tuple[int, ...]
    passed: tuple[int, ...]
    passed_for_turn: tuple[int, ...]
    declined: tuple[Declined, ...]
    proposal: Proposal | None
    yet_to_consent: tuple[int, ...]
    forecast: tuple[City, ...] | None
    forecaster: int | None

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")
