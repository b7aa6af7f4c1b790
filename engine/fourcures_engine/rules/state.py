"""The whole of a game at one moment, secrets included."""

from collections.abc import Mapping
from dataclasses import FrozenInstanceError, dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple, Self

from ..core.board import City, Color
from ..core.commands import Command
from ..core.declarations import per_class
from ..core.options import Variant
from ..core.pieces import (
    Card,
    CommandType,
    Cubes,
    Diseases,
    InfectionCard,
    Loss,
    Phase,
    RoleId,
    Status,
    Step,
)
from ..core.requests import DeclinedProposal, DeclinedRequest, Proposal
from ..core.sides import PLAYERS, Result
from ..core.signals import Signal

if TYPE_CHECKING:
    from .role import Role
    from .rule import Rule
    from .rulebook import Rulebook


class Question(NamedTuple):
    """An interruption: the turn goes on only once these seats have answered in this phase."""

    phase: Phase
    seats: tuple[int, ...]
    subject: Any = None


class HeldEventCard(NamedTuple):
    card: Card
    seat: int
    in_hand: bool
    """False if it is stored."""


class Part:
    """Base of the frozen dataclass in which a piece of content keeps its state.

    Its fields all have defaults, which hold until an event changes them.
    """

    @classmethod
    def of(cls, state: "State") -> Self:
        part: Self | None = state.parts.get(cls)
        return part or _untouched(cls)  # type: ignore[return-value]

    def in_next_turn(self) -> Self:
        """Without what lasts only a turn."""
        return self

    def after_seeing(self, cards: tuple[InfectionCard, ...]) -> Self:
        """Once everybody has seen these cards of the infection deck."""
        return self


@per_class
def _untouched(kind: type[Part]) -> Part:
    return kind()


@dataclass(init=False)
class State:
    """Immutable, as is every value in it, so states share what they have in common.

    It is frozen by hand because `Draft` inherits the fields and must write to them.
    """

    seed: str = field(repr=False)
    variant: Variant
    rules: "Rulebook" = field(repr=False)
    parts: Mapping[type[Part], Any]

    players: tuple[int, ...]
    """The seats that play together, which is all of them unless a challenge brings a rival."""
    # One entry a seat. Hands are sorted, so they tell nothing of the deck's order.
    roles: tuple[RoleId, ...]
    pawns: tuple[City, ...]
    hands: tuple[tuple[Card, ...], ...]
    stored: tuple[Card | None, ...]
    hand_open: tuple[bool, ...]
    known: tuple[tuple[Card, ...], ...]
    """The cards that everybody has seen to be in each hand that is not open."""
    told: tuple[Card, ...]
    """The event cards among those that their holders have said they hold."""
    held_event_cards: tuple[HeldEventCard, ...]
    largest_hand: int
    """These two index `hands` and `stored`, since every decision looks at them."""

    cubes: Cubes
    supply: Mapping[Color, int]
    diseases: Diseases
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
    infection_deck: tuple[InfectionCard, ...] = field(repr=False)
    layer_sizes: tuple[int, ...]
    infection_discard: tuple[InfectionCard, ...]

    status: Status
    loss: Loss | None
    winners: tuple[int, ...] | None
    turn: int
    active: int
    step: Step
    acting_step: Step
    """The step that spends actions: `actions`, unless content has begun one of its own."""
    actions_left: int
    used: tuple[CommandType, ...]
    """The once-a-turn commands of this turn, sorted."""
    epidemics_pending: int
    mutations_pending: tuple[Card, ...]
    infections_drawn: int

    phase: Phase | None
    waiting_for: tuple[int, ...]
    passed: tuple[int, ...]
    passed_for_turn: tuple[int, ...]
    declined: tuple[DeclinedRequest, ...]
    questions: tuple[Question, ...]
    """A stack: the last is answered first."""
    declined_this_turn: tuple[DeclinedProposal, ...]

    signals: tuple[Signal, ...]
    said_this_turn: tuple[int, ...]
    """The sender of each `say`."""
    says: int
    """How many of the game's moves were a `say`. Bots' seeds skip those."""
    manual: bool = False
    """Whether people name the cards. The decks then only count them, and their order means nothing.
    A game that was invented from such a view draws for itself."""

    def __setattr__(self, name: str, value: object) -> None:
        raise FrozenInstanceError(f"cannot assign to field {name!r}")

    def role(self, seat: int) -> "Role":
        return self.rules.roles[self.roles[seat]]

    def rule_for(self, seat: int, command: Command) -> "Rule[Any]":
        """Of a command that the seat may send now."""
        return self.rules.answers[self.phase][self.roles[seat]].rules[type(command)]

    @property
    def rivals(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.roles)) if seat not in self.players)

    def result(self) -> Result:
        sides = {PLAYERS: self.players} | {self.roles[seat]: (seat,) for seat in self.rivals}
        winner = next((side for side, seats in sides.items() if seats == self.winners), None)
        return Result(self.status, self.loss, sides, winner)

    def teammates(self, seat: int) -> list[int]:
        return [other for other in self.players if other != seat] if seat in self.players else []

    def uncured(self) -> list[Color]:
        return [color for color, disease in self.diseases.items() if disease == "active"]

    def count(self, city: City, color: Color) -> int:
        return self.cubes[city].get(color, 0) if city in self.cubes else 0

    def is_on_board(self, color: Color) -> bool:
        return any(color in here for here in self.cubes.values())

    def subject_of(self, phase: Phase) -> Any:
        """What the open question is about, if it is asked in this phase."""
        open_now = self.questions and self.questions[-1].phase == phase
        return self.questions[-1].subject if open_now else None

    @property
    def proposal(self) -> Proposal | None:
        proposal: Proposal | None = self.subject_of("consent")
        return proposal
