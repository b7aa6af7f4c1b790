"""The legal moves that are worth the search's time."""

from fourcures_sim.model.arrays import CITIES_OF, COLOR_OF
from fourcures_sim.model.event_card_listing import (
    add_airlifts,
    add_each,
    add_plain_cards,
    add_stations,
)
from fourcures_sim.model.event_cards import playable_now
from fourcures_sim.model.lab import lab_hand
from fourcures_sim.model.lab_listing import add_lab_answers
from fourcures_sim.model.listing import add_actions, add_free_actions, add_sample_returns
from fourcures_sim.model.moves import (
    ARRANGE,
    CHARACTERIZE,
    CITY_BITS,
    CITY_FIELD,
    DIRECT,
    DISCARD,
    EXCHANGE,
    GRANT,
    OPERATIONS_FLIGHT,
    PASS,
    REMOVE_CUBE,
    RESILIENT,
    TEST,
    TREAT,
    Moves,
    add,
    card_of,
    kind_of,
    unpack,
)
from fourcures_sim.model.queries import (
    cards_to_cure,
    cities_with,
    distance,
    event_cards_at_hand,
    lab_asks,
    over_limit,
    pawn_cities,
    payer,
)
from fourcures_sim.model.state import INTENSIFYING, NOBODY, State
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import (
    AIRLIFT_CARD,
    ALL_CITIES,
    ALL_COLORS,
    ASSIGNMENT_CARD,
    BAN_CARD,
    FORECAST_CARD,
    FORECAST_CARDS,
    GRANT_CARD,
    LOW_SUPPLY,
    MAX_STATIONS,
    OPERATIONS,
    PURPLE,
    QUARANTINE,
    QUIET_CARD,
    REEXAMINED_CARD,
    RESILIENT_CARD,
    SAMPLE_A,
    SAMPLE_B,
    VIROLOGIST,
    ZONE_BAN_CARD,
)

from .default_policy import destinations, harmless_first, spare_card, spare_station, top_cards
from .expansion_cards import add_for_actions, add_for_waiting

_ALWAYS_OF_USE = ~(1 << ASSIGNMENT_CARD | 1 << REEXAMINED_CARD)
_ALIKE = sum(1 << kind for kind in (TREAT, REMOVE_CUBE, EXCHANGE, CHARACTERIZE, TEST))
_AGAINST_INFECTIONS = 1 << FORECAST_CARD | 1 << QUIET_CARD | 1 << BAN_CARD | 1 << ZONE_BAN_CARD


@compiled
def list_actions(state: State, moves: Moves) -> None:
    moves.length = 0
    seat = state.active
    operations = state.role[seat] == OPERATIONS
    pays_any_card = operations or state.role[seat] == VIROLOGIST
    may_choose = pays_any_card or state.has_lab or state.hand[payer(state)] & pawn_cities(state)
    targets = destinations(state) if may_choose else 0
    fares = spare_card(state, seat) if operations else ALL_CITIES
    add_actions(state, moves, targets, fares, _replaceable(state))
    _drop_pointless(state, moves)


@compiled
def list_free_moves(state: State, moves: Moves, opening: bool) -> None:
    """Those that help with actions. What is as good at the opening is tried only then."""
    moves.length = 0
    event_cards = playable_now(state, event_cards_at_hand(state))
    here = 1 << state.city[state.active]
    if has(event_cards, AIRLIFT_CARD):
        targets = destinations(state)
        for pawn in range(state.seats):
            add_airlifts(state, moves, pawn, targets if opening or pawn == state.active else here)
    if has(event_cards, GRANT_CARD):
        sites = _station_sites(state) if opening else here
        add_stations(state, moves, GRANT, sites, _replaceable(state))
    add_free_actions(state, moves, cities_with(state, 3))
    add_for_actions(state, moves, event_cards, opening)
    _drop_pointless(state, moves)


@compiled
def list_lab_answers(state: State, moves: Moves) -> None:
    moves.length = 0
    add_lab_answers(state, moves, destinations(state))
    _drop_pointless(state, moves)


@compiled
def list_responses(state: State, moves: Moves) -> None:
    """The choices between drawing cards and infecting cities."""
    moves.length = 0
    event_cards = playable_now(state, event_cards_at_hand(state))
    crowded = over_limit(state)
    if state.forecasting:
        _add_arrangements(state, moves)
        return
    if lab_asks(state):
        list_lab_answers(state, moves)
        return
    if state.stage == INTENSIFYING:
        # A moment later there is nothing to play it on, and a full hand must lose a card.
        is_pressing = crowded != NOBODY and has(state.hand[crowded] & event_cards, RESILIENT_CARD)
        removable = cities_with(state, 2) | (_worst_discards(state) if is_pressing else 0)
        if not (is_pressing and state.infection_discard):
            add(moves, PASS, 0, 0, 0)
        _add_removals(state, moves, event_cards, removable)
        return
    if crowded != NOBODY:
        list_ways_to_make_room(state, moves)
        return
    # What can wait for a better moment is played now only because the next player will not see it
    # in a private hand.
    pressing = 0
    for seat in range(state.seats):
        if has(state.private, seat):
            pressing |= event_cards & state.hand[seat]
    add(moves, PASS, 0, 0, 0)
    add_plain_cards(moves, event_cards & _AGAINST_INFECTIONS)
    add_for_waiting(state, moves, event_cards, pressing)
    for color in range(state.colors):
        if state.samples[color] and state.supply[color] <= LOW_SUPPLY:
            add_sample_returns(state, moves, 1 << color)
    _add_airlifts_and_grants(state, moves, pressing)
    specialist = state.seat_of[QUARANTINE]
    if has(event_cards & ~pressing, AIRLIFT_CARD) and specialist != NOBODY:
        add_airlifts(state, moves, specialist, cities_with(state, 3))
    _drop_pointless(state, moves)


