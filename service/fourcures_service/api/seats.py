"""Routes about who sits where."""

from flask import Response

from fourcures_engine.core.pieces import MOST_SEATS
from fourcures_table.wire import Json

from . import examples
from .call import Call, require_short
from .entrants import SEATING_ERRORS, admit_seats
from .games import GAME_IN_PATH
from .play import OUTCOME
from .routes import Body, Reply, Routes
from .schemas import requests, views

_SEAT_IN_PATH = {
    "description": "The seat's number, from 0.",
    "schema": {"type": "integer", "minimum": 0, "maximum": MOST_SEATS - 1},
    "example": 0,
}
routes = Routes("seats", "Sit down, leave, or call a bot in.", GAME_IN_PATH | {"n": _SEAT_IN_PATH})
_OWN_SEAT_ONLY = "`not_your_seat` or `seat_required`: only the seat itself may."
_CLOSED = "`game_over`; `too_many_events`."
_SITTERS = {
    "Any seat": {"name": "Ada"},
    "With few waits": {"preferences": {"windows": "never", "consent": "auto"}, "show_hand": True},
}


@routes.operation(
    "POST",
    "/v1/games/<id>/seats",
    body=Body(requests.SeatRequestSchema, _SITTERS, required=False),
    replies={201: Reply(views.TakenSeatSchema, "Your seat and its token.", examples.taken_seat)},
    errors={409: "`table_full`, `seat_not_open`, `no_such_seat` or `game_over`."},
)
def take_seat(call: Call) -> Json:
    """Take an open seat.

    Whoever has a game's id may. The cards are dealt when the last seat is filled.
    """
    retry = call.retry
    require_short("name", call.body.get("name"), call.service.settings.max_name_length)
    if retry and call.token:
        retry = retry._replace(key=f"{call.token} {retry.key}")
    return call.service.seats.sit(call.id, retry=retry, **call.body)


@routes.operation(
    "PUT",
    "/v1/games/<id>/seats/<int:n>",
    access="member",
    query=requests.SentencesQuery,
    body=Body(
        requests.SeatAssignmentSchema, {"To a bot": {"bot": "heuristic"}, "Back": {"bot": None}}
    ),
    replies={200: OUTCOME},
    errors={
        403: "`not_your_seat`: the token is another seat's. `hints_off`: only the host may. "
        + SEATING_ERRORS[403],
        429: SEATING_ERRORS[429],
        409: _CLOSED,
        422: "So is a bot that is not on offer.",
    },
)
def assign_seat(call: Call) -> Json:
    """Hand a seat to a bot, take it back, or open it.

    The host or the seat itself may hand it to a bot, in the lobby or mid-game. With a null `bot`
    the seat takes it back, while the host opens the seat and revokes its token.
    """
    admit_seats(call, [("bot", call.body["bot"])])
    return call.service.seats.assign_seat(call.id, call.token, call.path["n"], call.body["bot"])


@routes.operation(
    "DELETE",
    "/v1/games/<id>/seats/<int:n>",
    access="member",
    replies={204: Reply(None, "The seat is open, and your token no longer works.")},
    errors={403: _OWN_SEAT_ONLY, 409: _CLOSED},
)
def leave_seat(call: Call) -> Response:
    """Give up your seat.

    It is open again, in the lobby or mid-game, and whoever takes it gets its cards.
    """
    call.service.seats.leave(call.id, call.token, call.path["n"])
    return Response(status=204)


@routes.operation(
    "PUT",
    "/v1/games/<id>/seats/<int:n>/preferences",
    access="member",
    query=requests.SentencesQuery,
    body=Body(requests.PreferencesChangeSchema, {"Quiet": {"windows": "key", "consent": "auto"}}),
    replies={200: OUTCOME},
    errors={403: _OWN_SEAT_ONLY, 409: _CLOSED},
)
def set_preferences(call: Call) -> Json:
    """Choose what your seat is asked.

    The service then passes windows and accepts requests for you, as ordinary moves, so that a
    game by correspondence does not wait at each one.
    """
    return call.service.seats.set_preferences(call.id, call.token, call.path["n"], **call.body)
