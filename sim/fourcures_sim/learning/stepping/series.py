"""The series of actions that stands for a move of the model, as `series_of` has for a command."""

import numpy as np

from ...model import moves
from ...model.moves import CITY_BITS, CITY_FIELD, CUBE_BITS, CUBE_FIELD, NO_CITY, unpack
from ...model.queries import is_solo
from ...model.to_command import KINDS
from ...native.bits import members
from ...native.jit import compiled, inlined
from ...native.records import Row
from ...tables import (
    ALL_CITIES,
    CDC,
    CENTRIFUGE,
    CITIES,
    CITY_NAMES,
    COLOR_NAMES,
    DISEASES,
    DISH_NAMES,
    EVENT_CARD_NAMES,
    LINES,
    MUTATION_NAMES,
    ONTO_A_LINE,
    ROLE_NAMES,
)
from ..actions import ACTIONS, DONE
from .flow import ACTIONS as ACTIONS_PHASE
from .game import Game, Series

_CITY, _COLOR = CITY_NAMES[0], COLOR_NAMES[0]
NAME, FIRST_EVENT_CARD = ACTIONS[f"name:{_CITY}"], ACTIONS[EVENT_CARD_NAMES[0]]
# In the actions, the Mutation cards follow the event cards; in the model, the cities.
MUTATION_CARD = ACTIONS["name:mutation_1"]
_PAWN, _SEAT, _SAMPLES = ACTIONS["pawn:1"] - 1, ACTIONS["seat:0"], ACTIONS["samples"]
_COLOR_NAME, _ROLE = ACTIONS[f"color:{_COLOR}"], ACTIONS[f"role:{ROLE_NAMES[0]}"]
_END_ACTIONS, _CDC = ACTIONS["end_actions"], ACTIONS["cdc"]
_DISH, _LINE = ACTIONS[f"dish:{DISH_NAMES[0]}"], ACTIONS["line:0"]
_OPENINGS = {
    moves.DRIVE: f"drive:{_CITY}",
    moves.SHUTTLE: f"shuttle_flight:{_CITY}",
    moves.DISPATCH: "dispatch",
    moves.DIRECT: f"direct_flight:{_CITY}",
    moves.CHARTER: f"charter_flight:{_CITY}",
    moves.OPERATIONS_FLIGHT: "operations_flight",
    moves.BUILD: "build_station",
    moves.TREAT: f"treat:{_COLOR}",
    moves.TAKE_SAMPLE: "take_sample",
    moves.GIVE: "give_card",
    moves.TAKE: "take_card",
    moves.STORE: "store_event",
    moves.RETRIEVE: "retrieve_card",
    moves.CURE: f"cure:{_COLOR}",
    moves.ACQUIRE: "acquire_card",
    moves.RETURN_SAMPLE: "return_sample",
    **dict(enumerate(EVENT_CARD_NAMES, moves.AIRLIFT)),
    moves.DISCARD: f"discard:{_CITY}",
    moves.ARRANGE: f"name:{_CITY}",
    moves.MUTATE: f"name:{MUTATION_NAMES[0]}",
    moves.PASS: "pass",
    **{KINDS[name]: name for name in ("fly", "send_card", "remove_cube", "move_teammate")},
    **{KINDS[name]: name for name in ("reassign", "exchange", "draw_card", "end_actions")},
    **{KINDS[name]: name for name in ("characterize", "process", "test_cure", "sequence")},
    **{KINDS[name]: name for name in ("place_sequence", "skip", "capture")},
}
_OPENING: Row[int] = np.array([ACTIONS[_OPENINGS[kind]] for kind in range(len(_OPENINGS))])
_BY_NAME: Row[int] = np.array([sorted(COLOR_NAMES).index(color) for color in COLOR_NAMES])


def _kinds(*kinds: int) -> int:
    return sum(1 << kind for kind in kinds)


_TRAVEL = _kinds(moves.DRIVE, moves.SHUTTLE, moves.DIRECT, moves.CHARTER)
_OPENS_WITH_DETAIL = _kinds(moves.TREAT, moves.DISCARD, moves.MUTATE)
# The fields that follow the opening, in this order.
_SEAT_FIRST = _kinds(moves.DISPATCH, moves.AIRLIFT, moves.ASSIGNMENT, moves.ORDERS, moves.ESCORT)
_CITY_NEXT = _kinds(
    moves.DISPATCH, moves.OPERATIONS_FLIGHT, moves.AIRLIFT, moves.GRANT, moves.RESILIENT
) | _kinds(moves.FLY, moves.ESCORT, moves.EXCHANGE)
_SEAT_LAST = _kinds(moves.GIVE, moves.TAKE, moves.SEND, moves.ACQUIRE, moves.REEXAMINED)
_CARD_NEXT = _SEAT_LAST | _kinds(
    moves.OPERATIONS_FLIGHT, moves.STORE, moves.EXCHANGE, moves.REMOVE_CUBE
)
_REPLACES = _kinds(moves.BUILD, moves.GRANT)
_COLOR_NEXT = _kinds(moves.TAKE_SAMPLE, moves.RETURN_SAMPLE)


