"""The compiled model's state.

A deck is the set of its cards, and a simulated draw picks among them by `luck`. So a state that
is made from a view holds no secret order, and a search cannot peek.
"""

import numpy as np

from ..native.records import Grid, Record, Row, array
from ..tables import CITIES, DISEASES, MAX_SEATS, ROLES

MAX_LAYERS = 32
MAX_PILES = 8
NOBODY = -1

PLAYING, WON, LOST = range(3)
# A turn's stages. The team decides while ACTING, before INTENSIFYING and when RESPONDING to the
# cards drawn; the other two are chance. A window between two drawn cards, or between two
# infection cards, is RESPONDING too.
ACTING, DRAWING, INTENSIFYING, RESPONDING, INFECTING = range(5)


class State(Record):
    status: int
    stage: int
    seats: int
    active: int
    actions_left: int
    actions_over: int  # still ACTING, in the window before the draw
    just_cured: int  # 1 + the color, while Rapid Vaccine Deployment may follow; else 0

    # Until the next turn starts:
    used: int  # the kinds of move that are allowed once a turn, and were made
    was_generalist: int
    hospital: int
    orders: int  # the pawn under Special Orders, as a mask
    treated: int  # the cities where the strain was treated
    rate_triggered: int  # this infection step has turned a city of the strain

    role: Row[int] = array(int, MAX_SEATS)
    seat_of: Row[int] = array(np.int8, ROLES)  # NOBODY for a role that is not in the game
    city: Row[int] = array(int, MAX_SEATS)
    hand: Row[int] = array(int, MAX_SEATS)
    unseen: Row[int] = array(np.int8, MAX_SEATS)  # how many more cards a private hand holds
    private: int  # the seats whose hands are not open to all
    viewer: int  # the seat from which the `unseen` cards are hidden
    hinted: int  # the cities where pawns with private hands stand, perhaps to offer that card
    known: int  # the cards in private hands that everybody knows of
    collected: Row[int] = array(int, MAX_SEATS)  # the colors that a seat says it gathers, as cards
    stored: int
    samples: Row[int] = array(np.int8, DISEASES)

    stations: int
    to_station: Row[int] = array(np.int8, CITIES)  # drives from each city to the nearest one
    cubes: Grid[int] = array(int, DISEASES, 3)  # [color, n]: the cities with more than n cubes
    colors: int  # 5 with Mutation's purple, else 4
    supply: Row[int] = array(int, DISEASES)
    cured: int
    eradicated: int
    outbreaks: int

    deck: int  # the player cards not seen yet, those in private hands included
    surplus: int  # how many of its event cards are not in the game; `luck` says which
    deck_size: int
    player_discard: int
    piles: int  # the last one is on top
    pile_size: Row[int] = array(np.int8, MAX_PILES)
    pile_epidemics: Row[int] = array(np.int8, MAX_PILES)
    epidemics_drawn: int
    epidemics_due: int  # drawn this turn, and still to strike
    mutations: int  # the Mutation events in the deck
    mutations_due: int  # and those drawn, and still to resolve

    layers: int  # the last one is on top
    layer: Row[int] = array(int, MAX_LAYERS)
    infection_discard: int
    infections_done: int
    quiet_night: int
    forecasting: int  # Forecast is played, and its cards are still to be arranged
    ban: int  # the seat whose next turn ends the Travel Ban, as a mask
    ban_stored: int  # it was played from storage, and will leave the game

    virulent: int  # whether the challenge is on
    strain: int  # NOBODY until the first epidemic
    in_force: int  # the virulent cards of the epidemics that are over
    virulent_due: int  # that of the epidemic under way, as a mask
    boxed: int  # strain cubes that have left the game

    withheld: int  # event cards that the deciding seat cannot count on now
    refused: Row[int] = array(int, MAX_SEATS)  # the kinds of move that each seat has declined

    luck: int  # seeds every simulated shuffle
    # A series of futures shares its infection shuffles, and each cuts them at another place:
    series: int  # seeds them in place of `luck`, unless 0
    cut: int
    epidemic_luck: float  # in [0, 1): the lower, the sooner the next epidemic
