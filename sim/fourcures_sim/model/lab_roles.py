"""The legal moves that In the Lab's roles have of their own."""

from ..native.bits import count, has, members
from ..native.jit import compiled
from ..tables import ALL_CITIES, COLORS, FIELD_DIRECTOR, LIAISON, PILOT, VIROLOGIST
from .arrays import CITIES_OF, COLOR_OF, FLIGHT_RANGES, NEIGHBORS
from .event_card_listing import add_each
from .moves import CURE, ESCORT, FLY, REMOVE_CUBE, SEND, Moves, add
from .queries import full_price, pairs_beside, sealed_cities
from .state import State


@compiled
def add_role_actions(state: State, moves: Moves, targets: int, fares: int) -> None:
    """The Virologist's removals are kept to `targets` and `fares`."""
    seat = state.active
    role, city, hand = state.role[seat], state.city[seat], state.hand[seat]
    for other in range(state.seats):
        if role == PILOT and state.city[other] == city and not has(sealed_cities(state), city):
            add_each(moves, FLY, other, FLIGHT_RANGES[city], 0)
        if role == LIAISON and other != seat and not has(state.used, SEND):
            suit = CITIES_OF[COLOR_OF[city]]
            for card in members(hand & suit if has(suit, state.city[other]) else 0):
                add(moves, SEND, other, 0, card)
    for card in members(hand & fares if role == VIROLOGIST else 0):
        add_each(moves, REMOVE_CUBE, 0, state.cubes[COLOR_OF[card], 0] & targets, card)


@compiled
def escortable(state: State) -> int:
    """The pawns that the active seat may now move for free."""
    seat, pawns = state.active, 0
    if state.role[seat] == FIELD_DIRECTOR and not has(state.used, ESCORT) and not state.cdc_acts:
        near = (NEIGHBORS[state.city[seat]] | 1 << state.city[seat]) & ~sealed_cities(state)
        for pawn in range(state.seats):
            pawns |= (has(near, state.city[pawn]) and state.role[pawn] != PILOT) << pawn
    return pawns & ~(1 << seat)


@compiled
def add_escorts(state: State, moves: Moves) -> None:
    for pawn in members(escortable(state)):
        add_each(moves, ESCORT, pawn, NEIGHBORS[state.city[pawn]], 0)


@compiled
def add_cures_with_pairs(state: State, moves: Moves, color: int) -> None:
    """The Virologist's, in which two cards of another color count as one."""
    hand, suit = state.hand[state.active] & ALL_CITIES, CITIES_OF[color]
    price = full_price(state, state.active, color)
    is_enough = color < COLORS and count(hand & suit) + pairs_beside(hand, color) >= price
    cards = hand if is_enough else 0
    while cards:
        pairs = pairs_beside(cards, color)
        if pairs and count(cards & ~suit) == 2 * pairs and count(cards & suit) + pairs == price:
            add(moves, CURE, 0, color, cards)
        cards = (cards - 1) & hand  # the next smaller subset
