"""What one seat, or a spectator, may know.

These declarations are also the view's JSON form and its part of the contract.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any

from ..messages import LANGUAGES
from .board import City, Color
from .brink_fields import LastingEvent, Terrorist, Virulent
from .commands import Command
from .declarations import SometimesNull
from .lab_fields import Cdc, Lab
from .options import Variant
from .picture.raster import to_png
from .picture.view import view_svg
from .pieces import (
    HAND_LIMIT,
    Card,
    CommandType,
    Cubes,
    Diseases,
    EventCardId,
    InfectionCard,
    Loss,
    Phase,
    RoleId,
    Seat,
    Status,
    Step,
)
from .requests import DeclinedProposal, DeclinedRequest, Proposal
from .reveals import AwaitedCard
from .signals import Signal
from .text.view import view_text


@dataclass(frozen=True, slots=True)
class SeatView:
    """A seat, its pawn and its cards."""

    role: Annotated[RoleId, SometimesNull(), "Null until the deal, unless it was chosen."]
    city: Annotated[
        City,
        SometimesNull(),
        "Where its pawn stands; null in the lobby, and for a Bio-Terrorist out of sight.",
    ]
    hand: Annotated[
        tuple[Card, ...] | None, "Sorted by id; null in the lobby, or if hidden from you."
    ]
    hand_size: Annotated[int, "How many cards it holds."]
    stored: Annotated[EventCardId | None, "The Contingency Planner's stored event."]
    hand_open: Annotated[bool, "Whether everybody sees its hand."]
    known: Annotated[
        tuple[Card, ...],
        "Unless its hand is open, the cards that everybody knows it holds, sorted.",
    ] = ()
    hand_limit: Annotated[int, "The most cards that it may keep."] = HAND_LIMIT
    samples: Annotated[Mapping[Color, int], "The Field Operative's cubes, without zeros."] = field(
        default_factory=dict, hash=False
    )


@dataclass(frozen=True, slots=True)
class Pile:
    """What is left of one pile of the player deck."""

    size: Annotated[int, "Its cards, epidemics included."]
    epidemics: Annotated[int, "The epidemics still in it."]


@dataclass(frozen=True)
class View:
    """What one seat, or a spectator, may know of a game."""

    options: Variant
    status: Status
    loss: Annotated[Loss | None, "Null unless the game is lost."]
    you: Annotated[Seat | None, "Your seat; null for the host and for spectators."]
    turn: Annotated[int, "Counts from 1; 0 in the lobby."]
    active: Annotated[Seat, SometimesNull(), "Whose turn it is; null in the lobby."]
    actions_left: Annotated[int, "0 once the turn's actions are over."]
    phase: Annotated[Phase | None, "Null unless the game is being played."]
    waiting_for: Annotated[tuple[Seat, ...], "The seats that have a decision to make."]
    operations_flight_used: Annotated[bool, "Whether the Operations Expert has flown this turn."]
    seats: Annotated[tuple[SeatView, ...], "In seat order, from 0."]
    cubes: Cubes
    stations: Annotated[tuple[City, ...], "The cities with a station."]
    supply: Annotated[Mapping[Color, int], "Cubes left, by color."]
    diseases: Diseases
    outbreaks: Annotated[int, "Outbreaks so far; the eighth loses."]
    epidemics_drawn: Annotated[int, "Epidemics so far."]
    infection_rate: Annotated[int, "Infection cards a turn."]
    quiet_night: Annotated[bool, "Whether One Quiet Night is pending."]
    player_deck_size: Annotated[int, "Player cards left, epidemics included."]
    player_piles: Annotated[tuple[Pile, ...], "The player deck from the top, less empty piles."]
    infection_layers: Annotated[
        tuple[tuple[InfectionCard, ...], ...],
        "The infection deck from the top, as a card counter knows it: each group is sorted by id, "
        "and its true order is secret. Forecast cards are groups of one.",
    ]
    player_discard: Annotated[tuple[Card, ...], "Oldest first."]
    infection_discard: Annotated[tuple[InfectionCard, ...], "Oldest first."]
    proposal: Annotated[Proposal | None, "Null unless the phase is `consent`."]
    forecast: Annotated[
        tuple[InfectionCard, ...] | None, "The cards that Forecast shows, top first; else null."
    ]
    legal: Annotated[
        tuple[Command, ...],
        "Every command that you may send now, ready to send, in a stable order. Allowed though "
        "unlisted: `arrange` in another order, `pass` with `until`, `show_hand`, `say` and "
        "`withdraw`. It can hold event cards while you are not in `waiting_for`.",
    ]
    step: Annotated[
        Step, SometimesNull(), "Where the turn goes on after a discard, a consent or a Forecast."
    ]
    epidemics_pending: Annotated[int, "Epidemics drawn this turn that have not struck yet."]
    infections_drawn: Annotated[int, "Infection cards turned in this turn's infection step."]
    spent_events: Annotated[tuple[EventCardId, ...], "Stored event cards that have left the game."]
    passed: Annotated[tuple[Seat, ...], "The seats that have passed this window."]
    passed_for_turn: Annotated[tuple[Seat, ...], "The seats that have passed until the turn ends."]
    declined: Annotated[tuple[DeclinedRequest, ...], "Requests that were just turned down."]
    used: Annotated[tuple[CommandType, ...], "This turn's once-a-turn commands, sorted."] = ()
    declined_this_turn: Annotated[tuple[DeclinedProposal, ...], "Oldest first."] = ()
    signals: Annotated[tuple[Signal, ...], "What was said and still stands, oldest first."] = ()
    told: Annotated[
        tuple[EventCardId, ...],
        "Event cards that a private hand has announced. They can be asked for.",
    ] = ()
    says_left: Annotated[int, "How often a bot in your seat may still `say` this turn."] = 0
    winners: Annotated[tuple[Seat, ...] | None, "Null until the game is won or lost."] = None
    acting_step: Annotated[Step, "The step whose actions `actions_left` counts."] = "actions"
    infection_layer_sizes: Annotated[tuple[int, ...], "How many cards each layer really has."] = ()
    unused_roles: Annotated[tuple[RoleId, ...], "The free roles of the pool, sorted."] = ()

    reveal: Annotated[AwaitedCard | None, "Null unless the phase is `reveal`."] = None

    was_generalist: Annotated[bool, "Whether the active seat has had that role this turn."] = False
    mobile_hospital: Annotated[bool, "Whether it is in force."] = False
    special_orders: Annotated[Seat | None, "The seat whose pawn is under orders."] = None
    just_cured: Annotated[Color | None, "Null unless the step is `after_cure`."] = None
    lasting_events: Annotated[tuple[LastingEvent, ...], "Oldest first."] = ()
    virulent: Annotated[Virulent | None, "Null without the challenge."] = None
    mutations_pending: Annotated[tuple[Card, ...], "Mutation events yet to resolve, sorted."] = ()
    terrorist: Annotated[Terrorist | None, "Null without the challenge."] = None
    terrorist_could_be: Annotated[
        tuple[City, ...], "Where the Bio-Terrorist could be, by all that the players have seen."
    ] = ()
    terrorist_actions_left: Annotated[
        int, "In his turn, how many more commands may be other than `drive` or `wait`."
    ] = 0
    lab: Annotated[Lab | None, "Null without the challenge."] = None
    cdc: Annotated[Cdc | None, "Null unless the mode is `solo`."] = None
    cdc_decides: Annotated[bool, "Whether the awaited decision is made with the CDC's hand."] = (
        False
    )

    def text(self, language: str = "en") -> str:
        """The game in plain words, with the legal commands grouped."""
        return view_text(self, _checked(language), self._names())

    def svg(self, language: str = "en") -> str:
        """A picture of the board and the hands."""
        return view_svg(self, _checked(language), self._names())

    def png(self, language: str = "en") -> bytes:
        return to_png(self.svg(language))

    def _repr_svg_(self) -> str:
        """What a notebook displays."""
        return self.svg()

    def _names(self) -> Sequence[str | None]:
        """Only a table knows them."""
        return [None] * len(self.seats)


def view_with(fields: dict[str, Any]) -> View:
    """Without `__init__`, which is slow for a frozen class. Defaults are read from the class."""
    view = View.__new__(View)
    object.__setattr__(view, "__dict__", fields)
    return view


def _checked(language: str) -> str:
    if language not in LANGUAGES:
        raise ValueError(f"there is no language {language!r}; use one of {', '.join(LANGUAGES)}")
    return language
