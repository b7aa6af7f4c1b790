"""What the event cards do, and when each has a use."""

from ..native.bits import count, has
from ..native.jit import compiled
from ..tables import (
    AIRLIFT_CARD,
    ALL_CITIES,
    BORROWED_CARD,
    CONTINGENCY,
    DISEASES,
    HOSPITAL_CARD,
    ORDERS_CARD,
    QUIET_CARD,
    REEXAMINED_CARD,
    REMOTE_CARD,
    RESILIENT_CARD,
    SANITIZED,
    TRAVEL_BANNED,
    VACCINE_CARD,
)
from .board import arrive, build, change_role, discard, grant_actions, receive, remove_cubes
from .lasting import begin_lasting
from .moves import (
    AIRLIFT,
    ASSIGNMENT,
    BORROWED_TIME,
    CITY_BITS,
    CITY_FIELD,
    CUBE_BITS,
    CUBE_FIELD,
    FORECAST,
    GRANT,
    HOSPITAL,
    ORDERS,
    QUIET,
    REEXAMINED,
    REMOTE,
    RESILIENT,
    SANITATION,
    TRAVEL_BAN,
    VACCINE,
    card_of,
)
from .queries import lab_asks, pawn_cities, sealed_cities
from .state import ACTING, INTENSIFYING, State


@compiled
def playable_now(state: State, cards: int) -> int:
    """Those of these event cards that have a use at this step."""
    if not cards or state.forecasting or count(state.mutations_due) > 1 or lab_asks(state):
        return 0
    if state.just_cured:
        return cards & 1 << VACCINE_CARD
    idle = 1 << VACCINE_CARD | (state.infection_discard & ALL_CITIES == 0) << RESILIENT_CARD
    if state.stage == INTENSIFYING:
        return cards & ~idle & 1 << RESILIENT_CARD
    too_late = state.stage != ACTING or state.actions_over | state.cdc_acts != 0
    idle |= (state.stage != ACTING) << BORROWED_CARD | (state.quiet_night != 0) << QUIET_CARD
    idle |= (too_late or state.hospital != 0) << HOSPITAL_CARD
    idle |= (too_late or state.orders != 0) << ORDERS_CARD
    idle |= (state.player_discard & ALL_CITIES == 0) << REEXAMINED_CARD
    if has(cards, REMOTE_CARD):
        infected = 0
        for color in range(DISEASES):
            infected |= state.cubes[color, 0]
        idle |= (infected == 0) << REMOTE_CARD
    if state.in_force:
        idle |= (pawn_cities(state) & ~sealed_cities(state) == 0) << AIRLIFT_CARD
    return cards & ~idle


@compiled
def play_event_card(state: State, kind: int, seat: int, city: int, detail: int) -> None:
    card = card_of(kind)
    was_stored = state.stored == card
    state.stored &= ~card
    holder = state.seat_of[CONTINGENCY]
    for hand in range(state.hands):
        if state.hand[hand] & card:
            holder = hand
            discard(state, hand, card)
    if kind == AIRLIFT:
        arrive(state, seat, city)
    elif kind == GRANT:
        build(state, holder, city, detail)
    elif kind == RESILIENT:
        state.infection_discard &= ~(1 << city)
    elif kind == QUIET:
        state.quiet_night = 1
    elif kind == FORECAST:
        state.forecasting = 1
    elif kind == BORROWED_TIME:
        grant_actions(state, 2)
    elif kind == TRAVEL_BAN:
        begin_lasting(state, TRAVEL_BANNED, was_stored)
    elif kind >= SANITATION:
        begin_lasting(state, SANITIZED + kind - SANITATION, was_stored)
    elif kind == HOSPITAL:
        state.hospital = 1
    elif kind == ORDERS:
        state.orders = 1 << seat
    elif kind == ASSIGNMENT:
        change_role(state, seat, detail)
    elif kind == REEXAMINED:
        receive(state, seat, detail)
    elif kind == VACCINE:
        for place in range(city):
            remove_cubes(state, detail >> place * CITY_BITS & CITY_FIELD, state.just_cured - 1, 1)
    elif kind == REMOTE:
        for place in range(city):
            cube = detail >> place * CUBE_BITS & CUBE_FIELD
            remove_cubes(state, cube & CITY_FIELD, cube >> CITY_BITS, 1)
