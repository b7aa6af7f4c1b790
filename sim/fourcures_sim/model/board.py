"""Changes to the board, the hands and the roles that actions and event cards have in common."""

from ..native.bits import has, members
from ..native.jit import compiled
from ..native.lanes import least, load, store
from ..tables import (
    CITIES,
    CONTAINMENT,
    CONTINGENCY,
    DISEASES,
    FIELD_OPERATIVE,
    GENERALIST,
    MEDIC,
    OUT_OF_REACH,
)
from .arrays import DRIVES
from .moves import NO_CITY
from .queries import cubes_in
from .state import ACTING, NOBODY, State


@compiled
def discard(state: State, seat: int, cards: int) -> None:
    state.hand[seat] &= ~cards
    state.known &= ~cards
    state.player_discard |= cards


@compiled
def receive(state: State, seat: int, card: int) -> None:
    """Put a card into a hand, in everybody's sight."""
    state.hand[seat] |= 1 << card
    state.player_discard &= ~(1 << card)
    state.known = state.known & ~(1 << card) | has(state.private, seat) << card


@compiled
def set_stations(state: State, stations: int) -> None:
    state.stations = stations
    nearest = load(DRIVES, 0, CITIES) * 0 + OUT_OF_REACH
    for station in members(stations):
        nearest = least(nearest, load(DRIVES, station, CITIES))
    store(state.to_station, 0, nearest)


@compiled
def build(state: State, hand: int, city: int, replaced: int) -> None:
    state.lab.bonus, state.lab.asked = state.has_lab, state.has_lab * hand
    kept = state.stations if replaced == NO_CITY else state.stations & ~(1 << replaced)
    set_stations(state, kept | 1 << city)


@compiled
def arrive(state: State, pawn: int, city: int) -> None:
    state.city[pawn] = city
    him = state.terrorist
    if has(him.suspects, city) and him.suspects != 1 << city:
        him.searched |= 1 << city
        him.ambushed |= (pawn == state.active and state.actions_left > 1) << city
    if state.role[pawn] == MEDIC:
        clear_cured_cubes(state)
    elif state.role[pawn] == CONTAINMENT:
        for color in range(state.colors):
            if has(state.cubes[color, 1], city):
                remove_cubes(state, city, color, 1)


@compiled
def eventful_arrivals(state: State, pawn: int) -> int:
    """The cities where the pawn's coming may remove cubes, or find the Bio-Terrorist."""
    if state.hospital or state.role[pawn] == CONTAINMENT:
        colors = (1 << state.colors) - 1
    else:
        colors = state.cured if state.role[pawn] == MEDIC else 0
    cities = state.terrorist.suspects
    for color in members(colors):
        cities |= state.cubes[color, 0]
    return cities


@compiled
def clear_cured_cubes(state: State) -> None:
    medic = state.seat_of[MEDIC]
    if medic != NOBODY:
        for color in members(state.cured):
            remove_cubes(state, state.city[medic], color, 3)


@compiled
def remove_cubes(state: State, city: int, color: int, most: int) -> None:
    present = cubes_in(state, city, color)
    left = max(0, present - most)
    for level in range(3):
        state.cubes[color, level] &= ~((level >= left) << city)
    state.supply[color] += present - left
    note_eradication(state, color)


@compiled
def note_eradication(state: State, color: int) -> None:
    if state.cubes[color, 0] == 0:
        state.eradicated |= state.cured & 1 << color


@compiled
def return_samples(state: State, color: int, cubes: int) -> None:
    state.samples[color] -= cubes
    state.supply[color] += cubes


@compiled
def grant_actions(state: State, actions: int) -> None:
    state.actions_left += actions
    state.actions_over = 0


@compiled
def change_role(state: State, seat: int, role: int) -> None:
    former = state.role[seat]
    if former == FIELD_OPERATIVE:
        for color in range(DISEASES):
            return_samples(state, color, state.samples[color])
    elif former == CONTINGENCY:
        state.stored = 0
    state.role[seat] = role
    state.retired &= ~(1 << role)
    state.seat_of[former], state.seat_of[role] = NOBODY, seat
    if role == GENERALIST and seat == state.active:
        if state.stage == ACTING and not (state.was_generalist or state.cdc_acts):
            grant_actions(state, 1)
        state.was_generalist = 1
    clear_cured_cubes(state)
