"""What each move does."""

from ..native.bits import count, has, lowest, members
from ..native.jit import compiled
from ..native.lanes import least, load, store
from ..tables import AIRLIFT_CARD, CITIES, COLORS, MEDIC, OPERATIONS, OUT_OF_REACH
from .arrays import COLOR_OF, DRIVES
from .infection import arrange
from .moves import (
    AIRLIFT,
    ARRANGE,
    BUILD,
    CURE,
    DIRECT,
    DISCARD,
    FORECAST,
    GIVE,
    GRANT,
    NO_CITY,
    OPERATIONS_FLIGHT,
    QUIET,
    RESILIENT,
    STORE,
    TAKE,
    TREAT,
    unpack,
)
from .state import NOBODY, WON, State, cubes_in


@compiled
def play(state: State, move: int) -> None:
    """Carry out a legal move other than PASS."""
    kind, seat, city, detail = unpack(move)
    if kind <= OPERATIONS_FLIGHT:
        if kind >= DIRECT:
            discard(state, state.active, 1 << detail)
        state.operations_flight_used |= kind == OPERATIONS_FLIGHT
        _arrive(state, seat, city)
    elif kind <= CURE:
        _act(state, kind, seat, detail)
    elif kind == DISCARD:
        discard(state, seat, 1 << detail)
    elif kind == ARRANGE:
        arrange(state, detail, city)
    else:
        _play_event_card(state, kind, seat, city, detail)
    state.actions_left -= kind <= CURE


@compiled
def discard(state: State, seat: int, cards: int) -> None:
    state.hand[seat] &= ~cards
    state.player_discard |= cards


@compiled
def set_stations(state: State, stations: int) -> None:
    state.stations = stations
    nearest = load(DRIVES, 0, CITIES) * 0 + OUT_OF_REACH
    for station in members(stations):
        nearest = least(nearest, load(DRIVES, station, CITIES))
    store(state.to_station, 0, nearest)


@compiled
def _act(state: State, kind: int, partner: int, detail: int) -> None:
    seat = state.active
    city = state.city[seat]
    if kind == TREAT:
        thorough = state.role[seat] == MEDIC or has(state.cured, detail)
        _remove_cubes(state, city, detail, 3 if thorough else 1)
    elif kind in (GIVE, TAKE):
        state.hand[seat] ^= 1 << detail
        state.hand[partner] ^= 1 << detail
    elif kind == BUILD:
        if state.role[seat] != OPERATIONS:
            discard(state, seat, 1 << city)
        _build(state, city, detail)
    elif kind == STORE:
        state.stored = 1 << detail
        state.player_discard &= ~state.stored
    else:
        _cure(state, detail)


@compiled
def _play_event_card(state: State, kind: int, pawn: int, city: int, replaced: int) -> None:
    card = 1 << AIRLIFT_CARD + kind - AIRLIFT
    state.stored &= ~card
    for holder in range(state.seats):
        discard(state, holder, state.hand[holder] & card)
    if kind == AIRLIFT:
        _arrive(state, pawn, city)
    elif kind == GRANT:
        _build(state, city, replaced)
    elif kind == RESILIENT:
        state.infection_discard &= ~(1 << city)
    state.quiet_night |= kind == QUIET
    state.forecasting |= kind == FORECAST


@compiled
def _arrive(state: State, pawn: int, city: int) -> None:
    state.city[pawn] = city
    if state.role[pawn] == MEDIC:
        for color in members(state.cured):
            _remove_cubes(state, city, color, 3)


@compiled
def _build(state: State, city: int, replaced: int) -> None:
    kept = state.stations if replaced == NO_CITY else state.stations & ~(1 << replaced)
    set_stations(state, kept | 1 << city)


@compiled
def _cure(state: State, cards: int) -> None:
    color = COLOR_OF[lowest(cards)]
    discard(state, state.active, cards)
    state.cured |= 1 << color
    medic = state.seat_of[MEDIC]
    if medic != NOBODY:
        _remove_cubes(state, state.city[medic], color, 3)
    _note_eradication(state, color)
    if count(state.cured) == COLORS:
        state.status = WON


@compiled
def _remove_cubes(state: State, city: int, color: int, most: int) -> None:
    present = cubes_in(state, city, color)
    left = max(0, present - most)
    for level in range(3):
        state.cubes[color, level] &= ~((level >= left) << city)
    state.supply[color] += present - left
    _note_eradication(state, color)


@compiled
def _note_eradication(state: State, color: int) -> None:
    if state.cubes[color, 0] == 0:
        state.eradicated |= state.cured & 1 << color
