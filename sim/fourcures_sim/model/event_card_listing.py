"""The legal uses of the event cards."""

from ..native.bits import count, has, lowest, members
from ..native.jit import compiled, inlined
from ..tables import (
    AIRLIFT_CARD,
    ALL_CITIES,
    ASSIGNMENT_CARD,
    GRANT_CARD,
    LASTING_NAMES,
    MAX_STATIONS,
    MOST_VACCINES,
    ORDERS_CARD,
    REEXAMINED_CARD,
    REMOTE_CARD,
    RESILIENT_CARD,
    VACCINE_CARD,
    mask_of,
)
from .arrays import NEIGHBORS
from .moves import (
    AIRLIFT,
    ASSIGNMENT,
    CITY_BITS,
    CITY_FIELD,
    CUBE_BITS,
    GRANT,
    MAX_MOVES,
    NO_CITY,
    ORDERS,
    REEXAMINED,
    REMOTE,
    RESILIENT,
    VACCINE,
    Moves,
    add,
    cube_code,
    pack,
)
from .queries import cubes_in, sealed_cities
from .state import State

_FOR_A_SEAT = 1 << AIRLIFT_CARD | 1 << ASSIGNMENT_CARD | 1 << ORDERS_CARD
# The cards that are played without a choice.
PLAIN_CARDS = mask_of(
    [*LASTING_NAMES, "forecast", "one_quiet_night", "borrowed_time", "mobile_hospital"]
)


@compiled
def add_event_cards(state: State, moves: Moves, cards: int) -> None:
    """Every use of cards that are `playable_now`."""
    add_plain_cards(moves, cards)
    if has(cards, GRANT_CARD):
        add_stations(state, moves, GRANT, ALL_CITIES, state.stations)
    if has(cards, RESILIENT_CARD):
        add_each(moves, RESILIENT, 0, state.infection_discard & ALL_CITIES, 0)
    if has(cards, REMOTE_CARD):
        _add_remote_treatments(state, moves)
    if has(cards, VACCINE_CARD):
        add_vaccinations(state, moves, 1)
    for seat in range(state.seats if cards & _FOR_A_SEAT else 0):
        if has(cards, AIRLIFT_CARD):
            add_airlifts(state, moves, seat, ALL_CITIES)
        if has(cards, ASSIGNMENT_CARD):
            add_assignments(state, moves, seat, -1)
        if has(cards, ORDERS_CARD) and seat != state.active:
            add(moves, ORDERS, seat, 0, 0)
    for hand in range(state.hands if has(cards, REEXAMINED_CARD) else 0):
        for card in members(state.player_discard & ALL_CITIES):
            add(moves, REEXAMINED, hand, 0, card)


@inlined
def add_each(moves: Moves, kind: int, seat: int, cities: int, detail: int) -> None:
    length = moves.length  # Kept in a register, where `add` would go through memory each time.
    for city in members(cities):
        moves.items[length] = pack(kind, seat, city, detail)
        length += 1
    moves.length = length


@compiled
def add_plain_cards(moves: Moves, cards: int) -> None:
    for card in members(cards & PLAIN_CARDS):
        add(moves, AIRLIFT + card - AIRLIFT_CARD, 0, 0, 0)


@compiled
def add_airlifts(state: State, moves: Moves, pawn: int, targets: int) -> None:
    if not has(sealed_cities(state), state.city[pawn]):
        add_each(moves, AIRLIFT, pawn, targets & ~(1 << state.city[pawn]), 0)


@compiled
def add_stations(state: State, moves: Moves, kind: int, sites: int, replaceable: int) -> None:
    for replaced in members(replaceable if count(state.stations) == MAX_STATIONS else 1 << NO_CITY):
        add_each(moves, kind, 0, sites & ~state.stations, replaced)


@compiled
def add_assignments(state: State, moves: Moves, seat: int, roles: int) -> None:
    for role in members(roles & unused_roles(state)):
        add(moves, ASSIGNMENT, seat, 0, role)


@compiled
def unused_roles(state: State) -> int:
    roles = state.role_pool
    for seat in range(state.seats):
        roles &= ~(1 << state.role[seat])
    return roles


@compiled
def add_remote_treatment(moves: Moves, first: int, second: int) -> None:
    """Of two cubes, each as its `cube_code`."""
    add(moves, REMOTE, 0, 2, min(first, second) | max(first, second) << CUBE_BITS)


@compiled
def _add_remote_treatments(state: State, moves: Moves) -> None:
    before, first = moves.length, 0
    for color in range(state.colors):
        for city in members(state.cubes[color, 0]):
            first = cube_code(city, color)
            partners = state.cubes[color, 0] & -2 << city | state.cubes[color, 1] & 1 << city
            for other in range(color, state.colors):
                for second in members(partners if other == color else state.cubes[other, 0]):
                    add_remote_treatment(moves, first, cube_code(second, other))
    if moves.length == before:
        add(moves, REMOTE, 0, 1, first)


@compiled
def add_vaccinations(state: State, moves: Moves, fewest: int) -> None:
    """Those of at least so many cubes. `chosen` is a stack of cities in rising order."""
    color = state.just_cured - 1
    chosen = cubes = 0
    candidates = state.cubes[color, 0]
    while (candidates or cubes) and moves.length < MAX_MOVES:
        if candidates and cubes < MOST_VACCINES:
            city = lowest(candidates)
            chosen |= city << cubes * CITY_BITS
            cubes += 1
            cities = here = 0
            for place in range(cubes):
                cities |= 1 << (chosen >> place * CITY_BITS & CITY_FIELD)
                here += chosen >> place * CITY_BITS & CITY_FIELD == city
            if cubes >= fewest and _are_linked(cities):
                add(moves, VACCINE, 0, cubes, chosen)
            has_more = here < cubes_in(state, city, color)
            candidates = state.cubes[color, 0] & (-1 if has_more else -2) << city
        else:
            cubes -= 1
            candidates = state.cubes[color, 0] & -2 << (chosen >> cubes * CITY_BITS)
            chosen &= (1 << cubes * CITY_BITS) - 1


@compiled
def _are_linked(cities: int) -> bool:
    reached = 0
    for city in members(cities):
        reached |= NEIGHBORS[city]
    return count(cities) == 1 or cities & ~reached == 0