@compiled
def list_ways_to_make_room(state: State, moves: Moves) -> None:
    """For a hand over the limit. An event card that does no harm is played, not discarded."""
    moves.length = 0
    seat = over_limit(state)
    event_cards = playable_now(state, event_cards_at_hand(state) & state.hand[seat])
    add_plain_cards(moves, event_cards)
    _add_removals(state, moves, event_cards, _worst_discards(state))
    add_for_waiting(state, moves, event_cards, event_cards)
    _add_airlifts_and_grants(state, moves, event_cards)
    _drop_pointless(state, moves)
    played = 0
    for index in range(moves.length):
        played |= card_of(kind_of(moves.items[index]))
    for card in members(state.hand[seat] & ~(played & _ALWAYS_OF_USE | _bare_set(state, seat))):
        add(moves, DISCARD, seat, 0, card)


@compiled
def _bare_set(state: State, seat: int) -> int:
    """The seat's cards of a color that it can cure with none to spare."""
    for color in members(ALL_COLORS & ~state.cured):
        suit = state.hand[seat] & CITIES_OF[color]
        if count(suit) == cards_to_cure(state, seat, color):
            return suit
    return 0


@compiled
def _add_removals(state: State, moves: Moves, event_cards: int, removable: int) -> None:
    if has(event_cards, RESILIENT_CARD):
        add_each(moves, RESILIENT, 0, state.infection_discard & removable, 0)


@compiled
def _add_airlifts_and_grants(state: State, moves: Moves, event_cards: int) -> None:
    if has(event_cards, AIRLIFT_CARD):
        for pawn in range(state.seats):
            add_airlifts(state, moves, pawn, destinations(state))
    if has(event_cards, GRANT_CARD):
        add_stations(state, moves, GRANT, _station_sites(state), _replaceable(state))


@compiled
def _add_arrangements(state: State, moves: Moves) -> None:
    """The harmless cards first, and every swap of two cards in that order."""
    cards = min(FORECAST_CARDS, state.layers)
    order = harmless_first(state, top_cards(state, cards))
    add(moves, ARRANGE, 0, cards, order)
    for late in range(0, cards * CITY_BITS, CITY_BITS):
        for early in range(0, late, CITY_BITS):
            change = (order >> late ^ order >> early) & CITY_FIELD
            add(moves, ARRANGE, 0, cards, order ^ change << late ^ change << early)


@compiled
def _worst_discards(state: State) -> int:
    for cubes in range(3, 0, -1):
        if cities_with(state, cubes) & state.infection_discard:
            return cities_with(state, cubes)
    return ALL_CITIES


@compiled
def _station_sites(state: State) -> int:
    sites = pawn_cities(state)
    for city in members(destinations(state)):
        sites |= (state.to_station[city] >= 2) << city
    return sites if sites & ~state.stations else ALL_CITIES


@compiled
def _replaceable(state: State) -> int:
    return spare_station(state) if count(state.stations) == MAX_STATIONS else 0


@compiled
def _drop_pointless(state: State, moves: Moves) -> None:
    """Drop what a teammate has refused, flights that save no move, and moves much like others."""
    kept = 0
    for index in range(moves.length):
        move = moves.items[index]
        kind, seat, city, detail = unpack(move)
        flies = DIRECT <= kind <= OPERATIONS_FLIGHT
        wasteful = flies and distance(state, state.city[seat], city) <= 1
        if has(_ALIKE, kind):
            wasteful = _has_a_twin(state, kind, seat, city, detail)
        moves.items[kept] = move
        kept += not (wasteful or has(state.refused[seat], kind))
    moves.length = kept


@compiled
def _has_a_twin(state: State, kind: int, seat: int, city: int, detail: int) -> bool:
    """Of a color's cards one is tried, and of two dishes that hold the same."""
    if kind == TREAT:
        return seat == 1 + SAMPLE_B and state.lab.dishes[SAMPLE_A] == state.lab.dishes[SAMPLE_B]
    if kind == EXCHANGE and COLOR_OF[city] == COLOR_OF[detail]:
        return True
    hand = state.hand[state.active if kind <= EXCHANGE else lab_hand(state)]
    cards = hand & CITIES_OF[COLOR_OF[detail]]
    if kind >= CHARACTERIZE and has(state.cubes[PURPLE, 0], detail):
        cards &= state.cubes[PURPLE, 0]
    else:
        cards = cards & ~state.cubes[PURPLE, 0] or cards
    cards = cards & ~pawn_cities(state) or cards
    return cards & -cards != 1 << detail
