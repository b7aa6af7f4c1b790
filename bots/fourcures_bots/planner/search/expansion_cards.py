"""The uses of the expansions' event cards that are worth the search's time."""

from fourcures_sim.model.arrays import CITIES_OF, NEIGHBORS
from fourcures_sim.model.event_card_listing import (
    add_assignments,
    add_plain_cards,
    add_remote_treatment,
    add_vaccinations,
)
from fourcures_sim.model.moves import (
    CITY_BITS,
    CITY_FIELD,
    CUBE_BITS,
    CUBE_FIELD,
    ORDERS,
    REEXAMINED,
    REMOTE,
    Moves,
    add,
    cube_code,
)
from fourcures_sim.model.queries import cubes_in, lacking, seat_after
from fourcures_sim.model.state import ACTING, State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import (
    ALL_CITIES,
    ALL_COLORS,
    ARCHIVIST,
    ASSIGNMENT_CARD,
    BORROWED_CARD,
    BREAKTHROUGH_CARD,
    EPIDEMIOLOGIST,
    GENERALIST,
    HOSPITAL_CARD,
    MEDIC,
    MOST_VACCINES,
    ORDERS_CARD,
    PURPLE,
    REEXAMINED_CARD,
    REMOTE_CARD,
    SANITATION_CARD,
    SCIENTIST,
    VACCINE_CARD,
)

from .default_policy import fewest_lacking

# Roles that may be wanted for one deed, in the middle of a turn or at its end.
_FOR_A_DEED = 1 << SCIENTIST | 1 << MEDIC | 1 << EPIDEMIOLOGIST | 1 << ARCHIVIST
_FOR_THE_END = 1 << GENERALIST | 1 << EPIDEMIOLOGIST
_WORST_CUBES = 4


@compiled
def add_for_actions(state: State, moves: Moves, cards: int, opening: bool) -> None:
    """Borrowed Time is as good after the last action as before it."""
    seat, actions = state.active, state.actions_left
    if has(cards, VACCINE_CARD):
        before = moves.length
        for cubes in range(MOST_VACCINES, 0, -1):
            if moves.length == before:
                add_vaccinations(state, moves, cubes)
    if not actions:
        add_plain_cards(moves, cards & 1 << BORROWED_CARD)
    elif opening:
        add_plain_cards(moves, cards & (1 << HOSPITAL_CARD | 1 << SANITATION_CARD))
        for pawn in members((1 << state.seats) - 1 ^ 1 << seat if has(cards, ORDERS_CARD) else 0):
            add(moves, ORDERS, pawn, 0, 0)
    if actions and has(state.stations, state.city[seat]):
        add_plain_cards(moves, cards & 1 << BREAKTHROUGH_CARD)
    if has(cards, ASSIGNMENT_CARD):
        roles = _FOR_THE_END if not actions else ~(1 << GENERALIST) if opening else _FOR_A_DEED
        add_assignments(state, moves, seat, roles)
    if has(cards, REEXAMINED_CARD) and actions and has(state.stations, state.city[seat]):
        _add_recoveries(state, moves, seat, 1)
    if has(cards, REMOTE_CARD) and state.cured & ALL_COLORS == ALL_COLORS:
        _add_remote_treatments(state, moves)


@compiled
def add_for_waiting(state: State, moves: Moves, cards: int, pressing: int) -> None:
    """For the infections to come and the next player. `pressing` cards may get no later chance."""
    following = state.active if state.stage == ACTING else seat_after(state, 1)
    if has(cards, REMOTE_CARD):
        _add_remote_treatments(state, moves)
    if has(cards & pressing, ASSIGNMENT_CARD):
        add_assignments(state, moves, following, -1)
    for seat in range(state.hands if has(cards, REEXAMINED_CARD) else 0):
        if has(pressing, REEXAMINED_CARD) or seat == following or seat == state.seats:
            _add_recoveries(state, moves, seat, 3 if has(pressing, REEXAMINED_CARD) else 2)


@compiled
def _add_recoveries(state: State, moves: Moves, seat: int, most_lacking: int) -> None:
    """A card of each color whose cure this seat is the nearest to, and one that fits purple's."""
    wanted = 0
    for color in members(ALL_COLORS & ~state.cured):
        cards, missing = state.player_discard & CITIES_OF[color], lacking(state, seat, color)
        if 0 < missing <= most_lacking and missing == fewest_lacking(state, color):
            wanted |= cards & -cards
    if count(state.hand[seat] & ALL_CITIES) >= 3 and not has(state.cured, PURPLE):
        cards = state.player_discard & state.cubes[PURPLE, 0]
        wanted |= cards & -cards
    for card in members(wanted):
        add(moves, REEXAMINED, seat, 0, card)


@compiled
def _add_remote_treatments(state: State, moves: Moves) -> None:
    """Every pair among the few most harmful cubes."""
    before = moves.length
    worst = kinds = 0
    while kinds < _WORST_CUBES:
        cube = _most_harmful(state, worst, kinds)
        if cube < 0:
            break
        if cubes_in(state, cube & CITY_FIELD, cube >> CITY_BITS) > 1:
            add_remote_treatment(moves, cube, cube)
        for place in range(kinds):
            add_remote_treatment(moves, cube, worst >> place * CUBE_BITS & CUBE_FIELD)
        worst |= cube << kinds * CUBE_BITS
        kinds += 1
    if moves.length == before:
        add(moves, REMOTE, 0, 1, worst)


@compiled
def _most_harmful(state: State, taken: int, kinds: int) -> int:
    """The code of a cube that is not among those packed in `taken`, or -1."""
    soon, depth = 0, state.layers
    while depth and count(soon) < 3:
        depth -= 1
        soon |= state.layer[depth]
    soon = soon if count(soon) < 16 else 0
    found, most = -1, 0
    for color in range(state.colors):
        cities = state.cubes[color, 0]
        for place in range(kinds):
            cube = taken >> place * CUBE_BITS & CUBE_FIELD
            cities &= ~((cube >> CITY_BITS == color) << (cube & CITY_FIELD))
        on_board = count(state.cubes[color, 0]) + count(state.cubes[color, 1])
        ends_it = on_board <= 2 and (color == PURPLE or has(state.cured, color))
        for city in members(cities):
            cubes = cubes_in(state, city, color)
            harm = cubes * (cubes + count(NEIGHBORS[city] & state.cubes[color, 2]))
            harm *= 1 + 2 * has(soon, city) + has(state.infection_discard, city)
            harm += 20 * ends_it + 4 * (state.supply[color] < 5 or color == PURPLE)
            if harm > most:
                found, most = cube_code(city, color), harm
    return found
