"""Dealing player cards: a new game, and a draw."""

from ..native.bits import count, fraction, members, mix
from ..native.jit import compiled
from ..native.records import Record, Row, array
from ..tables import (
    ALL_CITIES,
    ALL_EVENT_CARDS,
    ALL_MUTATIONS,
    COLORS,
    CUBES_PER_COLOR,
    LAB_DISCOUNT,
    MAX_SEATS,
    MUTATION_CARDS,
    PURPLE,
    PURPLE_SUPPLY,
    ROLES,
    STARTING_CITY,
    STARTING_CUBES,
    STARTING_HANDS,
)
from . import shuffling
from .arrays import COLOR_OF, POPULATIONS
from .board import set_stations
from .cdc import first_discards
from .infection import infect
from .infection_deck import top_infection_card, turn_over
from .lab import open_lab
from .shuffling import CARD_FIELD, pick, top_place
from .state import NOBODY, State
from .terrorist import FIRST_CARDS
from .turns import start_turn


class Deal(Record):
    """A game's options."""

    seats: int
    epidemics: int
    event_cards: int  # the pool
    event_count: int  # how many of them are in use
    roles: int  # the pool
    chosen: Row[int] = array(int, MAX_SEATS)  # a seat's role as a mask, or 0 for any
    private: int  # the seats whose hands are private
    virulent: int  # the challenge's cards
    mutation: int  # with Worldwide Panic too
    panic: int
    lab: int
    terrorist: int  # who is not among the seats


@compiled
def set_up(state: State, deal: Deal, luck: int) -> None:
    """Deal a new game into a blank state."""
    state.luck = luck
    state.epidemic_luck = fraction(mix(luck, shuffling.EPIDEMICS))
    state.seats, state.private = deal.seats, deal.private
    state.hands, state.role_pool = max(2, deal.seats), deal.roles
    state.virulent, state.strain, state.panic = deal.virulent, NOBODY, deal.panic
    if deal.lab:
        state.has_lab, state.discount = 1, LAB_DISCOUNT
        open_lab(state)
    for role in range(ROLES):
        state.seat_of[role] = NOBODY
    set_stations(state, 1 << STARTING_CITY)
    _infect_first_cities(state, deal)
    _deal_roles(state, deal)
    if deal.terrorist:
        him = state.terrorist
        him.plays, him.cards, him.suspects = 1, FIRST_CARDS, ALL_CITIES ^ 1 << STARTING_CITY
    state.player_discard = first_discards(deal.epidemics, luck) if deal.seats == 1 else 0
    state.deck = ALL_CITIES ^ state.player_discard | deal.event_cards
    state.surplus = count(deal.event_cards) - deal.event_count
    first = largest = 0
    for seat in range(state.hands):
        for _ in range(STARTING_HANDS[deal.seats]):
            # A shuffle of its own, or the Mutation events would tend to lie on top of the rest.
            card = pick(in_the_game(state), mix(luck, shuffling.HIDDEN_HANDS))
            move_to_hand(state, seat, 1 << card)
        for card in members(state.hand[seat] & ALL_CITIES):
            if POPULATIONS[card] > largest and seat < deal.seats:
                first, largest = seat, POPULATIONS[card]
    state.mutations = ALL_MUTATIONS if deal.mutation else 0
    cards = count(state.deck) - state.surplus + count(state.mutations)
    state.piles = deal.epidemics
    state.deck_size = cards + deal.epidemics
    for pile in range(deal.epidemics):
        state.pile_size[pile] = (cards + pile) // deal.epidemics + 1
        state.pile_epidemics[pile] = 1
    start_turn(state, first)


@compiled
def _infect_first_cities(state: State, deal: Deal) -> None:
    state.colors = COLORS + (deal.mutation | deal.terrorist)
    for color in range(state.colors):
        state.supply[color] = PURPLE_SUPPLY[state.panic] if color == PURPLE else CUBES_PER_COLOR
    state.layers = 1
    state.layer[0] = ALL_CITIES
    state.infection_discard = MUTATION_CARDS if deal.mutation else 0
    for place in range(len(STARTING_CUBES)):
        city = top_infection_card(state)
        turn_over(state, city)
        infect(state, city, COLOR_OF[city], STARTING_CUBES[place])
        if state.panic and place % 3 == 0:
            infect(state, city, PURPLE, 1 + place // 3)


@compiled
def _deal_roles(state: State, deal: Deal) -> None:
    free = deal.roles
    for seat in range(deal.seats):
        free &= ~deal.chosen[seat]
    for seat in range(deal.seats):
        role = pick(deal.chosen[seat] or free, mix(state.luck, shuffling.ROLES))
        free &= ~(1 << role)
        state.role[seat] = role
        state.seat_of[role] = seat
        state.city[seat] = STARTING_CITY


@compiled
def draw(state: State, seat: int) -> None:
    """The top card that is no epidemic."""
    cards = in_the_game(state)
    card = top_place(cards, mix(state.luck, shuffling.PLAYER_DECK), 0)
    mutation = top_place(state.mutations, mix(state.luck, shuffling.MUTATIONS), 0)
    if mutation < card:
        state.mutations ^= 1 << (mutation & CARD_FIELD)
        state.mutations_due |= 1 << (mutation & CARD_FIELD)
    elif cards:
        move_to_hand(state, seat, 1 << (card & CARD_FIELD))


@compiled
def in_the_game(state: State) -> int:
    """The unseen cards, less the event cards that this luck leaves in the box."""
    cards = state.deck
    for _ in range(min(state.surplus, count(cards & ALL_EVENT_CARDS))):
        cards ^= 1 << pick(cards & ALL_EVENT_CARDS, mix(state.luck, shuffling.EVENTS))
    return cards


@compiled
def move_to_hand(state: State, seat: int, card: int) -> None:
    state.deck ^= card
    state.hand[seat] |= card
