"""The legal moves, kind by kind. Masks narrow a list to the cities and cards worth trying."""

from ..native.bits import count, has, members
from ..native.jit import compiled
from ..tables import (
    AIRLIFT_CARD,
    ALL_CITIES,
    ALL_EVENT_CARDS,
    COLORS,
    CONTINGENCY,
    DISPATCHER,
    FORECAST_CARD,
    GRANT_CARD,
    MAX_STATIONS,
    OPERATIONS,
    QUIET_CARD,
    RESEARCHER,
    RESILIENT_CARD,
)
from .arrays import CITIES_OF, NEIGHBORS
from .moves import (
    AIRLIFT,
    BUILD,
    CHARTER,
    CURE,
    DIRECT,
    DISCARD,
    DISPATCH,
    DRIVE,
    FORECAST,
    GIVE,
    GRANT,
    NO_CITY,
    OPERATIONS_FLIGHT,
    PASS,
    QUIET,
    RESILIENT,
    SHUTTLE,
    STORE,
    TAKE,
    TREAT,
    Moves,
    add,
)
from .state import (
    ACTING,
    NOBODY,
    State,
    cards_to_cure,
    over_limit,
    pawn_cities,
    playable_event_cards,
)


@compiled
def list_legal(state: State, moves: Moves) -> None:
    """Every move open to the team."""
    moves.length = 0
    if over_limit(state) != NOBODY:
        add_discards(state, moves)
    else:
        add(moves, PASS, 0, 0, 0)
        if state.stage == ACTING and state.actions_left:
            add_actions(state, moves, ALL_CITIES, ALL_CITIES, state.stations)
    event_cards = playable_event_cards(state)
    if has(event_cards, AIRLIFT_CARD):
        for pawn in range(state.seats):
            add_airlifts(state, moves, pawn, ALL_CITIES)
    if has(event_cards, GRANT_CARD):
        add_stations(state, moves, GRANT, ALL_CITIES, state.stations)
    add_deck_event_cards(state, moves, event_cards, ALL_CITIES)


@compiled
def add_actions(state: State, moves: Moves, targets: int, fares: int, replaceable: int) -> None:
    """The active seat's actions, with free choices kept to `targets`, `fares` and `replaceable`."""
    seat = state.active
    city, role = state.city[seat], state.role[seat]
    _add_work(state, moves)
    _add_hand_overs(state, moves)
    if role == OPERATIONS or has(state.hand[seat], city):
        add_stations(state, moves, BUILD, 1 << city, replaceable)
    for pawn in members((1 << state.seats) - 1 if role == DISPATCHER else 1 << seat):
        _add_travel(state, moves, pawn, targets)
    if role == OPERATIONS and has(state.stations, city) and not state.operations_flight_used:
        for card in members(state.hand[seat] & fares):
            _add_each(moves, OPERATIONS_FLIGHT, seat, targets & ~(1 << city), card)


@compiled
def add_discards(state: State, moves: Moves) -> None:
    seat = over_limit(state)
    for card in members(state.hand[seat]):
        add(moves, DISCARD, seat, 0, card)


@compiled
def add_airlifts(state: State, moves: Moves, pawn: int, targets: int) -> None:
    _add_each(moves, AIRLIFT, pawn, targets & ~(1 << state.city[pawn]), 0)


@compiled
def add_stations(state: State, moves: Moves, kind: int, sites: int, replaceable: int) -> None:
    for replaced in members(replaceable if count(state.stations) == MAX_STATIONS else 1 << NO_CITY):
        _add_each(moves, kind, 0, sites & ~state.stations, replaced)


@compiled
def add_deck_event_cards(state: State, moves: Moves, event_cards: int, removable: int) -> None:
    """Those of `event cards` that act on the infection deck."""
    if has(event_cards, QUIET_CARD) and not state.quiet_night:
        add(moves, QUIET, 0, 0, 0)
    if has(event_cards, FORECAST_CARD):
        add(moves, FORECAST, 0, 0, 0)
    if has(event_cards, RESILIENT_CARD):
        _add_each(moves, RESILIENT, 0, state.infection_discard & removable, 0)


@compiled
def _add_each(moves: Moves, kind: int, seat: int, cities: int, detail: int) -> None:
    for city in members(cities):
        add(moves, kind, seat, city, detail)


@compiled
def _add_travel(state: State, moves: Moves, pawn: int, targets: int) -> None:
    city, hand = state.city[pawn], state.hand[state.active]
    elsewhere = ALL_CITIES & ~(1 << city)
    _add_each(moves, DRIVE, pawn, NEIGHBORS[city], 0)
    if has(state.stations, city):
        _add_each(moves, SHUTTLE, pawn, state.stations & elsewhere, 0)
    if state.role[state.active] == DISPATCHER:
        _add_each(moves, DISPATCH, pawn, pawn_cities(state) & elsewhere, 0)
    for card in members(hand & elsewhere):
        add(moves, DIRECT, pawn, card, card)
    if has(hand, city):
        _add_each(moves, CHARTER, pawn, targets & elsewhere, city)


@compiled
def _add_work(state: State, moves: Moves) -> None:
    seat = state.active
    city = state.city[seat]
    needed = cards_to_cure(state, seat)
    for color in range(COLORS):
        if has(state.cubes[color, 0], city):
            add(moves, TREAT, 0, 0, color)
        suit = state.hand[seat] & CITIES_OF[color]
        if count(suit) >= needed and has(state.stations, city) and not has(state.cured, color):
            _add_cures(moves, suit, needed)
    if state.role[seat] == CONTINGENCY and not state.stored:
        for card in members(state.player_discard & ALL_EVENT_CARDS):
            add(moves, STORE, 0, 0, card)


@compiled
def _add_cures(moves: Moves, suit: int, needed: int) -> None:
    cards = suit
    while cards:
        if count(cards) == needed:
            add(moves, CURE, 0, 0, cards)
        cards = (cards - 1) & suit  # the next smaller subset


@compiled
def _add_hand_overs(state: State, moves: Moves) -> None:
    seat = state.active
    for partner in range(state.seats):
        if partner != seat and state.city[partner] == state.city[seat]:
            for card in members(givable(state, seat)):
                add(moves, GIVE, partner, 0, card)
            for card in members(givable(state, partner)):
                add(moves, TAKE, partner, 0, card)


@compiled
def givable(state: State, seat: int) -> int:
    """The cards that may leave the seat's hand where it stands."""
    allowed = ALL_CITIES if state.role[seat] == RESEARCHER else 1 << state.city[seat]
    return state.hand[seat] & allowed
