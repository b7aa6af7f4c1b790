"""A move packed into one integer: its kind, a seat, a city and a detail."""

from ..native.jit import compiled
from ..native.records import Record, Row, array
from ..tables import AIRLIFT_CARD, CITIES, DISEASES

# Actions. The seat is the pawn that moves, or the other party to a hand-over.
DRIVE = 0  # detail: 1 + the color that Mobile Hospital takes, if there is a choice
SHUTTLE = 1
FLY = 2  # seat: the Pilot's passenger, or else himself
DISPATCH = 3
DIRECT, CHARTER, OPERATIONS_FLIGHT = range(4, 7)  # detail: the card paid
BUILD = 7  # detail: the station replaced, or NO_CITY
TREAT = 8  # seat: 1 + the sample's dish; city: 1 + a linked one; both else 0. Detail: the color
TAKE_SAMPLE = 9  # detail: the color
GIVE, TAKE, SEND, STORE, RETRIEVE, REMOVE_CUBE = range(10, 16)  # detail: the card
CAPTURE = 16
REASSIGN = 17  # detail: the role
EXCHANGE = 18  # city: the CDC's card; detail: the seat's
CDC_DRAW = 19
CURE = 20  # seat: whether samples are paid; city: the color; detail: the mask of the cards
# The lab's moves, of which the first four may cost an action. The seat is the line.
CHARACTERIZE = 21  # city: the color; detail: the card
PROCESS = 22  # city: the dish; detail: its `route`
TEST = 23  # city: that of the cube, or NO_CITY; detail: the card
SEQUENCE = 24
PLACE = 25  # seat: LINES discards the card
SKIP = 26
# Free moves.
ACQUIRE = 27  # as TAKE
RETURN_SAMPLE = 28  # detail: the color
ESCORT = 29  # the Field Director moves a teammate
REST = 30  # the CDC does no more
# The event cards, in the order of their cards.
AIRLIFT, FORECAST, GRANT, QUIET, RESILIENT = range(31, 36)  # GRANT's detail is as BUILD's
BORROWED_TIME, TRAVEL_BAN, HOSPITAL = range(36, 39)
ASSIGNMENT = 39  # detail: the role
VACCINE = 40  # city: how many cubes; detail: their cities, CITY_BITS each, the first lowest
REEXAMINED = 41  # seat: the hand; detail: the card
REMOTE = 42  # city: how many cubes; detail: each one's `cube_code`, CUBE_BITS each, sorted
ORDERS, SANITATION, ZONE_BAN, BREAKTHROUGH = range(43, 47)
DISCARD = 47  # seat: the hand; detail: the card
ARRANGE = 48  # city: how many cards; detail: the cards, CITY_BITS each, the next drawn lowest
MUTATE = 49  # detail: the Mutation event that goes first
PASS = 50  # ends the stage

# The kinds whose seat is one of the table's.
WITH_A_SEAT = (
    *(*range(BUILD), GIVE, TAKE, SEND, ACQUIRE, RETURN_SAMPLE, ESCORT),
    *(AIRLIFT, ASSIGNMENT, REEXAMINED, ORDERS, DISCARD),
)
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
    return 1 << AIRLIFT_CARD + kind - AIRLIFT if AIRLIFT <= kind <= BREAKTHROUGH else 0


@compiled
def cube_code(city: int, color: int) -> int:
    return color << CITY_BITS | city


@compiled
def route(into: int, color: int) -> int:
    """Where a dish is emptied, and the color that the centrifuge keeps."""
    return into * DISEASES + color
