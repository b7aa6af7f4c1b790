"""Rules of thumb, for choices that are not worth searching or that come before the search."""

from fourcures_sim.model.arrays import CITIES_OF, COLOR_OF, DRIVES, NEIGHBORS
from fourcures_sim.model.chance import top_infection_card
from fourcures_sim.model.effects import discard, play
from fourcures_sim.model.infection import arrange, take_from_deck
from fourcures_sim.model.listing import givable
from fourcures_sim.model.moves import CITY_BITS, TAKE, pack
from fourcures_sim.model.state import (
    ACTING,
    State,
    cards_held,
    cubes_in,
    immune_cities,
    lacking,
    pawn_cities,
)
from fourcures_sim.native.bits import count, has, lowest, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import ALL_CITIES, COLORS, HAND_LIMIT, RESEARCHER

FORECAST_CARDS = 6


@compiled
def fewest_lacking(state: State, color: int) -> int:
    fewest = 5
    for seat in range(state.seats):
        fewest = min(fewest, lacking(state, seat, color))
    return fewest


@compiled
def spare_card(state: State, seat: int) -> int:
    """The city card that the seat would miss least, as a mask; 0 if it has none."""
    spare, least_worth = 0, 99
    for color in range(COLORS):
        suit = state.hand[seat] & CITIES_OF[color]
        worth = 0
        if suit and not has(state.cured, color):
            own, fewest = lacking(state, seat, color), fewest_lacking(state, color)
            if own == fewest:
                worth = 3 * (5 - own)
            elif fewest:
                worth = 6 - fewest + (state.role[seat] == RESEARCHER)
        if suit and worth < least_worth:
            spare, least_worth = suit & -suit, worth
    return spare


@compiled
def discard_to_limit(state: State) -> None:
    for seat in range(state.seats):
        for _ in range(count(state.hand[seat]) - HAND_LIMIT):
            discard(state, seat, spare_card(state, seat))


@compiled
def meeting_places(state: State) -> int:
    """Cities whose card could be handed to somebody who is close to its cure."""
    places = 0
    for color in members(~state.cured & (1 << COLORS) - 1):
        fewest = fewest_lacking(state, color)
        for seat in range(state.seats if 0 < fewest <= 2 else 0):
            if lacking(state, seat, color) == fewest:
                places |= cards_held(state) & ~state.hand[seat] & CITIES_OF[color]
    return places


@compiled
def destinations(state: State) -> int:
    """Where a flight to any city is worth trying."""
    cities = state.stations | pawn_cities(state) | meeting_places(state)
    for color in range(COLORS):
        cities |= state.cubes[color, 1]
    return cities & ALL_CITIES


@compiled
def spare_station(state: State) -> int:
    """The station to move when all are built, as a mask: one near another, with no pawn in it."""
    spare, least_worth = 0, 99
    for station in members(state.stations):
        worth = 9
        for other in members(state.stations & ~(1 << station)):
            worth = min(worth, DRIVES[station, other])
        worth += 2 * has(pawn_cities(state), station)
        if worth < least_worth:
            spare, least_worth = 1 << station, worth
    return spare


@compiled
def harmless_first(state: State, cities: int) -> int:
    """An order for Forecast's cards, packed as in an ARRANGE move."""
    order = 0
    safe = immune_cities(state)
    for place in range(count(cities)):
        mildest, least_harm = lowest(cities), 99
        for city in members(cities):
            color = COLOR_OF[city]
            cubes = cubes_in(state, city, color)
            harm = 1 + 2 * cubes * cubes + (state.supply[color] < 6)
            harm += cubes * count(NEIGHBORS[city] & state.cubes[color, 2])
            harm = 0 if has(safe, city) else harm
            if harm < least_harm:
                mildest, least_harm = city, harm
        cities ^= 1 << mildest
        order |= mildest << place * CITY_BITS
    return order


@compiled
def finish_forecast(state: State) -> None:
    """Turn up Forecast's cards by the state's luck, and put them back harmless first."""
    shown = 0
    while state.layers and count(shown) < FORECAST_CARDS:
        city = top_infection_card(state)
        take_from_deck(state, city)
        shown |= 1 << city
    arrange(state, harmless_first(state, shown), count(shown))


@compiled
def take_what_helps(state: State, guessed: int) -> None:
    """Spend spare actions on the guessed cards that a teammate, just reached, would offer."""
    seat = state.active
    if state.stage != ACTING or not has(state.hinted, state.city[seat]):
        return
    for partner in range(state.seats):
        if partner != seat and state.city[partner] == state.city[seat]:
            for card in members(givable(state, partner) & guessed):
                color = COLOR_OF[card]
                missing = lacking(state, seat, color)
                wanted = 0 < missing <= min(3, lacking(state, partner, color))
                if state.actions_left and wanted and not has(state.cured, color):
                    play(state, pack(TAKE, partner, 0, card))
