"""A move packed into one integer: its kind, a seat, a city and a detail."""

from ..native.jit import compiled
from ..native.records import Record, Row, array
from ..tables import AIRLIFT_CARD, CITIES

# Actions. The seat is the pawn that moves, or the other party to a hand-over.
DRIVE = 0  # detail: 1 + the color that Mobile Hospital takes, if there is a choice
SHUTTLE, DISPATCH = range(1, 3)
DIRECT, CHARTER, OPERATIONS_FLIGHT = range(3, 6)  # detail: the card paid
BUILD = 6  # detail: the station replaced, or NO_CITY
TREAT, TAKE_SAMPLE = range(7, 9)  # detail: the color
GIVE, TAKE, STORE, RETRIEVE = range(9, 13)  # detail: the card
CURE = 13  # seat: whether samples are paid; city: the color; detail: the mask of the cards
# Free moves.
ACQUIRE = 14  # as TAKE
RETURN_SAMPLE = 15  # detail: the color
# The event cards, in the order of their cards.
AIRLIFT, FORECAST, GRANT, QUIET, RESILIENT = range(16, 21)  # GRANT's detail is as BUILD's
BORROWED_TIME, TRAVEL_BAN, HOSPITAL = range(21, 24)
ASSIGNMENT = 24  # detail: the role
VACCINE = 25  # city: how many cubes; detail: their cities, CITY_BITS each, the first lowest
REEXAMINED = 26  # detail: the card
REMOTE = 27  # city: how many cubes; detail: each one's `cube_code`, CUBE_BITS each, sorted
ORDERS = 28
DISCARD = 29  # detail: the card
ARRANGE = 30  # city: how many cards; detail: the cards, CITY_BITS each, the next drawn lowest
MUTATE = 31  # detail: the Mutation event that goes first
PASS = 32  # ends the stage

NO_CITY = CITIES
CITY_BITS, CUBE_BITS = 6, 9
CITY_FIELD, CUBE_FIELD = (1 << CITY_BITS) - 1, (1 << CUBE_BITS) - 1
_SEAT_SHIFT, _CITY_SHIFT, _DETAIL_SHIFT = 6, 9, 15
# The longest lists are Remote Treatment's and Rapid Vaccine Deployment's on a crowded board.
MAX_MOVES = 16384


class Moves(Record):
    length: int
    items: Row[int] = array(int, MAX_MOVES)


@compiled
def pack(kind: int, seat: int, city: int, detail: int) -> int:
    return kind | seat << _SEAT_SHIFT | city << _CITY_SHIFT | detail << _DETAIL_SHIFT


@compiled
def kind_of(move: int) -> int:
    return move & (1 << _SEAT_SHIFT) - 1


@compiled
def unpack(move: int) -> tuple[int, int, int, int]:
    seat = move >> _SEAT_SHIFT & (1 << _CITY_SHIFT - _SEAT_SHIFT) - 1
    return kind_of(move), seat, move >> _CITY_SHIFT & CITY_FIELD, move >> _DETAIL_SHIFT


@compiled
def add(moves: Moves, kind: int, seat: int, city: int, detail: int) -> None:
    moves.items[moves.length] = pack(kind, seat, city, detail)
    moves.length += 1


@compiled
def card_of(kind: int) -> int:
    """The event card that a kind of move plays, as a mask; 0 for other kinds."""
    return 1 << AIRLIFT_CARD + kind - AIRLIFT if AIRLIFT <= kind <= ORDERS else 0


@compiled
def cube_code(city: int, color: int) -> int:
    return color << CITY_BITS | city
