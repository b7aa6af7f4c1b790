"""Rules of thumb, for choices that are not worth searching or that come before the search."""

from fourcures_sim.model.arrays import CITIES_OF, COLOR_OF, DRIVES, NEIGHBORS
from fourcures_sim.model.board import discard
from fourcures_sim.model.effects import play
from fourcures_sim.model.infection_deck import arrange, show_top
from fourcures_sim.model.listing import givable, may_acquire
from fourcures_sim.model.moves import ACQUIRE, CITY_BITS, TAKE, pack
from fourcures_sim.model.queries import (
    cards_held,
    cubes_in,
    excess_cards,
    immune_cities,
    lacking,
    pawn_cities,
)
from fourcures_sim.model.state import ACTING, State
from fourcures_sim.native.bits import count, has, lowest, members
from fourcures_sim.native.jit import compiled
from fourcures_sim.tables import (
    ALL_CITIES,
    ALL_COLORS,
    ARCHIVIST,
    CITIES,
    COLORS,
    FORECAST_CARDS,
    PURPLE,
    RESEARCHER,
)

_HARM_OF_A_MUTATION = 4
_FEW_SUSPECTS = 2
_MOST_LACKING = 3  # of a color that is worth a trip to a teammate


@compiled
def fewest_lacking(state: State, color: int) -> int:
    fewest = 5
    for seat in range(state.hands):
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
            suit = suit & ~state.cubes[PURPLE, 0] or suit
            spare, least_worth = suit & -suit, worth
    return spare


@compiled
def discard_to_limit(state: State) -> None:
    for seat in range(state.hands):
        for _ in range(excess_cards(state, seat)):
            discard(state, seat, spare_card(state, seat))


@compiled
def meeting_places(state: State) -> int:
    """Cities whose card could be handed to somebody who is close to its cure."""
    places = 0
    for color in members(~state.cured & (1 << COLORS) - 1):
        fewest = fewest_lacking(state, color)
        for seat in range(state.seats if 0 < fewest <= 2 else 0):
            if lacking(state, seat, color) == fewest:
                cards = state.player_discard if state.role[seat] == ARCHIVIST else 0
                places |= (cards | cards_held(state) & ~state.hand[seat]) & CITIES_OF[color]
    return places


@compiled
def destinations(state: State) -> int:
    """Where a flight to any city is worth trying."""
    cities = state.stations | pawn_cities(state) | meeting_places(state) | state.cubes[PURPLE, 0]
    for color in range(COLORS):
        cities |= state.cubes[color, 1]
    suspects = state.terrorist.suspects
    return (cities | suspects * (count(suspects) <= _FEW_SUSPECTS)) & ALL_CITIES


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
    for place in range(count(cities)):
        mildest, least_harm = lowest(cities), 99
        for city in members(cities):
            harm = _harm(state, city) if city < CITIES else _HARM_OF_A_MUTATION
            if harm < least_harm:
                mildest, least_harm = city, harm
        cities ^= 1 << mildest
        order |= mildest << place * CITY_BITS
    return order


@compiled
def _harm(state: State, city: int) -> int:
    color, purple = COLOR_OF[city], cubes_in(state, city, PURPLE)
    cubes = cubes_in(state, city, color)
    harm = 1 + 2 * cubes * cubes + (state.supply[color] < 6) + (color == state.strain)
    harm += cubes * count(NEIGHBORS[city] & state.cubes[color, 2])
    return (0 if has(immune_cities(state), city) else harm) + 2 * purple * purple


@compiled
def top_cards(state: State, cards: int) -> int:
    """Those that Forecast has shown, each of which is a layer."""
    shown = 0
    for depth in range(1, cards + 1):
        shown |= state.layer[state.layers - depth]
    return shown


@compiled
def finish_forecast(state: State) -> None:
    """Turn up Forecast's cards by the state's luck, and put them back harmless first."""
    cards = show_top(state, FORECAST_CARDS)
    arrange(state, harmless_first(state, top_cards(state, cards)), cards)


@compiled
def hopes(state: State) -> int:
    """The unseen cards that the viewer wants and could take from a teammate just reached."""
    seat, wanted, offered = state.active, 0, 0
    city = state.city[seat]
    if state.stage != ACTING or seat != state.viewer or not has(state.hinted, city):
        return 0
    for partner in range(state.seats):
        if state.unseen[partner] and state.city[partner] == city:
            if may_acquire(state) or (state.actions_left and state.role[partner] == RESEARCHER):
                offered = ALL_CITIES
            offered |= (state.actions_left > 0) << city
    for color in members(ALL_COLORS & ~state.cured if offered else 0):
        wanted |= CITIES_OF[color] if 0 < lacking(state, seat, color) <= _MOST_LACKING else 0
    return offered & wanted & state.deck


@compiled
def take_what_helps(state: State, guessed: int) -> None:
    """Spend spare actions on the guessed cards that a teammate, just reached, would offer."""
    seat = state.active
    if state.stage != ACTING or not has(state.hinted, state.city[seat]):
        return
    for partner in range(state.seats):
        if partner != seat and state.city[partner] == state.city[seat]:
            for card in members(state.hand[partner] & guessed & ALL_CITIES):
                color = COLOR_OF[card]
                missing = lacking(state, seat, color)
                wanted = 0 < missing <= min(_MOST_LACKING, lacking(state, partner, color))
                if not wanted or has(state.cured, color):
                    continue
                if may_acquire(state):
                    play(state, pack(ACQUIRE, partner, 0, card))
                elif state.actions_left and has(givable(state, partner), card):
                    play(state, pack(TAKE, partner, 0, card))
