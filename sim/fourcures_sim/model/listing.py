"""The legal moves, kind by kind. Masks narrow a list to the cities and cards worth trying."""

from ..native.bits import count, has, members
from ..native.jit import compiled, inlined
from ..tables import (
    ALL_CITIES,
    ALL_EVENT_CARDS,
    ARCHIVIST,
    CARDS_SAVED,
    CARDS_TO_CURE,
    CENTRIFUGE,
    CONTINGENCY,
    DISPATCHER,
    EPIDEMIOLOGIST,
    FIELD_DIRECTOR,
    FIELD_OPERATIVE,
    MEDIC,
    OPERATIONS,
    PILOT,
    PURPLE,
    RESEARCHER,
    VIROLOGIST,
)
from .arrays import CITIES_OF, NEIGHBORS
from .cdc import add_cdc_moves
from .event_card_listing import add_each, add_event_cards, add_stations
from .event_cards import playable_now
from .lab import finished_colors
from .lab_listing import add_lab_actions, add_lab_answers, add_own_lab_actions
from .lab_roles import add_cures_with_pairs, add_escorts, add_role_actions
from .moves import (
    ACQUIRE,
    BUILD,
    CAPTURE,
    CHARTER,
    CURE,
    DIRECT,
    DISCARD,
    DISPATCH,
    DRIVE,
    GIVE,
    MUTATE,
    OPERATIONS_FLIGHT,
    PASS,
    REST,
    RETRIEVE,
    RETURN_SAMPLE,
    SHUTTLE,
    STORE,
    TAKE,
    TAKE_SAMPLE,
    TREAT,
    Moves,
    add,
)
from .queries import (
    colors_in,
    event_cards_at_hand,
    full_price,
    has_samples,
    infected_cards_needed,
    is_resistant,
    lab_asks,
    must_discard,
    pawn_cities,
    payer,
    sealed_cities,
)
from .state import ACTING, INTENSIFYING, NOBODY, State

_FEWEST_TO_CURE = min(*CARDS_TO_CURE, CARDS_TO_CURE[FIELD_OPERATIVE] - CARDS_SAVED)


@compiled
def list_legal(state: State, moves: Moves) -> None:
    """Every move open to the team, but for the orders of Forecast's cards."""
    moves.length = 0
    if count(state.mutations_due) > 1:
        for event in members(state.mutations_due):
            add(moves, MUTATE, 0, 0, event)
        return
    if lab_asks(state):
        add_lab_answers(state, moves, ALL_CITIES)
        return
    crowded = must_discard(state)
    if crowded != NOBODY:
        for card in members(state.hand[crowded]):
            add(moves, DISCARD, crowded, 0, card)
    else:
        add(moves, REST if _is_acting(state) and state.cdc_acts else PASS, 0, 0, 0)
        if _is_acting(state) and state.actions_left:
            add_actions(state, moves, ALL_CITIES, ALL_CITIES, state.stations)
        add_free_actions(state, moves, ALL_CITIES)
    event_cards = event_cards_at_hand(state)
    if event_cards:
        add_event_cards(state, moves, playable_now(state, event_cards))
    if state.seat_of[FIELD_OPERATIVE] != NOBODY:
        add_sample_returns(state, moves, -1)


@inlined
def _is_acting(state: State) -> bool:
    """In no window, after a cure or before the draw."""
    return state.stage == ACTING and not (state.just_cured or state.actions_over)


@compiled
def add_actions(state: State, moves: Moves, targets: int, fares: int, replaceable: int) -> None:
    """The active seat's actions, with free choices kept to `targets`, `fares` and `replaceable`."""
    seat = state.active
    city, role = state.city[seat], state.role[seat]
    sealed = sealed_cities(state)
    if state.cdc_acts:
        _add_for_cdc(state, moves, targets)
        return
    _add_work(state, moves)
    _add_hand_overs(state, moves)
    if role == OPERATIONS or (has(state.hand[seat], city) and role != PILOT):
        add_stations(state, moves, BUILD, 1 << city, replaceable)
    if role > FIELD_DIRECTOR:
        add_role_actions(state, moves, targets, fares)
    if state.has_lab:
        add_own_lab_actions(state, moves, targets)
    pawns = (role != PILOT) << seat | state.orders
    for pawn in members((1 << state.seats) - 1 if role == DISPATCHER else pawns):
        if not has(sealed, state.city[pawn]):
            _add_travel(state, moves, pawn, targets)
    at_station = has(state.stations & ~sealed, city)
    if role == OPERATIONS and at_station and not has(state.used, OPERATIONS_FLIGHT):
        for card in members(state.hand[seat] & fares):
            add_each(moves, OPERATIONS_FLIGHT, seat, targets & ~(1 << city), card)


@inlined
def add_free_actions(state: State, moves: Moves, targets: int) -> None:
    """While there are actions left, `add_actions` has those of the lab."""
    if not _is_acting(state):
        return
    role = state.role[state.active]
    if role == EPIDEMIOLOGIST:
        add_acquisitions(state, moves, ALL_CITIES)
    elif role == FIELD_DIRECTOR:
        add_escorts(state, moves)
    if state.has_lab and not state.actions_left:
        add_own_lab_actions(state, moves, targets)


