"""What one seat, or a spectator, may know. Nothing secret is copied into a view."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from .board import City, Color
from .commands import Command
from .legal import legal
from .options import Variant
from .pieces import EPIDEMIC, Card, Disease, Loss, Phase, Role, Status, Step
from .state import Declined, Proposal, State


@dataclass(frozen=True, slots=True)
class SeatView:
    role: Role
    city: City
    hand: tuple[Card, ...] | None
    """Sorted by id; None if it is hidden from you."""
    hand_size: int
    stored: Card | None
    hand_open: bool
    """Whether everybody sees this hand."""


@dataclass(frozen=True, slots=True)
class Pile:
    """What is left of one pile of the player deck."""

    size: int
    epidemics: int


@dataclass(frozen=True, slots=True)
class View:
    options: Variant
    status: Status
    loss: Loss | None
    you: int | None
    turn: int
    active: int
    actions_left: int
    phase: Phase | None
    waiting_for: tuple[int, ...]
    operations_flight_used: bool
    seats: tuple[SeatView, ...]
    cubes: Mapping[City, Mapping[Color, int]]
    stations: tuple[City, ...]
    supply: Mapping[Color, int]
    diseases: Mapping[Color, Disease]
    outbreaks: int
    epidemics_drawn: int
    infection_rate: int
    quiet_night: bool
    player_deck_size: int
    player_piles: tuple[Pile, ...]
    infection_layers: tuple[tuple[City, ...], ...]
    """The infection deck from the top, as groups whose inner order is secret."""
    player_discard: tuple[Card, ...]
    infection_discard: tuple[City, ...]
    proposal: Proposal | None
    forecast: tuple[City, ...] | None
    legal: tuple[Command, ...]
    step: Step
    """Where the turn stands; it goes on from here after a discard, a consent or a Forecast."""
    epidemics_pending: int
    """Epidemics drawn this turn that have not struck yet."""
    infections_drawn: int
    """Infection cards turned in this turn's infection step."""
    spent_events: tuple[Card, ...]
    """Stored events that were played, and so left the game."""
    passed: tuple[int, ...]
    passed_for_turn: tuple[int, ...]
    declined: tuple[Declined, ...]


def view(state: State, seat: int | None) -> View:
    """A seat's view; with None, a spectator's."""
    return View(
        options=state.variant,
        status=state.status,
        loss=state.loss,
        you=seat,
        turn=state.turn,
        active=state.active,
        actions_left=state.actions_left,
        phase=state.phase,
        waiting_for=state.waiting_for,
        operations_flight_used=state.operations_flight_used,
        seats=tuple([_seat_view(state, other, seat) for other in range(len(state.roles))]),
        cubes={city: {**state.cubes[city]} for city in sorted(state.cubes)},
        stations=state.stations,
        supply={**state.supply},
        diseases={**state.diseases},
        outbreaks=state.outbreaks,
        epidemics_drawn=state.epidemics_drawn,
        infection_rate=state.infection_rate,
        quiet_night=state.quiet_night,
        player_deck_size=len(state.player_deck),
        player_piles=tuple(
            [
                Pile(len(pile), pile.count(EPIDEMIC))
                for pile in _cut(state.player_deck, state.pile_sizes)
            ]
        ),
        infection_layers=tuple(
            [tuple(sorted(layer)) for layer in _cut(state.infection_deck, state.layer_sizes)]
        ),
        player_discard=state.player_discard,
        infection_discard=state.infection_discard,
        proposal=state.proposal,
        forecast=state.forecast,
        legal=() if seat is None else legal(state, seat),
        step=state.step,
        epidemics_pending=state.epidemics_pending,
        infections_drawn=state.infections_drawn,
        spent_events=state.spent_events,
        passed=state.passed,
        passed_for_turn=state.passed_for_turn,
        declined=state.declined,
    )


def _seat_view(state: State, seat: int, viewer: int | None) -> SeatView:
    hand, is_open = state.hands[seat], state.hand_open[seat]
    visible = hand if is_open or seat == viewer else None
    return SeatView(
        state.roles[seat], state.pawns[seat], visible, len(hand), state.stored[seat], is_open
    )


def _cut(deck: tuple[Card, ...], sizes: tuple[int, ...]) -> Iterator[tuple[Card, ...]]:
    top = 0
    for size in sizes:
        yield deck[top : top + size]
        top += size
