"""The questions asked of a state."""

from ..native.bits import count, has
from ..native.jit import compiled, inlined
from ..native.lanes import Lanes, least, load
from ..tables import (
    ALL_EVENT_CARDS,
    CARDS_SAVED,
    CDC,
    CITIES,
    COLORS,
    COMPLEX,
    DISEASES,
    FIELD_OPERATIVE,
    INFECTED_CARDS,
    INTERFERENCE,
    MAX_SEATS,
    MEDIC,
    PURPLE,
    QUARANTINE,
    RATE_EFFECT,
    RESISTANT,
    SAMPLES_PER_CURE,
    TRAVEL_BANNED,
    VIROLOGIST,
)
from .arrays import (
    CARDS_TO_CURE,
    CITIES_OF,
    DRIVES,
    DRIVES_AS_LANES,
    HAND_LIMITS,
    INFECTION_RATES,
    NEIGHBORS,
)
from .state import DRAWING, INTENSIFYING, NOBODY, State

_FAR = 5


@compiled
def cubes_in(state: State, city: int, color: int) -> int:
    cubes = state.cubes
    return has(cubes[color, 0], city) + has(cubes[color, 1], city) + has(cubes[color, 2], city)


@inlined
def cities_with(state: State, cubes: int) -> int:
    """The cities with at least so many cubes of their own color, the one their card adds."""
    cities = 0
    for color in range(COLORS):
        cities |= state.cubes[color, cubes - 1] & CITIES_OF[color]
    return cities


@compiled
def protected(state: State, color: int) -> int:
    """The cities where a role keeps cubes of this color away."""
    cities = 0
    specialist, medic = state.seat_of[QUARANTINE], state.seat_of[MEDIC]
    if specialist != NOBODY:
        cities = 1 << state.city[specialist] | NEIGHBORS[state.city[specialist]]
    if medic != NOBODY and has(state.cured, color):
        cities |= 1 << state.city[medic]
    return cities


@compiled
def immune_cities(state: State) -> int:
    """The cities whose infection card would do nothing now."""
    cities = 0
    for color in range(COLORS):
        safe = -1 if has(state.eradicated, color) else protected(state, color)
        cities |= safe & CITIES_OF[color]
    return cities


@inlined
def distance(state: State, start: int, end: int) -> int:
    """Moves from one city to another, by road and shuttle."""
    return min(DRIVES[start, end], state.to_station[start] + 1 + state.to_station[end])


@inlined
def distances(state: State, start: int) -> Lanes:
    by_shuttle = load(state.to_station, 0, CITIES) + (state.to_station[start] + 1)
    return least(load(DRIVES_AS_LANES, start, CITIES), by_shuttle)


@compiled
def steps_to_offer(state: State, giver: int, card: int) -> int:
    """The giver's way to a card's city.

    Nobody knows where to meet a private hand until its pawn waits there, so until then it counts
    as far away. That is the bots' one convention: wait where you can give, go where others wait.
    """
    steps = distance(state, state.city[giver], card)
    is_secret = has(state.private, giver) and not has(state.known, card)
    return max(steps, _FAR) if steps and is_secret else steps


@compiled
def pawn_cities(state: State) -> int:
    cities = 0
    for seat in range(state.seats):
        cities |= 1 << state.city[seat]
    return cities


@compiled
def cards_held(state: State) -> int:
    cards = state.stored
    for seat in range(MAX_SEATS):
        cards |= state.hand[seat]
    return cards


@compiled
def event_cards_at_hand(state: State) -> int:
    return cards_held(state) & ALL_EVENT_CARDS & ~state.withheld


@compiled
def full_price(state: State, seat: int, color: int) -> int:
    """The cards that a cure takes without samples."""
    return CARDS_TO_CURE[state.role[seat]] + afflicts(state, COMPLEX, color) - state.discount


@compiled
def has_samples(state: State, seat: int, color: int) -> bool:
    return state.role[seat] == FIELD_OPERATIVE and state.samples[color] >= SAMPLES_PER_CURE


@compiled
def cards_to_cure(state: State, seat: int, color: int) -> int:
    return full_price(state, seat, color) - CARDS_SAVED * has_samples(state, seat, color)