@compiled
def place_of(game: Game, seat: int) -> int:
    """A seat's number, counted on from the deciding seat."""
    return seat - game.you if seat >= game.you else seat - game.you + game.state.seats


@inlined
def first_action(game: Game, move: int) -> int:
    kind, seat, city, detail = unpack(move)
    if _TRAVEL >> kind & 1:
        return _OPENING[kind] + city if seat == game.you else _PAWN + place_of(game, seat)
    if kind == moves.PASS and game.phase == ACTIONS_PHASE:
        return _END_ACTIONS
    first_field = detail if _OPENS_WITH_DETAIL >> kind & 1 else city if kind == moves.CURE else 0
    return _OPENING[kind] + first_field


@compiled
def targets_for(first: int) -> int:
    """The cities that a move may choose freely, in a series that starts so."""
    if first > _PAWN:
        return ALL_CITIES
    city = first - _OPENING[moves.CHARTER]
    return 1 << city if 0 <= city < CITIES else 0


@compiled
def append(series: Series, action: int) -> None:
    series.items[series.length] = action
    series.length += 1


@compiled
def write_series(game: Game, move: int, series: Series) -> None:
    kind, seat, city, detail = unpack(move)
    series.length = 0
    append(series, first_action(game, move))
    if _TRAVEL >> kind & 1 and seat != game.you:
        append(series, _OPENING[kind] + city)
    if _SEAT_FIRST >> kind & 1:
        append(series, _SEAT + place_of(game, seat))
    if _CITY_NEXT >> kind & 1:
        append(series, NAME + city)
    if _CARD_NEXT >> kind & 1 or (_REPLACES >> kind & 1 and detail != NO_CITY):
        append(series, NAME + detail)
    if kind == moves.REEXAMINED and seat == CDC and is_solo(game.state):
        append(series, _CDC)
    elif _SEAT_LAST >> kind & 1 or (kind == moves.FLY and seat != game.you):
        append(series, _SEAT + place_of(game, seat))
    if _COLOR_NEXT >> kind & 1:
        append(series, _COLOR_NAME + detail)
    elif kind == moves.DRIVE and detail:
        append(series, _COLOR_NAME + detail - 1)
    elif kind == moves.TREAT:
        if city:
            append(series, NAME + city - 1)
        if seat:
            append(series, _DISH + seat - 1)
    elif kind == moves.REMOVE_CUBE:
        append(series, NAME + city)
    elif moves.CHARACTERIZE <= kind <= moves.PLACE:
        _append_lab_fields(series, kind, seat, city, detail)
    elif kind == moves.ASSIGNMENT or kind == moves.REASSIGN:
        append(series, _ROLE + detail)
    elif kind == moves.CURE:
        if seat:
            append(series, _SAMPLES)
        for card in members(detail):
            append(series, NAME + card)
    elif kind == moves.VACCINE:
        for place in range(city):
            append(series, NAME + (detail >> place * CITY_BITS & CITY_FIELD))
    elif kind == moves.REMOTE:
        _append_cubes(series, detail, city)
    append(series, DONE)


@compiled
def _append_lab_fields(series: Series, kind: int, line: int, city: int, detail: int) -> None:
    if kind == moves.PROCESS:
        append(series, _DISH + city)
        append(series, _DISH + detail // DISEASES)
        if detail // DISEASES == CENTRIFUGE:
            append(series, _COLOR_NAME + detail % DISEASES)
        elif detail // DISEASES == ONTO_A_LINE:
            append(series, _LINE + line)
    elif kind != moves.SEQUENCE and line < LINES:
        append(series, _LINE + line)
    if kind == moves.CHARACTERIZE:
        append(series, _COLOR_NAME + city)
        append(series, NAME + detail)
    elif kind == moves.TEST:
        append(series, NAME + detail)
        if city != NO_CITY:
            append(series, NAME + city)


@compiled
def _append_cubes(series: Series, codes: int, cubes: int) -> None:
    """The engine sorts them by the names of their cities, and then of their colors."""
    swapped = cubes == 2 and _rank(codes & CUBE_FIELD) > _rank(codes >> CUBE_BITS)
    for place in range(cubes):
        code = codes >> (place ^ swapped) * CUBE_BITS & CUBE_FIELD
        append(series, NAME + (code & CITY_FIELD))
        append(series, _COLOR_NAME + (code >> CITY_BITS))


@compiled
def _rank(code: int) -> int:
    return (code & CITY_FIELD) << 3 | _BY_NAME[code >> CITY_BITS]
