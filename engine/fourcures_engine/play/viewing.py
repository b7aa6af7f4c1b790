"""A state as one viewer may know it. Nothing secret is copied into a view."""

from functools import lru_cache
from operator import itemgetter
from typing import Any

from ..core.events import sees
from ..core.pieces import EPIDEMIC
from ..core.reveals import REVEAL
from ..core.signals import SAYS_PER_TURN
from ..core.view import Pile, SeatView, View, view_with
from ..rules.draft import cut
from ..rules.infection import rate_in_force
from ..rules.rulebook import Rulebook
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
    "told",
)
_same = itemgetter(*SAME_AS_IN_STATE)


def view(state: State, viewer: int | None) -> View:
    """A seat's view; with None, a spectator's; with `EVERYTHING`, one that shows all hands."""
    you = viewer if viewer is not None and viewer >= 0 else None
    fields: dict[str, Any] = dict(zip(SAME_AS_IN_STATE, _same(state.__dict__), strict=True))
    fields["options"], fields["you"] = state.variant, you
    fields["infection_rate"] = rate_in_force(state)
    fields["unused_roles"] = _free_roles(state.rules, state.roles)
    fields["operations_flight_used"] = "operations_flight" in state.used
    fields["seats"] = _seat_views(state, viewer)
    cubes = state.cubes
    fields["cubes"] = {city: {**cubes[city]} for city in sorted(cubes)}
    fields["supply"], fields["diseases"] = {**state.supply}, {**state.diseases}
    fields["player_deck_size"] = len(state.player_deck)
    fields["player_piles"] = _piles(state.player_deck, state.pile_sizes)
    fields["infection_layers"] = _layers(state.infection_deck, state.layer_sizes)
    fields["infection_layer_sizes"] = state.layer_sizes
    fields["proposal"] = state.proposal if state.questions else None
    fields["forecast"] = state.subject_of("forecast") if state.questions else None
    if state.questions and (asked := state.subject_of(REVEAL)):
        fields["reveal"] = asked.awaited
    fields["legal"] = () if you is None else legal(state, you)
    if you in state.players and state.variant.talk == "free":
        fields["says_left"] = max(0, SAYS_PER_TURN - state.said_this_turn.count(you))
    for show in state.rules.hooks.show:
        show(state, viewer, fields)
    return view_with(fields)


def _seat_views(state: State, viewer: int | None) -> tuple[SeatView, ...]:
    roles, views = state.rules.roles, []
    for seat, role in enumerate(state.roles):
        hand, is_open = state.hands[seat], state.hand_open[seat]
        visible = hand if is_open or sees(viewer, seat) else None
        city, stored, known = state.pawns[seat], state.stored[seat], state.known[seat]
        limit = roles[role].hand_limit
        views.append(_same_seat_view(role, city, visible, len(hand), stored, is_open, known, limit))
    return tuple(views)


# Most moves change neither a deck nor most seats.
_same_seat_view = lru_cache(maxsize=4096)(SeatView)
_free_roles = lru_cache(maxsize=256)(Rulebook.free_roles)


@lru_cache(maxsize=1024)
def _piles(deck: tuple[str, ...], sizes: tuple[int, ...]) -> tuple[Pile, ...]:
    return tuple([Pile(len(pile), pile.count(EPIDEMIC)) for pile in cut(deck, sizes)])


@lru_cache(maxsize=1024)
def _layers(deck: tuple[str, ...], sizes: tuple[int, ...]) -> tuple[tuple[str, ...], ...]:
    return tuple([tuple(sorted(layer)) for layer in cut(deck, sizes)])
