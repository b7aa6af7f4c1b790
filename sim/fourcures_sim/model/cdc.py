"""The solo game: its first discards, and the moves that only the CDC has."""

from ..native.bits import count, has, members, mix
from ..native.jit import compiled
from ..tables import ALL_CITIES, CDC, COLORS, FIRST_DISCARDS, MOST_DISCARDS_OF_A_COLOR
from .arrays import CITIES_OF, COLOR_OF
from .board import change_role, receive
from .event_card_listing import add_each, unused_roles
from .moves import CDC_DRAW, EXCHANGE, REASSIGN, Moves, add
from .shuffling import FIRST_CARDS, pick
from .state import State


@compiled
def first_discards(epidemics: int, luck: int) -> int:
    key = mix(luck, FIRST_CARDS)
    while True:
        cards = most = 0
        for _ in range(FIRST_DISCARDS[epidemics]):
            cards |= 1 << pick(ALL_CITIES & ~cards, key)
        for color in range(COLORS):
            most = max(most, count(cards & CITIES_OF[color]))
        if most <= MOST_DISCARDS_OF_A_COLOR:
            return cards
        key = mix(key, FIRST_CARDS)


@compiled
def add_cdc_moves(state: State, moves: Moves) -> None:
    city = state.city[0]
    if has(state.stations, city):
        for role in members(unused_roles(state) & ~state.retired):
            add(moves, REASSIGN, 0, 0, role)
        for card in members(state.hand[0] & ALL_CITIES):
            add_each(moves, EXCHANGE, 0, state.hand[CDC] & CITIES_OF[COLOR_OF[city]], card)
    if state.deck_size:
        add(moves, CDC_DRAW, 0, 0, 0)


@compiled
def play_for_cdc(state: State, kind: int, given: int, detail: int) -> None:
    if kind == REASSIGN:
        state.retired |= 1 << state.role[0]
        change_role(state, 0, detail)
    elif kind == EXCHANGE:
        state.hand[CDC] ^= 1 << given
        state.hand[0] ^= 1 << detail
        receive(state, 0, given)
        receive(state, CDC, detail)
    else:
        state.cdc_draws = 1
