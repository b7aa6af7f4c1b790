"""The legal moves that are worth the search's time."""

from fourcures_sim.model.listing import (
    add_actions,
    add_airlifts,
    add_deck_event_cards,
    add_discards,
    add_stations,
)
from fourcures_sim.model.moves import (
    ARRANGE,
    CITY_BITS,
    CITY_FIELD,
    DIRECT,
    GRANT,
    OPERATIONS_FLIGHT,
    PASS,
    Moves,
    add,
    refusal,
    unpack,
)
from fourcures_sim.model.state import (
    INTENSIFYING,
    NOBODY,
    State,
    cities_with,
    distance,
    over_limit,
    pawn_cities,
    playable_event_cards,
)
from fourcures_sim.native.bits import count, has, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import (
    AIRLIFT_CARD,
    ALL_CITIES,
    GRANT_CARD,
    MAX_STATIONS,
    OPERATIONS,
    QUARANTINE,
    RESILIENT_CARD,
)

from .default_policy import FORECAST_CARDS, destinations, harmless_first, spare_card, spare_station


@compiled
def list_actions(state: State, moves: Moves) -> None:
    moves.length = 0
    seat = state.active
    operations = state.role[seat] == OPERATIONS
    may_fly_anywhere = operations or state.hand[seat] & pawn_cities(state)
    targets = destinations(state) if may_fly_anywhere else 0
    fares = spare_card(state, seat) if operations else 0
    add_actions(state, moves, targets, fares, _replaceable(state))
    _drop_pointless(state, moves)


@compiled
def list_turn_event_cards(state: State, moves: Moves, opening: bool) -> None:
    """The event cards that help with actions. What is as good at the opening is tried only then."""
    moves.length = 0
    event_cards = playable_event_cards(state)
    here = 1 << state.city[state.active]
    if has(event_cards, AIRLIFT_CARD):
        targets = destinations(state)
        for pawn in range(state.seats):
            add_airlifts(state, moves, pawn, targets if opening or pawn == state.active else here)
    if has(event_cards, GRANT_CARD):
        sites = _station_sites(state) if opening else here
        add_stations(state, moves, GRANT, sites, _replaceable(state))
    _drop_pointless(state, moves)


@compiled
def list_responses(state: State, moves: Moves) -> None:
    """The choices between drawing cards and infecting cities."""
    moves.length = 0
    event_cards = playable_event_cards(state)
    crowded = over_limit(state)
    if state.forecasting:
        _add_arrangements(state, moves)
        return
    if state.stage == INTENSIFYING:
        add(moves, PASS, 0, 0, 0)
        add_deck_event_cards(state, moves, event_cards & 1 << RESILIENT_CARD, cities_with(state, 2))
        return
    # What can wait for a better moment is played now only to get down to the hand limit, or
    # because the next player will not see it in a private hand.
    pressing = 0
    if crowded == NOBODY:
        add(moves, PASS, 0, 0, 0)
    else:
        add_discards(state, moves)
        pressing = state.hand[crowded]
        event_cards &= pressing
    add_deck_event_cards(state, moves, event_cards, _worst_discards(state) if pressing else 0)
    for seat in range(state.seats):
        pressing |= event_cards if state.unseen[seat] else 0
    if has(event_cards, AIRLIFT_CARD):
        for pawn in range(state.seats):
            if has(pressing, AIRLIFT_CARD):
                add_airlifts(state, moves, pawn, destinations(state))
            elif state.role[pawn] == QUARANTINE:
                add_airlifts(state, moves, pawn, cities_with(state, 3))
    if has(event_cards & pressing, GRANT_CARD):
        add_stations(state, moves, GRANT, _station_sites(state), _replaceable(state))
    _drop_pointless(state, moves)


@compiled
def _add_arrangements(state: State, moves: Moves) -> None:
    """The harmless cards first, and every swap of two cards in that order."""
    cards = min(FORECAST_CARDS, state.layers)
    shown = 0
    for depth in range(1, cards + 1):
        shown |= state.layer[state.layers - depth]
    order = harmless_first(state, shown)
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
    return sites


@compiled
def _replaceable(state: State) -> int:
    return spare_station(state) if count(state.stations) == MAX_STATIONS else 0


@compiled
def _drop_pointless(state: State, moves: Moves) -> None:
    """Drop what a teammate has refused, and flights that save no move."""
    kept = 0
    for index in range(moves.length):
        move = moves.items[index]
        kind, seat, city, _ = unpack(move)
        flies = DIRECT <= kind <= OPERATIONS_FLIGHT
        wasteful = flies and distance(state, state.city[seat], city) <= 1
        moves.items[kept] = move
        kept += not (wasteful or state.refusals & refusal(kind, seat))
    moves.length = kept
