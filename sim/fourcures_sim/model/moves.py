"""A move packed into one integer: its kind, a seat, a city and a detail."""

from ..native.jit import compiled
from ..native.records import Record, Row, array
from ..tables import CITIES, MAX_SEATS

# Actions. The seat is the pawn that moves, or the other party to a hand-over.
DRIVE, SHUTTLE, DISPATCH = range(3)
DIRECT, CHARTER, OPERATIONS_FLIGHT = range(3, 6)  # detail: the card paid
BUILD = 6  # detail: the station replaced, or NO_CITY
TREAT = 7  # detail: the color
GIVE, TAKE, STORE = range(8, 11)  # detail: the card
CURE = 11  # detail: the mask of the cards
# Free moves. The event cards are in the order of their cards.
AIRLIFT, FORECAST, GRANT, QUIET, RESILIENT = range(12, 17)  # GRANT's detail is as BUILD's
DISCARD = 17  # detail: the card
ARRANGE = 18  # city: how many cards; detail: the cards, CITY_BITS each, the next drawn lowest
PASS = 19  # ends the stage

NO_CITY = CITIES
CITY_BITS = 6
CITY_FIELD = (1 << CITY_BITS) - 1
_SEAT_SHIFT, _CITY_SHIFT, _DETAIL_SHIFT = 5, 7, 13
# The longest list is a Government Grant and an Airlift beside a Dispatcher's charter flights.
MAX_MOVES = 1024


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
    seat = move >> _SEAT_SHIFT & MAX_SEATS - 1
    return kind_of(move), seat, move >> _CITY_SHIFT & CITY_FIELD, move >> _DETAIL_SHIFT


@compiled
def add(moves: Moves, kind: int, seat: int, city: int, detail: int) -> None:
    moves.items[moves.length] = pack(kind, seat, city, detail)
    moves.length += 1


@compiled
def refusal(kind: int, seat: int) -> int:
    """The bit of `State.refusals` that says the seat has declined this kind of move."""
    return 1 << kind * MAX_SEATS + seat if kind <= AIRLIFT else 0
