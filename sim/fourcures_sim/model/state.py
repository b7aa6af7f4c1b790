"""The compiled model's state.

A deck is the set of its cards, and a simulated draw picks among them by `luck`. So a state that
is made from a view holds no secret order, and a search cannot peek.
"""

import numpy as np

from ..native.records import Grid, Record, Row, array, kept_as
from ..tables import CITIES, DISEASES, DISHES, LASTING_CARDS, LINES, MAX_SEATS, ROLES

MAX_LAYERS = 32
MAX_PILES = 8
NOBODY = -1
NO_TURN = 1 << MAX_SEATS

PLAYING, WON, LOST = range(3)
# A turn's stages. The team decides while ACTING, before INTENSIFYING and when RESPONDING to the
# cards drawn; the other two are chance. A window between two drawn cards, or between two
# infection cards, is RESPONDING too. The CDC is ACTING, after the infections.
ACTING, DRAWING, INTENSIFYING, RESPONDING, INFECTING = range(5)

_SMALL = kept_as(np.int8)  # a search copies whole states, so their size is its speed


class Line(Record):
    """A line of research. Each of its cards and its color is NOBODY while it has none."""

    cubes: int = kept_as(np.int32)  # a heap
    empty: int = kept_as(np.int32)  # its spots, as a heap
    card: int = _SMALL
    color: int = _SMALL
    characterized_by: int = _SMALL
    tested_by: int = _SMALL


class Lab(Record):
    dishes: Row[int] = array(np.int32, DISHES)  # heaps
    lines: Row[Line] = array(Line, LINES)
    deck: int = kept_as(np.int16)
    discard: int = kept_as(np.int16)
    refills: int = _SMALL
    colors_seen: int = _SMALL
    shown: int = _SMALL  # the card that is to be placed, as 1 + its number
    bonus: int = _SMALL  # a builder's lab action is due
    asked: int = _SMALL  # the hand that decides on either
    # Cards that moves have called for, and `lab.turn_sequences` has yet to turn:
    to_show: int = _SMALL
    to_reopen: int = kept_as(np.int16)  # lines


class Terrorist(Record):
    """What the players know of him. Luck settles his city and his cards only as they show."""

    suspects: int  # the cities where he could be
    # Of those, what moves have tried, and `terrorist.search` has yet to settle:
    searched: int
    ambushed: int  # with an action left to capture him
    plays: int = _SMALL  # whether the challenge is on
    cards: int = _SMALL  # how many; they stay in the infection deck until he plays them


class State(Record):
    # These come first, for NumPy does not align a record within another.
    terrorist: Terrorist
    lab: Lab
    has_lab: int = _SMALL

    status: int = _SMALL
    stage: int = _SMALL
    seats: int = _SMALL  # the players' alone; see `seating.py`
    hands: int = _SMALL  # one more in the solo game
    active: int = _SMALL
    actions_left: int = _SMALL
    actions_over: int = _SMALL  # still ACTING, in the window before the draw
    just_cured: int = _SMALL  # 1 + the color, while Rapid Vaccine Deployment may follow; else 0

    # Until the next turn starts:
    used: int  # the kinds of move that are allowed once a turn, and were made
    was_generalist: int = _SMALL
    hospital: int = _SMALL
    orders: int = _SMALL  # the pawn under Special Orders, as a mask
    treated: int  # the cities where the strain was treated
    rate_triggered: int = _SMALL  # this infection step has turned a city of the strain

    role_pool: int
    role: Row[int] = array(int, MAX_SEATS)
    seat_of: Row[int] = array(np.int8, ROLES)  # NOBODY for a role that is not in the game
    city: Row[int] = array(int, MAX_SEATS)
    hand: Row[int] = array(int, MAX_SEATS)
    unseen: Row[int] = array(np.int8, MAX_SEATS)  # how many more cards a private hand holds
    private: int = _SMALL  # the seats whose hands are not open to all
    viewer: int = _SMALL  # the seat from which the `unseen` cards are hidden
    hinted: int  # the cities where pawns with private hands stand, perhaps to offer that card
    known: int  # the cards in private hands that everybody knows of
    collected: Row[int] = array(int, MAX_SEATS)  # the colors that a seat says it gathers, as cards
    stored: int
    samples: Row[int] = array(np.int8, DISEASES)

    stations: int
    to_station: Row[int] = array(np.int8, CITIES)  # drives from each city to the nearest one
    cubes: Grid[int] = array(int, DISEASES, 3)  # [color, n]: the cities with more than n cubes
    colors: int = _SMALL  # 5 with purple, else 4
    panic: int = _SMALL
    supply: Row[int] = array(int, DISEASES)
    cured: int = _SMALL
    eradicated: int = _SMALL
    outbreaks: int = _SMALL

    deck: int  # the player cards not seen yet, those in private hands included
    surplus: int = _SMALL  # how many of its event cards are not in the game; `luck` says which
    deck_size: int = _SMALL
    player_discard: int
    piles: int = _SMALL  # the last one is on top
    pile_size: Row[int] = array(np.int8, MAX_PILES)
    pile_epidemics: Row[int] = array(np.int8, MAX_PILES)
    epidemics_drawn: int = _SMALL
    epidemics_due: int = _SMALL  # drawn this turn, and still to strike
    mutations: int = _SMALL  # the Mutation events in the deck
    mutations_due: int = _SMALL  # and those drawn, and still to resolve

    layers: int = _SMALL  # the last one is on top
    layer: Row[int] = array(int, MAX_LAYERS)
    infection_discard: int
    infections_done: int = _SMALL
    quiet_night: int = _SMALL
    forecasting: int = _SMALL  # Forecast is played, and its cards are still to be arranged
    # For each lasting event in force, the seat whose next turn ends it, as a mask, or NO_TURN:
    lasting: Row[int] = array(np.int8, len(LASTING_CARDS))
    lasting_stored: int = _SMALL  # those played from storage, which will leave the game
    discount: int = _SMALL  # cards off the price of every cure

    virulent: int  # the challenge's cards, if it is on
    strain: int = _SMALL  # NOBODY until the first epidemic
    in_force: int  # the virulent cards of the epidemics that are over
    virulent_due: int  # that of the epidemic under way, as a mask
    boxed: int = _SMALL  # strain cubes that have left the game

    cdc_acts: int = _SMALL  # until the seat's next turn starts
    cdc_draws: int = _SMALL  # it has called for a card, which `cdc.draw_for_cdc` has yet to turn
    retired: int  # roles

    withheld: int  # event cards that the deciding seat cannot count on now
    refused: Row[int] = array(int, MAX_SEATS)  # the kinds of move that each seat has declined

    luck: int  # seeds every simulated shuffle
    # A series of futures shares its infection shuffles, and each cuts them at another place:
    series: int  # seeds them in place of `luck`, unless 0
    cut: int
    epidemic_luck: float  # in [0, 1): the lower, the sooner the next epidemic
