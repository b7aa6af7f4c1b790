"""Simulated deals and draws.

A card's place in a shuffle is a hash of the card and the state's luck. Two plans tried with the
same luck therefore meet the same cards, and their difference is not drowned in noise.
"""

from ..native.bits import count, fraction, members, mix
from ..native.jit import compiled
from ..tables import ALL_CITIES, COLORS, CUBES_PER_COLOR, MAX_SEATS, ROLES, STARTING_CITY
from .arrays import CITIES_OF, COLOR_OF
from .effects import set_stations
from .infection import infect, intensify
from .state import (
    ACTING,
    DRAWING,
    INFECTING,
    INTENSIFYING,
    LOST,
    NOBODY,
    PLAYING,
    RESPONDING,
    State,
    infection_rate,
    seat_after,
)

# Labels that keep the shuffles apart; the infection deck's is the number of epidemics so far.
_PLAYER_DECK, _ROLES, _BOTTOM, _EPIDEMICS, _HIDDEN_HANDS = range(-5, 0)
_TRUST_IN_HINTS = 0.45
_START_OF_A_SET = 2
_GOLDEN_RATIO = 0.6180339887498949


@compiled
def pick(cards: int, key: int) -> int:
    """The top card of the shuffle that `key` stands for."""
    first = (1 << 63) - 1
    for card in members(cards):
        first = min(first, mix(key, card) & ~63 | card)
    return first & 63


@compiled
def set_luck(state: State, seed: int, sample: int) -> None:
    """Give the state one of a series of futures, spread evenly over the epidemic's timing."""
    state.luck = mix(seed, sample)
    state.epidemic_luck = (fraction(seed) + sample * _GOLDEN_RATIO) % 1


@compiled
def top_infection_card(state: State) -> int:
    return pick(state.layer[state.layers - 1], mix(state.luck, state.epidemics_drawn))


@compiled
def end_stage(state: State) -> None:
    """The team has nothing more to play at this point of the turn."""
    state.withheld = state.refusals = 0
    if state.stage == ACTING:
        state.actions_left = state.operations_flight_used = 0
        state.stage = DRAWING
    elif state.stage == INTENSIFYING:
        intensify(state)
        state.stage = RESPONDING
    else:
        state.stage = INFECTING


@compiled
def run_to_decision(state: State) -> None:
    """Let chance have its turn, if it is chance's turn."""
    if state.stage == DRAWING:
        _draw_player_cards(state)
    if state.stage == RESPONDING and state.epidemics_due:
        _strike(state)
    if state.stage == INFECTING:
        _infection_step(state)


@compiled
def deal_unseen(state: State, luck: int) -> None:
    """Fill the private hands with a guess. Players tend to wait where they can hand a card over."""
    key = mix(luck, _HIDDEN_HANDS)
    for seat in range(state.seats):
        card = state.hinted & state.deck & 1 << state.city[seat]
        if card and state.unseen[seat] and fraction(mix(key, -1 - seat)) < _TRUST_IN_HINTS:
            state.deck ^= card
            state.hand[seat] |= card
            state.unseen[seat] -= 1
    for seat in range(state.seats):
        _deal_collected(state, seat, key)
    for seat in range(state.seats):
        for _ in range(state.unseen[seat]):
            _draw(state, seat, key)
        state.unseen[seat] = 0


@compiled
def _deal_collected(state: State, seat: int, key: int) -> None:
    """One who says that it collects a color has a start on it."""
    for color in range(COLORS):
        suit = state.collected[seat] & CITIES_OF[color]
        for _ in range(_START_OF_A_SET - count(state.hand[seat] & suit)):
            if state.unseen[seat] and state.deck & suit:
                card = 1 << pick(state.deck & suit, key)
                state.deck ^= card
                state.hand[seat] |= card
                state.unseen[seat] -= 1


@compiled
def set_up(state: State, seats: int, epidemics: int, event_cards: int, luck: int) -> None:
    """Deal a new game with random roles into a blank state."""
    state.luck = luck
    state.epidemic_luck = fraction(mix(luck, _EPIDEMICS))
    state.seats = seats
    state.actions_left = 4
    set_stations(state, 1 << STARTING_CITY)
    _infect_first_cities(state)
    _deal_roles(state)
    state.deck = ALL_CITIES | event_cards
    for seat in range(seats):
        for _ in range(MAX_SEATS + 2 - seats):
            _draw(state, seat, mix(luck, _PLAYER_DECK))
    cards = count(state.deck)
    state.piles = epidemics
    state.deck_size = cards + epidemics
    for pile in range(epidemics):
        state.pile_size[pile] = (cards + pile) // epidemics + 1
        state.pile_epidemics[pile] = 1


@compiled
def _infect_first_cities(state: State) -> None:
    for color in range(COLORS):
        state.supply[color] = CUBES_PER_COLOR
    state.layers = 1
    state.layer[0] = ALL_CITIES
    for drawn in range(9):
        city = top_infection_card(state)
        state.layer[0] ^= 1 << city
        state.infection_discard |= 1 << city
        for level in range(3 - drawn // 3):
            state.cubes[COLOR_OF[city], level] |= 1 << city
            state.supply[COLOR_OF[city]] -= 1


@compiled
def _deal_roles(state: State) -> None:
    free = (1 << ROLES) - 1
    for role in range(ROLES):
        state.seat_of[role] = NOBODY
    for seat in range(state.seats):
        role = pick(free, mix(state.luck, _ROLES))
        free ^= 1 << role
        state.role[seat] = role
        state.seat_of[role] = seat
        state.city[seat] = STARTING_CITY


@compiled
def _draw(state: State, seat: int, key: int) -> None:
    if state.deck:
        card = 1 << pick(state.deck, key)
        state.deck ^= card
        state.hand[seat] |= card


@compiled
def _draw_player_cards(state: State) -> None:
    if state.deck_size < 2:
        state.status = LOST
        return
    for _ in range(2):
        if _turn_up_epidemic(state):
            state.epidemics_due += 1
        else:
            _draw(state, state.active, mix(state.luck, _PLAYER_DECK))
    state.stage = RESPONDING


@compiled
def _turn_up_epidemic(state: State) -> bool:
    """Take a card off the top pile. One number places its epidemic, so samples can be spread."""
    top = state.piles - 1
    size, epidemics = state.pile_size[top], state.pile_epidemics[top]
    place = state.epidemic_luck * size
    is_epidemic = place < epidemics
    if is_epidemic:
        state.pile_epidemics[top] -= 1
        state.epidemic_luck = fraction(mix(mix(state.luck, _EPIDEMICS), state.deck_size))
    else:
        state.epidemic_luck = min((place - epidemics) / (size - epidemics), 1 - 1e-9)
    state.deck_size -= 1
    state.pile_size[top] -= 1
    state.piles -= size == 1
    return is_epidemic


@compiled
def _strike(state: State) -> None:
    state.epidemics_due -= 1
    state.epidemics_drawn += 1
    state.stage = INTENSIFYING
    if state.layers:
        key = mix(mix(state.luck, _BOTTOM), state.epidemics_drawn)
        infect(state, pick(state.layer[0], key), 3)


@compiled
def _infection_step(state: State) -> None:
    if state.quiet_night and not state.infections_done:
        state.quiet_night = 0
    else:
        for _ in range(state.infections_done, infection_rate(state.epidemics_drawn)):
            if state.layers and state.status == PLAYING:
                infect(state, top_infection_card(state), 1)
    state.infections_done = 0
    state.active = seat_after(state, 1)
    state.actions_left = 4
    state.stage = ACTING
