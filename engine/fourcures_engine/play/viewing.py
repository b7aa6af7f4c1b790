"""A state as one viewer may know it. Nothing secret is copied into a view."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from ..core.events import sees
from ..core.pieces import EPIDEMIC
from ..core.signals import SAYS_PER_TURN
from ..core.view import Pile, SeatView, View
from ..rules.infection import rate_in_force
from ..rules.state import State
from .legal import legal

SAME_AS_IN_STATE = (
    *("status", "loss", "turn", "active", "step", "actions_left", "phase", "waiting_for", "used"),
    *(
        "stations",
        "outbreaks",
        "epidemics_drawn",
        "quiet_night",
        "winners",
        "acting_step",
        "mutations_pending",
    ),
    *("player_discard", "spent_events", "infection_discard", "epidemics_pending"),
    *("infections_drawn", "passed", "passed_for_turn", "declined", "declined_this_turn", "signals"),
)


def view(state: State, viewer: int | None) -> View:
    """A seat's view; with None, a spectator's; with `EVERYTHING`, one that shows all hands."""
    you = viewer if viewer is not None and viewer >= 0 else None
    held = state.__dict__
    fields: dict[str, Any] = {name: held[name] for name in SAME_AS_IN_STATE}
    fields.update(
        options=state.variant,
        you=you,
        infection_rate=rate_in_force(state),
        infection_layer_sizes=state.layer_sizes,
        unused_roles=state.rules.free_roles(state.roles),
        operations_flight_used="operations_flight" in state.used,
        seats=tuple([_seat_view(state, seat, viewer) for seat in range(len(state.roles))]),
        cubes={city: {**state.cubes[city]} for city in sorted(state.cubes)},
        supply={**state.supply},
        diseases={**state.diseases},
        player_deck_size=len(state.player_deck),
        player_piles=_piles(state.player_deck, state.pile_sizes),
        infection_layers=_layers(state.infection_deck, state.layer_sizes),
        proposal=state.proposal,
        forecast=state.subject_of("forecast"),
        legal=() if you is None else legal(state, you),
    )
    if you in state.players and state.variant.talk == "free":
        fields["says_left"] = max(0, SAYS_PER_TURN - state.said_this_turn.count(you))
    for show in state.rules.hooks.show:
        show(state, viewer, fields)
    # Without `__init__`, which is slow for a frozen class. Defaults are read from the class.
    seen = View.__new__(View)
    object.__setattr__(seen, "__dict__", fields)
    return seen


def _seat_view(state: State, seat: int, viewer: int | None) -> SeatView:
    hand, is_open = state.hands[seat], state.hand_open[seat]
    visible = hand if is_open or sees(viewer, seat) else None
    role, city, stored = state.roles[seat], state.pawns[seat], state.stored[seat]
    limit = state.rules.roles[role].hand_limit
    return _same_seat_view(
        role, city, visible, len(hand), stored, is_open, state.known[seat], limit
    )


# Most moves change neither a deck nor most seats.
_same_seat_view = lru_cache(maxsize=4096)(SeatView)


@lru_cache(maxsize=1024)
def _piles(deck: tuple[str, ...], sizes: tuple[int, ...]) -> tuple[Pile, ...]:
    return tuple([Pile(len(pile), pile.count(EPIDEMIC)) for pile in cut(deck, sizes)])


@lru_cache(maxsize=1024)
def _layers(deck: tuple[str, ...], sizes: tuple[int, ...]) -> tuple[tuple[str, ...], ...]:
    return tuple([tuple(sorted(layer)) for layer in cut(deck, sizes)])


def cut(deck: tuple[str, ...], sizes: tuple[int, ...]) -> Iterator[tuple[str, ...]]:
    top = 0
    for size in sizes:
        yield deck[top : top + size]
        top += size