@compiled
def afflicts(state: State, virulent_card: int, color: int) -> bool:
    """Whether the card is in force, and the color is the strain."""
    return has(state.in_force, virulent_card) and color == state.strain


@compiled
def sealed_cities(state: State) -> int:
    """Those that Government Interference lets no pawn leave."""
    if not has(state.in_force, INTERFERENCE):
        return 0
    return state.cubes[state.strain, 0] & ~state.treated


@compiled
def lacking(state: State, seat: int, color: int) -> int:
    """How many more cards the seat needs to cure a color that has cities."""
    price, held = cards_to_cure(state, seat, color), count(state.hand[seat] & CITIES_OF[color])
    if state.role[seat] == VIROLOGIST:
        # Each pair takes a place more in her hand.
        held += min(pairs_beside(state.hand[seat], color), HAND_LIMITS[VIROLOGIST] - price)
    return max(0, price - held)


@compiled
def pairs_beside(cards: int, color: int) -> int:
    """The pairs of one color, but for this one, among the cards."""
    pairs = 0
    for other in range(COLORS):
        pairs += count(cards & CITIES_OF[other]) // 2 * (other != color)
    return pairs


@compiled
def infected_cards_needed(state: State) -> int:
    """How many of the purple cure's cards must name cities that have it."""
    return 0 if state.has_lab else INFECTED_CARDS[state.panic] + afflicts(state, COMPLEX, PURPLE)


@compiled
def is_resistant(state: State, color: int) -> bool:
    """Whether treating it takes two actions."""
    return afflicts(state, RESISTANT, color) and not has(state.cured, color)


@compiled
def payer(state: State) -> int:
    """The hand that pays for actions."""
    return CDC if state.cdc_acts else state.active


@compiled
def is_solo(state: State) -> bool:
    return state.hands > state.seats


@compiled
def lab_asks(state: State) -> bool:
    """Whether nothing else can happen before a question of the lab's is answered."""
    return state.lab.shown | state.lab.bonus != 0


@compiled
def excess_cards(state: State, seat: int) -> int:
    return count(state.hand[seat]) - HAND_LIMITS[state.role[seat]]


@compiled
def over_limit(state: State) -> int:
    """The hand that must lose a card, or NOBODY. The CDC's has the limit of role 0."""
    for seat in range(state.hands):
        if excess_cards(state, seat) > 0:
            return seat
    return NOBODY


@compiled
def seat_after(state: State, turns: int) -> int:
    """Who plays so many turns from now; at most one round ahead."""
    seat = state.active + turns
    return min(seat - state.seats, state.seats - 1) if seat >= state.seats else seat


@compiled
def turns_before(state: State, seat: int) -> int:
    """How many others play between this turn and the seat's next."""
    wait = seat - state.active - 1
    return wait + state.seats if wait < 0 else wait


@compiled
def turns_left(state: State) -> int:
    """How many more turns' actions can follow this turn's."""
    return (state.deck_size - state.cdc_draws) // 2 + (state.stage > DRAWING)


@compiled
def infection_rate(epidemics: int) -> int:
    return INFECTION_RATES[min(epidemics, len(INFECTION_RATES) - 1)]


@compiled
def rate_in_force(state: State) -> int:
    return 1 if state.lasting[TRAVEL_BANNED] else infection_rate(state.epidemics_drawn)


@compiled
def cards_due(state: State) -> int:
    """How many cards this turn's infection step turns, as things stand."""
    hastened = state.rate_triggered and has(state.in_force, RATE_EFFECT)
    return rate_in_force(state) + (1 if hastened and not has(state.eradicated, state.strain) else 0)


@compiled
def colors_in(state: State, city: int) -> int:
    colors = 0
    for color in range(DISEASES):
        colors |= has(state.cubes[color, 0], city) << color
    return colors


@compiled
def unseen_cards(state: State) -> int:
    """How many cards of private hands are hidden from the seat whose view this is."""
    cards = 0
    for seat in range(MAX_SEATS):
        cards += state.unseen[seat]
    return cards


@compiled
def must_discard(state: State) -> int:
    """As `over_limit`, but a hand may stay too large until the drawn cards are resolved."""
    is_deferred = state.stage == INTENSIFYING or state.epidemics_due or state.mutations_due
    return NOBODY if is_deferred else over_limit(state)