@compiled
def _add_for_cdc(state: State, moves: Moves, targets: int) -> None:
    if not has(sealed_cities(state), state.city[0]):
        _add_travel(state, moves, 0, targets)
    add_cdc_moves(state, moves)
    if state.has_lab:
        add_lab_actions(state, moves, -1, targets)
    else:
        for color in members(~state.cured & (1 << state.colors) - 1):
            _add_cures(state, moves, color, 0)


@compiled
def may_acquire(state: State) -> bool:
    """Whether the active seat still has the Epidemiologist's power, with a card to take or not."""
    is_in_time = state.stage == ACTING and not state.actions_over
    return (
        state.role[state.active] == EPIDEMIOLOGIST and is_in_time and not has(state.used, ACQUIRE)
    )


@compiled
def add_acquisitions(state: State, moves: Moves, wanted: int) -> None:
    for partner in range(state.seats if may_acquire(state) else 0):
        if partner != state.active and state.city[partner] == state.city[state.active]:
            for card in members(state.hand[partner] & wanted):
                add(moves, ACQUIRE, partner, 0, card)


@compiled
def add_sample_returns(state: State, moves: Moves, colors: int) -> None:
    for color in range(state.colors if state.stage != INTENSIFYING and not state.just_cured else 0):
        if state.samples[color] and has(colors, color):
            add(moves, RETURN_SAMPLE, state.seat_of[FIELD_OPERATIVE], 0, color)


@inlined
def _add_travel(state: State, moves: Moves, pawn: int, targets: int) -> None:
    city, hand = state.city[pawn], state.hand[payer(state)]
    elsewhere = ALL_CITIES & ~(1 << city)
    if state.hospital and pawn == payer(state):
        _add_hospital_drives(state, moves)
    else:
        add_each(moves, DRIVE, pawn, NEIGHBORS[city], 0)
    if has(state.stations, city):
        add_each(moves, SHUTTLE, pawn, state.stations & elsewhere, 0)
    if state.role[state.active] == DISPATCHER:
        add_each(moves, DISPATCH, pawn, pawn_cities(state) & elsewhere, 0)
    for card in members(hand & elsewhere):
        add(moves, DIRECT, pawn, card, card)
    if has(hand, city):
        add_each(moves, CHARTER, pawn, targets & elsewhere, city)


@compiled
def _add_hospital_drives(state: State, moves: Moves) -> None:
    seat = state.active
    for city in members(NEIGHBORS[state.city[seat]]):
        colors = colors_in(state, city) & ~(state.cured if state.role[seat] == MEDIC else 0)
        for choice in members(colors << 1 if count(colors) > 1 else 1):
            add(moves, DRIVE, seat, city, choice)


@inlined
def _add_work(state: State, moves: Moves) -> None:
    seat = state.active
    city, role = state.city[seat], state.role[seat]
    for color in members(colors_in(state, city)):
        _add_treatments(state, moves, 0, color)
        if role == FIELD_OPERATIVE and not has(state.used, TAKE_SAMPLE):
            add(moves, TAKE_SAMPLE, 0, 0, color)
    for color in range(state.colors if role == FIELD_DIRECTOR else 0):
        for linked in members(NEIGHBORS[city] & state.cubes[color, 0]):
            _add_treatments(state, moves, 1 + linked, color)
    if has(state.stations, city) and count(state.hand[seat]) + state.discount >= _FEWEST_TO_CURE:
        colors = finished_colors(state) if state.has_lab else (1 << state.colors) - 1
        for color in members(colors & ~state.cured):
            for samples in range(1 + has_samples(state, seat, color)):
                _add_cures(state, moves, color, samples)
            if role == VIROLOGIST:
                add_cures_with_pairs(state, moves, color)
    if state.terrorist.suspects == 1 << city:
        add(moves, CAPTURE, 0, 0, 0)
    if role == CONTINGENCY and not state.stored:
        for card in members(state.player_discard & ALL_EVENT_CARDS):
            add(moves, STORE, 0, 0, card)
    if role == ARCHIVIST and has(state.player_discard, city) and not has(state.used, RETRIEVE):
        add(moves, RETRIEVE, 0, 0, city)


@compiled
def _add_treatments(state: State, moves: Moves, where: int, color: int) -> None:
    if state.actions_left > is_resistant(state, color):
        for dish in range(1 + CENTRIFUGE * state.has_lab):
            add(moves, TREAT, dish, where, color)


@compiled
def _add_cures(state: State, moves: Moves, color: int, samples: int) -> None:
    """Purple takes any city cards, if enough of their cities have it."""
    hand = payer(state)
    suit = state.hand[hand] & (ALL_CITIES if color == PURPLE else CITIES_OF[color])
    infected, least = state.cubes[PURPLE, 0], infected_cards_needed(state) * (color == PURPLE)
    needed = full_price(state, hand, color) - CARDS_SAVED * samples
    cards = suit if count(suit) >= needed and count(suit & infected) >= least else 0
    while cards:
        if count(cards) == needed and count(cards & infected) >= least:
            add(moves, CURE, samples, color, cards)
        cards = (cards - 1) & suit  # the next smaller subset


@inlined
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
